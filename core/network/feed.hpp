// The first layer's two products with one part of the data. They are most of the arithmetic, so each is
// taken in the way that suits the data and the layer's shape.
#pragma once

#include "core/network/architecture.hpp"
#include "core/network/sparse_feed.hpp"

namespace slalom::engine {

template <class Real>
class Feed {
 public:
  // `reused` says that the whole part will pass many times.
  Feed(const Architecture& architecture, const Patterns& patterns, bool reused);
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;

  Batch<Real>& batch() { return batch_; }
  // Whether the batch's selection is taken from the lists of nonzeros.
  bool sparse() const { return sparse_ && sparse_->suits(); }

  // The net inputs. Call `use` once for each set of weights and each selection.
  void use(const Real* weights);
  void multiply(Tile tile, Rows<Real> nets);

  // The gradient, as LayerSum takes it: clear, accumulate each tile, and write.
  void clear();
  void expect_write(Blend how, Real* out);
  void accumulate(Tile tile, Rows<const Real> signal);
  void write(Blend how, Real* out);

 private:
  // Turning a tile's inputs costs as much as several units' products. Dot products avoid it for few
  // units, and vectors along the units for many.
  bool few_units() const { return units_ < lanes<float> && inputs_ >= 4 * lanes<Real>; }
  bool along_units() const { return batch_.whole() && turned_; }

  Batch<Real> batch_;
  size_t inputs_, units_;
  Rows<const Real> links_;  // the biases follow the last row
  std::optional<SparseFeed<Real>> sparse_;
  std::optional<TurnedLayer<Real>> turned_;
  std::optional<LayerSum<Real>> sum_;  // made when it is first needed
};

}  // namespace slalom::engine
