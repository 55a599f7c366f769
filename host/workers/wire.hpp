// Values as bytes, between two programs of one build.
#pragma once

#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace slalom::wire {

// A value travels as its own bytes if it can, or as a count and elements, or as the references that a
// specialisation of this gives with `static auto of(auto& value)`.
template <class Value>
struct Members;

// Only a plugin's stray write can cause it, so the text says what the plugin did.
struct Damaged : std::runtime_error {
  Damaged() : std::runtime_error("damaged its worker's memory") {}
};

template <class Value>
void put(std::string& bytes, const Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (requires { value.begin(); }) {
    put(bytes, value.size());
    for (const auto& element : value) put(bytes, element);
  } else {
    std::apply([&](const auto&... members) { (put(bytes, members), ...); }, Members<Value>::of(value));
  }
}

// Reads from the front of `bytes`, and removes what it read.
template <class Value>
void take(std::string_view& bytes, Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    if (bytes.size() < sizeof value) throw Damaged();
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
  } else if constexpr (requires { value.begin(); }) {
    std::size_t count = 0;
    take(bytes, count);
    if (count > bytes.size()) throw Damaged();
    value.resize(count);
    for (auto& element : value) take(bytes, element);
  } else {
    std::apply([&](auto&... members) { (take(bytes, members), ...); }, Members<Value>::of(value));
  }
}

template <class Value>
Value take(std::string_view& bytes) {
  Value value{};
  take(bytes, value);
  return value;
}

}  // namespace slalom::wire
