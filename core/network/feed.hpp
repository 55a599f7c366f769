// The first layer's two products with one part of the data. They are most of the arithmetic, so each is
// taken in the way that suits the data and the layer's shape.
#pragma once

#include "core/network/architecture.hpp"
#include "core/network/batch.hpp"

namespace slalom::engine {

template <class Real>
class Feed {
 public:
  // `reused` says that the whole part will pass many times.
  Feed(const Architecture& architecture, const Patterns& patterns, bool reused);

  Batch<Real>& batch() { return batch_; }

  // The net inputs. Call `use` once for each set of weights.
  void use(const Real* weights);
  void multiply(Tile tile, Rows<Real> nets);

  // The gradient: clear the sum, accumulate each tile, and write it.
  LayerSum<Real>& sum() { return sums_[sparse() ? 1 : 0]; }
  void accumulate(Tile tile, Rows<const Real> signal);

 private:
  // Some units' weights, turned: inputs by units.
  struct Panel {
    size_t first, units;
    Grid<Real> links;
  };

  // Turning a tile's inputs costs as much as several units' products. Dot products avoid it for few
  // units, and vectors along the units for many.
  bool few_units() const { return units_ < lanes<float> && inputs_ >= 4 * lanes<Real>; }
  bool along_units() const { return batch_.whole() && !panels_.empty(); }
  bool sparse() const { return batch_.whole() && !nonzeros_.empty(); }
  void multiply_along_units(Tile tile, Rows<Real> nets);

  Batch<Real> batch_;
  size_t inputs_, units_;
  Nonzeros<Real> nonzeros_;
  Rows<const Real> links_;  // the biases follow the last row
  std::vector<Panel> panels_;
  Buffer<Real> start_nets_;  // the biases, and what the columns' bases add to them
  Grid<Real> turned_nets_;
  std::vector<LayerSum<Real>> sums_;
};

}  // namespace slalom::engine
