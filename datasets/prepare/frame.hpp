// A table as a schema sees it. Training, test and prediction files all come this way.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/support/resources.hpp"
#include "datasets/prepare/listing.hpp"
#include "datasets/prepare/preparation.hpp"
#include "datasets/table/schema.hpp"

namespace slalom::data {

struct Summary {
  double lowest = HUGE_VAL, highest = -HUGE_VAL;
  std::size_t gaps = 0, zeros = 0;
};

struct Frame {
  // One for each field. Text is the place among the field's categories, or -1 if it is not there.
  std::vector<Values> inputs, targets;  // no targets, if the table lacks them
  std::optional<Listing> listing;       // the inputs once more, if they are sparse
  std::size_t size = 0;
  std::vector<Row> rows;              // those that have their targets
  std::vector<std::int32_t> classes;  // of every row; -1 if no output stands for it
  std::vector<Summary> summaries;     // of the inputs, then the targets
  std::string digest;                 // a hash of the same
  std::vector<std::string> notes,
      warnings;  // guesses that changed its values, and what it has that training lacks

  std::size_t input_gaps() const;
};

// Matches columns by name where both have names, else by position. Throws InputError.
Frame make_frame(const Table& table, const Schema& schema, bool needs_targets);

// Rows are worked on in blocks, so that tables that lie row by row stay in cache too.
inline constexpr std::size_t block_rows = 128;

// Calls visit(unit, first, numbers) with each unit's unscaled numbers for the rows from `first` on, in
// order. In a large table, different units are visited on different cores.
template <class Visitor>
void visit_units(const std::vector<Field>& fields, const std::vector<Values>& columns,
                 std::span<const Row> rows, Visitor visit) {
  constexpr std::size_t cells_worth_a_thread = 2'000'000;
  const auto wanted = std::min(fields.size(), fields.size() * rows.size() / cells_worth_a_thread);
  const auto shares = wanted < 2 ? 1 : std::min<std::size_t>(wanted, granted_cores());
  in_parallel(shares, [&](std::size_t share) {
    const auto begin = fields.size() * share / shares, end = fields.size() * (share + 1) / shares;
    const auto first_unit = width(std::span(fields).first(begin));
    std::array<double, block_rows> values, marks;
    for (std::size_t first = 0; first < rows.size(); first += block_rows) {
      const auto block = rows.subspan(first, std::min(block_rows, rows.size() - first));
      for (std::size_t field = begin, unit = first_unit; field < end; ++field) {
        columns[field].gather(block, values.data());
        if (fields[field].kind != Kind::text)
          visit(unit++, first, std::span<const double>(values.data(), block.size()));
        for (std::size_t category = 0; category < fields[field].categories.size(); ++category) {
          for (std::size_t i = 0; i < block.size(); ++i)
            marks[i] = std::isnan(values[i]) ? no_value : values[i] == static_cast<double>(category);
          visit(unit++, first, std::span<const double>(marks.data(), block.size()));
        }
      }
    }
  });
}

}  // namespace slalom::data
