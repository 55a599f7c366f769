#include "core/network/nonzeros.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <utility>

#include "core/network/patterns.hpp"
#include "core/network/tile.hpp"

namespace slalom {
namespace engine {
namespace {

constexpr size_t fewest_inputs = 32, most_inputs = std::numeric_limits<std::uint16_t>::max() - list_step;
constexpr double most_nonzeros = 0.62;            // beyond this share the dense product is as fast
constexpr size_t free_bytes = size_t{32} << 20U;  // a larger index must be smaller than the inputs

// A column's base is its commonest value, if a quarter of a sample has it. Such a value lies within two
// deviations of the mean, so folding it into the biases cancels no digits. Other columns get zero.
template <class Real>
std::vector<Real> find_bases(Rows<const Real> data, size_t count, size_t inputs) {
  std::vector<Real> bases(inputs), sample(std::min<size_t>(count, 64));
  for (size_t input = 0; input < inputs; ++input) {
    for (size_t at = 0; at < sample.size(); ++at) sample[at] = data[at * count / sample.size()][input];
    size_t most = std::max<size_t>(sample.size() / 4, 2) - 1;
    for (size_t at = 0; at + most < sample.size() && 2 * most < sample.size(); ++at) {
      const auto equal = static_cast<size_t>(std::count(sample.begin(), sample.end(), sample[at]));
      if (equal <= most) continue;
      most = equal;
      bases[input] = sample[at];
    }
  }
  return bases;
}

// The lists of one tile, in both directions, the shortest first.
template <class Real>
std::array<std::vector<List>, 2> measure_lists(Rows<const Real> tile, size_t count,
                                               const std::vector<Real>& bases) {
  std::vector<std::uint32_t> by_pattern(count), by_input(bases.size());
  for (size_t pattern = 0; pattern < count; ++pattern) {
    std::uint32_t length = 0;
    for (size_t input = 0; input < bases.size(); ++input) {
      const std::uint32_t listed = tile[pattern][input] != bases[input] ? 1 : 0;
      length += listed;
      by_input[input] += listed;
    }
    by_pattern[pattern] = length;
  }
  const auto sorted = [](const std::vector<std::uint32_t>& lengths) {
    std::vector<List> lists;
    for (size_t row = 0; row < lengths.size(); ++row)
      if (lengths[row] != 0)
        lists.push_back(
            {static_cast<std::uint16_t>(row), static_cast<std::uint16_t>(round_up(lengths[row], list_step))});
    std::ranges::stable_sort(lists, {}, &List::length);
    return lists;
  };
  return {sorted(by_pattern), sorted(by_input)};
}

// Writes every deviation and moves on only past a nonzero one, since a branch here would be unforeseeable.
template <class Real, class Deviation>
void fill_list(size_t candidates, size_t length, Deviation deviation, Real* values, std::uint16_t* indices) {
  size_t filled = 0;
  for (size_t index = 0; index < candidates && filled < length; ++index) {
    values[filled] = deviation(index);
    indices[filled] = static_cast<std::uint16_t>(index);
    filled += values[filled] != 0 ? 1 : 0;
  }
}

template <class Real>
std::vector<std::byte> build_index(Rows<const Real> data, size_t count, size_t inputs) {
  using Header = typename Nonzeros<Real>::Header;
  using Start = typename Nonzeros<Real>::Start;
  const std::vector<Real> bases = find_bases(data, count, inputs);

  std::vector<List> lists;
  std::vector<Start> starts{{0, 0}};
  for_each_tile(count, [&](Tile tile) {
    for (const auto& measured : measure_lists(data.from(tile.first, 0), tile.count, bases)) {
      size_t entries = starts.back().entry;
      for (const List list : measured) entries += list.length;
      lists.insert(lists.end(), measured.begin(), measured.end());
      starts.push_back({lists.size(), entries});
    }
  });

  size_t bytes = sizeof(Header);
  const auto place = [&](size_t size) { return std::exchange(bytes, round_up(bytes + size, line_bytes)); };
  const size_t entries = starts.back().entry;
  const Header header{entries,
                      place(inputs * sizeof(Real)),
                      place(starts.size() * sizeof(Start)),
                      place(lists.size() * sizeof(List)),
                      place(entries * sizeof(Real)),
                      place(entries * sizeof(std::uint16_t))};
  if (static_cast<double>(entries) / 2 > most_nonzeros * static_cast<double>(count * inputs)) return {};
  if (bytes > std::max(free_bytes, count * inputs * sizeof(Real))) return {};

  std::vector<std::byte> index(bytes);
  std::memcpy(index.data(), &header, sizeof header);
  std::ranges::copy(std::as_bytes(std::span(bases)), &index[header.bases]);
  std::ranges::copy(std::as_bytes(std::span(starts)), &index[header.starts]);
  std::ranges::copy(std::as_bytes(std::span(lists)), index.data() + header.lists);

  auto* values = reinterpret_cast<Real*>(index.data() + header.values);
  auto* indices = reinterpret_cast<std::uint16_t*>(index.data() + header.indices);
  for_each_tile(count, [&](Tile tile) {
    const auto deviation = [&](size_t pattern, size_t input) {
      return data[tile.first + pattern][input] - bases[input];
    };
    const Start* start = &starts[2 * tile.first / tile_patterns];
    for (size_t at = start[0].list; at < start[2].list; ++at) {
      const List list = lists[at];
      if (at < start[1].list) {
        fill_list(
            inputs, list.length, [&](size_t input) { return deviation(list.row, input); }, values, indices);
      } else {
        fill_list(
            tile.count, list.length, [&](size_t pattern) { return deviation(pattern, list.row); }, values,
            indices);
      }
      values += list.length;
      indices += list.length;
    }
  });
  return index;
}

}  // namespace
}  // namespace engine

std::vector<std::byte> index_nonzeros(const Patterns& patterns, std::size_t inputs, Precision precision) {
  if (patterns.count < engine::tile_patterns || inputs < engine::fewest_inputs ||
      inputs > engine::most_inputs)
    return {};
  if (precision == Precision::f32)
    return engine::build_index<float>({static_cast<const float*>(patterns.inputs), inputs}, patterns.count,
                                      inputs);
  return engine::build_index<double>({static_cast<const double*>(patterns.inputs), inputs}, patterns.count,
                                     inputs);
}

}  // namespace slalom
