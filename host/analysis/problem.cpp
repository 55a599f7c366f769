#include "host/analysis/problem.hpp"

#include <fmt/core.h>

#include <cmath>
#include <functional>

#include "host/analysis/goal.hpp"

namespace slalom {
namespace {

using RunValue = std::function<double(const Run&)>;

double or_failure(const Run& run, double value) {
  return failed(run.status) || std::isnan(value) ? infinity : value;
}

Samples sample(const ProblemResults& problem, const RunValue& value) {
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

// For a value that all trainers share on a seed.
double median_over_seeds(const ProblemResults& problem, const RunValue& value) {
  std::vector<double> shared;
  for (const std::vector<double>& own : sample(problem, value)) {
    shared.resize(own.size(), no_value);
    std::ranges::transform(shared, own, shared.begin(), [](double a, double b) { return std::fmin(a, b); });
  }
  return median_of(shared).value;
}

bool all_timed_together(const Samples& timings) {
  for (std::size_t seed = 0; !timings.empty() && seed < timings.front().size(); ++seed) {
    double timing = no_value;
    for (const std::vector<double>& own : timings) {
      if (std::islessgreater(timing, own[seed])) return false;
      timing = std::fmin(timing, own[seed]);
    }
  }
  return true;
}

Metric ranking_metric(const ProblemResults& problem) {
  for (const Metric metric : {problem.metric, mse_of(part_of(problem.metric))})
    if (has_metric(problem, metric)) return metric;
  return Metric::train_mse;
}

// On the test part if there is one: the study's own kind of held-out score, else the task's natural one.
std::optional<Metric> held_out_metric(const ProblemResults& problem, Metric ranking) {
  const Part own = part_of(ranking);
  const bool error = own == Part::train ? problem.classify : ranking == error_of(own);
  for (const Part part : {Part::test, Part::validation})
    if (problem.patterns[part] > 0) return error ? error_of(part) : mse_of(part);
  return std::nullopt;
}

std::optional<Point> reaching_goal(const ProblemAnalysis& analysis, const Run& run) {
  if (!analysis.goal_given) return first_reaching(run, analysis.goal);
  return run.status == Status::goal ? std::optional(run.final) : std::nullopt;
}

// The most that every run was allowed to spend. A run that stopped of itself had no use for more.
double common_budget(const ProblemResults& problem, Cost cost) {
  double least_allowed = infinity, most_spent = 0;
  for (const Entry& entry : problem.entries)
    for (const Run& run : entry.runs) {
      const double spent = cost_of(run.final, cost);
      if (run.status == Status::epochs || run.status == Status::work || run.status == Status::timeout)
        least_allowed = std::min(least_allowed, spent);
      most_spent = std::max(most_spent, spent);
    }
  return std::min(least_allowed, most_spent);
}

// Budgets are checked between epochs, so a trainer with dear epochs can get far more work than the others.
bool overspent(const ProblemResults& problem) {
  const double allowed = 1.1 * problem.stop.work.value_or(infinity);
  return std::ranges::any_of(problem.entries, [&](const Entry& entry) {
    return std::ranges::any_of(entry.runs, [&](const Run& run) { return run.final.work > allowed; });
  });
}

std::vector<Measure> list_measures(const ProblemResults& problem, const ProblemAnalysis& analysis) {
  std::vector<Measure> measures;
  for (std::size_t index = 0; index < metric_names.size(); ++index)
    if (has_metric(problem, static_cast<Metric>(index))) measures.push_back({static_cast<Metric>(index)});
  const std::size_t scores = measures.size();
  const StopRules& stop = problem.stop;
  // Where the only budget is in this cost, the final scores are already at equal cost.
  const auto add_equal = [&](Cost cost, bool unequal) {
    if (!unequal && !stop.seconds) return;
    const double budget = common_budget(problem, cost);
    for (std::size_t index = 0; index < scores; ++index) {
      const auto metric = measures[index].metric;
      if (metric == Metric::train_mse || metric == analysis.metric || metric == analysis.held_out)
        measures.push_back({metric, cost, budget});
    }
  };
  add_equal(Cost::epochs, stop.work.has_value());
  add_equal(Cost::work, stop.epochs || overspent(problem));
  for (const Cost cost : costs) measures.push_back({std::nullopt, cost});
  return measures;
}

double value_of(const Run& run, const Measure& measure, const ProblemAnalysis& analysis) {
  if (measure.metric && measure.cost)
    return score_within(run, *measure.metric, *measure.cost, measure.budget);
  if (measure.metric) return run.final.scores[*measure.metric];
  const auto point = reaching_goal(analysis, run);
  return point && measure.cost ? cost_of(*point, *measure.cost) : infinity;
}

void judge(Measure& measure, const ProblemResults& problem, PairRules rules, bool all_pairs) {
  for (const std::vector<double>& own : measure.samples) measure.medians.push_back(median_of(own));
  for (std::size_t trainer = 1; trainer < measure.samples.size(); ++trainer)
    if (rank_key(measure, trainer) < rank_key(measure, measure.leader)) measure.leader = trainer;
  if (!all_pairs) rules.only = measure.leader;
  const Part part = part_of(measure.metric.value_or(Metric::train_mse));
  measure.corrected = problem.redrawn && part != Part::train;
  if (measure.corrected) rules.overlap = 1.0 * problem.patterns[part] / problem.patterns[Part::train];
  measure.pairs = compare_pairs(measure.samples, rules);
  measure.champion = champion_of(measure.pairs, measure.samples.size());
  measure.leader = measure.champion.value_or(measure.leader);
}

// What a run of this trainer costs if it uses its whole budget, at the pace of the runs that there are.
double whole_budget(const Entry& entry, const StopRules& stop, Cost cost) {
  Point total;
  for (const Run& run : entry.runs)
    total = {total.epoch + run.final.epoch, total.seconds + run.final.seconds, total.work + run.final.work};
  double share = infinity;
  if (stop.epochs) share = std::fmin(share, 1.0 * *stop.epochs / total.epoch);
  if (stop.work) share = std::fmin(share, *stop.work / total.work);
  if (stop.seconds) share = std::fmin(share, *stop.seconds / total.seconds);
  return std::isfinite(share) ? share * cost_of(total, cost) : 0;
}

// A failed run is charged its whole budget, or failing early would be a saving.
double expected_cost(const Entry& entry, const StopRules& stop, const std::vector<double>& to_goal,
                     Cost cost) {
  const double budget = whole_budget(entry, stop, cost);
  double spent = 0, reached = 0;
  for (const Run& run : entry.runs) {
    const double needed = to_goal[run.seed - 1];
    reached += std::isfinite(needed) ? 1 : 0;
    spent +=
        std::isfinite(needed) ? needed : std::max(cost_of(run.final, cost), failed(run.status) ? budget : 0);
  }
  return entry.runs.empty() ? no_value : reached > 0 ? spent / reached : infinity;
}

Standing standing_of(const ProblemResults& problem, const ProblemAnalysis& analysis, std::size_t trainer) {
  const Entry& entry = problem.entries[trainer];
  Standing standing{rank_key(analysis.final_score(analysis.metric), trainer), 0, entry.runs.size()};
  if (analysis.ranked_by_work) {
    const RankKey by_work = rank_key(analysis.to_goal(Cost::work), trainer);
    standing.key = {by_work[0], by_work[1], standing.key[0]};
  }
  standing.ok = std::ranges::count_if(entry.runs, [](const Run& run) { return !failed(run.status); });
  standing.reached = std::ranges::count_if(analysis.to_goal(Cost::epochs).samples[trainer],
                                           [](double epochs) { return std::isfinite(epochs); });
  for (const Cost cost : costs)
    standing.expected[static_cast<std::size_t>(cost)] =
        expected_cost(entry, problem.stop, analysis.to_goal(cost).samples[trainer], cost);
  for (const Part part : parts) {
    std::vector<double> rmse;
    if (!problem.classify && problem.patterns[part] > 0)
      for (const Run& run : entry.runs) rmse.push_back(or_failure(run, run.rmse[part]));
    standing.rmse[part] = quantile(rmse, 0.5);
  }
  return standing;
}

void rank_trainers(ProblemAnalysis& analysis) {
  std::vector<Standing>& standings = analysis.standings;
  std::vector<std::size_t>& order = analysis.order;
  order.resize(standings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t trainer) { return standings[trainer].key; });
  for (std::size_t place = 0; place < order.size(); ++place) {
    const bool tied = place > 0 && standings[order[place]].key == standings[order[place - 1]].key;
    standings[order[place]].rank = tied ? standings[order[place - 1]].rank : place + 1;
  }
}

}  // namespace

std::string name_of(const Measure& measure) {
  const std::string_view cost = measure.cost ? name_of(*measure.cost) : "";
  if (!measure.metric) return fmt::format("{}_to_goal", cost);
  return fmt::format("{}{}{}", name_of(*measure.metric), measure.cost ? "_at_equal_" : "", cost);
}

RankKey rank_key(const Measure& measure, std::size_t trainer) {
  const std::vector<double>& values = measure.samples[trainer];
  const auto runs = std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
  if (runs == 0) return {infinity, infinity, infinity};
  return {measure.medians[trainer].value, 1.0 * std::ranges::count(values, infinity) / runs, 0};
}

const Measure* ProblemAnalysis::find(std::optional<Metric> score, std::optional<Cost> cost) const {
  for (const Measure& measure : measures)
    if (measure.metric == score && measure.cost == cost) return &measure;
  return nullptr;
}

bool has_metric(const ProblemResults& problem, Metric metric) {
  const Part part = part_of(metric);
  return (part == Part::train || problem.patterns[part] > 0) && (problem.classify || metric == mse_of(part));
}

ProblemAnalysis analyse_problem(const Results& results, const ProblemResults& problem, bool all_pairs) {
  ProblemAnalysis analysis{ranking_metric(problem)};
  analysis.held_out = held_out_metric(problem, analysis.metric);
  analysis.goal_given = problem.stop.goal || problem.stop.tolerance;
  analysis.goal = analysis.goal_given ? problem.stop.goal.value_or(no_value) : chosen_goal(problem);
  analysis.ranked_by_work = analysis.goal_given && part_of(analysis.metric) == Part::train;
  const Samples timings =
      sample(problem, [](const Run& run) { return failed(run.status) ? no_value : run.timing; });
  analysis.timed_together = all_timed_together(timings);

  analysis.measures = list_measures(problem, analysis);
  for (Measure& measure : analysis.measures) {
    measure.samples =
        sample(problem, [&](const Run& run) { return or_failure(run, value_of(run, measure, analysis)); });
    const PairRules on_time{.focus = results.focus, .timings = &timings, .margin = clock_noise};
    // Under a time limit, every score depends on the clock.
    const PairRules otherwise{.focus = results.focus, .timings = problem.stop.seconds ? &timings : nullptr};
    judge(measure, problem, measure.cost == Cost::seconds ? on_time : otherwise, all_pairs);
  }
  for (const Part part : parts) {
    for (const Metric metric : {mse_of(part), error_of(part)})
      analysis.guess[metric] = median_over_seeds(problem, [&](const Run& run) { return run.guess[metric]; });
    analysis.guess_rmse[part] =
        median_over_seeds(problem, [&](const Run& run) { return run.guess_rmse[part]; });
  }
  for (std::size_t trainer = 0; trainer < problem.entries.size(); ++trainer)
    analysis.standings.push_back(standing_of(problem, analysis, trainer));
  rank_trainers(analysis);
  return analysis;
}

}  // namespace slalom
