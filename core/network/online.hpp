// The fused pass for batches too small to fill a vector. Here vectors run along a layer's inputs, and
// the gradient goes straight to where it is wanted.
#pragma once

#include "core/network/network.hpp"

namespace slalom::engine {

template <class Real>
class Online {
 public:
  explicit Online(const Network<Real>& network);

  bool suits(size_t patterns) const { return patterns <= most_patterns_; }

  // As Network::gradient, but it may read up to a vector past the end of `weights`.
  double gradient(Batch<Real>& batch, const Real* weights, Blend how, Real* out);

 private:
  const Real* inputs(const Batch<Real>& batch, size_t index, size_t pattern) const;
  void forward(const Batch<Real>& batch, const Real* weights, size_t pattern);
  double start_softmax_signals(Batch<Real>& batch);
  void backward(const Real* weights, size_t pattern);
  void write(const Batch<Real>& batch, size_t pattern, Blend how, Real* out);

  const Network<Real>& network_;
  size_t most_patterns_;
  std::vector<Grid<Real>> values_, signals_;  // for each layer, patterns by units
  Grid<Real> targets_;
};

}  // namespace slalom::engine
