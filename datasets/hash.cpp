#include "datasets/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace slalom {
namespace {

std::string to_digits(XXH128_hash_t hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

}  // namespace

Hash::Hash() : state_(XXH3_createState(), XXH3_freeState) { XXH3_128bits_reset(state_.get()); }

void Hash::add(std::span<const std::byte> bytes) {
  XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
}

std::string Hash::digits() const { return to_digits(XXH3_128bits_digest(state_.get())); }

std::string hash_of(std::string_view bytes) { return to_digits(XXH3_128bits(bytes.data(), bytes.size())); }

}  // namespace slalom
