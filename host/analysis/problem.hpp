// The analysis of one problem. Vectors of trainers are in the study's order.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "host/analysis/curves.hpp"
#include "host/analysis/pairs.hpp"
#include "host/store/results.hpp"

namespace slalom {

// One way to judge a run, and how the trainers fare by it. With a metric alone it is the final score;
// with a cost alone, what reaching the goal took; with both, the score after spending `budget`.
struct Measure {
  std::optional<Metric> metric;
  std::optional<Cost> cost;
  double budget = no_value;

  Samples samples;
  std::vector<Estimate> medians;
  bool corrected = false;  // tested by Nadeau and Bengio's t, not by Wilcoxon's ranks
  std::vector<Pair> pairs;
  std::optional<std::size_t> champion;
  std::size_t leader = 0;  // the champion, or else the trainer with the best median
};

// "test_error", "test_error_at_equal_work" or "work_to_goal".
std::string name_of(const Measure& measure);

// What a trainer is ranked by, the weightiest first.
using RankKey = std::array<double, 3>;

// The median, then the share of failures. A trainer without runs comes last.
RankKey rank_key(const Measure& measure, std::size_t trainer);

struct Standing {
  RankKey key;
  std::size_t rank;                // from 1; equals share the better one
  std::size_t runs, ok, reached;   // in all; that did not fail; that reached the goal
  std::array<double, 3> expected;  // for each cost: all that was spent, per run that reached the goal
  PerPart<double> rmse;            // medians
};

struct ProblemAnalysis {
  Metric metric;                   // ranks the table
  std::optional<Metric> held_out;  // judges generalisation
  bool goal_given;                 // it stopped the runs; otherwise it was chosen afterwards
  double goal;                     // a training MSE; NaN if there is only a tolerance, or no run to go by
  bool timed_together;             // on every seed, so seconds can be compared
  bool ranked_by_work;             // training scores say little about runs that a goal has stopped
  Scores guess;                    // medians
  PerPart<double> guess_rmse;
  std::vector<Measure> measures;
  std::vector<Standing> standings;
  std::vector<std::size_t> order;  // the trainers, best first

  Cost speed_cost() const { return timed_together ? Cost::seconds : Cost::work; }
  const Measure* find(std::optional<Metric> score, std::optional<Cost> cost) const;
  const Measure& final_score(Metric score) const { return *find(score, std::nullopt); }
  const Measure& to_goal(Cost cost) const { return *find(std::nullopt, cost); }
};

// Whether the problem's runs have this score.
bool has_metric(const ProblemResults& problem, Metric metric);

// Without `all_pairs`, only each measure's leader is tested against the others.
ProblemAnalysis analyse_problem(const Results& results, const ProblemResults& problem, bool all_pairs = true);

}  // namespace slalom
