#include "datasets/guess/leaks.hpp"

#include <algorithm>
#include <set>

#include "core/support/wording.hpp"

namespace slalom::data {
namespace {

constexpr std::size_t convincing_rows = 20;

using Names = std::set<std::string_view>;

// "Subject no." gives "subjectno".
std::string letters_of(const std::string& name) {
  auto letters = folded(name);
  std::erase_if(letters, [](char letter) {
    return std::string_view(" _.-#:0123456789").find(letter) != std::string::npos;
  });
  return letters;
}

bool named_as_identifier(const std::string& name) {
  const auto plain = folded(name);
  const bool camel_case =
      name.size() > 2 && (name.ends_with("Id") || name.ends_with("ID")) && name[name.size() - 3] >= 'a';
  return plain == "id" || camel_case || plain.ends_with("_id") || plain.ends_with(" id") ||
         plain.ends_with(".id") || plain.starts_with("id_") || plain.starts_with("id ");
}

bool named_as_index(const std::string& name) {
  return Names{"index", "idx", "rowid", "rownames", "rownumber"}.contains(letters_of(name)) ||
         name == "level_0";
}

// Such a name says no more than that the rows are counted. R calls an index that it read back X.
bool named_as_counter(const std::string& name) {
  static const Names names{"n",      "no",       "nr",          "num",  "number", "key",
                           "row",    "obs",      "observation", "case", "sample", "record",
                           "serial", "serialno", "sno",         "slno", "srno",   "instance"};
  return name == "X" || name == "#" || name == "...1" || name.starts_with("X.") ||
         names.contains(letters_of(name));
}

bool named_as_subject(const std::string& name) {
  static const Names subjects{"subject",    "subj",   "patient",   "participant", "speaker", "person", "user",
                              "individual", "animal", "volunteer", "respondent",  "donor",   "writer"};
  const auto letters = letters_of(name);
  for (const std::string_view ending : {"", "id", "no", "nr", "num", "number", "code", "name"})
    if (letters.ends_with(ending) && subjects.contains(letters.substr(0, letters.size() - ending.size())))
      return true;
  return letters == "id";
}

bool is_whole_or_gap(double value) { return std::isnan(value) || is_whole(value); }

// What a column's values are like, if they could tell rows or subjects apart.
struct Tally {
  std::size_t filled = 0, distinct = 0;
  bool monotonic = false, counts_rows = false;
};

Tally tally_of(const Column& column, std::size_t rows) {
  auto values = column.values.first(rows);
  std::erase_if(values, [](double value) { return std::isnan(value); });
  Tally tally{.filled = values.size()};
  tally.monotonic = std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater());
  std::ranges::sort(values);
  tally.distinct = std::unique(values.begin(), values.end()) - values.begin();
  tally.counts_rows = tally.distinct == tally.filled && 2 * tally.filled > rows &&
                      (values.front() == 0 || values.front() == 1) &&
                      values.back() - values.front() < static_cast<double>(rows);
  return tally;
}

// A repeat among the first rows spares most columns the tally.
bool opens_without_repeat(const Column& column, std::size_t rows) {
  std::set<double> opening;
  return every_value(column, std::min<std::size_t>(rows, 1000), [&](double value) {
    return std::isnan(value) || (is_whole(value) && opening.insert(value).second);
  });
}

std::string why_text_identifies(const Column& column, std::size_t rows) {
  const auto distinct = column.categories.size();
  return (distinct == rows && rows >= 10) || (distinct > 20 && 2 * distinct > rows) ? "names or free text"
                                                                                    : "";
}

// For a column whose name says that it tells things apart.
Suspect examine_named(const Column& column, std::size_t rows) {
  const Tally tally = tally_of(column, rows);
  const bool mostly_distinct = 2 * tally.distinct > rows, repeats = tally.distinct < tally.filled;
  const std::string reason = !mostly_distinct            ? ""
                             : column.kind == Kind::text ? "names or free text"
                             : tally.counts_rows         ? "row numbers"
                                                         : "identifiers";
  auto suspicion = mostly_distinct ? Suspicion::identifier : Suspicion::none;
  if (repeats && !named_as_index(column.name)) {
    const bool subject = named_as_subject(column.name);
    if (tally.distinct >= many_subjects)
      suspicion = subject           ? Suspicion::subject
                  : mostly_distinct ? Suspicion::identifier_with_repeats
                                    : Suspicion::perhaps_subject;
    else if (subject && tally.distinct > 2)
      suspicion = Suspicion::perhaps_subject;
  }
  return {suspicion, reason, tally.distinct};
}

// Sorted by a column: whether equal values have equal answers, and how the answers run.
struct Trend {
  bool consistent = true, rising = true, falling = true;
  std::size_t rows = 0, values = 0, changes = 0, answers = 0;
};

Trend trend_of(const Column& column, const std::vector<double>& answers, std::size_t sample) {
  std::vector<Row> rows(sample);
  for (std::size_t i = 0; i < sample; ++i) rows[i] = static_cast<Row>(i * answers.size() / sample);
  std::vector<double> values(sample);
  column.values.gather(rows, values.data());
  std::vector<std::pair<double, double>> pairs;
  for (std::size_t i = 0; i < sample; ++i)
    if (!std::isnan(values[i]) && !std::isnan(answers[rows[i]]))
      pairs.emplace_back(values[i], answers[rows[i]]);
  std::ranges::sort(pairs);
  Trend trend{.rows = pairs.size(), .values = 1};
  for (std::size_t i = 1; i < pairs.size(); ++i) {
    const auto [value, answer] = pairs[i];
    const auto before = pairs[i - 1];
    trend.consistent &= value != before.first || answer == before.second;
    trend.rising &= answer >= before.second;
    trend.falling &= answer <= before.second;
    trend.values += value != before.first;
    trend.changes += answer != before.second;
  }
  if (!trend.consistent) return trend;
  std::set<double> met;
  for (const auto& pair : pairs) met.insert(pair.second);
  trend.answers = met.size();
  return trend;
}

// The rows that a sparse column does not mention are alike in it, so they would need one answer.
bool rest_is_uninformative(const Mentions& mentions, const Answers& answers) {
  const auto& rows = answers.in_order;
  if (rows.empty() || answers.values[rows.front()] == answers.values[rows.back()]) return true;
  const auto is_rest = [&](Row row) { return !std::ranges::binary_search(mentions.rows, row); };
  const auto lowest = std::ranges::find_if(rows, is_rest);
  return std::isnan(mentions.rest) ||  // and a column of mostly gaps convinces nobody
         (lowest != rows.end() &&
          answers.values[*lowest] != answers.values[*std::find_if(rows.rbegin(), rows.rend(), is_rest)]);
}

// The count of the word "patient" in a text is no patient.
bool is_nearly_all_zero(const Column& column, std::size_t rows) {
  return column.kind == Kind::number && 10 * column.values.other_than(0, rows).rows.size() <= rows;
}

}  // namespace

Answers make_answers(const Table& table, std::vector<double> values, Task task) {
  Answers answers{std::move(values), task};
  if (std::ranges::none_of(table.columns, [](const Column& column) { return column.values.mentions(); }))
    return answers;
  answers.in_order = all_rows(table.rows);
  std::erase_if(answers.in_order, [&](Row row) { return std::isnan(answers.values[row]); });
  std::ranges::sort(answers.in_order, {}, [&](Row row) { return answers.values[row]; });
  return answers;
}

// Nearly every column fails on a small sample, so the sample grows only while the column passes.
bool gives_away(const Column& column, const Answers& answers) {
  constexpr std::size_t few_values = 100;
  if (const Mentions* mentions = column.values.mentions();
      mentions && rest_is_uninformative(*mentions, answers))
    return false;
  const std::size_t rows = answers.values.size();
  for (std::size_t sample = std::min<std::size_t>(rows, 128);; sample = std::min(rows, 8 * sample)) {
    const Trend trend = trend_of(column, answers.values, sample);
    const bool is_text = column.kind == Kind::text;
    const bool in_order = !is_text && (answers.task == Task::classify ? trend.changes < trend.answers
                                                                      : trend.rising || trend.falling);
    if (trend.rows > 0 && (!trend.consistent || !(in_order || is_text || trend.values <= few_values)))
      return false;
    if (sample == rows)
      return trend.rows >= convincing_rows && 2 * trend.rows > rows && trend.answers > 1 &&
             2 * trend.answers <= (answers.task == Task::classify ? trend.rows : SIZE_MAX) &&
             (in_order || 3 * trend.values <= trend.rows);
  }
}

bool named_as_key(const Column& column) {
  return named_as_identifier(column.name) || named_as_index(column.name) || named_as_subject(column.name);
}

bool is_saved_index(const Table& table, std::size_t position) {
  const Column& column = table.columns[position];
  return table.named && ((column.nameless && position == 0) || column.name.starts_with("Unnamed: 0"));
}

Suspect examine(const Column& column, const Answers& answers) {
  const std::size_t rows = answers.values.size();
  const bool is_text = column.kind == Kind::text;
  if (!is_text && column.kind != Kind::number) return {};
  if (named_as_key(column) && !is_nearly_all_zero(column, rows))
    return is_text || every_value(column, rows, is_whole_or_gap) ? examine_named(column, rows) : Suspect{};

  if (is_text) {
    const auto distinct = column.categories.size();
    if (auto reason = why_text_identifies(column, rows); !reason.empty())
      return {Suspicion::identifier, reason};
    // Many values that each have one answer are subjects, unless they are a finer kind of class.
    if (distinct >= many_subjects && gives_away(column, answers))
      return {Suspicion::perhaps_subject, "", distinct};
    return {};
  }
  if (rows < convincing_rows || !opens_without_repeat(column, rows)) return {};
  const Tally tally = tally_of(column, rows);
  const bool counter = column.nameless || named_as_counter(column.name);
  if (counter && tally.counts_rows) return {Suspicion::identifier, "row numbers"};
  if (tally.distinct < tally.filled || !(tally.monotonic || tally.counts_rows) ||
      answers.task != Task::classify || !gives_away(column, answers))
    return {};
  return counter ? Suspect{Suspicion::identifier, "serial numbers"} : Suspect{Suspicion::perhaps_index};
}

}  // namespace slalom::data
