#include "core/network/nonzeros.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include "core/network/patterns.hpp"

namespace slalom {
namespace engine {
namespace {

constexpr size_t fewest_inputs = 32, most_inputs = std::numeric_limits<std::uint16_t>::max() - list_step;
constexpr double least_skipped = 0.3;             // short of this share, the dense product is as fast
constexpr size_t free_bytes = size_t{32} << 20U;  // a larger index must be smaller than the inputs

// A column's base is its commonest value, if a quarter of a sample has it. Such a value lies within two
// deviations of the mean, so folding it into the biases cancels no digits. Other columns get zero.
// Gives none if too few inputs equal their base.
template <class Real>
std::vector<Real> find_bases(Rows<const Real> data, size_t count) {
  std::vector<Real> bases(data.stride), sample(tile_patterns);
  size_t skipped = 0;
  for (size_t input = 0; input < bases.size(); ++input) {
    for (size_t at = 0; at < sample.size(); ++at) sample[at] = data[at * count / sample.size()][input];
    const auto equal_to = [&](Real value) { return static_cast<size_t>(std::ranges::count(sample, value)); };
    size_t most = sample.size() / 4 - 1;
    for (size_t at = 0; at + most < sample.size() && 2 * most < sample.size(); ++at) {
      if (equal_to(sample[at]) <= most) continue;
      bases[input] = sample[at];
      most = equal_to(sample[at]);
    }
    skipped += equal_to(bases[input]);
  }
  if (static_cast<double>(skipped) < least_skipped * static_cast<double>(sample.size() * bases.size()))
    bases.clear();
  return bases;
}

// Which entries of each row are listed, as bits.
class Marks {
 public:
  Marks(size_t rows, size_t columns) : words_(divide_up(columns, 64)), bits_(rows * words_) {}

  size_t rows() const { return bits_.size() / words_; }
  void set(size_t row, size_t column, bool marked) {
    bits_[row * words_ + column / 64] |= std::uint64_t{marked} << column % 64;
  }

  size_t in_either(size_t a, size_t b) const {
    size_t count = 0;
    for (size_t word = 0; word < words_; ++word) count += std::popcount(either(a, b, word));
    return count;
  }

  template <class Visit>
  void for_each_in_either(size_t a, size_t b, Visit visit) const {
    for (size_t word = 0; word < words_; ++word)
      for (auto bits = either(a, b, word); bits != 0; bits &= bits - 1)
        visit(word * 64 + std::countr_zero(bits));
  }

 private:
  std::uint64_t either(size_t a, size_t b, size_t word) const {
    return bits_[a * words_ + word] | bits_[b * words_ + word];
  }

  size_t words_;
  std::vector<std::uint64_t> bits_;
};

// In the order of Listed.
template <class Real>
std::array<Marks, 2> mark(Rows<const Real> data, Tile tile, const std::vector<Real>& bases) {
  std::array marks{Marks(tile.count, bases.size()), Marks(bases.size(), tile.count)};
  for (size_t pattern = 0; pattern < tile.count; ++pattern) {
    for (size_t input = 0; input < bases.size(); ++input)
      marks[0].set(pattern, input, data[tile.first + pattern][input] != bases[input]);
    marks[0].for_each_in_either(pattern, pattern, [&](size_t input) { marks[1].set(input, pattern, true); });
  }
  return marks;
}

// Pairs each row with the one, among the next few, that differs from it in the fewest marks.
std::vector<List> pair_rows(const Marks& marks) {
  constexpr std::ptrdiff_t reach = 32;
  struct Row {
    std::uint16_t index;
    size_t marked;
  };
  std::vector<Row> rows;
  for (size_t row = 0; row < marks.rows(); ++row)
    if (const size_t marked = marks.in_either(row, row))
      rows.push_back({static_cast<std::uint16_t>(row), marked});

  std::vector<List> lists;
  for (auto first = rows.begin(); first != rows.end();) {
    const Row row = *first++;
    Row partner = row;
    if (first != rows.end()) {
      auto nearest = first;
      size_t least = std::numeric_limits<size_t>::max();
      for (auto other = first; other != rows.end() && other - first < reach; ++other) {
        const size_t difference = 2 * marks.in_either(row.index, other->index) - other->marked;
        if (difference < least) nearest = other;
        least = std::min(least, difference);
      }
      std::iter_swap(first, nearest);
      partner = *first++;
    }
    const size_t length = round_up(marks.in_either(row.index, partner.index), list_step);
    lists.push_back({{row.index, partner.index}, static_cast<std::uint16_t>(length)});
  }
  std::ranges::stable_sort(lists, {}, &List::length);
  return lists;
}

template <class Real>
void fill_entries(Rows<const Real> data, size_t count, const std::vector<Real>& bases,
                  std::span<std::byte> index) {
  for_each_tile(count, [&](Tile tile) {
    const auto marks = mark(data, tile, bases);
    for (const Listed listed : {Listed::by_pattern, Listed::by_input}) {
      const auto deviation = [&](size_t row, size_t column) {
        const auto [pattern, input] =
            listed == Listed::by_pattern ? std::pair(row, column) : std::pair(column, row);
        return data[tile.first + pattern][input] - bases[input];
      };
      const Lists<Real> lists = Nonzeros<Real>(index).lists(tile, listed);
      auto* values = const_cast<Real*>(lists.values);
      auto* indices = const_cast<std::uint16_t*>(lists.indices);
      size_t start = 0;
      for (const List list : lists.lists) {
        size_t entry = std::exchange(start, start + list.length);
        marks[static_cast<size_t>(listed)].for_each_in_either(list.rows[0], list.rows[1], [&](size_t column) {
          values[2 * entry] = deviation(list.rows[0], column);
          values[2 * entry + 1] = list.rows[1] == list.rows[0] ? 0 : deviation(list.rows[1], column);
          indices[entry++] = static_cast<std::uint16_t>(column);
        });
      }
    }
  });
}

template <class Real>
std::vector<std::byte> build_index(const Patterns& patterns, size_t inputs) {
  using Header = typename Nonzeros<Real>::Header;
  using Start = typename Nonzeros<Real>::Start;
  const Rows<const Real> data{static_cast<const Real*>(patterns.inputs), inputs};
  const std::vector<Real> bases = find_bases(data, patterns.count);
  if (bases.empty()) return {};

  constexpr size_t entry_bytes = 2 * sizeof(Real) + sizeof(std::uint16_t);
  const size_t most_entries = std::max(free_bytes, patterns.count * inputs * sizeof(Real)) / entry_bytes;
  std::vector<List> lists;
  std::vector<Start> starts{{0, 0}};
  for_each_tile(patterns.count, [&](Tile tile) {
    if (starts.back().entry > most_entries) return;
    for (const Marks& marks : mark(data, tile, bases)) {
      size_t entries = starts.back().entry;
      for (const List list : pair_rows(marks)) entries += lists.emplace_back(list).length;
      starts.push_back({lists.size(), entries});
    }
  });
  const size_t entries = starts.back().entry;
  if (entries > most_entries) return {};

  size_t bytes = sizeof(Header);
  const auto place = [&](size_t size) { return std::exchange(bytes, round_up(bytes + size, line_bytes)); };
  const Header header{entries,
                      place(inputs * sizeof(Real)),
                      place(starts.size() * sizeof(Start)),
                      place(lists.size() * sizeof(List)),
                      place(2 * entries * sizeof(Real)),
                      place(entries * sizeof(std::uint16_t))};
  std::vector<std::byte> index(bytes);
  std::memcpy(index.data(), &header, sizeof header);
  std::ranges::copy(std::as_bytes(std::span(bases)), index.data() + header.bases);
  std::ranges::copy(std::as_bytes(std::span(starts)), index.data() + header.starts);
  std::ranges::copy(std::as_bytes(std::span(lists)), index.data() + header.lists);
  fill_entries(data, patterns.count, bases, index);
  return index;
}

}  // namespace
}  // namespace engine

std::vector<std::byte> index_nonzeros(const Patterns& patterns, std::size_t inputs, Precision precision) {
  if (patterns.count < engine::tile_patterns || inputs < engine::fewest_inputs ||
      inputs > engine::most_inputs)
    return {};
  return precision == Precision::f32 ? engine::build_index<float>(patterns, inputs)
                                     : engine::build_index<double>(patterns, inputs);
}

}  // namespace slalom
