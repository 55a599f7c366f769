// The patterns in use from one part of the data, a tile at a time, in the layouts that the kernels read.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/network/layer_sum.hpp"
#include "core/network/nonzeros.hpp"
#include "core/network/patterns.hpp"

namespace slalom::engine {

// Patterns by index. Empty means all, in their own order.
using Order = std::span<const std::uint32_t>;

template <class Real>
class Batch {
 public:
  Batch(const Patterns& patterns, size_t inputs, size_t outputs);

  // For a part that will pass whole many times: lays its tiles out once, if they are small enough.
  void keep_inputs();
  void keep_targets();
  // The same for wide inputs, cut into panels that a product reads from front to back.
  void keep_panels();
  bool panels_kept() const { return whole() && !input_panels_.empty(); }
  // Inputs by `widest_panel` patterns, from this one.
  Rows<const Real> input_panel(size_t pattern) const {
    return {&input_panels_[pattern * inputs_.stride], widest_panel<Real>};
  }
  bool inputs_kept() const { return whole() && !kept_inputs_.empty(); }

  // `following` are the patterns that will be selected next.
  void select(Order order, Order following = {}) {
    order_ = order;
    following_ = following;
  }
  Order order() const { return order_; }
  bool whole() const { return order_.empty(); }
  size_t count() const { return whole() ? patterns_.count : order_.size(); }
  const Patterns& patterns() const { return patterns_; }

  // Without rows, the inputs are in the lists of nonzeros alone, and a tile is filled in from those.
  bool has_rows() const { return inputs_.data != nullptr; }
  std::span<const Entry<Real>> nonzeros(size_t pattern) const {
    return Nonzeros<Real>(patterns_.nonzeros).of(index(pattern));
  }
  const Real* input_row(size_t pattern) const { return inputs_[index(pattern)]; }
  const Real* target_row(size_t pattern) const { return targets_[index(pattern)]; }
  std::array<const Real*, tile_patterns> input_rows(Tile tile) const { return rows(inputs_, tile); }
  Rows<const Real> by_input(Tile tile);
  LayerInputs<Real> by_pattern(Tile tile);
  Rows<const Real> targets(Tile tile);

  // Fetches the targets of the tile after this one, and leaves its inputs to the caller.
  Upcoming<Real> after(Tile tile) const;

 private:
  size_t index(size_t pattern) const { return whole() ? pattern : order_[pattern]; }
  std::array<const Real*, tile_patterns> rows(Rows<const Real> source, Tile tile) const;
  bool small(Rows<const Real> source) const {
    return count() * source.stride * sizeof(Real) <= size_t{8} << 20U;
  }
  Rows<const Real> copy(Tile tile);
  Rows<const Real> turn(Rows<const Real> source, Tile tile, Rows<Real> to) const;
  std::vector<Grid<Real>> turn_all(Rows<const Real> source) const;

  Patterns patterns_;
  Rows<const Real> inputs_, targets_;  // their strides are their widths
  Order order_, following_;
  std::vector<Grid<Real>> kept_inputs_, kept_targets_;
  Buffer<Real> input_panels_, pattern_panels_;
  Grid<Real> input_tile_, input_rows_;  // made when they are first needed
  Grid<Real> target_tile_;
};

// Selects other patterns for a while.
template <class Real>
class Selection {
 public:
  Selection(Batch<Real>& batch, Order order) : batch_(batch), before_(batch.order()) { batch.select(order); }
  ~Selection() { batch_.select(before_); }
  Selection(const Selection&) = delete;
  Selection& operator=(const Selection&) = delete;

 private:
  Batch<Real>& batch_;
  Order before_;
};

}  // namespace slalom::engine
