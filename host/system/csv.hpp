// CSV that spreadsheets open safely and programs read back exactly.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>

namespace slalom {

// The text as one field. What a spreadsheet would run as a formula gets an apostrophe in front;
// a number such as -1 does not, nor a class that is called + or -.
std::string csv_field(std::string_view text);

// Builds CSV text. Each column is named where its value is given. The first row gives only the header.
class CsvRows {
 public:
  void operator()(std::string_view column, std::string_view text) { add(column, csv_field(text)); }
  void operator()(std::string_view column, double number);  // its shortest exact digits; nothing for NaN
  void operator()(std::string_view column, float number);
  void operator()(std::string_view column, std::integral auto number) {
    if constexpr (std::is_same_v<decltype(number), bool>)
      add(column, number ? "true" : "false");
    else
      add(column, std::to_string(number));
  }

  void end_row();

  std::size_t size() const { return text_.size(); }
  std::string take() { return std::exchange(text_, {}); }  // the rows that have ended

 private:
  void add(std::string_view column, std::string_view field);

  std::string text_;
  bool has_header_ = false;
};

}  // namespace slalom
