#include "core/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>

#include "core/support/error.hpp"
#include "core/support/wording.hpp"

namespace slalom {
namespace {

// Levenshtein distance, blind to letter case.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(to[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  if (trim(text).empty()) return pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const auto end = std::min(text.find(separator, start), text.size());
    pieces.emplace_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

namespace {

// At the commas, but for those inside a tuple such as betas=(0.9,0.99).
std::vector<std::string> split_options(std::string_view text) {
  std::vector<std::string> pieces;
  bool open = false;
  for (const std::string& piece : split(text, ',')) {
    if (open)
      pieces.back() += "," + piece;
    else
      pieces.push_back(piece);
    const std::string& last = pieces.back();
    open =
        last.find("=(") != std::string::npos && std::ranges::count(last, '(') > std::ranges::count(last, ')');
  }
  return pieces;
}

}  // namespace

Spec parse_spec(std::string_view text) {
  const auto colon = text.find(':');
  Spec spec{std::string(trim(text.substr(0, colon))), {}};
  if (spec.name.empty()) throw InputError(fmt::format("'{}' has no name; write NAME[:KEY=VALUE,...]", text));
  if (colon == std::string_view::npos) return spec;
  for (const std::string_view piece : split_options(text.substr(colon + 1))) {
    const auto equals = std::min(piece.find('='), piece.size());
    const auto key = trim(piece.substr(0, equals));
    const auto value = trim(piece.substr(std::min(equals + 1, piece.size())));
    if (key.empty() || value.empty())
      throw InputError(fmt::format("'{}' in '{}' is not KEY=VALUE; write NAME:KEY=VALUE,...", piece, text));
    if (std::ranges::any_of(spec.options, [&](const auto& option) { return option.first == key; }))
      throw InputError(fmt::format("'{}' sets '{}' twice; keep one", text, key));
    spec.options.emplace_back(key, value);
  }
  return spec;
}

std::string suggestion(std::string_view name, const std::vector<std::string>& known) {
  if (known.empty()) return "there are none to choose from";
  const auto distance = [&](const std::string& other) { return edit_distance(name, other); };
  const auto& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(2, name.size() / 3))
    return fmt::format("did you mean '{}'?", nearest);
  return "choose from " + joined(known);
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known) {
  return fmt::format("unknown {} '{}'; {}", kind, name, suggestion(name, known));
}

}  // namespace slalom
