#include "host/analysis/verdict.hpp"

#include <fmt/core.h>

#include <cmath>

#include "host/analysis/power.hpp"
#include "host/analysis/wording.hpp"

namespace slalom {
namespace {

std::size_t total(const ProblemAnalysis& analysis, std::size_t Standing::*count) {
  std::size_t sum = 0;
  for (const Standing& standing : analysis.standings) sum += standing.*count;
  return sum;
}

Verdict without_results(bool any_run) {
  return {
      fmt::format("No clear winner on speed: {}.", any_run ? "every run failed" : "no run has finished yet"),
      "No clear winner on generalisation: there are no scores to compare."};
}

// The rivals that the trainer beats, those that beat it, and the rest; each list has the best first.
struct Record {
  std::vector<std::string> ahead, behind, level;
};

Record record_of(const Results& results, const Measure& measure, std::size_t trainer) {
  std::vector<Pair> pairs = pairs_of(measure.pairs, trainer);
  std::ranges::stable_sort(
      pairs, {}, [&](const Pair& pair) { return std::fmin(measure.medians[pair.second].value, infinity); });
  Record record;
  for (const Pair& pair : pairs) {
    auto& list = !pair.winner ? record.level : pair.winner == trainer ? record.ahead : record.behind;
    list.push_back(results.trainers[pair.second]);
  }
  return record;
}

// Why the measure has no champion, after `lead` has said who looks best.
std::string doubt(const Results& results, const Measure& measure, const std::string& lead,
                  bool tied = false) {
  const auto seeds = static_cast<int>(measure.samples.front().size());
  const bool separates =
      std::ranges::any_of(measure.pairs, [](const Pair& pair) { return pair.winner.has_value(); });
  const bool unfinished = seeds < results.seeds || std::ranges::any_of(measure.samples, [](const auto& own) {
                            return std::ranges::any_of(own, [](double value) { return std::isnan(value); });
                          });
  if (!separates && seeds < seeds_needed(pair_count(results.trainers.size(), results.focus.has_value())))
    return fmt::format("{}, but {} to tell", lead,
                       unfinished   ? "too few runs have finished"
                       : seeds == 1 ? "one seed is too few"
                                    : fmt::format("{} seeds are too few", seeds));
  const std::size_t subject = results.focus.value_or(measure.leader);
  const Record record = record_of(results, measure, subject);
  if (!tied && subject == measure.leader && record.behind.empty())
    return fmt::format("{}, but is not clearly ahead of {}", lead, first_few(record.level));
  std::vector<std::string> clauses;
  if (!record.ahead.empty()) clauses.push_back(fmt::format("beats {}", first_few(record.ahead)));
  if (!record.behind.empty()) clauses.push_back(fmt::format("loses to {}", first_few(record.behind)));
  if (!record.level.empty())
    clauses.push_back(fmt::format("cannot be told from {}", first_few(record.level)));
  std::string text = fmt::format("{}; {} {}", lead, results.trainers[subject], clauses.front());
  for (std::size_t index = 1; index < clauses.size(); ++index) text.append(", and ").append(clauses[index]);
  return text;
}

// For a champion whose rivals all fail, or miss the goal, on half the seeds or more.
std::string rivals_fall_short(const Results& results, const Measure& measure) {
  bool always = true;
  for (std::size_t trainer = 0; trainer < measure.samples.size(); ++trainer)
    always &= trainer == measure.leader || std::ranges::none_of(measure.samples[trainer], [](double value) {
                return std::isfinite(value);
              });
  const bool one = results.trainers.size() == 2;
  return fmt::format("{} {} {} on {}", measure.metric ? "where" : "which",
                     one ? results.trainers[1 - measure.leader] : "the others",
                     measure.metric ? (one ? "fails" : "fail") : (one ? "misses" : "miss"),
                     always ? "every seed" : "half the seeds or more");
}

// The trainers whose median reads the same as the leader's, with the leader.
std::vector<std::string> level_with_leader(const Results& results, const Measure& measure) {
  const std::string best = value_text(measure, measure.medians[measure.leader].value);
  std::vector<std::string> labels;
  for (std::size_t trainer = 0; trainer < measure.medians.size(); ++trainer)
    if (value_text(measure, measure.medians[trainer].value) == best)
      labels.push_back(results.trainers[trainer]);
  return labels;
}

// The best rival's median, to give the champion's a scale.
std::string runner_up(const Results& results, const Measure& measure) {
  std::size_t rival = measure.leader == 0 ? 1 : 0;
  for (std::size_t trainer = 0; trainer < measure.medians.size(); ++trainer)
    if (trainer != measure.leader && measure.medians[trainer].value < measure.medians[rival].value)
      rival = trainer;
  const double median = measure.medians[rival].value;
  if (std::isinf(median)) return rivals_fall_short(results, measure);
  return fmt::format("against {} for {}", value_text(measure, median), results.trainers[rival]);
}

std::string speed_sentence(const Results& results, const ProblemResults& problem,
                           const ProblemAnalysis& analysis) {
  const std::string goal = goal_text(problem, analysis);
  if (total(analysis, &Standing::reached) == 0)
    return fmt::format("No clear winner on speed: no run reached {}.", goal);
  const Measure& measure = analysis.to_goal(analysis.speed_cost());
  const std::string& leader = results.trainers[measure.leader];
  const Standing& standing = analysis.standings[measure.leader];
  const double median = measure.medians[measure.leader].value;
  std::string feat = fmt::format("reaches {} ", goal);
  if (std::isinf(median))
    feat += fmt::format("on {} of {}", standing.reached, counted(standing.runs, "seed"));
  else
    feat += fmt::format(fmt::runtime(analysis.timed_together ? "in {}" : "with a work of {}"),
                        value_text(measure, median));
  if (results.trainers.size() == 1) return fmt::format("{} {}, with no rival to compare.", leader, feat);

  const auto least_work = analysis.to_goal(Cost::work).champion;
  const std::string aside = least_work && least_work != measure.champion
                                ? fmt::format("; {} needs the least work", results.trainers[*least_work])
                                : "";
  if (measure.champion)
    return fmt::format("{} trains fastest: it {}, {}{}.", leader, feat, runner_up(results, measure), aside);
  return fmt::format("No clear winner on speed: {}{}.",
                     doubt(results, measure, fmt::format("{} {}", leader, feat)), aside);
}

std::string generalisation_sentence(const Results& results, const ProblemResults& problem,
                                    const ProblemAnalysis& analysis) {
  if (!analysis.held_out) return "No data was held out, so there is no verdict on generalisation.";
  const Metric metric = *analysis.held_out;
  const Measure& measure = analysis.final_score(metric);
  const std::string& leader = results.trainers[measure.leader];
  const double median = measure.medians[measure.leader].value;
  if (std::isinf(median))
    return "No clear winner on generalisation: every trainer fails on half the seeds or more.";
  const std::string score =
      score_text(metric, median) + (median >= analysis.guess[metric] ? ", no better than guessing" : "");
  const std::string_view scope = problem.redrawn ? "" : " on this split";
  if (results.trainers.size() == 1) return fmt::format("Its {}{} is {}.", title_of(metric), scope, score);

  const Measure* at_equal_work = analysis.find(metric, Cost::work);
  std::string aside;
  if (at_equal_work != nullptr && at_equal_work->champion && at_equal_work->champion != measure.champion)
    aside = fmt::format("; at equal work, {} is best", results.trainers[at_equal_work->leader]);
  else if (at_equal_work != nullptr && measure.champion && !at_equal_work->champion)
    aside = "; at equal work, none is clearly best";
  if (measure.champion)
    return fmt::format("{} generalises best{}: its {} is {}, {}{}.", leader, scope, title_of(metric), score,
                       runner_up(results, measure), aside);
  const std::vector<std::string> lowest = level_with_leader(results, measure);
  const bool tied = lowest.size() > 1;
  const std::string lead = fmt::format("{} {} the lowest {} ({})", first_few(lowest),
                                       tied ? "tie for" : "has", title_of(metric), score);
  return fmt::format("No clear winner on generalisation{}: {}{}.", scope, doubt(results, measure, lead, tied),
                     aside);
}

std::string ranking_sentence(const Results& results, const Ranking& ranking, std::string_view feat,
                             std::string_view topic, std::string_view scope) {
  const std::string& leader = results.trainers[ranking.leader];
  const std::size_t wins = ranking.wins[ranking.leader];
  const std::string problems = counted(ranking.problems, "problem");
  if (wins == ranking.problems)
    return fmt::format("{} {} on {}{}.", leader, feat,
                       wins == 1   ? "the one problem with held-out data"
                       : wins == 2 ? "both problems"
                                   : fmt::format("all {}", problems),
                       scope);
  const double best = ranking.mean_ranks[ranking.leader];
  std::string lead = fmt::format("{} the best mean rank ({:.1f})",
                                 std::ranges::count(ranking.mean_ranks, best) > 1 ? "shares" : "has", best);
  if (wins > 0) lead += fmt::format(" and wins {} outright", wins);
  if (ranking.champion) return fmt::format("{} {} across {}{}: it {}.", leader, feat, problems, scope, lead);
  const std::size_t trainers = results.trainers.size();
  const bool too_few =
      std::cmp_less(ranking.problems, seeds_needed(pair_count(trainers, results.focus.has_value())));
  return fmt::format("No clear winner on {} across {}{}: {} {}, but {}.", topic, problems, scope, leader,
                     lead,
                     too_few ? fmt::format("it takes more problems to separate {} trainers", trainers)
                             : "is not clearly ahead of all the others");
}

}  // namespace

Verdict problem_verdict(const Results& results, const ProblemResults& problem,
                        const ProblemAnalysis& analysis) {
  if (total(analysis, &Standing::ok) == 0) return without_results(total(analysis, &Standing::runs) > 0);
  return {speed_sentence(results, problem, analysis), generalisation_sentence(results, problem, analysis)};
}

Verdict overall_verdict(const Results& results, const std::optional<Overall>& overall) {
  bool any_run = false, any_score = false, fixed_split = false;
  for (const ProblemResults& problem : results.problems) {
    fixed_split |= !problem.redrawn && problem.patterns[Part::validation] + problem.patterns[Part::test] > 0;
    for (const Entry& entry : problem.entries) {
      any_run |= !entry.runs.empty();
      any_score |= std::ranges::any_of(entry.runs, [](const Run& run) { return !failed(run.status); });
    }
  }
  if (!any_score) return without_results(any_run);
  if (results.trainers.size() == 1)
    return {fmt::format("{} has no rival, so there is no verdict on speed.", results.trainers.front()),
            "Nor is there one on generalisation; each problem has its own scores."};
  if (!overall)
    return {"No clear winner on speed yet: fewer than two problems have runs of every trainer.",
            "No clear winner on generalisation yet, for the same reason."};
  return {
      ranking_sentence(results, overall->speed,
                       overall->speed_cost == Cost::work ? "trains with the least work" : "trains fastest",
                       "speed", ""),
      overall->held_out.problems == 0
          ? "No data was held out, so there is no verdict on generalisation."
          : ranking_sentence(results, overall->held_out, "generalises best", "generalisation",
                             fixed_split ? ", on these splits" : "")};
}

}  // namespace slalom
