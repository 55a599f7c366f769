// The one thing that every reader and generator yields.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/training/outcome.hpp"
#include "datasets/table/description.hpp"
#include "datasets/table/values.hpp"

namespace slalom::data {

struct Column {
  std::string name;
  Values values;  // of text: places in `categories`
  Kind kind = Kind::number;
  std::vector<std::string> categories;
  Notation notation;
  bool nameless = false;           // the file gives it no name
  std::string fault;               // why it cannot be used as it stands, and the remedy
  std::vector<std::string> notes;  // guesses that changed its values, to be stated if it is used
};

struct Table {
  std::string origin;  // the file, for messages
  std::size_t rows = 0;
  std::vector<Column> columns;
  std::vector<std::string> row_names;  // of recordings: their files
  bool named = false;                  // the names come from the file
  bool sparse = false;                 // an input that the file never mentions is zero
};

// What a source holds, and what its format says about it.
struct Reading {
  std::string format;
  PerPart<std::optional<Table>> tables;  // without parts, all is in the training table
  bool divided = false;                  // it names its parts
  bool complete = false;                 // a truth table: no pattern can be spared
  bool images = false;                   // all inputs are in one unit
  std::optional<std::size_t> outputs;    // the last columns are outputs; unset if the user chooses
  std::string target;                    // the default, if it is not the last column
  std::optional<Task> task;
  bool typed = false;  // it declares each column's type, so numbers are not classes
  Description description;
  std::vector<std::string> notes;  // what was passed over
};

// Throws InputError if a table of this size is past the limits.
void check_size(std::string_view origin, double rows, double columns);

// The same, and if there is no memory to hold it as doubles.
void check_room(std::string_view origin, double rows, double columns);

// The same for a table that holds only so many `cells`.
void check_room(std::string_view origin, double rows, double columns, double cells);

// A table over patterns that lie one after another: inputs x1, x2 ..., then y, or y1, y2 ...
Table matrix_table(std::string origin, std::vector<double> numbers, std::size_t inputs, std::size_t outputs);

std::string input_name(std::size_t index);
std::string output_name(std::size_t index, std::size_t outputs);

// Whether `holds` is true of every value. Most columns fail within a few rows, so it stops early.
template <class Predicate>
bool every_value(const Column& column, std::size_t rows, Predicate holds) {
  for (Row row = 0; row < rows; ++row) {
    double value = 0;
    column.values.gather({&row, 1}, &value);
    if (!holds(value)) return false;
  }
  return true;
}

// Whether `holds` is true of any value. A sparse column takes no longer than its mentions.
template <class Predicate>
bool any_value(const Column& column, std::size_t rows, Predicate holds) {
  if (const Mentions* mentions = column.values.mentions())
    return holds(mentions->rest) || std::ranges::any_of(mentions->numbers, holds);
  return !every_value(column, rows, std::not_fn(holds));
}

// By name in any letter case, or by number from 1. Throws InputError, which names the option.
std::size_t find_column(const Table& table, const std::string& wanted, std::string_view option);

// For each row, which of the columns has the highest value, or -1 if that is not just one of them.
std::vector<std::int32_t> marked_columns(const std::vector<Values>& columns, std::size_t rows);

bool is_empty(const Column& column, std::size_t rows);

std::string number_as_label(double number);  // the shortest spelling, and never "-0"

inline bool is_whole(double number) { return number == std::floor(number); }

Column text_column(std::string name, const std::vector<std::string>& cells);

// The same column as text: each number becomes a category.
Column as_text(const Column& column, std::size_t rows);

}  // namespace slalom::data
