// The training MSEs that speed is measured against. They depend on the runs, but not on whose they are.
#pragma once

#include <vector>

#include "host/store/results.hpp"

namespace slalom {

// The lowest training MSE that half of the runs reach, failed ones aside, rounded up to two digits.
// NaN without such runs.
double chosen_goal(const ProblemResults& problem);

// Ten levels, evenly spaced on a logarithmic scale, from below the start to what a tenth of the runs reach.
std::vector<double> target_ladder(const ProblemResults& problem);

}  // namespace slalom
