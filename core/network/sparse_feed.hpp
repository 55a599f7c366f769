// The first layer's two products, from the lists of nonzeros. The bases are folded into the biases.
#pragma once

#include <optional>

#include "core/network/batch.hpp"
#include "core/network/turned_layer.hpp"

namespace slalom::engine {

// The calls are those of Feed.
template <class Real>
class SparseFeed {
 public:
  SparseFeed(const Batch<Real>& batch, size_t inputs, size_t units);

  // Whether this is the way to take the batch's selection.
  bool suits() const;

  void use(const Real* weights);
  void multiply(Tile tile, Rows<Real> nets);

  void clear();
  void accumulate(Tile tile, Rows<const Real> signal);
  void write(Blend how, Real* out);

 private:
  // Rough cycles for a gradient: with the weights turned, and with each taken from where it lies.
  double turned_cycles() const;
  double scattered_cycles() const;
  bool scattered() const { return scattered_cycles() < turned_cycles(); }
  bool paired() const { return batch_.whole() && nonzeros_.pair_count() > 0; }

  Lists<Real> by_pattern(Tile tile);
  Lists<Real> by_input(Tile tile);
  void write_turned(Blend how, Rows<Real> out);
  void write_scattered(Blend how, Rows<Real> out);

  const Batch<Real>& batch_;
  Nonzeros<Real> nonzeros_;
  size_t inputs_, units_;
  double entries_per_pattern_;

  Rows<const Real> links_;
  Buffer<Real> biases_;  // with what the bases add to them
  std::optional<TurnedLayer<Real>> turned_;
  std::vector<List<>> by_pattern_;

  std::vector<List<>> by_input_;
  std::vector<Entry<Real>> input_entries_;
  std::vector<Entry<Real>*> ends_;  // of each input's list while it is made, and else null
  Buffer<Real> bias_sums_;
  Grid<Real> link_sums_, turned_signal_;  // inputs by units, and patterns by units
  Grid<Real> turned_sums_;                // units by a tile's length of inputs
  Buffer<Real> signals_;                  // of a scattered selection: units by patterns
};

}  // namespace slalom::engine
