// Columns through which the target could leak: indices, identifiers and subjects.
#pragma once

#include "datasets/table/table.hpp"

namespace slalom::data {

// Each row's class or first target, as a number.
struct Answers {
  std::vector<double> values;
  Task task;
  std::vector<Row> in_order;  // the rows that have one, from lowest to highest; only sparse columns need it
};

Answers make_answers(const Table& table, std::vector<double> values, Task task);

// Whether the column's value alone tells the answer, in enough rows to be no accident.
bool gives_away(const Column& column, const Answers& answers);

// Whether its name says that it tells rows or subjects apart.
bool named_as_key(const Column& column);

// Whether it is the unnamed first column in which pandas and R save their index.
bool is_saved_index(const Table& table, std::size_t position);

inline constexpr std::size_t many_subjects = 10;

// Those that may name subjects come first, the surest of them at the top.
enum class Suspicion : std::uint8_t {
  subject,
  identifier_with_repeats,
  perhaps_subject,
  perhaps_index,
  identifier,
  none
};

struct Suspect {
  Suspicion suspicion = Suspicion::none;
  std::string reason;  // why it is no input; empty if it can be one
  std::size_t distinct = 0;
};

Suspect examine(const Column& column, const Answers& answers);

}  // namespace slalom::data
