// The first layer with its weights turned, so that vectors run along the units and the inputs are read where
// they lie.
#pragma once

#include "core/network/kernels.hpp"

namespace slalom::engine {

template <class Real>
class TurnedLayer {
 public:
  // The units are cut into panels of this width, so that one stays in cache while a tile passes.
  TurnedLayer(size_t inputs, size_t units, size_t width)
      : inputs_(inputs), units_(units), biases_(round_up(units, lanes<Real>)), nets_(tile_patterns, units) {
    for (size_t first = 0; first < units; first += width)
      panels_.push_back(
          {first, std::min(width, units - first), Grid<Real>(inputs, std::min(width, units - first))});
  }

  void use(Rows<const Real> links, const Real* biases) {
    std::copy_n(biases, units_, biases_.begin());
    for (Panel& panel : panels_)
      transpose<Real>(links.from(panel.first, 0), panel.units, inputs_, panel.links.rows());
  }

  // The nets are the biases plus what add(links, units, nets) adds for each panel. Those links are inputs by
  // units, and those nets patterns by units.
  template <class Add>
  void multiply(size_t patterns, Rows<Real> nets, Add add) {
    for (size_t pattern = 0; pattern < patterns; ++pattern)
      blend(biases_.data(), biases_.size(), {}, nets_[pattern]);
    for (const Panel& panel : panels_)
      add(panel.links.rows(), panel.units, nets_.rows().from(0, panel.first));
    transpose<Real>(nets_.rows(), patterns, units_, nets);
  }

 private:
  struct Panel {
    size_t first, units;
    Grid<Real> links;
  };

  size_t inputs_, units_;
  std::vector<Panel> panels_;
  Buffer<Real> biases_;
  Grid<Real> nets_;
};

}  // namespace slalom::engine
