// How a delimited file separates its fields and writes its numbers, judged from its opening.
#pragma once

#include "datasets/read/scanner.hpp"

namespace slalom::data {

struct Record {
  std::vector<std::string> fields;
  std::size_t offset, line;  // where it starts
  bool after_blank;
  std::string_view comment;  // the line above it, if that is one

  std::size_t reach() const;  // the fields up to the last that holds something
};

using Sample = std::vector<Record>;

// The first few hundred records. Throws InputError for too many columns.
Sample take_sample(std::string_view text, Dialect dialect, std::string_view origin);

Dialect find_dialect(std::string_view text, std::string_view origin);

struct DecimalMark {
  char mark = '.';
  bool certain = false;  // some number can be read in no other way
};

DecimalMark find_decimal_mark(const Sample& sample, char separator);

}  // namespace slalom::data
