#include "datasets/guess/labels.hpp"

#include <unordered_map>

#include "core/support/error.hpp"
#include "core/support/wording.hpp"
#include "datasets/table/spelling.hpp"

namespace slalom::data {
namespace {

// In a short code, such as the genotypes AA and Aa, the case of a letter often has a meaning.
bool is_slip(std::string_view label, std::size_t count, std::size_t usual_count) {
  if (label.size() <= 2) return count == 1 && usual_count >= 5;
  return count == 1 || 20 * count <= usual_count;
}

}  // namespace

void merge_labels(Column& column, const Table& table, std::optional<Case> letter_case) {
  if (column.kind != Kind::text || letter_case == Case::keep) return;
  const auto& labels = column.categories;
  std::unordered_map<std::string, std::size_t> places;
  std::vector<std::size_t> merged;  // for each label, its place among those that are left
  merged.reserve(labels.size());
  for (const auto& label : labels)
    merged.push_back(places.try_emplace(label_key(label), places.size()).first->second);
  if (places.size() == labels.size()) return;

  std::vector<std::size_t> counts(labels.size()), commonest(places.size(), labels.size());
  visit_stored(column.values, table.rows, [&](double code, std::size_t times) {
    if (!std::isnan(code)) counts[static_cast<std::size_t>(code)] += times;
  });
  for (std::size_t label = 0; label < labels.size(); ++label)
    if (auto& best = commonest[merged[label]]; best == labels.size() || counts[label] > counts[best])
      best = label;

  std::vector<std::string> pairs;
  for (std::size_t label = 0; label < labels.size(); ++label) {
    const auto usual = commonest[merged[label]];
    if (label == usual) continue;
    pairs.push_back(fmt::format("{} as {}", in_quotes(labels[label]), in_quotes(labels[usual])));
    if (letter_case || is_slip(labels[label], counts[label], counts[usual])) continue;
    column.fault = fmt::format(
        "{}: column {} has {} in {} and {} in {}; use --case keep if they are two labels, or --case fold if "
        "one",
        table.origin, in_quotes(column.name), in_quotes(labels[usual]), counted(counts[usual], "row"),
        in_quotes(labels[label]), grouped(counts[label]));
    return;
  }
  column.notes.push_back(fmt::format("{} has one label in several spellings: took {}", in_quotes(column.name),
                                     first_few(pairs)));
  std::vector<std::string> left;
  left.reserve(commonest.size());
  for (const auto label : commonest) left.push_back(labels[label]);
  column.categories = std::move(left);
  column.values = column.values.changed(table.rows, [&](double code) {
    return std::isnan(code) ? code : static_cast<double>(merged[static_cast<std::size_t>(code)]);
  });
}

}  // namespace slalom::data
