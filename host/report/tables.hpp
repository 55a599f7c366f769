// Every table that people read, as data. The page, the terminal, LaTeX and Markdown each set it in their own
// way.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/report/view.hpp"

namespace slalom::report {

enum class Tone : std::uint8_t { plain, faint, strong, good, bad };

struct Cell {
  std::string text;
  Tone tone = Tone::plain;
};

struct Column {
  std::string group, title;  // neighbours in one group share a heading
  bool numeric = true;
};

struct Row {
  std::optional<std::size_t> trainer;
  std::vector<Cell> cells;
};

struct Table {
  std::vector<Column> columns;
  std::size_t label_column = 0;  // names the row; the columns up to it are repeated if the table is split
  std::vector<Row> rows;
  std::string caption;
};

// Columns [first, end) under one heading.
struct Group {
  std::string title;
  std::size_t first, end;
};
std::vector<Group> groups_of(const Table& table);

// In characters, with room for the groups' headings. Labels count as at most `widest_label`.
inline constexpr std::size_t column_gap = 2, widest_label = 28;
std::vector<std::size_t> column_widths(const Table& table);

// Splits between groups, into tables that are at most `width` characters wide.
std::vector<Table> split_to_fit(const Table& table, std::size_t width);

Table ranked_table(const ProblemView& view);
Table tuning_table(const ProblemView& view);  // no rows if nothing was tuned
Table pair_matrix(const ProblemView& view, const Measure& measure);
Table pair_table(const ProblemView& view, const Measure& measure, std::size_t most_rows);
Table rivals_table(const ProblemView& view, const Measure& measure, std::size_t trainer);

Table overall_table(const Results& results, const Overall& overall);
Table ranks_table(const Results& results, const Analysis& analysis, const Overall& overall);
Table failure_table(const Results& results, std::size_t most_rows);  // no rows if none failed

}  // namespace slalom::report
