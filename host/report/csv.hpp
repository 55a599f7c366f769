// CSV that spreadsheets open safely and programs read back exactly.
#pragma once

#include <concepts>
#include <filesystem>
#include <string>
#include <string_view>

#include "host/report/output_file.hpp"

namespace slalom {

// The text as one field. What a spreadsheet would run as a formula gets an apostrophe in front;
// a number such as -1 does not.
std::string csv_field(std::string_view text);

// The shortest digits that read back as the same number; nothing for NaN.
void append_number(std::string& text, double number);

class CsvFile {
 public:
  CsvFile(const std::filesystem::path& path, std::string_view header);

  CsvFile& operator<<(std::string_view text) { return fields(csv_field(text)); }
  CsvFile& operator<<(double number);
  CsvFile& operator<<(std::integral auto number) { return fields(std::to_string(number)); }
  CsvFile& fields(std::string_view escaped);  // one or more, joined by commas
  void end_row();
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
  std::string row_;
};

}  // namespace slalom
