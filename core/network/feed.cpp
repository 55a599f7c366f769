#include "core/network/feed.hpp"

#include <algorithm>
#include <array>

#include "core/network/kernels.hpp"

namespace slalom::engine {
namespace {

constexpr size_t most_kept_bytes = size_t{8} << 20U;

// A listed input costs a load per vector of units and one for itself; a dense one, one multiply-add.
template <class Real>
bool skipping_pays(const Patterns& patterns, const Layer& layer) {
  const Nonzeros<Real> nonzeros(patterns.nonzeros);
  return !nonzeros.empty() && nonzeros.entries() * (round_up(layer.units, lanes<Real>) + lanes<Real>)*9 <
                                  patterns.count * layer.inputs * layer.units * 8;
}

}  // namespace

template <class Real>
Feed<Real>::Feed(const Architecture& architecture, const Patterns& patterns, bool reused)
    : patterns_(patterns),
      width_(architecture.inputs()),
      units_(architecture.layers.front().units),
      outputs_(architecture.outputs()),
      inputs_{static_cast<const Real*>(patterns.inputs), width_},
      targets_{static_cast<const Real*>(patterns.targets), outputs_},
      nonzeros_(skipping_pays<Real>(patterns, architecture.layers.front()) ? patterns.nonzeros
                                                                           : std::span<const std::byte>()),
      input_tile_(width_),
      input_rows_(tile_patterns, width_),
      target_tile_(outputs_) {
  using Sum = LayerSum<Real>;
  sums_.emplace_back(width_, units_, Sum::fastest(width_, units_, true));
  if (sparse()) {
    sums_.emplace_back(width_, units_, Sum::Method::sparse);
    turned_weights_ = Grid<Real>(width_ + 1, units_);
    turned_nets_ = Grid<Real>(tile_patterns, units_);
  }
  if (reused && !sparse()) kept_inputs_ = turn_all(inputs_, width_);
  if (reused) kept_targets_ = turn_all(targets_, outputs_);
}

template <class Real>
Rows<const Real> Feed<Real>::turn(Rows<const Real> source, size_t width, Tile tile, Rows<Real> to) const {
  std::array<const Real*, tile_patterns> rows;
  for (size_t pattern = 0; pattern < tile.count; ++pattern)
    rows[pattern] = source[index(tile.first + pattern)];
  transpose(rows.data(), tile.count, width, to);
  return to;
}

template <class Real>
std::vector<Grid<Real>> Feed<Real>::turn_all(Rows<const Real> source, size_t width) const {
  std::vector<Grid<Real>> tiles;
  if (count() * width * sizeof(Real) <= most_kept_bytes)
    for_each_tile(count(), [&](Tile tile) { turn(source, width, tile, tiles.emplace_back(width).rows()); });
  return tiles;
}

template <class Real>
LayerInputs<Real> Feed<Real>::inputs(Tile tile, bool by_pattern) {
  if (!by_pattern) {
    if (order_.empty() && !kept_inputs_.empty()) return {kept_inputs_[tile.first / tile_patterns].rows(), {}};
    return {turn(inputs_, width_, tile, input_tile_.rows()), {}};
  }
  // Rows are read in whole vectors, which must not pass the end of the data.
  const size_t spare = (count() - tile.first - tile.count) * width_;
  if (order_.empty() && round_up(width_, lanes<Real>) <= width_ + spare)
    return {{}, inputs_.from(tile.first, 0)};
  for (size_t pattern = 0; pattern < tile.count; ++pattern)
    std::copy_n(input_row(tile.first + pattern), width_, input_rows_[pattern]);
  return {{}, input_rows_.rows()};
}

template <class Real>
Rows<const Real> Feed<Real>::targets(Tile tile) {
  if (order_.empty() && !kept_targets_.empty()) return kept_targets_[tile.first / tile_patterns].rows();
  return turn(targets_, outputs_, tile, target_tile_.rows());
}

template <class Real>
void Feed<Real>::use(const Real* weights) {
  weights_ = weights;
  if (!sparse()) return;
  // The last row holds the nets of a pattern that has every column's base.
  transpose<Real>({weights, width_}, units_, width_, turned_weights_.rows());
  std::copy_n(weights + units_ * width_, units_, turned_weights_[width_]);
  add_dots(nonzeros_.bases(), {weights, width_}, units_, width_, turned_weights_[width_]);
}

template <class Real>
void Feed<Real>::multiply(Tile tile, Rows<Real> nets) {
  if (!sparse()) {
    return engine::multiply<Real>({{weights_, width_, 1},
                                   inputs(tile, false).by_input,
                                   nets,
                                   units_,
                                   width_,
                                   tile.count,
                                   Finish::bias,
                                   weights_ + units_ * width_});
  }
  for (size_t pattern = 0; pattern < tile.count; ++pattern)
    std::copy_n(turned_weights_[width_], round_up(units_, lanes<Real>), turned_nets_[pattern]);
  multiply_sparse<Real>(nonzeros_.lists(tile.first / tile_patterns, Listed::by_pattern),
                        turned_weights_.rows(), turned_nets_.rows(), units_);
  transpose<Real>(turned_nets_.rows(), tile.count, units_, nets);
}

template <class Real>
void Feed<Real>::accumulate(Tile tile, Rows<const Real> signal) {
  if (sparse()) {
    sum().add(signal, nonzeros_.lists(tile.first / tile_patterns, Listed::by_input), nonzeros_.bases(),
              tile.count);
  } else {
    sum().add(signal, inputs(tile, sum().wants_by_pattern()), tile.count);
  }
}

template class Feed<float>;
template class Feed<double>;

}  // namespace slalom::engine
