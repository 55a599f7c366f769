#include "host/report/content/answers.hpp"

#include <fmt/format.h>

#include <set>

#include "host/analysis/titles.hpp"
#include "host/analysis/tuning.hpp"
#include "host/report/content/overall_view.hpp"

namespace slalom::report {
namespace {

std::vector<Finding> two_answers(const Verdict& verdict) {
  return {{"Speed", verdict.speed.text}, {"Generalisation", verdict.generalisation.text}};
}

bool verdict_covers_ranking(const ProblemAnalysis& analysis) {
  return analysis.ranked_by_work || analysis.held_out == analysis.metric;
}

std::set<Status> statuses_in(const Results& results) {
  std::set<Status> statuses;
  for (const ProblemResults& problem : results.problems)
    for (const Entry& entry : problem.entries)
      for (const Run& run : entry.runs) statuses.insert(run.status);
  return statuses;
}

}  // namespace

std::vector<Finding> answers_on(const ProblemView& view) {
  std::vector<Finding> answers = two_answers(view.verdict);
  const Measure& measure = view.analysis.ranking();
  if (verdict_covers_ranking(view.analysis) || !measure.champion) return answers;
  const std::vector<std::size_t>& order = view.analysis.order;
  const std::size_t winner = measure.leader, rival = order[order.front() == winner ? 1 : 0];
  const double second = measure.medians[rival].value;
  const std::string& label = view.results.trainers[rival];
  answers.push_back(
      {"Ranked score",
       fmt::format("{} wins on {}: {}, {}.{}", view.results.trainers[winner], title_of(measure),
                   median_text(view.analysis, measure, winner),
                   std::isinf(second) ? fmt::format("where {} fails", label)
                                      : fmt::format("against {} for {}", value_text(measure, second), label),
                   view.caveat(measure.cost))});
  return answers;
}

std::vector<Finding> answers_on(const Results& results, const Analysis& analysis) {
  if (results.problems.size() == 1) return answers_on(ProblemView(results, analysis, 0));
  std::vector<Finding> answers = two_answers(analysis.verdict);
  if (!analysis.overall || !analysis.overall->score.champion ||
      std::ranges::all_of(analysis.problems, verdict_covers_ranking))
    return answers;
  const Question score = OverallView(results, analysis, *analysis.overall).questions.front();
  const Ranking& ranking = *score.ranking;
  answers.push_back({"Ranked score", fmt::format("{} wins on {} across {}, with a mean rank of {:.1f}.{}",
                                                 results.trainers[ranking.leader], score.title,
                                                 counted(ranking.problems, "problem"),
                                                 ranking.mean_ranks[ranking.leader], score.caveat)});
  return answers;
}

bool every_run_failed(const Results& results) {
  const std::set<Status> statuses = statuses_in(results);
  return !statuses.empty() && std::ranges::all_of(statuses, failed);
}

std::vector<std::string> what_to_try(const Results& results) {
  const std::set<Status> statuses = statuses_in(results);
  std::vector<std::string> advice;
  if (statuses.contains(Status::diverged))
    advice.push_back(fmt::format(
        "A run diverges when its steps are too large. {} Unscaled data can do it too; see --scale.",
        most_trials(results.problems) > 0
            ? "Give the trainer a lower range to search, as in --trainer NAME:rate=1e-6..0.01."
            : "Lower the trainer's rate, as in --trainer NAME:rate=0.001, or leave the rate out and add "
              "--tune 16."));
  if (statuses.contains(Status::declined))
    advice.emplace_back(
        "A trainer declines what it cannot do, and gives its reason. Try a smaller --hidden, a larger budget "
        "or "
        "--memory, or another trainer from slalom list.");
  if (statuses.contains(Status::crashed))
    advice.emplace_back(
        "A crash is a fault in the trainer's plugin. slalom check FILE looks for it, and --debug does one "
        "run "
        "for a debugger.");
  return advice;
}

}  // namespace slalom::report
