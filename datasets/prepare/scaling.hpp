// The filling of gaps and the scaling that suit a training part.
#pragma once

#include "datasets/prepare/frame.hpp"

namespace slalom::data {

// For each unit: a gap becomes `fill`, and the network sees (value - offset) * factor.
struct Scaling {
  std::vector<double> fill, offset, factor;

  double operator()(std::size_t unit, double value) const {
    return ((std::isnan(value) ? fill[unit] : value) - offset[unit]) * factor[unit];
  }
};

Scaling fit_inputs(const Schema& schema, const Frame& frame, std::span<const Row> rows, Scale scale);
Scaling fit_targets(const Schema& schema, const Frame& frame, std::span<const Row> rows, Scale scale);

}  // namespace slalom::data
