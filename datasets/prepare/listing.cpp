#include "datasets/prepare/listing.hpp"

#include <numeric>

#include "datasets/prepare/frame.hpp"

namespace slalom::data {
namespace {

struct Usual {
  double value;
  std::size_t other_inputs;  // in all rows
};

Usual usual_number(const Summary& summary, std::size_t rows) {
  return 2 * summary.zeros > rows ? Usual{0, rows - summary.zeros} : Usual{no_value, rows};
}

Usual usual_category(const Field& field, const Values& column, std::size_t rows) {
  std::vector<std::size_t> counts(field.categories.size());
  visit_stored(column, rows, [&](double code, std::size_t times) {
    if (code >= 0) counts[static_cast<std::size_t>(code)] += times;
  });
  const auto most = std::ranges::max_element(counts);
  if (most == counts.end() || 2 * *most <= rows) return {-1, rows};
  return {static_cast<double>(most - counts.begin()), 2 * (rows - *most)};  // one input rises, and one falls
}

}  // namespace

std::optional<Listing> list_if_sparse(const Frame& frame, const std::vector<Field>& fields) {
  const auto inputs = width(fields);
  if (inputs < fewest_sparse_inputs) return std::nullopt;
  Listing listing;
  std::size_t others = 0;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    const Usual usual = fields[field].kind == Kind::text
                            ? usual_category(fields[field], frame.inputs[field], frame.size)
                            : usual_number(frame.summaries[field], frame.size);
    listing.usual.push_back(usual.value);
    others += usual.other_inputs;
    if (static_cast<double>(others) > sparse_share * static_cast<double>(inputs * frame.size))
      return std::nullopt;
  }
  listing.inputs_per_row = static_cast<double>(others) / static_cast<double>(frame.size);

  std::vector<Mentions> columns(fields.size());
  listing.starts.resize(frame.size + 1);
  for (std::size_t field = 0; field < fields.size(); ++field) {
    columns[field] = frame.inputs[field].other_than(listing.usual[field], frame.size);
    for (const Row row : columns[field].rows) ++listing.starts[row + 1];
  }
  std::partial_sum(listing.starts.begin(), listing.starts.end(), listing.starts.begin());
  listing.cells.resize(listing.starts.back());
  auto next = listing.starts;
  for (std::size_t field = 0; field < fields.size(); ++field)
    for (std::size_t at = 0; at < columns[field].rows.size(); ++at)
      listing.cells[next[columns[field].rows[at]]++] = {field, columns[field].numbers[at]};
  return listing;
}

}  // namespace slalom::data
