// Checks values against the option table, and reads them back by type.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "datasets/wording.hpp"
#include "host/study/options.hpp"

namespace slalom {
namespace {

const Option& option_named(std::string_view name) {
  if (const Option* option = find_option(name)) return *option;
  throw std::logic_error(fmt::format("the option table has no '{}'", name));
}

std::string checked_number(const Option& option, const Value& value) {
  const bool whole = option.type == Option::count;
  const auto number = parse_number(value.text);
  if (!number || (whole && *number != std::floor(*number)) || *number < option.least ||
      (option.least_excluded && *number == option.least))
    value.refuse(fmt::format("it must be a {}number {} {}", whole ? "whole " : "",
                             option.least_excluded ? "above" : "of at least", option.least));
  if (*number > option.most) value.refuse(fmt::format("the limit is {}", option.most));
  return whole ? std::to_string(static_cast<std::int64_t>(*number)) : fmt::format("{}", *number);
}

std::string checked_choice(std::string_view choices, const Value& value) {
  const auto known = split(choices, '|');
  auto word = data::folded(value.text);
  if (std::ranges::count(known, word) == 0)
    throw InputError(value.origin + ": " + unknown_name("value", value.text, known));
  return word;
}

}  // namespace

std::filesystem::path Value::path() const {
  // No shell has seen a study's paths.
  if (const char* home = std::getenv("HOME"); home != nullptr && text.starts_with("~/"))
    return std::filesystem::path(home) / text.substr(2);
  return folder / text;
}

void Value::refuse(std::string_view rule) const {
  throw InputError(fmt::format("{} is '{}'; {}", origin, text, rule));
}

void Settings::add(const Option& option, Value value) {
  if (option.type == Option::count || option.type == Option::number)
    value.text = checked_number(option, value);
  else if (option.type == Option::choice)
    value.text = checked_choice(option.placeholder, value);
  else if (option.type == Option::flag)
    value.text = checked_choice("true|false", value);
  else if (trim(value.text).empty() && option.placeholder != "TEXT")
    throw InputError(fmt::format("{} is empty; give {}, or leave it out", value.origin, option.placeholder));
  entries_[std::string(option.name)].push_back(std::move(value));
}

void Settings::add_columns(const Option& option, const Value& value) {
  if (trim(value.text).empty()) add(option, value);
  for (const std::string& column : split(value.text, ',')) add(option, {column, value.origin});
}

void Settings::set(std::string_view name, std::vector<Value> values) {
  entries_[std::string(option_named(name).name)] = std::move(values);
}

void Settings::set(std::string_view name, std::string text) {
  set(name, {Value{std::move(text), std::string(name)}});
}

void Settings::erase(std::string_view name) { entries_.erase(std::string(name)); }

Settings Settings::overlaid(const Settings& winners) const {
  Settings result = winners;
  result.entries_.insert(entries_.begin(), entries_.end());
  return result;
}

std::vector<Value> Settings::values(std::string_view name) const {
  if (const auto found = entries_.find(name); found != entries_.end()) return found->second;
  const Option& option = option_named(name);
  if (option.preset.empty()) return {};
  return {{std::string(option.preset), fmt::format("--{}", name)}};
}

std::vector<std::string> Settings::texts(std::string_view name) const {
  std::vector<std::string> texts;
  for (const Value& value : values(name)) texts.push_back(value.text);
  return texts;
}

std::vector<std::filesystem::path> Settings::paths(std::string_view name) const {
  std::vector<std::filesystem::path> paths;
  for (const Value& value : values(name)) paths.push_back(value.path());
  return paths;
}

Value Settings::value(std::string_view name) const {
  const auto all = values(name);
  return all.empty() ? Value{} : all.front();
}

std::optional<double> Settings::number(std::string_view name) const { return parse_number(text(name)); }

std::optional<std::int64_t> Settings::count(std::string_view name) const {
  const auto whole = number(name);
  return whole ? std::optional(static_cast<std::int64_t>(*whole)) : std::nullopt;
}

std::optional<std::filesystem::path> Settings::path(std::string_view name) const {
  const Value given = value(name);
  return given.text.empty() ? std::nullopt : std::optional(given.path());
}

void Settings::set_choice_index(std::string_view name, std::size_t index) {
  set(name, split(option_named(name).placeholder, '|').at(index));
}

std::optional<std::size_t> Settings::choice_index(std::string_view name) const {
  const auto choices = split(option_named(name).placeholder, '|');
  const auto found = std::ranges::find(choices, text(name));
  return found == choices.end() ? std::nullopt : std::optional<std::size_t>(found - choices.begin());
}

}  // namespace slalom
