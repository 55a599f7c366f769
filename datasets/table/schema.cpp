#include "datasets/table/schema.hpp"

#include <algorithm>
#include <numeric>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "datasets/table/spelling.hpp"

namespace slalom::data {
namespace {

using Matches = std::vector<std::optional<std::size_t>>;

std::string loose_key(const std::string& text, Case letter_case) {
  return letter_case == Case::fold || parse_number(text) ? label_key(text) : text;
}

Matches match_by_name(const Table& table, const Schema& schema) {
  std::vector<std::string> names(table.columns.size());
  std::ranges::transform(table.columns, names.begin(), &Column::name);
  const LabelIndex index(names);
  Matches matches;
  for (const auto* fields : {&schema.inputs, &schema.targets})
    for (const auto& field : *fields) {
      const bool implied = table.sparse && !schema.named && field.name.starts_with('x');
      if (!matches.emplace_back(index.find(field.name)) && fields == &schema.inputs && !implied)
        refuse("{} lacks the column {}, which the training data has; it has {}", table.origin,
               in_quotes(field.name), first_few(names, 8));
    }
  return matches;
}

Matches match_by_position(const Table& table, const Schema& schema) {
  const auto count = table.columns.size();
  if (!fits_width(schema, count))
    refuse("{} has {}, but the training data has {}; without a header in both, they must be the same",
           table.origin, counted(count, "column"), grouped(schema.columns));
  const bool all = count == schema.columns, untargeted = count + schema.targets.size() == schema.columns;
  Matches matches;
  for (const auto& field : schema.inputs) {
    const auto earlier = [&](const Field& target) { return target.position < field.position; };
    matches.emplace_back(all          ? field.position
                         : untargeted ? field.position - std::ranges::count_if(schema.targets, earlier)
                                      : matches.size());
  }
  for (const auto& field : schema.targets)
    matches.push_back(all ? std::optional(field.position) : std::nullopt);
  return matches;
}

}  // namespace

std::size_t width(std::span<const Field> fields) {
  return std::transform_reduce(fields.begin(), fields.end(), std::size_t{0}, std::plus(),
                               [](const Field& field) { return field.width(); });
}

std::vector<std::size_t> first_units(const std::vector<Field>& fields) {
  std::vector<std::size_t> firsts{0};
  for (const auto& field : fields) firsts.push_back(firsts.back() + field.width());
  return firsts;
}

std::vector<std::string> unit_names(const std::vector<Field>& fields) {
  std::vector<std::string> names;
  for (const auto& field : fields) {
    if (field.kind != Kind::text) names.push_back(field.name);
    for (const auto& category : field.categories) names.push_back(field.name + '=' + category);
  }
  return names;
}

std::vector<std::string> Schema::output_names() const {
  return targets.front().kind == Kind::text ? targets.front().categories : unit_names(targets);
}

LabelIndex::LabelIndex(const std::vector<std::string>& texts, Case letter_case) : letter_case_(letter_case) {
  for (std::size_t place = 0; place < texts.size(); ++place) {
    exact_.try_emplace(texts[place], place);
    if (const auto [entry, fresh] = loose_.try_emplace(loose_key(texts[place], letter_case), place); !fresh)
      entry->second.reset();
  }
}

std::optional<std::size_t> LabelIndex::find(const std::string& text) const {
  if (const auto found = exact_.find(text); found != exact_.end()) return found->second;
  const auto found = loose_.find(loose_key(text, letter_case_));
  return found == loose_.end() ? std::nullopt : found->second;
}

Matches match_columns(const Table& table, const Schema& schema) {
  return table.sparse || (table.named && schema.named) ? match_by_name(table, schema)
                                                       : match_by_position(table, schema);
}

// All the training file's columns, or all but the targets, or just the inputs.
bool fits_width(const Schema& schema, std::size_t columns) {
  return columns == schema.columns || columns + schema.targets.size() == schema.columns ||
         columns == schema.inputs.size();
}

Guide following(const Schema& training, FileOptions options) {
  if (options.missing.empty()) options.missing = training.description.missing;
  options.categorical.clear();  // the fields say it
  return {std::move(options), &training};
}

}  // namespace slalom::data
