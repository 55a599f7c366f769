#include "host/report/content/table.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "host/analysis/titles.hpp"

namespace slalom::report {
namespace {

std::size_t span_of(const std::vector<std::size_t>& widths, std::size_t first, std::size_t end) {
  return std::accumulate(widths.begin() + first, widths.begin() + end, (end - first) * column_gap);
}

// The columns up to the label, and then [first, end).
Table part_of(Table table, std::size_t first, std::size_t end) {
  const auto keep = [&](auto& items) {
    items.erase(items.begin() + end, items.end());
    items.erase(items.begin() + table.label_column + 1, items.begin() + first);
  };
  keep(table.columns);
  for (Row& row : table.rows) keep(row.cells);
  std::erase_if(table.rows, [&](const Row& row) {
    return std::all_of(row.cells.begin() + table.label_column + 1, row.cells.end(),
                       [](const Cell& cell) { return cell.text.empty(); });
  });
  return table;
}

}  // namespace

Table trainer_rows(const std::vector<std::string>& labels, const std::vector<std::size_t>& trainers) {
  Table table{{{"", "trainer", false}}};
  for (const std::size_t trainer : trainers) table.rows.push_back({trainer, {{labels[trainer]}}});
  return table;
}

void add_column(Table& table, Column column, const std::function<Cell(std::size_t)>& cell,
                const std::string& other) {
  table.columns.push_back(std::move(column));
  for (Row& row : table.rows)
    row.cells.push_back(row.trainer ? cell(*row.trainer) : Cell{other, Tone::faint});
}

void add_ranks(Table& table, const std::function<std::string(std::size_t)>& rank) {
  table.columns.insert(table.columns.begin(), {"", "#"});
  for (Row& row : table.rows)
    row.cells.insert(row.cells.begin(), {row.trainer ? rank(*row.trainer) : "", Tone::faint});
  ++table.label_column;
}

std::string ratio_text(double ratio) {
  return ratio >= 0.1 && ratio < 9.995 ? fmt::format("{:.2f}", ratio) : number_text(ratio);
}

Cell interval_cell(const Estimate& estimate, const std::function<std::string(double)>& text) {
  if (std::isnan(estimate.low) || (std::isinf(estimate.low) && estimate.low == estimate.high))
    return {"-", Tone::faint};
  return {fmt::format("{} to {}", text(estimate.low), text(estimate.high)), Tone::faint};
}

std::vector<Group> groups_of(const Table& table) {
  std::vector<Group> groups;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    const std::string& title = table.columns[index].group;
    if (groups.empty() || title.empty() || title != groups.back().title)
      groups.push_back({title, index, index});
    ++groups.back().end;
  }
  return groups;
}

std::vector<std::size_t> column_widths(const Table& table) {
  std::vector<std::size_t> widths;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    widths.push_back(width_of(table.columns[index].title));
    for (const Row& row : table.rows)
      if (const std::size_t width = width_of(row.cells[index].text);
          index != table.label_column || width <= widest_label)
        widths.back() = std::max(widths.back(), width);
  }
  for (const Group& group : groups_of(table)) {
    const std::size_t room = span_of(widths, group.first, group.end) - column_gap;
    widths[group.first] += std::max(room, width_of(group.title)) - room;
  }
  return widths;
}

std::vector<Table> split_to_fit(const Table& table, const std::vector<std::size_t>& widths,
                                std::size_t width) {
  std::size_t first = table.label_column + 1;
  const std::size_t keys = span_of(widths, 0, first) - column_gap;
  const auto fits = [&](std::size_t from, std::size_t end) {
    return keys + span_of(widths, from, end) <= width;
  };
  std::vector<Table> tables;
  for (const Group& group : groups_of(table))
    for (std::size_t column = group.first; column < group.end; ++column)
      if (column > first && !fits(first, column == group.first ? group.end : column + 1)) {
        tables.push_back(part_of(table, first, column));
        first = column;
      }
  tables.push_back(part_of(table, first, widths.size()));
  return tables;
}

}  // namespace slalom::report
