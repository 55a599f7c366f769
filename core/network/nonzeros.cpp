#include "core/network/nonzeros.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/network/pairing.hpp"
#include "core/network/patterns.hpp"

namespace slalom {
namespace engine {
namespace {

constexpr size_t fewest_inputs = 32;
// Short of these shares, the dense product is as fast.
constexpr double least_skipped = 0.3, least_skipped_unpaired = 0.6;
constexpr size_t most_paired_bytes = size_t{32} << 20U;

// A column's base is its commonest value, if a quarter of a sample has it. Such a value lies within two
// deviations of the mean, so folding it into the biases cancels no digits. Other columns get zero.
// Also gives the share of the inputs that equal their base.
template <class Real>
std::pair<std::vector<Real>, double> find_bases(Rows<const Real> data, size_t count) {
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
  return {bases, static_cast<double>(skipped) / static_cast<double>(sample.size() * bases.size())};
}

// for_each_entry(pattern, visit) calls visit(input, deviation).
template <class Real, class Entries>
std::vector<std::byte> build_index(const std::vector<Real>& bases, size_t patterns,
                                   const PairedLists<Real>& paired, Entries for_each_entry) {
  std::vector<size_t> starts(patterns + 1);
  for (size_t pattern = 0, count = 0; pattern < patterns; starts[++pattern] = count)
    for_each_entry(pattern, [&](size_t, Real) { ++count; });

  using Header = typename Nonzeros<Real>::Header;
  size_t bytes = round_up(sizeof(Header), line_bytes);
  const auto reserve = [&](size_t size) { return std::exchange(bytes, round_up(bytes + size, line_bytes)); };
  const auto place = [&](const auto& items) { return reserve(std::span(items).size_bytes()); };
  const Header header{place(bases),
                      place(starts),
                      reserve(starts.back() * sizeof(Entry<Real>)),
                      place(paired.starts),
                      place(paired.lists),
                      place(paired.entries),
                      paired.entries.size(),
                      std::ranges::any_of(bases, [](Real base) { return base != 0; })};
  std::vector<std::byte> index(bytes);
  std::memcpy(index.data(), &header, sizeof header);
  const auto copy = [&](const auto& items, size_t to) {
    std::ranges::copy(std::as_bytes(std::span(items)), index.data() + to);
  };
  copy(bases, header.bases);
  copy(starts, header.starts);
  copy(paired.starts, header.pair_starts);
  copy(paired.lists, header.pair_lists);
  copy(paired.entries, header.pair_entries);
  auto* entry = reinterpret_cast<Entry<Real>*>(index.data() + header.entries);
  for (size_t pattern = 0; pattern < patterns; ++pattern)
    for_each_entry(pattern, [&](size_t input, Real deviation) {
      *entry++ = {static_cast<std::uint32_t>(input), {deviation}};
    });
  return index;
}

template <class Real>
std::vector<std::byte> index_dense(const Patterns& patterns, size_t inputs) {
  const Rows<const Real> data{static_cast<const Real*>(patterns.inputs), inputs};
  const auto found = find_bases(data, patterns.count);
  const auto& bases = found.first;
  if (found.second < least_skipped) return {};
  const auto paired = pair_lists(data, patterns.count, bases, most_paired_bytes);
  if (paired.entries.empty() && found.second < least_skipped_unpaired) return {};
  return build_index(bases, patterns.count, paired, [&](size_t pattern, auto visit) {
    for (size_t input = 0; input < inputs; ++input)
      if (data[pattern][input] != bases[input]) visit(input, data[pattern][input] - bases[input]);
  });
}

}  // namespace
}  // namespace engine

template <class Real>
std::vector<std::byte> index_nonzeros(const SparseRows<Real>& rows) {
  return engine::build_index(rows.bases, rows.starts.size() - 1, {}, [&](std::size_t pattern, auto visit) {
    for (std::size_t at = rows.starts[pattern]; at < rows.starts[pattern + 1]; ++at)
      visit(rows.indices[at], rows.deviations[at]);
  });
}

template std::vector<std::byte> index_nonzeros(const SparseRows<float>&);
template std::vector<std::byte> index_nonzeros(const SparseRows<double>&);

std::vector<std::byte> index_nonzeros(const Patterns& patterns, std::size_t inputs, Precision precision) {
  if (patterns.count < engine::tile_patterns || inputs < engine::fewest_inputs) return {};
  return precision == Precision::f32 ? engine::index_dense<float>(patterns, inputs)
                                     : engine::index_dense<double>(patterns, inputs);
}

}  // namespace slalom
