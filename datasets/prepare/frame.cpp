#include "datasets/prepare/frame.hpp"

#include "core/support/error.hpp"
#include "core/support/hash.hpp"
#include "core/support/wording.hpp"
#include "datasets/table/limits.hpp"
#include "datasets/table/spelling.hpp"

namespace slalom::data {
namespace {

// A label that the training data lacks may still spell a gap.
Values recode(const Table& table, const Column& column, const Field& field, const Description& description,
              std::string_view consequence, Frame& frame) {
  const auto text = as_text(column, table.rows);
  const LabelIndex index(field.categories, description.letter_case.value_or(Case::fold));
  std::vector<double> places;
  std::vector<std::string> unknown;
  for (const auto& category : text.categories) {
    const auto place = index.find(category);
    const bool gap = description.missing.empty() && is_gap(folded(category));
    places.push_back(place ? static_cast<double>(*place) : gap ? no_value : -1);
    if (!place && !gap) unknown.push_back(in_quotes(category));
  }
  if (!unknown.empty())
    frame.warnings.push_back(fmt::format("{} has {} in column {}, which the training data lacks; {}",
                                         table.origin, first_few(unknown), in_quotes(field.name),
                                         consequence));
  return text.values.changed(table.rows, [&](double code) {
    return std::isnan(code) ? code : places[static_cast<std::size_t>(code)];
  });
}

Values values_for(const Table& table, const Column& column, const Field& field,
                  const Description& description, std::string_view if_unknown, Frame& frame) {
  if (!column.fault.empty()) throw InputError(column.fault);
  frame.notes.insert(frame.notes.end(), column.notes.begin(), column.notes.end());
  if (field.kind == Kind::text) return recode(table, column, field, description, if_unknown, frame);
  if (column.kind == field.kind || is_empty(column, table.rows)) return column.values;
  refuse("{}: column {} must hold {}, as it does in the training data", table.origin, in_quotes(column.name),
         field.kind == Kind::date ? "dates" : "numbers");
}

void find_rows_and_classes(const Schema& schema, Frame& frame) {
  frame.rows = all_rows(frame.size);
  if (frame.targets.empty()) return;
  for (const auto& target : frame.targets) {
    const auto values = target.first(frame.size);
    std::erase_if(frame.rows, [&](Row row) { return std::isnan(values[row]); });
  }
  if (schema.task != Task::classify) return;
  if (frame.targets.size() > 1) {
    frame.classes = marked_columns(frame.targets, frame.size);
    return;
  }
  for (const double code : frame.targets.front().first(frame.size))
    frame.classes.push_back(std::isnan(code) ? -1 : static_cast<std::int32_t>(code));
}

void add_to(Summary& summary, double value, std::size_t times = 1) {
  summary.lowest = std::min(summary.lowest, value);
  summary.highest = std::max(summary.highest, value);
  summary.gaps += std::isnan(value) ? times : 0;
  summary.zeros += value == 0 ? times : 0;
}

// Summarises and hashes the values.
void survey(const std::vector<Values>& columns, Frame& frame) {
  frame.summaries.resize(columns.size());
  std::vector<std::uint64_t> hashes(columns.size());
  std::vector<Values> dense;
  std::vector<std::size_t> places;  // of the dense columns
  for (std::size_t field = 0; field < columns.size(); ++field) {
    const Mentions* mentions = columns[field].mentions();
    if (!mentions) {
      dense.push_back(columns[field]);
      places.push_back(field);
      continue;
    }
    visit_stored(columns[field], frame.size,
                 [&](double value, std::size_t times) { add_to(frame.summaries[field], value, times); });
    for (const auto bytes :
         {std::as_bytes(std::span(mentions->rows)), std::as_bytes(std::span(mentions->numbers)),
          std::as_bytes(std::span<const double>(&mentions->rest, 1))})
      hashes[field] = extend_hash(hashes[field], bytes);
  }
  const std::vector<Field> as_numbers(dense.size());  // text is surveyed by its codes
  visit_units(as_numbers, dense, all_rows(frame.size), [&](std::size_t unit, std::size_t, auto values) {
    const auto field = places[unit];
    Summary summary = frame.summaries[field];
    for (const double value : values) add_to(summary, value);
    frame.summaries[field] = summary;
    hashes[field] = extend_hash(hashes[field], std::as_bytes(values));
  });
  hashes.push_back(frame.size);
  frame.digest = hash_of({reinterpret_cast<const char*>(hashes.data()), hashes.size() * sizeof hashes[0]});
}

void refuse_huge_values(const Table& table, const Field& field, const Values& column,
                        const Summary& summary) {
  if (summary.lowest >= -limits::magnitude && summary.highest <= limits::magnitude) return;
  const auto values = column.first(table.rows);
  const auto huge =
      std::ranges::find_if(values, [](double value) { return std::abs(value) > limits::magnitude; });
  refuse("{}: pattern {} has {} in column {}, and the limit is {}; correct it, or make it a gap",
         table.origin, huge - values.begin() + 1, *huge, in_quotes(field.name), limits::magnitude);
}

}  // namespace

std::size_t Frame::input_gaps() const {
  std::size_t gaps = 0;
  for (std::size_t field = 0; field < inputs.size(); ++field) gaps += summaries[field].gaps;
  return gaps;
}

Frame make_frame(const Table& table, const Schema& schema, bool needs_targets) {
  const auto matches = match_columns(table, schema);
  Frame frame{.size = table.rows};
  auto match = matches.begin();
  for (const auto& field : schema.inputs) {
    const auto position = *match++;
    frame.inputs.push_back(position ? values_for(table, table.columns[*position], field, schema.description,
                                                 "they count as none of its values", frame)
                                    : Values());
  }
  if (std::find(match, matches.end(), std::nullopt) == matches.end())
    for (const auto& field : schema.targets)
      frame.targets.push_back(values_for(table, table.columns[**match++], field, schema.description,
                                         "those patterns count as wrong", frame));
  find_rows_and_classes(schema, frame);
  if (needs_targets && (frame.targets.empty() || frame.rows.empty()))
    refuse("{} has no pattern with a value for the target {}, so nothing can be scored on it", table.origin,
           in_quotes(schema.targets.front().name));
  auto columns = frame.inputs;
  columns.insert(columns.end(), frame.targets.begin(), frame.targets.end());
  survey(columns, frame);
  for (std::size_t j = 0, inputs = frame.inputs.size(); j < columns.size(); ++j)
    refuse_huge_values(table, j < inputs ? schema.inputs[j] : schema.targets[j - inputs], columns[j],
                       frame.summaries[j]);
  frame.listing = list_if_sparse(frame, schema.inputs);
  return frame;
}

}  // namespace slalom::data
