// Where the table lies in a delimited file: below titles, a header and units, and above totals.
#pragma once

#include "datasets/read/dialect.hpp"

namespace slalom::data {

struct Layout {
  Dialect dialect;
  DecimalMark decimal;
  std::size_t required = 0;        // fields that every record must have; those after are empty
  std::vector<std::string> names;  // none without a header
  std::string_view body;
  std::size_t first_line = 1;
  std::vector<std::string> notes;
};

// Throws InputError.
Layout find_layout(std::string_view text, std::string_view origin);

}  // namespace slalom::data
