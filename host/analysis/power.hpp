// How many seeds a verdict takes.
#pragma once

#include <cstddef>

namespace slalom {

// The share of studies in which equal trainers may get a winner on a metric.
inline constexpr double significance = 0.05;

// The pairs that are tested on one problem: all of them, or one trainer against each of the others.
constexpr std::size_t pair_count(std::size_t trainers, bool focused) {
  if (trainers < 2) return 0;
  return focused ? trainers - 1 : trainers * (trainers - 1) / 2;
}

// The fewest seeds with which Holm-corrected Wilcoxon tests can separate this many pairs.
// A trainer that wins on all of n seeds gets p = 2 / 2^n, which Holm multiplies by the number of pairs.
constexpr int seeds_needed(std::size_t pairs) {
  int seeds = 1;
  for (auto p = static_cast<double>(pairs); p > significance; p /= 2) ++seeds;
  return seeds;
}

}  // namespace slalom
