// A frame whose inputs are nearly all zero, as a list for each row of the cells that are not.
#pragma once

#include "datasets/table/schema.hpp"

namespace slalom::data {

// Data is sparse if it has so many inputs, and no more than this share of them differ from the usual.
inline constexpr std::size_t fewest_sparse_inputs = 100;
inline constexpr double sparse_share = 0.1;

struct Listing {
  struct Cell {
    std::size_t field;
    double value;
  };

  // What each field is where a row does not list it. For numbers that is 0 if most are, and otherwise NaN:
  // every row lists them. For text it is the category that most rows have, or else -1.
  std::vector<double> usual;
  std::vector<std::size_t> starts;  // where each row's cells begin, and the last one's end
  std::vector<Cell> cells;          // by field within a row
  double inputs_per_row = 0;        // that differ from the usual, on average

  std::span<const Cell> of(Row row) const {
    return {cells.data() + starts[row], cells.data() + starts[row + 1]};
  }
};

struct Frame;

// None unless the frame is sparse. That depends on its numbers, and not on how the file stored them.
std::optional<Listing> list_if_sparse(const Frame& frame, const std::vector<Field>& fields);

}  // namespace slalom::data
