#include "core/network/pass.hpp"

#include <functional>

#include "core/network/gauss_newton.hpp"
#include "core/network/gram.hpp"

namespace slalom::engine {

// The stored nets, with values and derivatives either stored too or in the network's scratch.
template <class Real>
const Tiles<Real>& Pass<Real>::locate(Tile tile, bool stored_values) {
  tiles_ = network_.scratch();
  for (size_t index = 0; index < network_.depth(); ++index) {
    tiles_[index].nets = {&nets_[index][tile.first * network_.layer(index).units], tile_patterns};
    if (!stored_values) continue;
    tiles_[index].values = values_[index].rows().from(0, tile.first);
    tiles_[index].derivatives = derivatives_[index].rows().from(0, tile.first);
  }
  return tiles_;
}

template <class Real>
const Tiles<Real>& Pass<Real>::revive(Tile tile, bool stored_values) {
  locate(tile, stored_values);
  for (size_t index = 0; index < network_.depth(); ++index)
    activate(network_.layer(index).activation, tiles_[index], network_.layer(index).units, tile.count);
  return tiles_;
}

template <class Real>
template <class FirstLayer>
void Pass<Real>::sweep(const Real* weights, FirstLayer first_layer) {
  weights_.assign(weights, weights + network_.architecture().weight_count());
  has_signals_ = false;
  double loss = 0;
  for_each_tile(patterns_, [&](Tile tile) {
    const Tiles<Real>& tiles = locate(tile, !values_.empty());
    first_layer(tile, tiles[0].nets);
    network_.forward(weights, tiles, tile.count);
    loss += start_signal(network_.architecture(), tiles.back(), feed_.batch().targets(tile), tile.count,
                         network_.scratch().back().derivatives);
  });
  loss_ = loss * network_.reduction(patterns_);
}

template <class Real>
void Pass<Real>::forward(const Real* weights) {
  order_.assign(feed_.batch().order().begin(), feed_.batch().order().end());
  patterns_ = feed_.batch().count();
  if (patterns_ > capacity_) {
    capacity_ = round_up(patterns_, tile_patterns);
    nets_.clear();
    values_.clear();
    derivatives_.clear();
    tables_.clear();
    for (const Layer& layer : network_.architecture().layers) nets_.emplace_back(layer.units * capacity_);
  }
  feed_.use(weights);
  sweep(weights, [&](Tile tile, Rows<Real> nets) { feed_.multiply(tile, nets); });
}

template <class Real>
void Pass<Real>::move(const Real* weights, const Real* rates, Rows<const Real> response) {
  const auto selection = select();
  const size_t units = network_.layer(0).units;
  sweep(weights, [&](Tile tile, Rows<Real> nets) {
    for (size_t unit = 0; unit < units; ++unit)
      blend(response[unit] + tile.first, tile.count, {1, rates[unit]}, nets[unit]);
  });
}

template <class Real>
void Pass<Real>::backward(Real* gradient) {
  if (has_signals_) {
    for (size_t layer = 0; layer < network_.depth(); ++layer)
      correlate(layer, view(View::signals, layer), gradient, network_.reduction(patterns_));
    return;
  }
  const auto selection = select();
  network_.start_sums(feed_, weights_.data());
  for_each_tile(patterns_,
                [&](Tile tile) { network_.backward(feed_, weights_.data(), revive(tile, false), tile); });
  network_.write_sums(feed_, {}, gradient);
}

template <class Real>
void Pass<Real>::store_values() {
  if (!values_.empty()) return;
  for (const Layer& layer : network_.architecture().layers) {
    values_.emplace_back(layer.units, capacity_);
    derivatives_.emplace_back(layer.units, capacity_);
  }
  for_each_tile(patterns_, [&](Tile tile) { revive(tile, true); });
}

template <class Real>
Rows<const Real> Pass<Real>::values(size_t layer) {
  store_values();
  return values_[layer].rows();
}

template <class Real>
Rows<Real> Pass<Real>::table(View view, size_t layer, size_t rows) {
  return tables_.try_emplace({view, layer}, rows, capacity_).first->second.rows();
}

// Calls fill(tile, its columns of the view).
template <class Real>
template <class Fill>
Rows<const Real> Pass<Real>::assemble(View view, size_t layer, size_t rows, Fill fill) {
  const auto selection = select();
  const Rows<Real> whole = table(view, layer, rows);
  for_each_tile(patterns_, [&](Tile tile) { fill(tile, whole.from(0, tile.first)); });
  return whole;
}

template <class Real>
Rows<const Real> Pass<Real>::view(View view, size_t layer) {
  const size_t units = network_.layer(layer).units, inputs = network_.layer(layer).inputs;
  store_values();
  switch (view) {
    case View::values:
      return values(layer);
    case View::derivatives:
      return derivatives_[layer].rows();
    case View::errors:
      return assemble(view, layer, units, [&](Tile tile, Rows<Real> errors) {
        const Rows<const Real> targets = feed_.batch().targets(tile);
        for (size_t unit = 0; unit < units; ++unit)
          std::transform(targets[unit], targets[unit] + tile.count, values_[layer][unit] + tile.first,
                         errors[unit], std::minus<>());
      });
    case View::inputs:
      if (layer > 0) return values(layer - 1);
      return assemble(view, layer, inputs, [&](Tile tile, Rows<Real> to) {
        copy_padded(feed_.batch().by_input(tile), inputs, tile.count, to);
      });
    case View::nets:
      return assemble(view, layer, units, [&](Tile tile, Rows<Real> to) {
        copy_padded(locate(tile, true)[layer].nets, units, tile.count, to);
      });
    case View::signals:
      break;
  }
  if (!has_signals_) propagate();
  return table(view, layer, units);
}

template <class Real>
void Pass<Real>::propagate(Rows<const Real> signal) {
  const size_t top = network_.depth() - 1, outputs = network_.layer(top).units;
  store_values();
  Rows<const Real> above = assemble(View::signals, top, outputs, [&](Tile tile, Rows<Real> to) {
    if (signal.data == nullptr) {
      start_signal(network_.architecture(), locate(tile, true).back(), feed_.batch().targets(tile),
                   tile.count, to);
    } else if (signal[0] + tile.first != to[0]) {
      copy_padded(signal.from(0, tile.first), outputs, tile.count, to);
    }
  });
  for (size_t layer = top; layer > 0; --layer) {
    const size_t units = network_.layer(layer).inputs;
    above = assemble(View::signals, layer - 1, units, [&](Tile tile, Rows<Real> to) {
      copy_padded(derivatives_[layer - 1].rows().from(0, tile.first), units, tile.count, to);
      network_.send_down(layer, weights_.data(), above.from(0, tile.first), tile.count, to);
    });
  }
  has_signals_ = true;
}

// The data's inputs may be many, so they are not stored.
template <class Real>
void Pass<Real>::gram(View view, size_t layer, Rows<Real> out) {
  const bool inputs = view == View::inputs;
  const Rows<const Real> rows = inputs && layer == 0 ? Rows<const Real>() : this->view(view, layer);
  const auto selection = select();
  Gram<Real> sum(inputs ? network_.layer(layer).inputs : network_.layer(layer).units, inputs);
  for_each_tile(patterns_, [&](Tile tile) {
    sum.add(rows.data == nullptr ? feed_.batch().by_input(tile) : rows.from(0, tile.first), tile.count);
  });
  sum.write_mean(patterns_, out);
}

template <class Real>
void Pass<Real>::correlate(size_t layer, Rows<const Real> signal, Real* direction, double scale) {
  const auto selection = select();
  const auto part = [&](Tile tile) {
    return read_tile(signal, network_.layer(layer).units, tile, network_.scratch()[layer].derivatives);
  };
  if (layer == 0) {
    feed_.clear();
    for_each_tile(patterns_, [&](Tile tile) { feed_.accumulate(tile, part(tile)); });
    return feed_.write({0, scale}, direction);
  }
  LayerSum<Real>& sum = network_.sum(layer);
  const Rows<const Real> below = values(layer - 1);
  sum.clear();
  for_each_tile(patterns_, [&](Tile tile) {
    sum.add(part(tile), network_.inputs(layer, below.from(0, tile.first), tile.count, sum.wants_by_pattern()),
            tile.count);
  });
  sum.write({0, scale}, direction + network_.offset(layer));
}

template <class Real>
void Pass<Real>::respond(size_t layer, const Real* direction, Rows<Real> response) {
  const auto selection = select();
  const Rows<const Real> below = layer == 0 ? Rows<const Real>() : values(layer - 1);
  if (layer == 0) feed_.use(direction);
  for_each_tile(patterns_, [&](Tile tile) {
    write_tile(response, network_.layer(layer).units, tile, network_.scratch()[layer].nets,
               [&](Rows<Real> nets) {
                 if (layer == 0) return feed_.multiply(tile, nets);
                 network_.multiply(layer, direction, below.from(0, tile.first), tile.count, nets);
               });
  });
}

template <class Real>
void Pass<Real>::gauss_newton(Rows<Real> out) {
  const auto selection = select();
  GaussNewton<Real> matrix(network_);
  for_each_tile(patterns_, [&](Tile tile) { matrix.add(feed_, weights_.data(), revive(tile, false), tile); });
  matrix.write(network_.reduction(patterns_), out);
}

template <class Real>
void Pass<Real>::gauss_newton_product(const Real* direction, Real* out) {
  const auto selection = select();
  GaussNewtonProduct<Real> product(network_, feed_, weights_.data(), direction);
  for_each_tile(patterns_, [&](Tile tile) { product.add(revive(tile, false), tile); });
  network_.write_sums(feed_, {}, out);
}

template class Pass<float>;
template class Pass<double>;

}  // namespace slalom::engine
