#include "datasets/prepare/clusters.hpp"

#include <bit>
#include <set>
#include <unordered_map>

#include "core/support/hash.hpp"
#include "core/support/random.hpp"
#include "datasets/table/spelling.hpp"

namespace slalom::data {
namespace {

Key as_key(std::uint64_t hash) { return derive_state(hash, 0) >> 11U | 1U; }

// Gives each key the first row that came with it. A table of a million rows is too slow in a standard map.
class FirstRows {
 public:
  explicit FirstRows(const std::vector<Key>& keys, std::size_t count)
      : keys_(keys), slots_(std::bit_ceil(2 * count + 1), vacant) {}

  Row add(Row row) {
    Row& slot = slots_[slot_for(keys_[row])];
    return slot == vacant ? slot = row : slot;
  }
  bool has(Key key) const { return slots_[slot_for(key)] != vacant; }

 private:
  static constexpr Row vacant = ~Row{0};

  std::size_t slot_for(Key key) const {
    std::size_t slot = (key >> 1U) & (slots_.size() - 1);
    while (slots_[slot] != vacant && keys_[slots_[slot]] != key) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  const std::vector<Key>& keys_;
  std::vector<Row> slots_;
};

// A row's key comes from the sum of its cells' hashes, so a sparse row needs only the cells that it lists.
// Saved networks hold the keys, so the arithmetic is part of the model format.
class CellHash {
 public:
  explicit CellHash(std::size_t field)
      : salt_(derive_state(field, 1)), factor_(derive_state(field, 2) | 1U) {}

  std::uint64_t operator()(double value) const {
    const auto bits = std::bit_cast<std::uint64_t>(std::isnan(value) ? HUGE_VAL : value + 0.0);
    const auto product = static_cast<__uint128_t>(bits ^ salt_) * factor_;
    return static_cast<std::uint64_t>(product >> 64U) ^ static_cast<std::uint64_t>(product);
  }

 private:
  std::uint64_t salt_, factor_;
};

void sum_hashes(const Listing& listing, const std::vector<CellHash>& hashes, std::span<Key> sums) {
  Key usual = 0;
  for (std::size_t field = 0; field < hashes.size(); ++field) usual += hashes[field](listing.usual[field]);
  std::ranges::fill(sums, usual);
  for (Row row = 0; row < sums.size(); ++row)
    for (const auto [field, value] : listing.of(row))
      sums[row] += hashes[field](value) - hashes[field](listing.usual[field]);
}

void sum_hashes(const std::vector<Values>& columns, const std::vector<CellHash>& hashes,
                std::span<Key> sums) {
  constexpr std::size_t stretch = 64 * block_rows;
  const auto rows = all_rows(sums.size());
  in_parallel((rows.size() + stretch - 1) / stretch, [&](std::size_t number) {
    std::array<double, block_rows> values;
    for (auto first = number * stretch; first < std::min(rows.size(), (number + 1) * stretch);
         first += block_rows) {
      const auto block = std::span(rows).subspan(first, std::min(block_rows, rows.size() - first));
      for (std::size_t field = 0; field < columns.size(); ++field) {
        columns[field].gather(block, values.data());
        const CellHash hash = hashes[field];
        for (std::size_t i = 0; i < block.size(); ++i) sums[first + i] += hash(values[i]);
      }
    }
  });
}

std::vector<Key> input_keys(const Frame& frame) {
  std::vector<CellHash> hashes;
  hashes.reserve(frame.inputs.size());
  for (std::size_t field = 0; field < frame.inputs.size(); ++field) hashes.emplace_back(field);
  std::vector<Key> keys(frame.size);
  if (frame.listing)
    sum_hashes(*frame.listing, hashes, keys);
  else
    sum_hashes(frame.inputs, hashes, keys);
  std::ranges::transform(keys, keys.begin(), as_key);
  return keys;
}

// For each row that has targets, the first with the same key.
std::vector<Row> first_alike(const Frame& frame, const std::vector<Key>& keys) {
  auto firsts = all_rows(frame.size);
  FirstRows index(keys, frame.rows.size());
  for (const Row row : frame.rows)
    if (keys[row] != no_group) firsts[row] = index.add(row);
  return firsts;
}

std::size_t count_heads(const Frame& frame, const std::vector<Row>& heads) {
  return std::ranges::count_if(frame.rows, [&](Row row) { return heads[row] == row; });
}

std::vector<Row> sizes_by_head(const Frame& frame, const std::vector<Row>& heads) {
  std::vector<Row> sizes(frame.size);
  for (const Row row : frame.rows) ++sizes[heads[row]];
  return sizes;
}

std::vector<double> first_targets(const Frame& frame) {
  return frame.classes.empty() ? frame.targets.front().first(frame.size)
                               : std::vector<double>(frame.classes.begin(), frame.classes.end());
}

// A survey or a designed experiment fills a small grid of values, so its rows repeat without being copies.
// If they always have the same target as well, only new combinations can test a network.
bool has_few_patterns(const Frame& frame, const std::vector<Row>& originals) {
  constexpr std::size_t few = 100, too_few_to_split = 20;
  const auto count = count_heads(frame, originals);
  if (count >= few) return false;
  const auto targets = first_targets(frame);
  if (count >= too_few_to_split &&
      std::ranges::all_of(frame.rows, [&](Row row) { return targets[row] == targets[originals[row]]; }))
    return false;
  std::vector<Row> distinct;
  std::ranges::copy_if(frame.rows, std::back_inserter(distinct),
                       [&](Row row) { return originals[row] == row; });
  // Columns of 0 and 1 may be one-hot, and then fill far less than their grid.
  double grid = 1;
  for (const Values& column : frame.inputs) {
    std::vector<double> values(count);
    column.gather(distinct, values.data());
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (const auto levels = std::set(values.begin(), values.end()).size(); levels > 2)
      grid *= static_cast<double>(levels);
  }
  return grid <= 4 * static_cast<double>(count);
}

// Joins the clusters that share a row's inputs.
std::vector<Row> joined_by(const Frame& frame, std::vector<Row> heads, const std::vector<Row>& originals) {
  const auto root = [&](Row row) {
    while (heads[row] != row) row = heads[row] = heads[heads[row]];
    return row;
  };
  for (const Row row : frame.rows) {
    const Row one = root(row), other = root(originals[row]);
    heads[std::max(one, other)] = std::min(one, other);
  }
  for (const Row row : frame.rows) heads[row] = root(row);
  return heads;
}

}  // namespace

std::vector<Key> group_keys(const Column& column, std::size_t rows) {
  const Column text = as_text(column, rows);
  std::vector<Key> names, keys;
  names.reserve(text.categories.size());
  keys.reserve(rows);
  for (const auto& label : text.categories) {
    const auto name = label_key(label);
    names.push_back(as_key(extend_hash(0, std::as_bytes(std::span(name)))));
  }
  for (const double code : text.values.first(rows))
    keys.push_back(std::isnan(code) ? no_group : names[static_cast<std::size_t>(code)]);
  return keys;
}

Clusters find_clusters(const Frame& frame, std::vector<Key> groups, bool join_copies,
                       const Clusters* training) {
  const std::size_t rows = frame.rows.size(), tenth = std::max<std::size_t>(rows / 10, 20);
  Clusters clusters{input_keys(frame), std::move(groups)};
  auto originals = first_alike(frame, clusters.keys);
  clusters.few_patterns = training ? training->few_patterns : has_few_patterns(frame, originals);
  clusters.count = count_heads(frame, originals);
  if (clusters.count == rows && clusters.groups.empty()) return clusters;

  // A pattern that makes up a tenth of the table would swamp whichever part got it.
  const auto sizes = sizes_by_head(frame, originals);
  clusters.common.resize(frame.size);
  for (const Row row : frame.rows) {
    const std::size_t size = sizes[originals[row]];
    clusters.common[row] = size > 1 && (clusters.few_patterns || size > tenth);
    if (join_copies && !clusters.common[row]) continue;
    clusters.loose_copies += originals[row] != row;
    originals[row] = row;
  }
  clusters.heads = originals;
  if (!clusters.groups.empty()) {
    const auto members = first_alike(frame, clusters.groups);
    clusters.group_count = count_heads(frame, members);
    clusters.heads = joined_by(frame, members, originals);
    // Chance copies can chain most groups into one, and then the groups matter more.
    if (std::ranges::max(sizes_by_head(frame, clusters.heads)) >
        std::max<std::size_t>(tenth, 2 * std::ranges::max(sizes_by_head(frame, members)))) {
      clusters.loose_copies += rows - count_heads(frame, originals);
      clusters.heads = members;
      originals = all_rows(frame.size);
    }
  }
  clusters.copies = rows - count_heads(frame, originals);
  clusters.count = count_heads(frame, clusters.heads);
  if (clusters.count == rows) clusters.heads.clear();
  return clusters;
}

std::vector<Key> numbered_keys(const Frame& frame, const Clusters& clusters, std::span<const Row> rows) {
  const auto targets = first_targets(frame);
  std::vector<Key> keys(frame.size);
  std::unordered_map<Key, std::size_t> counts;
  for (const Row row : rows) {
    const auto whole = derive_state(clusters.keys[row], std::bit_cast<std::uint64_t>(targets[row] + 0.0));
    keys[row] = as_key(whole + counts[whole]++);
  }
  return keys;
}

std::vector<bool> found_among(const std::vector<Key>& keys, std::span<const Row> rows,
                              const std::vector<Key>& known) {
  FirstRows index(known, known.size());
  for (Row place = 0; place < known.size(); ++place) index.add(place);
  std::vector<bool> found(keys.size());
  for (const Row row : rows) found[row] = keys[row] != no_group && index.has(keys[row]);
  return found;
}

std::vector<Key> keys_at(const std::vector<Key>& keys, std::span<const Row> rows) {
  std::vector<Key> chosen(rows.size());
  std::ranges::transform(rows, chosen.begin(), [&](Row row) { return keys[row]; });
  return chosen;
}

}  // namespace slalom::data
