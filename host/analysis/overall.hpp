// The analysis across problems. It counts those on which every trainer has a run.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "host/analysis/problem.hpp"
#include "host/analysis/ranking.hpp"

namespace slalom {

// For each trainer, the share of its values that are at most each level.
struct Profile {
  std::vector<double> levels;
  std::vector<std::vector<double>> shares;

  // The share at the highest level that is at most `level`.
  double share_at(std::size_t trainer, double level) const {
    const auto count = std::ranges::upper_bound(levels, level) - levels.begin();
    return count == 0 ? 0 : shares[trainer][count - 1];
  }
};

struct Overall {
  Cost speed_cost;
  Ranking score, speed, held_out;         // by each problem's table; by speed; by generalisation
  std::optional<std::size_t> least_work;  // the champion on work, where `speed` is on seconds
  // For each cost. Dolan and Moré's (2002): how many times its quickest rival's cost a run needs.
  std::array<Profile, 3> performance;
  // What each run spent to reach each of its problem's ten targets, within the common budget.
  std::array<Profile, 3> targets;
};

// Nothing for fewer than two problems. Without `all_pairs`, only each leader is listed against the others.
std::optional<Overall> analyse_overall(const Results& results, const std::vector<ProblemAnalysis>& analyses,
                                       bool all_pairs);

}  // namespace slalom
