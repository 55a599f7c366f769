#pragma once

#include <algorithm>
#include <vector>

#include "host/analysis/analysis.hpp"

namespace slalom::report {

// More lines than this cannot be read, so charts show only the best trainers.
inline constexpr std::size_t most_charted = 24;

// The first few of a ranking.
inline std::vector<std::size_t> best(std::vector<std::size_t> order, std::size_t most) {
  order.resize(std::min(order.size(), most));
  return order;
}

// One problem, with all that it takes to show it.
struct ProblemView {
  ProblemView(const Results& all, const Analysis& analysed, std::size_t index)
      : results(all), problem(all.problems[index]), analysis(analysed.problems[index]) {}

  const Results& results;
  const ProblemResults& problem;
  const ProblemAnalysis& analysis;

  bool any_score() const {
    return std::ranges::any_of(analysis.standings, [](const Standing& standing) { return standing.ok > 0; });
  }

  // The cost in which all trainers had the same budget: curves are first shown against it.
  Cost budget_cost() const {
    return problem.stop.epochs ? Cost::epochs : problem.stop.work ? Cost::work : analysis.speed_cost();
  }

  // The score that ranks the table, and beside it the held-out one or else the training MSE.
  std::vector<Metric> main_metrics() const {
    const bool ranked_on_held_out = analysis.held_out == analysis.metric;
    const Metric second =
        ranked_on_held_out ? Metric::train_mse : analysis.held_out.value_or(Metric::train_mse);
    if (second == analysis.metric) return {second};
    return {analysis.metric, second};
  }
};

// Seconds are compared only between runs that were timed together.
inline std::vector<Cost> comparable_costs(Cost speed_cost) {
  return {costs.begin(), costs.end() - (speed_cost == Cost::seconds ? 0 : 1)};
}

}  // namespace slalom::report
