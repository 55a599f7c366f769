#include "core/network/network.hpp"

#include <algorithm>

#include "core/network/kernels.hpp"

namespace slalom::engine {

template <class Real>
Network<Real>::Network(const Architecture& architecture)
    : architecture_(architecture), turned_links_(depth()) {
  size_t widest = 0;
  for (size_t index = 0; index < depth(); ++index) {
    const auto [inputs, units, activation] = layer(index);
    offsets_.push_back(architecture.offset(index));
    const Rows<Real> nets = grids_.emplace_back(units).rows();
    const Rows<Real> values =
        activation.function == Function::softmax ? grids_.emplace_back(units).rows() : nets;
    scratch_.push_back({nets, values, grids_.emplace_back(units).rows()});
    if (index == 0) continue;
    sums_.emplace_back(inputs, units, LayerSum<Real>::fastest(inputs, units, false));
    widest = std::max(widest, inputs);
  }
  turned_values_ = Grid<Real>(tile_patterns, widest);
}

template <class Real>
double Network<Real>::reduction(size_t patterns) const {
  return architecture_.reduction == Reduction::mean ? 1 / static_cast<double>(patterns) : 1;
}

template <class Real>
double Network<Real>::gradient(Feed<Real>& feed, const Real* weights, Blend how, Real* out) {
  double loss = 0;
  feed.use(weights);
  start_sums(feed, weights);
  if (feed.batch().count() <= tile_patterns) {
    const Blend reduced{how.keep, how.scale * reduction(feed.batch().count())};
    feed.expect_write(reduced, out);
    for (size_t index = 1; index < depth(); ++index) sum(index).expect_write(reduced, out + offset(index));
  }
  for_each_tile(feed.batch().count(), [&](Tile tile) {
    feed.multiply(tile, scratch_[0].nets);
    forward(weights, scratch_, tile.count);
    loss += backward(feed, weights, scratch_, tile);
  });
  write_sums(feed, how, out);
  return loss * reduction(feed.batch().count());
}

template <class Real>
void Network<Real>::multiply(size_t index, const Real* weights, Rows<const Real> below, size_t patterns,
                             Rows<Real> nets) const {
  const size_t inputs = layer(index).inputs, units = layer(index).units;
  const Real* links = weights + offset(index);
  engine::multiply<Real>(
      {{links, inputs, 1}, below, nets, units, inputs, patterns, Finish::bias, links + units * inputs});
}

template <class Real>
void Network<Real>::forward(const Real* weights, const Tiles<Real>& tiles, size_t patterns) const {
  for (size_t index = 0; index < depth(); ++index) {
    if (index > 0) multiply(index, weights, tiles[index - 1].values, patterns, tiles[index].nets);
    activate(layer(index).activation, tiles[index], layer(index).units, patterns);
  }
}

template <class Real>
void Network<Real>::send_down(size_t index, const Real* weights, Rows<const Real> signal, size_t patterns,
                              Rows<Real> below) const {
  const size_t inputs = layer(index).inputs, units = layer(index).units;
  engine::multiply<Real>(
      {{weights + offset(index), 1, inputs}, signal, below, inputs, units, patterns, Finish::times});
}

template <class Real>
double Network<Real>::backward(Feed<Real>& feed, const Real* weights, const Tiles<Real>& tiles, Tile tile) {
  const double loss = start_signal(architecture_, tiles.back(), feed.batch().targets(tile), tile.count,
                                   tiles.back().derivatives);
  descend(feed, weights, tiles, tile);
  return loss;
}

template <class Real>
void Network<Real>::descend(Feed<Real>& feed, const Real* weights, const Tiles<Real>& tiles, Tile tile) {
  for (size_t index = depth() - 1; index > 0; --index) {
    const LayerTile<Real>& below = tiles[index - 1];
    // In this order, since the sum may go straight into the weights.
    if (turns_links(index, feed.batch().count())) {
      const Rows<const Real> links = turned_links_[index].rows();
      engine::multiply<Real>({{links.data, links.stride, 1},
                              tiles[index].derivatives,
                              below.derivatives,
                              layer(index).inputs,
                              layer(index).units,
                              tile.count,
                              Finish::times});
    } else {
      send_down(index, weights, tiles[index].derivatives, tile.count, below.derivatives);
    }
    LayerSum<Real>& total = sum(index);
    total.add(tiles[index].derivatives, inputs(index, below.values, tile.count, total.wants_by_pattern()),
              tile.count);
  }
  feed.accumulate(tile, tiles[0].derivatives);
}

template <class Real>
LayerInputs<Real> Network<Real>::inputs(size_t index, Rows<const Real> below, size_t patterns,
                                        bool by_pattern) {
  if (by_pattern) transpose<Real>(below, layer(index).inputs, patterns, turned_values_.rows());
  return {below, turned_values_.rows()};
}

template <class Real>
void Network<Real>::start_sums(Feed<Real>& feed, const Real* weights) {
  feed.clear();
  for (size_t index = 1; index < depth(); ++index) {
    sum(index).clear();
    if (!turns_links(index, feed.batch().count())) continue;
    const auto [inputs, units, activation] = layer(index);
    if (turned_links_[index].empty()) turned_links_[index] = Grid<Real>(inputs, units);
    transpose<Real>(Rows<const Real>{weights + offset(index), inputs}, units, inputs,
                    turned_links_[index].rows());
  }
}

template <class Real>
void Network<Real>::write_sums(Feed<Real>& feed, Blend how, Real* out) {
  how.scale *= reduction(feed.batch().count());
  feed.write(how, out);
  for (size_t index = 1; index < depth(); ++index) sum(index).write(how, out + offset(index));
}

template class Network<float>;
template class Network<double>;

}  // namespace slalom::engine
