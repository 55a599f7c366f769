#include "host/analysis/measure.hpp"

#include <fmt/format.h>

#include <cmath>

namespace slalom {
namespace {

bool has_blocks(const ProblemResults& problem, Metric metric) {
  return std::ranges::any_of(problem.entries, [&](const Entry& entry) {
    return std::ranges::any_of(entry.runs, [&](const Run& run) {
      return !run.blocks.empty() && !std::isnan(run.blocks.front()[metric]);
    });
  });
}

PairRules rules_for(const ProblemResults& problem, Metric metric) {
  const bool relative = !metric.info().of_classes;
  if (metric.part == Part::train) return {};
  if (has_blocks(problem, metric)) return {Method::blocked, 0, relative};
  if (!problem.redrawn) return {};  // results of version 0.1.0 have no blocks
  return {Method::corrected, 1.0 * problem.patterns[metric.part] / problem.patterns[Part::train], relative};
}

// Blocks are those of the final scores. At an equal cost, they stand in for the sampling error there.
Duel score_duel(const ProblemResults& problem, const Measure& measure, Metric metric, std::size_t first,
                std::size_t second) {
  Duel duel;
  const std::vector<Run>& others = problem.entries[second].runs;
  auto other = others.begin();
  for (const Run& run : problem.entries[first].runs) {
    while (other != others.end() && other->seed < run.seed) ++other;
    if (other == others.end() || other->seed != run.seed) continue;
    // Under a time limit, every score depends on the clock.
    if (problem.stop.seconds && run.timing != other->timing && !failed(run.status) && !failed(other->status))
      continue;
    Duel::Round& round = duel.rounds.emplace_back(
        Duel::Round{measure.samples[first][run.seed - 1], measure.samples[second][run.seed - 1]});
    for (std::size_t block = 0; block < std::min(run.blocks.size(), other->blocks.size()); ++block)
      if (const double difference = run.blocks[block][metric] - other->blocks[block][metric];
          std::isfinite(difference))
        round.by_block.push_back(difference);
  }
  return duel;
}

}  // namespace

Samples sample(const ProblemResults& problem, const std::function<double(const Run&)>& value) {
  int seeds = 0;
  for (const Entry& entry : problem.entries)
    for (const Run& run : entry.runs) seeds = std::max(seeds, run.seed);
  Samples samples;
  for (const Entry& entry : problem.entries) {
    samples.emplace_back(seeds, no_value);
    for (const Run& run : entry.runs) samples.back()[run.seed - 1] = value(run);
  }
  return samples;
}

std::string name_of(const Measure& measure) {
  const std::string_view cost = measure.cost ? name_of(*measure.cost) : "";
  if (!measure.metric) return fmt::format("{}_to_goal", cost);
  return fmt::format("{}{}{}", name_of(*measure.metric), measure.cost ? "_at_equal_" : "", cost);
}

Measure score_measure(const ProblemResults& problem, Metric metric, std::optional<Cost> cost, double budget) {
  Measure measure{metric, cost, budget, sample(problem, [&](const Run& run) {
                    if (failed(run.status)) return infinity;
                    return std::fmin(cost ? score_within(run, metric, problem.loss.score, *cost, budget)
                                          : run.final.scores[metric],
                                     infinity);
                  })};
  for (const std::vector<double>& own : measure.samples) {
    const double median = measure.medians.emplace_back(median_of(own)).value;
    const auto runs = std::ranges::count_if(own, [](double value) { return !std::isnan(value); });
    measure.keys.push_back(runs == 0 ? RankKey{infinity, infinity, infinity}
                                     : RankKey{median, 1.0 * std::ranges::count(own, infinity) / runs});
  }
  measure.rules = rules_for(problem, metric);
  return measure;
}

Measure speed_measure(const Speed& speed, Cost cost) {
  Measure measure{
      .cost = cost,
      .rules = {.method = Method::ratios, .margin = cost == Cost::seconds ? clock_noise : Margin{}}};
  for (const double place : ladder(speed.by_depth(), [&](std::size_t first, std::size_t second) {
         return speed.duel(first, second, cost);
       }))
    measure.keys.push_back({place});
  return measure;
}

DuelOf duels_of(const ProblemResults& problem, const Speed& speed, const Measure& measure) {
  return [&](std::size_t first, std::size_t second) {
    return measure.metric ? score_duel(problem, measure, *measure.metric, first, second)
                          : speed.duel(first, second, measure.cost.value_or(Cost::work));
  };
}

}  // namespace slalom
