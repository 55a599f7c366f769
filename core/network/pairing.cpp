#include "core/network/pairing.hpp"

#include <bit>
#include <limits>

namespace slalom::engine {
namespace {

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

// Pairs each row with the one, among the next few, that differs from it in the fewest marks. The lists come
// in order of length, so that branches are foreseen.
std::vector<List<2>> pair_rows(const Marks& marks) {
  constexpr std::ptrdiff_t reach = 32;
  struct Row {
    std::uint32_t index;
    size_t marked;
  };
  std::vector<Row> rows;
  for (size_t row = 0; row < marks.rows(); ++row)
    if (const size_t marked = marks.in_either(row, row))
      rows.push_back({static_cast<std::uint32_t>(row), marked});

  std::vector<List<2>> lists;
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
    lists.push_back({0,
                     static_cast<std::uint32_t>(marks.in_either(row.index, partner.index)),
                     {row.index, partner.index}});
  }
  std::ranges::stable_sort(lists, {}, &List<2>::length);
  return lists;
}

}  // namespace

template <class Real>
PairedLists<Real> pair_lists(Rows<const Real> data, size_t patterns, const std::vector<Real>& bases,
                             size_t most_bytes) {
  PairedLists<Real> paired{.starts = {0}};
  const auto too_large = [&] { return paired.entries.size() * sizeof(Entry<Real, 2>) > most_bytes; };
  const auto add = [&](const Marks& marks, auto deviation) {
    for (List<2> list : pair_rows(marks)) {
      const size_t upper = list.rows[0], lower = list.rows[1];
      list.first = paired.entries.size();
      marks.for_each_in_either(upper, lower, [&](size_t column) {
        paired.entries.push_back({static_cast<std::uint32_t>(column),
                                  {deviation(upper, column), lower == upper ? 0 : deviation(lower, column)}});
      });
      paired.lists.push_back(list);
    }
    paired.starts.push_back(paired.lists.size());
  };
  for_each_tile(patterns, [&](Tile tile) {
    if (too_large()) return;
    const auto deviation = [&](size_t pattern, size_t input) {
      return data[tile.first + pattern][input] - bases[input];
    };
    const auto marks = mark(data, tile, bases);
    add(marks[0], deviation);
    add(marks[1], [&](size_t input, size_t pattern) { return deviation(pattern, input); });
  });
  if (too_large()) return {};
  return paired;
}

template PairedLists<float> pair_lists(Rows<const float>, size_t, const std::vector<float>&, size_t);
template PairedLists<double> pair_lists(Rows<const double>, size_t, const std::vector<double>&, size_t);

}  // namespace slalom::engine
