#include "host/report/csv.hpp"

#include <fmt/compile.h>

#include <array>
#include <cmath>

#include "core/support/text.hpp"

namespace slalom {

std::string csv_field(std::string_view text) {
  const bool formula = trim(text).find_first_of("=+-@") == 0 && !parse_number(text);
  std::string field = formula ? "'" : "";
  // Spreadsheets in many countries split at semicolons or tabs, so those are quoted too.
  if (text.find_first_of(",;\"\t\r\n") == std::string_view::npos) return field.append(text);
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return '"' + field + '"';
}

void append_number(std::string& text, double number) {
  if (std::isnan(number)) return;
  std::array<char, 32> digits;
  const char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), number);
  text.append(digits.data(), end - digits.data());
}

CsvFile::CsvFile(const std::filesystem::path& path, std::string_view header) : file_(path) {
  fields(header).end_row();
}

CsvFile& CsvFile::operator<<(double number) {
  append_number(row_, number);
  row_ += ',';
  return *this;
}

CsvFile& CsvFile::fields(std::string_view escaped) {
  row_.append(escaped) += ',';
  return *this;
}

void CsvFile::end_row() {
  row_.back() = '\n';
  file_.write(row_);
  row_.clear();
}

}  // namespace slalom
