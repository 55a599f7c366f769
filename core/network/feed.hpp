// Brings one part of the data to the first layer and the loss, a tile at a time.
#pragma once

#include <cstdint>
#include <span>

#include "core/network/architecture.hpp"
#include "core/network/layer_sum.hpp"
#include "core/network/patterns.hpp"

namespace slalom::engine {

// The patterns to use, by index. Empty means all, in their own order.
using Order = std::span<const std::uint32_t>;

template <class Real>
class Feed {
 public:
  // `reused` says that the whole part will pass many times, so its tiles are worth keeping.
  Feed(const Architecture& architecture, const Patterns& patterns, bool reused);

  const Patterns& patterns() const { return patterns_; }
  // `following` are the patterns that will be selected next.
  void select(Order order, Order following = {}) {
    order_ = order;
    following_ = following;
  }
  void fetch_following() const;
  Order order() const { return order_; }
  size_t count() const { return order_.empty() ? patterns_.count : order_.size(); }

  // One pattern of the selection.
  const Real* input_row(size_t pattern) const { return inputs_[index(pattern)]; }
  LayerInputs<Real> inputs(Tile tile, bool by_pattern);
  Rows<const Real> targets(Tile tile);

  // The first layer's net inputs. Call `use` once for each set of weights.
  void use(const Real* weights);
  void multiply(Tile tile, Rows<Real> nets);

  // The first layer's gradient: clear the sum, accumulate each tile, and write it.
  LayerSum<Real>& sum() { return sums_[sparse() ? 1 : 0]; }
  void accumulate(Tile tile, Rows<const Real> signal);

 private:
  // Some units' weights, turned: inputs by units.
  struct Panel {
    size_t first, units;
    Grid<Real> links;
  };

  size_t index(size_t pattern) const { return order_.empty() ? pattern : order_[pattern]; }
  bool sparse() const { return order_.empty() && !nonzeros_.empty(); }
  // Vectors run along the units, which spares turning the inputs.
  bool along_units() const { return order_.empty() && !panels_.empty(); }
  // Rows that are a multiple of 1 KiB apart fight over a few of the cache's sets.
  bool rows_collide() const { return width_ * sizeof(Real) % 1024 == 0; }
  Rows<const Real> copy(Tile tile, Rows<Real> to) const;
  Rows<const Real> turn(Rows<const Real> source, size_t width, Tile tile, Rows<Real> to) const;
  std::vector<Grid<Real>> turn_all(Rows<const Real> source, size_t width) const;

  Patterns patterns_;
  size_t width_, units_, outputs_;
  Rows<const Real> inputs_, targets_;
  Nonzeros<Real> nonzeros_;
  Order order_, following_;
  const Real* weights_ = nullptr;
  std::vector<Grid<Real>> kept_inputs_, kept_rows_, kept_targets_;
  Grid<Real> input_tile_, input_rows_, target_tile_;
  std::vector<Panel> panels_;
  Buffer<Real> start_nets_;  // the biases, and what the columns' bases add to them
  Grid<Real> turned_nets_;
  std::vector<LayerSum<Real>> sums_;
};

}  // namespace slalom::engine
