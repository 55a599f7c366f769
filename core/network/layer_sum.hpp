// One layer's gradient while it is being summed over tiles.
#pragma once

#include <cstdint>

#include "core/network/kernels.hpp"

namespace slalom::engine {

// A layer's inputs for one tile. Only the layout that the sum asks for need be there.
template <class Real>
struct LayerInputs {
  Rows<const Real> by_input, by_pattern;
  const std::uint32_t* order = nullptr;  // which rows of `by_pattern` to take, if not the first
  Upcoming<Real>* upcoming = nullptr;
  bool in_panels = false;  // `by_pattern` is the first of several, each `widest_panel` inputs wide
};

template <class Real>
class LayerSum {
 public:
  // How the product is taken: the fastest way depends on the layer's shape.
  enum class Method : std::uint8_t { along_inputs, dots_per_unit, dots_per_input };
  static Method fastest(size_t inputs, size_t units, bool given_by_pattern);

  LayerSum(size_t inputs, size_t units, Method method);
  bool wants_by_pattern() const { return method_ == Method::along_inputs; }

  void clear();
  // Promises that one `add` and then this `write` will follow, so the product may go straight to `out`.
  void expect_write(Blend how, Real* out);

  // Adds signal (units by patterns) times the inputs. The signal must be zero past the last pattern.
  void add(Rows<const Real> signal, const LayerInputs<Real>& inputs, size_t patterns);

  // Writes the layer's part of a vector that is shaped like the weights. That ends the sum.
  void write(Blend how, Real* out);

 private:
  size_t inputs_, units_;
  Method method_;
  bool fresh_ = true;
  Blend direct_how_;
  Real* direct_out_ = nullptr;  // where the links' sums go, if not to `links_`
  Grid<Real> links_;
  Buffer<Real> biases_;
};

}  // namespace slalom::engine
