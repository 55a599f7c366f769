#include "core/network/online.hpp"

#include <algorithm>

#include "core/network/kernels.hpp"

namespace slalom::engine {

// In a small network, even a part-filled tile beats taking the patterns one by one.
template <class Real>
Online<Real>::Online(const Network<Real>& network)
    : network_(network),
      most_patterns_(network.architecture().weight_count() < 1000 ? 1
                                                                  : std::max<size_t>(lanes<Real> / 2, 1)) {
  for (const Layer& layer : network.architecture().layers) {
    values_.emplace_back(most_patterns_, layer.units);
    signals_.emplace_back(most_patterns_, layer.units);
  }
}

template <class Real>
const Real* Online<Real>::inputs(const Feed<Real>& feed, size_t index, size_t pattern) const {
  return index == 0 ? feed.input_row(pattern) : values_[index - 1][pattern];
}

// Ends with the output nets, since softmax and the losses work on a tile.
template <class Real>
void Online<Real>::forward(const Feed<Real>& feed, const Real* weights, size_t pattern) {
  for (size_t index = 0; index < network_.depth(); ++index) {
    const Layer& layer = network_.layer(index);
    const Real* links = weights + network_.offset(index);
    const Rows<Real> nets = values_[index].rows().from(pattern, 0);
    std::copy_n(links + layer.units * layer.inputs, layer.units, nets.data);
    add_dots(inputs(feed, index, pattern), {links, layer.inputs}, layer.units, layer.inputs, nets.data);
    if (index + 1 < network_.depth())
      activate<Real>(layer.activation, {nets, nets, signals_[index].rows().from(pattern, 0)}, 1, layer.units);
  }
}

template <class Real>
void Online<Real>::backward(const Real* weights, size_t pattern, Real scale) {
  const size_t top = network_.depth() - 1;
  const Rows<Real> outputs = network_.scratch().back().slopes;
  for (size_t unit = 0; unit < network_.layer(top).units; ++unit)
    signals_[top][pattern][unit] = scale * outputs[unit][pattern];
  for (size_t index = top; index > 0; --index) {
    const Layer& layer = network_.layer(index);
    multiply<Real>({{signals_[index][pattern], 0, 1},
                    {weights + network_.offset(index), layer.inputs},
                    signals_[index - 1].rows().from(pattern, 0),
                    1,
                    layer.units,
                    layer.inputs,
                    Finish::times});
  }
}

template <class Real>
double Online<Real>::gradient(Feed<Real>& feed, const Real* weights, Blend how, Real* out) {
  const size_t patterns = feed.count();
  const Layer& top = network_.architecture().layers.back();
  const LayerTile<Real>& outputs = network_.scratch().back();
  const Rows<const Real> targets = feed.targets({0, patterns});
  feed.fetch_following();
  for (size_t pattern = 0; pattern < patterns; ++pattern) forward(feed, weights, pattern);
  transpose<Real>(values_.back().rows(), patterns, top.units, outputs.nets);
  activate(top.activation, outputs, top.units, patterns);
  const double loss = start_signal(network_.architecture(), outputs, targets, patterns, outputs.slopes);

  const double reduction = network_.reduction(patterns);
  for (size_t pattern = 0; pattern < patterns; ++pattern)
    backward(weights, pattern, static_cast<Real>(how.scale * reduction));

  for (size_t pattern = 0; pattern < patterns; ++pattern) {
    const double keep = pattern == 0 ? how.keep : 1;
    for (size_t index = 0; index < network_.depth(); ++index) {
      const Layer& layer = network_.layer(index);
      const Rows<Real> links{out + network_.offset(index), layer.inputs};
      const Real* signal = signals_[index][pattern];
      add_outer(signal, inputs(feed, index, pattern), layer.units, layer.inputs, static_cast<Real>(keep),
                links);
      blend(signal, layer.units, {keep, 1}, links[layer.units]);
    }
  }
  return loss * reduction;
}

template class Online<float>;
template class Online<double>;

}  // namespace slalom::engine
