#include "datasets/table/table.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/support/error.hpp"
#include "core/support/resources.hpp"
#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "datasets/table/limits.hpp"
#include "datasets/table/spelling.hpp"

namespace slalom::data {

void check_size(std::string_view origin, double rows, double columns) {
  if (rows > limits::rows)
    refuse("{} has more rows than the limit of {}; use a sample of them", origin, grouped(limits::rows));
  if (columns > limits::columns)
    refuse("{} has more columns than the limit of {}; use fewer", origin, grouped(limits::columns));
}

void check_room(std::string_view origin, double rows, double columns) {
  check_room(origin, rows, columns, rows * columns);
}

void check_room(std::string_view origin, double rows, double columns, double cells) {
  check_size(origin, rows, columns);
  require_memory(cells * sizeof(double) + columns * sizeof(Column),
                 fmt::format("{}: {} rows of {} columns", origin, grouped(rows), grouped(columns)));
}

std::string input_name(std::size_t index) { return fmt::format("x{}", index + 1); }

std::string output_name(std::size_t index, std::size_t outputs) {
  return outputs == 1 ? "y" : fmt::format("y{}", index + 1);
}

Table matrix_table(std::string origin, std::vector<double> numbers, std::size_t inputs, std::size_t outputs) {
  const auto width = inputs + outputs;
  const auto kept = std::make_shared<const std::vector<double>>(std::move(numbers));
  Table table{std::move(origin), kept->size() / width};
  for (std::size_t j = 0; j < width; ++j)
    table.columns.push_back({j < inputs ? input_name(j) : output_name(j - inputs, outputs),
                             Values(kept, kept->data() + j, width * sizeof(double), Storage::f64)});
  return table;
}

std::size_t find_column(const Table& table, const std::string& wanted, std::string_view option) {
  const auto& columns = table.columns;
  auto found = std::ranges::find(columns, wanted, &Column::name);
  if (found == columns.end())
    found =
        std::ranges::find(columns, folded(wanted), [](const Column& column) { return folded(column.name); });
  if (found != columns.end()) return found - columns.begin();
  if (const auto number = parse_number(wanted)) {
    if (!is_whole(*number) || *number < 1 || *number > static_cast<double>(columns.size()))
      refuse("{} {}: the columns of {} are numbered from 1 to {}", option, wanted, table.origin,
             columns.size());
    return static_cast<std::size_t>(*number) - 1;
  }
  if (!table.named)
    refuse("{} {}: {} has no header; give a number from 1 to {}", option, in_quotes(wanted), table.origin,
           columns.size());
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const auto& column : columns) names.push_back(column.name);
  refuse("{} in {}: {}", option, table.origin, unknown_name("column", wanted, names));
}

std::vector<std::int32_t> marked_columns(const std::vector<Values>& columns, std::size_t rows) {
  std::vector<std::int32_t> marked(rows, -1);
  std::vector<double> highest(rows, -HUGE_VAL);
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const auto values = columns[j].first(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      if (values[row] >= highest[row])
        marked[row] = values[row] > highest[row] ? static_cast<std::int32_t>(j) : -1;
      highest[row] = std::max(highest[row], values[row]);
    }
  }
  return marked;
}

bool is_empty(const Column& column, std::size_t rows) {
  return !any_value(column, rows, [](double value) { return !std::isnan(value); });
}

std::string number_as_label(double number) { return fmt::format("{}", number + 0.0); }

Column text_column(std::string name, const std::vector<std::string>& cells) {
  Column column{std::move(name), {}, Kind::text};
  std::unordered_map<std::string_view, std::size_t> places;
  std::vector<double> codes;
  codes.reserve(cells.size());
  for (const auto& cell : cells) {
    const auto [place, fresh] = places.try_emplace(cell, places.size());
    if (fresh) column.categories.push_back(as_label(cell));
    codes.push_back(static_cast<double>(place->second));
  }
  column.values = Values(std::move(codes));
  return column;
}

Column as_text(const Column& column, std::size_t rows) {
  if (column.kind == Kind::text || column.kind == Kind::mixed) return column;
  Column text{column.name, {}, Kind::text};
  std::unordered_map<double, std::size_t> places;
  text.values = column.values.changed(rows, [&](double number) {
    if (std::isnan(number)) return number;
    const auto [place, fresh] = places.try_emplace(number, places.size());
    if (fresh) text.categories.push_back(number_as_label(number));
    return static_cast<double>(place->second);
  });
  return text;
}

}  // namespace slalom::data
