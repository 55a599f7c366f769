#include "host/analysis/goal.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/support/text.hpp"
#include "host/analysis/statistics.hpp"

namespace slalom {
namespace {

// A loss this far below the start is as good as zero. Lower down, rounding would decide the race.
constexpr double solved = 1e-6;

struct Descent {
  double start, end;
};

// From the median start to the level that the given share of the runs reach.
Descent descent(const ProblemResults& problem, double share) {
  std::vector<double> starts, lowest;
  for (const Entry& entry : problem.entries)
    for (const Run& run : entry.runs) {
      if (failed(run.status) || run.curve.empty()) continue;
      starts.push_back(run.curve.front().scores[Metric::train_mse]);
      lowest.push_back(infinity);
      for (const Point& point : run.curve)
        lowest.back() = std::min(lowest.back(), point.scores[Metric::train_mse]);
    }
  const double start = quantile(starts, 0.5);
  return {start, std::max(quantile(lowest, share), solved * start)};
}

}  // namespace

double chosen_goal(const ProblemResults& problem) {
  const double level = descent(problem, 0.5).end;
  if (!std::isnormal(level)) return level;
  const double exponent = std::floor(std::log10(level)) - 1;
  const double digits = std::ceil(level / std::pow(10, exponent) - 1e-9);
  // Through text, so that the goal is exactly the number that is printed.
  return parse_number(fmt::format("{}e{}", digits, exponent)).value_or(level);
}

std::vector<double> target_ladder(const ProblemResults& problem) {
  constexpr int count = 10;
  const auto [start, end] = descent(problem, 0.1);
  std::vector<double> targets;
  for (int step = count - 1; step >= 0; --step)
    targets.push_back(end * std::pow(start / end, 1.0 * step / count));
  return targets;
}

}  // namespace slalom
