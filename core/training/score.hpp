// How good some weights are on one part of the data. None of this counts as a trainer's time or work.
#pragma once

#include "core/network/network.hpp"

namespace slalom::engine {

struct Score {
  double mse;
  double error;  // the share of wrong classes; NaN for regression
  double rmse;   // in the targets' own units; NaN without them
  double worst;  // the largest distance of an output from its target
};

template <class Real>
Score score(const Network<Real>& network, Feed<Real>& feed, const Real* weights,
            std::span<const double> units);

// One pattern after another.
template <class Real>
std::vector<double> outputs(const Network<Real>& network, Feed<Real>& feed, const Real* weights);

}  // namespace slalom::engine
