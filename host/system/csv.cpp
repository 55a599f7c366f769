#include "host/system/csv.hpp"

#include <fmt/compile.h>

#include <array>
#include <cmath>

#include "core/support/text.hpp"

namespace slalom {
namespace {

struct Digits {
  explicit Digits(std::floating_point auto number) {
    if (!std::isnan(number)) text = {buffer.data(), fmt::format_to(buffer.data(), FMT_COMPILE("{}"), number)};
  }
  std::array<char, 32> buffer;
  std::string_view text;
};

}  // namespace

std::string csv_field(std::string_view text) {
  const bool formula = trim(text).find_first_of("=+-@") == 0 && trim(text).size() > 1 && !parse_number(text);
  std::string field = formula ? "'" : "";
  // Spreadsheets in many countries split at semicolons or tabs, so those are quoted too.
  if (text.find_first_of(",;\"\t\r\n") == std::string_view::npos) return field.append(text);
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return '"' + field + '"';
}

void CsvRows::operator()(std::string_view column, double number) { add(column, Digits(number).text); }
void CsvRows::operator()(std::string_view column, float number) { add(column, Digits(number).text); }

void CsvRows::add(std::string_view column, std::string_view field) {
  (has_header_ ? text_.append(field) : text_.append(csv_field(column))) += ',';
}

void CsvRows::end_row() {
  text_.back() = '\n';
  has_header_ = true;
}

}  // namespace slalom
