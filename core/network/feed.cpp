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
  if (sparse()) sums_.emplace_back(width_, units_, Sum::Method::sparse);
  if (reused && !sparse()) kept_inputs_ = turn_all(inputs_, width_);
  if (!kept_inputs_.empty() && rows_collide())
    for_each_tile(count(),
                  [&](Tile tile) { copy(tile, kept_rows_.emplace_back(tile_patterns, width_).rows()); });
  if (reused) kept_targets_ = turn_all(targets_, outputs_);
  if (sparse() || (kept_inputs_.empty() && width_ > units_ && patterns.count > 4 * units_)) {
    const size_t panel = sparse() ? widest_sparse_panel<Real> : widest_panel<Real>;
    for (size_t first = 0; first < units_; first += panel) {
      const size_t units = std::min(panel, units_ - first);
      panels_.push_back({first, units, Grid<Real>(width_, units)});
    }
    start_nets_.resize(round_up(units_, lanes<Real>));
    turned_nets_ = Grid<Real>(tile_patterns, units_);
  }
}

template <class Real>
void Feed<Real>::fetch_following() const {
  for (const std::uint32_t pattern : following_) {
    prefetch(inputs_[pattern], width_);
    prefetch(targets_[pattern], outputs_);
  }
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
Rows<const Real> Feed<Real>::copy(Tile tile, Rows<Real> to) const {
  for (size_t pattern = 0; pattern < tile.count; ++pattern)
    std::copy_n(input_row(tile.first + pattern), width_, to[pattern]);
  return to;
}

template <class Real>
LayerInputs<Real> Feed<Real>::inputs(Tile tile, bool by_pattern) {
  const auto is_kept = [&](const auto& kept) { return order_.empty() && !kept.empty(); };
  const size_t number = tile.first / tile_patterns;
  if (!by_pattern)
    return {is_kept(kept_inputs_) ? kept_inputs_[number].rows()
                                  : turn(inputs_, width_, tile, input_tile_.rows())};
  if (is_kept(kept_rows_)) return {{}, kept_rows_[number].rows()};

  // Rows are read in whole vectors, which must not pass the end of the data.
  const size_t last =
      order_.empty() ? tile.first + tile.count - 1 : std::ranges::max(order_.subspan(tile.first, tile.count));
  if (rows_collide() || round_up(width_, lanes<Real>) > (patterns_.count - last) * width_)
    return {{}, copy(tile, input_rows_.rows())};
  if (order_.empty()) return {{}, inputs_.from(tile.first, 0)};
  return {{}, inputs_, &order_[tile.first]};
}

template <class Real>
Rows<const Real> Feed<Real>::targets(Tile tile) {
  if (order_.empty() && !kept_targets_.empty()) return kept_targets_[tile.first / tile_patterns].rows();
  return turn(targets_, outputs_, tile, target_tile_.rows());
}

template <class Real>
void Feed<Real>::use(const Real* weights) {
  weights_ = weights;
  if (!along_units()) return;
  const Rows<const Real> links{weights, width_};
  for (Panel& panel : panels_)
    transpose<Real>(links.from(panel.first, 0), panel.units, width_, panel.links.rows());
  std::copy_n(links[units_], units_, start_nets_.begin());
  if (sparse()) add_dots(nonzeros_.bases(), links, units_, width_, start_nets_.data());
}

template <class Real>
void Feed<Real>::multiply(Tile tile, Rows<Real> nets) {
  if (!along_units()) {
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
    blend(start_nets_.data(), start_nets_.size(), {}, turned_nets_[pattern]);
  for (const Panel& panel : panels_) {
    const Rows<Real> out = turned_nets_.rows().from(0, panel.first);
    if (sparse()) {
      multiply_sparse<Real>(nonzeros_.lists(tile.first / tile_patterns, Listed::by_pattern),
                            panel.links.rows(), out, panel.units);
    } else {
      engine::multiply<Real>({{inputs_[tile.first], width_, 1},
                              panel.links.rows(),
                              out,
                              tile.count,
                              width_,
                              panel.units,
                              Finish::add});
    }
  }
  transpose<Real>(turned_nets_.rows(), tile.count, units_, nets);
}

template <class Real>
void Feed<Real>::accumulate(Tile tile, Rows<const Real> signal) {
  if (sparse()) {
    sum().add(signal, nonzeros_.lists(tile.first / tile_patterns, Listed::by_input), nonzeros_.bases(),
              tile.count);
  } else {
    const size_t next = tile.first + tile.count;
    Upcoming<Real> upcoming{inputs_, next < order_.size() ? order_.subspan(next) : following_};
    upcoming.indices = upcoming.indices.first(std::min(upcoming.indices.size(), tile_patterns));
    for (const std::uint32_t pattern : upcoming.indices) prefetch(targets_[pattern], outputs_);
    LayerInputs<Real> below = inputs(tile, sum().wants_by_pattern());
    below.upcoming = &upcoming;
    sum().add(signal, below, tile.count);
  }
}

template class Feed<float>;
template class Feed<double>;

}  // namespace slalom::engine
