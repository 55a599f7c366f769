// Trainers against each other, two at a time.
#pragma once

#include <optional>
#include <vector>

#include "host/analysis/statistics.hpp"

namespace slalom {

// A value for each trainer and seed. Lower is better; infinity is a failure, and NaN a missing run.
using Samples = std::vector<std::vector<double>>;

// How much faster a trainer must be, on most seeds, before the clock is believed.
struct Margin {
  double factor = 1, amount = 0;
};
inline constexpr Margin clock_noise{1.1, 20e-6};

struct PairRules {
  std::optional<std::size_t> focus;  // the family of tests is this trainer against each of the others
  std::optional<std::size_t> only;   // of the family, test just this trainer's pairs, but correct for all
  std::optional<double> overlap;     // held-out over training patterns, if the seeds' splits overlap
  const Samples* timings = nullptr;  // a seed counts only where these are equal, or either is NaN
  Margin margin;
};

struct Pair {
  std::size_t first, second;
  std::size_t seeds;    // that both have run
  Estimate difference;  // first minus second
  double ratio;         // the median of first over second
  double improvement;   // the share of seeds on which the first is better; a tie counts half
  double raw_p, p;      // before and after Holm's correction
  std::optional<std::size_t> winner;
};

std::vector<Pair> compare_pairs(const Samples& samples, const PairRules& rules);

// The trainer that beats every other one.
std::optional<std::size_t> champion_of(const std::vector<Pair>& pairs, std::size_t trainers);

// The pairs that a trainer is in, each turned so that it comes first.
std::vector<Pair> pairs_of(const std::vector<Pair>& pairs, std::size_t trainer);

}  // namespace slalom
