#include "core/network/online.hpp"

#include "core/network/kernels.hpp"

namespace slalom::engine {

// A tile that fills more than a sixth of a vector already beats taking the patterns one by one.
template <class Real>
Online<Real>::Online(const Network<Real>& network)
    : network_(network),
      most_patterns_(divide_up(lanes<Real>, 6)),
      targets_(most_patterns_, network.architecture().outputs()) {
  for (const Layer& layer : network.architecture().layers) {
    values_.emplace_back(most_patterns_, layer.units);
    signals_.emplace_back(most_patterns_, layer.units);
  }
}

template <class Real>
const Real* Online<Real>::inputs(const Batch<Real>& batch, size_t index, size_t pattern) const {
  return index == 0 ? batch.input_row(pattern) : values_[index - 1][pattern];
}

// Leaves each layer's derivatives in its signals. A softmax layer is left at its nets.
template <class Real>
void Online<Real>::forward(const Batch<Real>& batch, const Real* weights, size_t pattern) {
  for (size_t index = 0; index < network_.depth(); ++index) {
    const Layer& layer = network_.layer(index);
    const Rows<const Real> links{weights + network_.offset(index), layer.inputs};
    const Rows<Real> nets = values_[index].rows().from(pattern, 0);
    std::copy_n(links[layer.units], round_up(layer.units, lanes<Real>), nets.data);
    add_dots(inputs(batch, index, pattern), links, layer.units, layer.inputs, nets.data);
    if (layer.activation.function != Function::softmax)
      activate<Real>(layer.activation, {nets, nets, signals_[index].rows().from(pattern, 0)}, 1, layer.units);
  }
}

// Softmax and its losses run down the columns of a tile, so the outputs are turned there and back.
template <class Real>
double Online<Real>::start_softmax_signals(Batch<Real>& batch) {
  const size_t patterns = batch.count();
  const Layer& top = network_.architecture().layers.back();
  const LayerTile<Real>& tile = network_.scratch().back();
  transpose<Real>(values_.back().rows(), patterns, top.units, tile.nets);
  activate(top.activation, tile, top.units, patterns);
  const double loss =
      start_signal(network_.architecture(), tile, batch.targets({0, patterns}), patterns, tile.derivatives);
  transpose<Real>(tile.derivatives, top.units, patterns, signals_.back().rows());
  return loss;
}

template <class Real>
void Online<Real>::backward(const Real* weights, size_t pattern) {
  for (size_t index = network_.depth() - 1; index > 0; --index) {
    const Layer& layer = network_.layer(index);
    const Rows<const Real> links{weights + network_.offset(index), layer.inputs};
    const Rows<Real> below = signals_[index - 1].rows().from(pattern, 0);
    multiply<Real>(
        {{signals_[index][pattern], 0, 1}, links, below, 1, layer.units, layer.inputs, Finish::times});
  }
}

template <class Real>
void Online<Real>::write(const Batch<Real>& batch, size_t pattern, Blend how, Real* out) {
  for (size_t index = network_.depth(); index-- > 0;) {
    const Layer& layer = network_.layer(index);
    const Rows<Real> links{out + network_.offset(index), layer.inputs};
    const Real* signal = signals_[index][pattern];
    blend(signal, layer.units, how, links[layer.units]);
    add_outer(signal, inputs(batch, index, pattern), layer.units, layer.inputs, how, links);
  }
}

template <class Real>
double Online<Real>::gradient(Batch<Real>& batch, const Real* weights, Blend how, Real* out) {
  const size_t patterns = batch.count();
  const Layer& top = network_.architecture().layers.back();
  for (size_t pattern = 0; pattern < patterns; ++pattern) {
    std::copy_n(batch.target_row(pattern), top.units, targets_[pattern]);
    forward(batch, weights, pattern);
  }
  batch.after({0, patterns}).fetch(patterns);
  const Rows<Real> signal = signals_.back().rows();
  const double loss =
      top.activation.function == Function::softmax
          ? start_softmax_signals(batch)
          : squared_error<Real>(values_.back().rows(), targets_.rows(), signal, patterns, top.units, signal);

  // All signals come before any writing, since `out` may be the weights.
  const double reduction = network_.reduction(patterns);
  for (size_t pattern = 0; pattern < patterns; ++pattern) backward(weights, pattern);
  for (size_t pattern = 0; pattern < patterns; ++pattern)
    write(batch, pattern, {pattern == 0 ? how.keep : 1, how.scale * reduction}, out);
  return loss * reduction;
}

template class Online<float>;
template class Online<double>;

}  // namespace slalom::engine
