// The analysis of one problem. Vectors of trainers are in the study's order.
#pragma once

#include "host/analysis/measure.hpp"

namespace slalom {

struct Standing {
  RankKey key;
  std::size_t rank;      // from 1; equals share the better one
  std::size_t runs, ok;  // in all; that did not fail

  // Speed is to the goal. Without one, it is to the level of each seed's leg against the leader on speed; the
  // leader's own is against the runner-up.
  double level;         // the median
  std::size_t reached;  // runs
  // For each cost:
  std::array<double, 3> ratio;     // the median of its own over the leader's
  std::array<double, 3> least;     // the median, with a run that was cut short at what it had spent
  std::array<double, 3> expected;  // all that was spent, per run that reached the level
};

struct ProblemAnalysis {
  Metric metric;                   // ranks the table
  std::optional<Metric> held_out;  // judges generalisation
  bool goal_given;                 // it stopped the runs
  bool timed_together;             // on every seed, so seconds can be compared
  bool ranked_by_work;             // training scores say little about runs that a goal has stopped
  std::optional<Cost> overshot;    // a budget that some run went far beyond
  Scores guess;                    // medians
  Speed speed;
  std::vector<Measure> measures;
  std::vector<Standing> standings;
  std::vector<std::size_t> order;  // the trainers, best first

  Cost speed_cost() const { return timed_together ? Cost::seconds : Cost::work; }
  // A validation part has chosen the checkpoints, and perhaps the options, so it flatters the noisiest
  // trainer.
  bool has_test() const { return held_out && held_out->part == Part::test; }
  const Measure* find(std::optional<Metric> score, std::optional<Cost> cost) const;
  const Measure& final_score(Metric score) const { return *find(score, std::nullopt); }
  const Measure& to_goal(Cost cost) const { return *find(std::nullopt, cost); }

  // Of `metric` or `held_out`: the final score, unless some runs had more than their budget.
  const Measure& fair_score(Metric score) const { return *find(score, overshot); }
  const Measure& ranking() const { return ranked_by_work ? to_goal(Cost::work) : fair_score(metric); }
};

// The most that every run was allowed to spend. A run that stopped of itself had no use for more.
double common_budget(const ProblemResults& problem, Cost cost);

// Without `all_pairs`, only each measure's leader is listed against the others.
ProblemAnalysis analyse_problem(const Results& results, const ProblemResults& problem, bool all_pairs = true);

}  // namespace slalom
