// Adaptive slopes: each unit computes f(slope * net). That is a plain network whose weights are
// multiplied by their unit's slope, so the passes need not know of it.
#pragma once

#include "core/network/architecture.hpp"

namespace slalom::engine {

inline std::size_t unit_count(const Architecture& architecture) {
  std::size_t count = 0;
  for (const Layer& layer : architecture.layers) count += layer.units;
  return count;
}

// Calls visit(first link, number of links, bias, slope) with each unit's positions among the parameters.
template <class Visit>
void for_each_unit(const Architecture& architecture, Visit visit) {
  std::size_t offset = 0, slope = architecture.weight_count();
  for (const Layer& layer : architecture.layers) {
    for (std::size_t unit = 0; unit < layer.units; ++unit)
      visit(offset + unit * layer.inputs, layer.inputs, offset + layer.units * layer.inputs + unit, slope++);
    offset += layer.weight_count();
  }
}

template <class Real>
void fold_slopes(const Architecture& architecture, const Real* parameters, Real* plain) {
  for_each_unit(architecture, [&](std::size_t first, std::size_t count, std::size_t bias, std::size_t slope) {
    const Real factor = parameters[slope];
    for (std::size_t at = first; at < first + count; ++at) plain[at] = factor * parameters[at];
    plain[bias] = factor * parameters[bias];
  });
}

// The chain rule, in place: from derivatives by the plain weights to derivatives by the parameters.
template <class Real>
void unfold_slopes(const Architecture& architecture, const Real* parameters, Real* derivatives) {
  for_each_unit(architecture, [&](std::size_t first, std::size_t count, std::size_t bias, std::size_t slope) {
    const Real factor = parameters[slope];
    Real total = parameters[bias] * derivatives[bias];
#pragma omp simd reduction(+ : total)
    for (std::size_t at = first; at < first + count; ++at) {
      total += parameters[at] * derivatives[at];
      derivatives[at] *= factor;
    }
    derivatives[bias] *= factor;
    derivatives[slope] = total;
  });
}

}  // namespace slalom::engine
