#include "core/network/gauss_newton.hpp"

namespace slalom::engine {

template <class Real>
template <class Visit>
void GaussNewton<Real>::for_each_pair(size_t lower, Visit visit) {
  size_t block = 0;
  for (size_t upper = lower; upper < network_.depth(); ++upper)
    for (size_t u = 0; u < network_.layer(upper).units; ++u)
      for (size_t v = 0; v < (upper == lower ? u + 1 : network_.layer(lower).units); ++v)
        visit(upper, u, v, block++);
}

// A block is summed like the gradient of a layer that has v's inputs, and a unit for each weight of u.
template <class Real>
GaussNewton<Real>::GaussNewton(Network<Real>& network) : network_(network), blocks_(network.depth()) {
  size_t widest = 0;
  for (size_t lower = 0; lower < network.depth(); ++lower) {
    const size_t inputs = network.layer(lower).inputs;
    widest = std::max(widest, inputs);
    signals_.emplace_back(network.architecture().outputs() * network.layer(lower).units);
    for_each_pair(lower, [&](size_t upper, size_t, size_t, size_t) {
      const size_t rows = network.layer(upper).inputs + 1;
      blocks_[lower].emplace_back(inputs, rows, LayerSum<Real>::fastest(inputs, rows, true));
    });
  }
  coupled_ = Grid<Real>(widest + 1);
}

template <class Real>
void GaussNewton<Real>::find_signals(const Real* weights, const Tiles<Real>& tiles, size_t patterns) {
  const size_t top = network_.depth() - 1;
  signals_[top].zero();
  for (size_t output = 0; output < network_.layer(top).units; ++output) {
    const auto signal = [&](size_t index) {
      return signals_[index].rows().from(output * network_.layer(index).units, 0);
    };
    std::fill_n(signal(top)[output], patterns, Real{1});
    pull_back(network_.layer(top), tiles[top], patterns, signal(top));
    for (size_t index = top; index > 0; --index) {
      for (size_t unit = 0; unit < network_.layer(index).inputs; ++unit)
        std::copy_n(tiles[index - 1].derivatives[unit], tile_patterns, signal(index - 1)[unit]);
      network_.send_down(index, weights, signal(index), patterns, signal(index - 1));
    }
  }
}

// The coupling times each input of the upper layer, and last, for the bias, the coupling itself.
template <class Real>
void GaussNewton<Real>::couple(size_t upper, size_t u, size_t lower, size_t v, Rows<const Real> inputs,
                               size_t patterns) {
  const size_t count = network_.layer(upper).inputs, length = round_up(patterns, lanes<Real>);
  Real* coupling = coupled_[count];
  std::fill_n(coupling, length, Real{0});
  for (size_t output = 0; output < network_.architecture().outputs(); ++output) {
    const Real* above = signals_[upper][output * network_.layer(upper).units + u];
    const Real* below = signals_[lower][output * network_.layer(lower).units + v];
    for (size_t at = 0; at < length; ++at) coupling[at] += above[at] * below[at];
  }
  for (size_t input = 0; input < count; ++input)
    std::transform(coupling, coupling + length, inputs[input], coupled_[input],
                   [](Real a, Real b) { return a * b; });
}

template <class Real>
void GaussNewton<Real>::add(Feed<Real>& feed, const Real* weights, const Tiles<Real>& tiles, Tile tile) {
  find_signals(weights, tiles, tile.count);
  LayerInputs<Real> first = feed.batch().by_pattern(tile);
  first.by_input = feed.batch().by_input(tile);
  for (size_t lower = 0; lower < network_.depth(); ++lower) {
    const auto inputs =
        lower == 0 ? first : network_.inputs(lower, tiles[lower - 1].values, tile.count, true);
    for_each_pair(lower, [&](size_t upper, size_t u, size_t v, size_t block) {
      couple(upper, u, lower, v, upper == 0 ? first.by_input : tiles[upper - 1].values, tile.count);
      blocks_[lower][block].add(coupled_.rows(), inputs, tile.count);
    });
  }
}

template <class Real>
void GaussNewton<Real>::write(double scale, Rows<Real> out) {
  const auto position = [&](size_t index, size_t unit, size_t input) {
    const Layer& layer = network_.layer(index);
    return network_.offset(index) +
           (input < layer.inputs ? unit * layer.inputs + input : layer.units * layer.inputs + unit);
  };
  std::vector<Real> numbers;
  for (size_t lower = 0; lower < network_.depth(); ++lower) {
    const size_t inputs = network_.layer(lower).inputs;
    for_each_pair(lower, [&](size_t upper, size_t u, size_t v, size_t block) {
      const size_t rows = network_.layer(upper).inputs + 1;
      numbers.resize(rows * (inputs + 1));
      blocks_[lower][block].write({0, scale}, numbers.data());
      for (size_t i = 0; i < rows; ++i) {
        for (size_t j = 0; j <= inputs; ++j) {
          const size_t row = position(upper, u, i), column = position(lower, v, j);
          out[row][column] = out[column][row] = numbers[j < inputs ? i * inputs + j : rows * inputs + i];
        }
      }
    });
  }
}

template <class Real>
GaussNewtonProduct<Real>::GaussNewtonProduct(Network<Real>& network, Feed<Real>& feed, const Real* weights,
                                             const Real* direction)
    : network_(network), feed_(feed), weights_(weights), direction_(direction) {
  for (const Layer& layer : network.architecture().layers) changes_.emplace_back(layer.units);
  feed.use(direction);
  network.start_sums(feed, weights);
}

// An activation's Jacobian is symmetric, so pulling back pushes forward too. That of softmax is also the
// Hessian of the cross-entropy.
template <class Real>
void GaussNewtonProduct<Real>::add(const Tiles<Real>& tiles, Tile tile) {
  for (size_t index = 0; index < network_.depth(); ++index) {
    const Layer& layer = network_.layer(index);
    const Rows<Real> change = changes_[index].rows();
    if (index == 0) {
      feed_.multiply(tile, change);
    } else {
      network_.multiply(index, direction_, tiles[index - 1].values, tile.count, change);
      multiply<Real>({{weights_ + network_.offset(index), layer.inputs, 1},
                      changes_[index - 1].rows(),
                      change,
                      layer.units,
                      layer.inputs,
                      tile.count,
                      Finish::add});
    }
    pull_back(layer, tiles[index], tile.count, change);
  }
  const Layer& top = network_.architecture().layers.back();
  if (network_.architecture().loss == Loss::mse)
    pull_back(top, tiles.back(), tile.count, changes_.back().rows());
  copy_padded(changes_.back().rows(), top.units, tile.count, tiles.back().derivatives);
  network_.descend(feed_, weights_, tiles, tile);
}

size_t gauss_newton_cost(const Architecture& architecture) {
  const size_t outputs = architecture.outputs();
  size_t cost = 0;
  for (size_t lower = 0; lower < architecture.layers.size(); ++lower) {
    const Layer& below = architecture.layers[lower];
    if (lower > 0) cost += outputs * below.units * below.inputs;
    for (size_t upper = lower; upper < architecture.layers.size(); ++upper) {
      const Layer& above = architecture.layers[upper];
      const size_t pairs = upper == lower ? above.units * (above.units + 1) / 2 : above.units * below.units;
      cost += pairs * (outputs + above.inputs + (above.inputs + 1) * (below.inputs + 1));
    }
  }
  return cost;
}

template class GaussNewton<float>;
template class GaussNewton<double>;
template class GaussNewtonProduct<float>;
template class GaussNewtonProduct<double>;

}  // namespace slalom::engine
