#include "host/analysis/problem.hpp"

#include <cmath>

namespace slalom {
namespace {

// For a value that all trainers share on a seed.
double median_over_seeds(const ProblemResults& problem, const std::function<double(const Run&)>& value) {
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

// On the test part if there is one: the study's own kind of score, unless that is a training loss.
std::optional<Metric> held_out_metric(const ProblemResults& problem) {
  const Metric own = problem.metric;
  const Score score =
      problem.classify && own.part == Part::train && !own.info().of_classes ? Score::error : own.score;
  for (const Part part : {Part::test, Part::validation})
    if (problem.patterns[part] > 0) return Metric{part, score};
  return std::nullopt;
}

// Budgets are checked between epochs, so a trainer with dear epochs can get far more than the others.
std::optional<Cost> overshot_budget(const ProblemResults& problem) {
  for (const auto& [cost, budget] :
       {std::pair{Cost::seconds, problem.stop.seconds}, {Cost::work, problem.stop.work}})
    for (const Entry& entry : problem.entries)
      for (const Run& run : entry.runs)
        if (!failed(run.status) && cost_of(run.final, cost) > 1.1 * budget.value_or(infinity)) return cost;
  return std::nullopt;
}

void add_scores(const ProblemResults& problem, ProblemAnalysis& analysis) {
  std::vector<Metric> main;
  for (const Metric metric : all_metrics) {
    const bool is_main = metric == problem.loss || metric == analysis.metric || metric == analysis.held_out;
    if (is_main) main.push_back(metric);
    if (is_main || !std::isnan(analysis.guess[metric]))
      analysis.measures.push_back(score_measure(problem, metric));
  }
  // Where the only budget is in a cost, the final scores are already at equal cost.
  const StopRules& stop = problem.stop;
  const std::array unequal{stop.work || stop.seconds, stop.epochs || stop.seconds, false};
  for (const Cost cost : costs)
    for (const Metric metric : main)
      if (unequal[static_cast<std::size_t>(cost)] || cost == analysis.overshot)
        analysis.measures.push_back(score_measure(problem, metric, cost, common_budget(problem, cost)));
}

// Under the squared error, the loss only repeats the MSE.
bool is_tested(const Measure& measure, const ProblemResults& problem) {
  const Metric metric = measure.metric.value_or(problem.loss);
  return metric.info().ranks && (metric.score != Score::loss || problem.loss.score == Score::loss ||
                                 problem.metric.score == Score::loss);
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

// The trainer's side of its legs against a rival, into its standing and into each measure of speed.
void add_speed(const ProblemResults& problem, std::size_t trainer, std::size_t rival,
               ProblemAnalysis& analysis) {
  const std::vector<Leg> legs = analysis.speed.legs(trainer, analysis.goal_given ? trainer : rival);
  Standing& standing = analysis.standings[trainer];
  std::vector<double> levels(legs.size());
  std::ranges::transform(legs, levels.begin(), &Leg::level);
  standing.level = legs.empty() ? problem.stop.goal.value_or(no_value) : median_of(levels).value;
  standing.reached =
      std::ranges::count_if(legs, [](const Leg& leg) { return leg.first.ending == Attempt::reached; });

  for (Measure& measure : analysis.measures) {
    if (measure.metric || !measure.cost) continue;
    const Cost cost = *measure.cost;
    // A run that is stuck is charged its whole budget, or failing early would be a saving.
    const double budget = whole_budget(problem.entries[trainer], problem.stop, cost);
    std::vector<double>& own =
        measure.samples.emplace_back(analysis.measures.front().samples[trainer].size(), no_value);
    std::vector<double> least;
    double spent = 0;
    for (const Leg& leg : legs) {
      const Attempt& attempt = leg.first;
      own[leg.seed - 1] = attempt.ending == Attempt::reached ? cost_of(attempt.cost, cost) : infinity;
      least.push_back(attempt.least(cost));
      spent += std::max(cost_of(attempt.cost, cost), attempt.ending == Attempt::stuck ? budget : 0);
    }
    measure.medians.push_back(median_of(own));
    standing.least[static_cast<std::size_t>(cost)] = quantile(least, 0.5);
    standing.expected[static_cast<std::size_t>(cost)] = legs.empty() ? no_value
                                                        : standing.reached > 0
                                                            ? spent / static_cast<double>(standing.reached)
                                                            : infinity;
  }
}

void rank_trainers(const ProblemResults& problem, ProblemAnalysis& analysis) {
  std::vector<RankKey> keys = analysis.fair_score(analysis.metric).keys;
  for (std::size_t trainer = 0; analysis.ranked_by_work && trainer < keys.size(); ++trainer)
    keys[trainer] = {analysis.to_goal(Cost::work).keys[trainer][0], keys[trainer][0], keys[trainer][1]};
  analysis.order = order_of(keys);
  const std::vector<std::size_t> quickest = order_of(analysis.to_goal(analysis.speed_cost()).keys);
  for (const Entry& entry : problem.entries) {
    const std::size_t trainer = entry.trainer;
    const auto better = std::ranges::count_if(keys, [&](const RankKey& key) { return key < keys[trainer]; });
    const auto ok = std::ranges::count_if(entry.runs, [](const Run& run) { return !failed(run.status); });
    Standing& standing =
        analysis.standings.emplace_back(Standing{keys[trainer], static_cast<std::size_t>(better + 1),
                                                 entry.runs.size(), static_cast<std::size_t>(ok)});
    for (const Cost cost : costs)
      standing.ratio[static_cast<std::size_t>(cost)] =
          analysis.speed.duel(trainer, quickest.front(), cost).ratio();
    const std::size_t runner_up =
        quickest.size() > 1 && !problem.entries[quickest[1]].runs.empty() ? quickest[1] : trainer;
    add_speed(problem, trainer, trainer == quickest.front() ? runner_up : quickest.front(), analysis);
  }
}

}  // namespace

const Measure* ProblemAnalysis::find(std::optional<Metric> score, std::optional<Cost> cost) const {
  for (const Measure& measure : measures)
    if (measure.metric == score && measure.cost == cost) return &measure;
  return nullptr;
}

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

ProblemAnalysis analyse_problem(const Results& results, const ProblemResults& problem, bool all_pairs) {
  Speed speed(problem);
  const Samples timings =
      sample(problem, [](const Run& run) { return failed(run.status) ? no_value : run.timing; });
  ProblemAnalysis analysis{problem.metric,
                           held_out_metric(problem),
                           speed.goal_given(),
                           all_timed_together(timings),
                           speed.goal_given() && problem.metric.part == Part::train,
                           overshot_budget(problem)};
  analysis.speed = std::move(speed);
  for (const Metric metric : all_metrics)
    analysis.guess[metric] = median_over_seeds(problem, [&](const Run& run) { return run.guess[metric]; });
  add_scores(problem, analysis);
  for (const Cost cost : costs) analysis.measures.push_back(speed_measure(analysis.speed, cost));

  const std::size_t trainers = problem.entries.size();
  for (Measure& measure : analysis.measures) {
    if (!is_tested(measure, problem)) continue;
    const DuelOf duel = duels_of(problem, analysis.speed, measure);
    measure.champion = champion_of(trainers, duel, measure.rules);
    measure.leader = measure.champion.value_or(order_of(measure.keys).front());
    measure.pairs = list_pairs(trainers, duel, measure.rules, results.focus,
                               all_pairs ? std::nullopt : std::optional(measure.leader));
  }
  rank_trainers(problem, analysis);
  return analysis;
}

}  // namespace slalom
