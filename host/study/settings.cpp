// Checks values against the option table, and reads them back by type.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "datasets/table/source.hpp"
#include "host/study/options.hpp"

namespace slalom {
namespace {

const CommandOption& option_named(std::string_view name) {
  if (const CommandOption* option = find_option(name)) return *option;
  throw std::logic_error(fmt::format("the option table has no '{}'", name));
}

}  // namespace

std::filesystem::path Value::path() const {
  // No shell has seen a study's paths.
  if (const char* home = std::getenv("HOME"); home != nullptr && text.starts_with("~/"))
    return std::filesystem::path(home) / text.substr(2);
  return text == data::standard_input ? std::filesystem::path(text) : folder / text;
}

void Value::refuse(std::string_view rule) const {
  throw InputError(fmt::format("{} is '{}'; {}", origin, text, rule));
}

std::string checked(const OptionSpec& option, const Value& value) try {
  return option.canonical(value.text);
} catch (const InputError& rule) {
  value.refuse(rule.what());
}

void Settings::add(const CommandOption& option, Value value) {
  value.text = checked(option, value);
  if (option.name == "separator" && (value.text == " " || value.text == "\t"))
    value.text = value.text == " " ? "space" : "tab";
  if (trim(value.text).empty() && option.placeholder != "TEXT")
    throw InputError(fmt::format("{} is empty; give {}, or leave it out", value.origin, option.placeholder));
  entries_[option.name].push_back(std::move(value));
}

void Settings::add_columns(const CommandOption& option, const Value& value) {
  if (trim(value.text).empty()) add(option, value);
  for (const std::string& column : split(value.text, ',')) add(option, {column, value.origin});
}

void Settings::set(std::string_view name, std::vector<Value> values) {
  entries_[option_named(name).name] = std::move(values);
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
  const CommandOption& option = option_named(name);
  if (option.preset.empty()) return {};
  return {{option.preset, fmt::format("--{}", name)}};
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
  set(name, option_named(name).choices.at(index));
}

std::optional<std::size_t> Settings::choice_index(std::string_view name) const {
  const auto& choices = option_named(name).choices;
  const auto found = std::ranges::find(choices, text(name));
  return found == choices.end() ? std::nullopt : std::optional<std::size_t>(found - choices.begin());
}

}  // namespace slalom
