// Which columns a network sees, and as what.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "datasets/table/table.hpp"

namespace slalom::data {

// A column that is used. A text column becomes one input for each category.
struct Field {
  std::string name;
  std::size_t position;  // among the file's columns
  Kind kind;
  std::vector<std::string> categories;
  Notation notation;

  std::size_t width() const { return kind == Kind::text ? categories.size() : 1; }
};

std::size_t width(std::span<const Field> fields);
std::vector<std::size_t> first_units(const std::vector<Field>& fields);  // of each, and then the width
std::vector<std::string> unit_names(const std::vector<Field>& fields);   // "age", "sex=female", "sex=male"

// Classes are the categories of one text target, or else the targets themselves, of which each row
// marks one.
struct Schema {
  Task task = Task::regress;
  std::vector<Field> inputs, targets;
  std::size_t columns = 0;  // in the file
  bool named = false;       // so that other files can be matched by name
  Description description;

  std::vector<std::string> output_names() const;
};

// Finds a text as it is spelt, or else the only one that differs just in what `letter_case` allows.
class LabelIndex {
 public:
  explicit LabelIndex(const std::vector<std::string>& texts, Case letter_case = Case::fold);
  std::optional<std::size_t> find(const std::string& text) const;

 private:
  Case letter_case_;
  std::unordered_map<std::string, std::optional<std::size_t>> exact_, loose_;
};

// The table's column for each input, then for each target: by name where both have names, else by
// position. Only targets, and the inputs of a sparse table, may be absent. Throws InputError.
std::vector<std::optional<std::size_t>> match_columns(const Table& table, const Schema& schema);

// Whether a table without names can have so many columns.
bool fits_width(const Schema& schema, std::size_t columns);

// What a reader goes by: the user's options, and how the training data was read, if this is other data.
struct Guide {
  FileOptions options;
  const Schema* training = nullptr;
  bool every_row = false;  // a row of empty cells counts too
};

// The guide for other data, with what the user said of the training data's gaps and labels.
Guide following(const Schema& training, FileOptions options);

}  // namespace slalom::data
