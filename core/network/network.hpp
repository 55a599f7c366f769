// The forward and backward steps for one tile, and the fused pass that is made of them.
#pragma once

#include "core/network/activation.hpp"
#include "core/network/feed.hpp"

namespace slalom::engine {

// Where each layer's numbers for the current tile are.
template <class Real>
using Tiles = std::vector<LayerTile<Real>>;

// Holds no weights: only the shape, and room for one tile.
template <class Real>
class Network {
 public:
  explicit Network(const Architecture& architecture);
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  const Architecture& architecture() const { return architecture_; }
  const Layer& layer(size_t index) const { return architecture_.layers[index]; }
  size_t depth() const { return architecture_.layers.size(); }
  size_t offset(size_t layer) const { return offsets_[layer]; }
  const Tiles<Real>& scratch() const { return scratch_; }

  // What the sum over this many patterns is multiplied by.
  double reduction(size_t patterns) const;

  // Blends the gradient over the feed's selection into `out`, which may be `weights`. Returns the loss.
  double gradient(Feed<Real>& feed, const Real* weights, Blend how, Real* out);

  // The net inputs of a layer above the first, from the values below it.
  void multiply(size_t index, const Real* weights, Rows<const Real> below, size_t patterns,
                Rows<Real> nets) const;
  // From the first layer's nets to the outputs.
  void forward(const Real* weights, const Tiles<Real>& tiles, size_t patterns) const;
  // Turns the derivatives of the layer below `index`, in `below`, into its signal.
  void send_down(size_t index, const Real* weights, Rows<const Real> signal, size_t patterns,
                 Rows<Real> below) const;
  // Adds the tile to the sums of all layers, and returns its loss. Signals overwrite the derivatives.
  double backward(Feed<Real>& feed, const Real* weights, const Tiles<Real>& tiles, Tile tile);
  // The same for a signal that is already in the last layer's derivatives.
  void descend(Feed<Real>& feed, const Real* weights, const Tiles<Real>& tiles, Tile tile);

  LayerSum<Real>& sum(size_t index) { return sums_[index - 1]; }  // the feed has the first layer's
  // The values below a layer, in the layout that a sum wants.
  LayerInputs<Real> inputs(size_t index, Rows<const Real> below, size_t patterns, bool by_pattern);
  // Comes before the first tile's `backward` or `descend`.
  void start_sums(Feed<Real>& feed, const Real* weights);
  void write_sums(Feed<Real>& feed, Blend how, Real* out);

 private:
  // Sending a signal down reads the weights by columns. Where that is slow, it pays to turn them first.
  bool turns_links(size_t index, size_t patterns) const {
    return rows_collide<Real>(layer(index).inputs) && layer(index).units * patterns >= size_t{1} << 16U;
  }

  Architecture architecture_;
  std::vector<size_t> offsets_;
  std::vector<Grid<Real>> grids_;
  Tiles<Real> scratch_;
  Grid<Real> turned_values_;
  std::vector<Grid<Real>> turned_links_;  // for each layer, inputs by units; made when first needed
  std::vector<LayerSum<Real>> sums_;
};

}  // namespace slalom::engine
