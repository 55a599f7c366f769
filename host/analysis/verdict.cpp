#include "host/analysis/verdict.hpp"

#include <fmt/format.h>

#include <cmath>

#include "host/analysis/titles.hpp"
#include "host/analysis/work.hpp"

namespace slalom {
namespace {

constexpr const char* no_held_out = "No data was held out, so there is no verdict on generalisation.";
constexpr const char* flattered =
    "No verdict on generalisation: the validation part chose each run's checkpoint, so it flatters the "
    "noisiest "
    "trainer. Hold out a test part, with --split or --test.";

Verdict without_results(bool any_run) {
  return {{fmt::format("No clear winner on speed: {}.",
                       any_run ? "every run failed" : "no run has finished yet")},
          {"No clear winner on generalisation: there are no scores to compare."}};
}

constexpr const char* across_languages = " Seconds across languages compare implementations, not methods.";

bool mixes_languages(const ProblemResults& problem) {
  const auto in_python = std::ranges::count_if(problem.entries, &Entry::in_python);
  return in_python > 0 && in_python < std::ssize(problem.entries);
}

// The two answers on one problem.
class Judge {
 public:
  Judge(const Results& results, const ProblemResults& problem, const ProblemAnalysis& analysis)
      : results_(results), problem_(problem), analysis_(analysis) {}

  Ruling speed() const {
    const Measure& measure = analysis_.to_goal(analysis_.speed_cost());
    const Standing& standing = analysis_.standings[measure.leader];
    if (std::string reason = no_speed(); !reason.empty())
      return {fmt::format("No clear winner on speed: {}.", reason), {}, {}, name_of(measure)};

    const std::string amount =
        std::isinf(measure.medians[measure.leader].value)
            ? fmt::format("on {} of {}", standing.reached, counted(standing.runs, "seed"))
            : (analysis_.timed_together ? "in " : "with a work of ") +
                  median_text(analysis_, measure, measure.leader);
    const std::string feat = fmt::format("reaches {} {}", goal_text(problem_, standing.level), amount);
    Ruling ruling{{}, measure.champion, measure.leader, name_of(measure), standing.level};
    if (alone()) {
      ruling.text = fmt::format("{} {}, with no rival to compare.", label(measure.leader), feat);
      return ruling;
    }
    const auto least_work = analysis_.to_goal(Cost::work).champion;
    const bool other_on_work = least_work && least_work != measure.champion;
    const std::string asides =
        short_budgets(measure) + lower_end(measure.leader) +
        (other_on_work ? fmt::format("; {} needs the least work", label(*least_work)) : "");
    ruling.text = measure.champion
                      ? fmt::format("{} {}: it {}, {}{}.", label(measure.leader),
                                    analysis_.timed_together ? "trains fastest" : "needs the least work",
                                    feat, runner_up(measure), asides)
                      : fmt::format("No clear winner on speed: {}{}.",
                                    doubt(measure, label(measure.leader) + " " + feat), asides);
    if (other_on_work || !analysis_.timed_together) ruling.text += work_caveat(results_, {&problem_, 1});
    if (analysis_.timed_together && mixes_languages(problem_))
      ruling.text += across_languages + work_needed(measure.leader);
    return ruling;
  }

  Ruling generalisation() const {
    if (!analysis_.held_out) return {no_held_out};
    const Metric metric = *analysis_.held_out;
    const Measure& measure = analysis_.fair_score(metric);
    const double median = measure.medians[measure.leader].value;
    if (std::isinf(median))
      return {"No clear winner on generalisation: every trainer fails on half the seeds or more.",
              {},
              {},
              name_of(measure)};
    if (!analysis_.has_test() && !alone()) return {flattered, {}, measure.leader, name_of(measure)};

    const std::string score =
        score_text(metric, median) + (median >= analysis_.guess[metric] ? ", no better than guessing" : "");
    const std::string_view scope = problem_.redrawn ? "" : " on this split";
    const std::string aside = at_equal_work(measure);
    Ruling ruling{{}, measure.champion, measure.leader, name_of(measure)};
    if (alone()) {
      ruling.text = fmt::format("Its {}{} is {}.", title_of(measure), scope, score);
    } else if (measure.champion) {
      ruling.text = fmt::format("{} generalises best{}: its {} is {}, {}{}.", label(measure.leader), scope,
                                title_of(measure), score, runner_up(measure), aside);
    } else {
      const std::vector<std::string> lowest = level_with_leader(measure);
      const std::string lead = fmt::format("{} {} the lowest {} ({})", first_few(lowest),
                                           lowest.size() > 1 ? "tie for" : "has", title_of(measure), score);
      ruling.text = fmt::format("No clear winner on generalisation{}: {}{}.", scope,
                                doubt(measure, lead, lowest.size() > 1), aside);
    }
    if (!alone() && (problem_.stop.work || !aside.empty()))
      ruling.text += work_caveat(results_, {&problem_, 1});
    return ruling;
  }

 private:
  const std::string& label(std::size_t trainer) const { return results_.trainers[trainer]; }
  bool alone() const { return results_.trainers.size() == 1; }

  // Without a goal each pair has a level of its own, so only ratios can be compared.
  std::string work_needed(std::size_t leader) const {
    const Measure& work = analysis_.to_goal(Cost::work);
    std::vector<std::string> amounts;
    for (const std::size_t trainer : order_of(work.keys)) {
      const double amount = analysis_.goal_given
                                ? work.medians[trainer].value
                                : analysis_.standings[trainer].ratio[static_cast<std::size_t>(Cost::work)];
      const std::string text = analysis_.goal_given ? cost_text(Cost::work, amount) : number_text(amount);
      if (std::isfinite(amount) && (analysis_.goal_given || trainer != leader))
        amounts.push_back(fmt::format("{} for {}", text, label(trainer)));
    }
    if (amounts.empty()) return "";
    return analysis_.goal_given ? fmt::format(" The work to the goal is {}.", first_few(amounts))
                                : fmt::format(" The work, as a multiple of that of {}, is {}.", label(leader),
                                              first_few(amounts));
  }

  // Why nobody can lead on speed, if that is so.
  std::string no_speed() const {
    bool reached = false, trivial = true;
    for (std::size_t trainer = 0; trainer < results_.trainers.size(); ++trainer)
      for (const Leg& leg : analysis_.speed.legs(trainer, trainer)) {
        reached |= leg.first.ending == Attempt::reached;
        trivial &= leg.first.ending != Attempt::reached || leg.trivial;
      }
    const std::string guess =
        fmt::format("a {} of {}", title_of(problem_.loss), number_text(analysis_.guess[problem_.loss]));
    if (reached && trivial)
      return fmt::format("the goal is no better than guessing, which has {}; give a harder one", guess);
    if (analysis_.goal_given) return reached ? "" : "no run reached " + goal_text(problem_);
    const auto learns = [&](std::size_t trainer) {
      const std::vector<Leg> legs = analysis_.speed.legs(trainer, trainer);
      const auto there = [](const Leg& leg) { return leg.first.ending == Attempt::reached; };
      return 2 * std::ranges::count_if(legs, there) > std::ssize(legs);
    };
    if (analysis_.to_goal(analysis_.speed_cost()).champion || std::ranges::any_of(analysis_.order, learns))
      return "";
    return fmt::format(
        "no trainer has learnt much; none gets {:.0f}% below guessing, which has {}, on most seeds",
        100 * (1 - learnt), guess);
  }

  std::string short_budgets(const Measure& measure) const {
    std::vector<std::string> labels;
    for (std::size_t rival = 0; !measure.champion && rival < results_.trainers.size(); ++rival)
      if (const Duel duel = analysis_.speed.duel(measure.leader, rival, analysis_.speed_cost());
          2 * duel.count(Duel::Round::open) > duel.rounds.size())
        labels.push_back(label(rival));
    return labels.empty()
               ? ""
               : fmt::format("; the budget stopped {} too early to tell, so raise it", first_few(labels));
  }

  // Being quick to one level says nothing of those below it.
  std::string lower_end(std::size_t leader) const {
    const Measure& loss = analysis_.fair_score(problem_.loss);
    const double lowest = loss.medians[loss.leader].value;
    const double own = loss.medians[leader].value;
    if (analysis_.goal_given || !(lowest < 0.95 * own) || own < solved * analysis_.guess[problem_.loss])
      return "";
    return fmt::format("; {} ends lower, at {}", label(loss.leader), number_text(lowest));
  }

  std::string at_equal_work(const Measure& measure) const {
    const Measure* equal = analysis_.find(measure.metric, Cost::work);
    if (equal == nullptr || equal->champion == measure.champion) return "";
    return equal->champion ? fmt::format("; at equal work, {} is best", label(equal->leader))
                           : "; at equal work, none is clearly best";
  }

  // The best rival's median, to give the champion's a scale.
  std::string runner_up(const Measure& measure) const {
    const std::vector<std::size_t> order = order_of(measure.keys);
    const std::size_t rival = order[order.front() == measure.leader ? 1 : 0];
    const std::vector<double>& own = measure.samples[rival];
    if (std::isfinite(measure.medians[rival].value))
      return fmt::format("against {} for {}", median_text(analysis_, measure, rival), label(rival));
    const auto cost = static_cast<std::size_t>(analysis_.speed_cost());
    if (const double least = analysis_.standings[rival].least[cost]; !measure.metric && std::isfinite(least))
      return fmt::format("against more than {} for {}", value_text(measure, least), label(rival));
    const bool always = std::ranges::none_of(own, [](double value) { return std::isfinite(value); });
    return fmt::format("{} {} {} on {}", measure.metric ? "where" : "which", label(rival),
                       measure.metric ? "fails" : "misses", always ? "every seed" : "half the seeds or more");
  }

  // The trainers whose median reads the same as the leader's, with the leader.
  std::vector<std::string> level_with_leader(const Measure& measure) const {
    std::vector<std::string> labels;
    for (std::size_t trainer = 0; trainer < measure.medians.size(); ++trainer)
      if (median_text(analysis_, measure, trainer) == median_text(analysis_, measure, measure.leader))
        labels.push_back(label(trainer));
    return labels;
  }

  // Why the measure has no champion, after `lead` has said who looks best.
  std::string doubt(const Measure& measure, const std::string& lead, bool tied = false) const {
    const std::size_t subject = results_.focus.value_or(measure.leader);
    std::vector<Pair> pairs = rivals_of(subject, results_.trainers.size(),
                                        duels_of(problem_, analysis_.speed, measure), measure.rules);
    if (std::ranges::min(pairs, {}, &Pair::seeds).seeds < seeds_needed)
      return fmt::format("{}, but {} to tell", lead,
                         std::ranges::min(analysis_.standings, {}, &Standing::runs).runs <
                                 static_cast<std::size_t>(results_.seeds)
                             ? "too few runs have finished"
                         : results_.seeds == 1           ? "one seed is too few"
                         : results_.seeds < seeds_needed ? fmt::format("{} seeds are too few", results_.seeds)
                                                         : "too few runs were timed together");
    std::ranges::stable_sort(pairs, {}, [&](const Pair& pair) { return measure.keys[pair.second]; });
    std::vector<std::string> ahead, behind, level, clauses;
    for (const Pair& pair : pairs)
      (!pair.ahead ? level : pair.ahead == subject ? ahead : behind).push_back(label(pair.second));
    if (!tied && subject == measure.leader && behind.empty())
      return fmt::format("{}, but is not clearly ahead of {}", lead, first_few(level));
    if (!ahead.empty()) clauses.push_back("beats " + first_few(ahead));
    if (!behind.empty()) clauses.push_back("loses to " + first_few(behind));
    if (!level.empty()) clauses.push_back("cannot be told from " + first_few(level));
    return fmt::format("{}; {} {}", lead, label(subject), joined(clauses, ", and "));
  }

  const Results& results_;
  const ProblemResults& problem_;
  const ProblemAnalysis& analysis_;
};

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
  const double own = ranking.mean_ranks[ranking.leader];
  std::string lead =
      fmt::format("{} mean rank ({:.1f})",
                  own > std::ranges::min(ranking.mean_ranks) ? "beats each rival, though another has a better"
                  : std::ranges::count(ranking.mean_ranks, own) > 1 ? "shares the best"
                                                                    : "has the best",
                  std::ranges::min(ranking.mean_ranks));
  if (wins > 0) lead += fmt::format(" and wins {} outright", wins);
  if (ranking.champion) return fmt::format("{} {} across {}{}: it {}.", leader, feat, problems, scope, lead);
  std::vector<std::string> unbeaten;
  for (const std::size_t rival : ranking.order)
    if (std::ranges::count(ranking.unbeaten, rival) > 0) unbeaten.push_back(results.trainers[rival]);
  return fmt::format("No clear winner on {} across {}{}: {} {}, but {}.", topic, problems, scope, leader,
                     lead,
                     ranking.samples < seeds_needed
                         ? fmt::format("it takes {} to tell", counted(seeds_needed, sample_noun(ranking)))
                         : "is not clearly ahead of " + first_few(unbeaten));
}

}  // namespace

Verdict problem_verdict(const Results& results, const ProblemResults& problem,
                        const ProblemAnalysis& analysis) {
  if (std::ranges::max(analysis.standings, {}, &Standing::ok).ok == 0)
    return without_results(std::ranges::max(analysis.standings, {}, &Standing::runs).runs > 0);
  const Judge judge(results, problem, analysis);
  return {judge.speed(), judge.generalisation()};
}

Verdict overall_verdict(const Results& results, const std::optional<Overall>& overall) {
  bool any_run = false, any_score = false, held_out = false, fixed_split = false, work_budget = false;
  for (const ProblemResults& problem : results.problems) {
    const bool holds_out = problem.patterns[Part::validation] + problem.patterns[Part::test] > 0;
    held_out |= holds_out;
    fixed_split |= holds_out && !problem.redrawn;
    work_budget |= problem.stop.work.has_value();
    for (const Entry& entry : problem.entries) {
      any_run |= !entry.runs.empty();
      any_score |= std::ranges::any_of(entry.runs, [](const Run& run) { return !failed(run.status); });
    }
  }
  if (!any_score) return without_results(any_run);
  if (results.trainers.size() == 1)
    return {{fmt::format("{} has no rival, so there is no verdict on speed.", results.trainers.front())},
            {"Nor is there one on generalisation; each problem has its own scores."}};
  if (!overall)
    return {{"No clear winner on speed yet: fewer than two problems have runs of every trainer."},
            {"No clear winner on generalisation yet, for the same reason."}};

  const std::string caveat = work_caveat(results, results.problems);
  const bool on_work = overall->speed_cost == Cost::work;
  Verdict verdict{
      {ranking_sentence(results, overall->speed, on_work ? "needs the least work" : "trains fastest", "speed",
                        "") +
           (on_work ? caveat : ""),
       overall->speed.champion, overall->speed.leader, name_of(Measure{.cost = overall->speed_cost})},
      {held_out ? flattered : no_held_out}};
  if (const auto least = overall->least_work; least && least != overall->speed.champion)
    verdict.speed.text += fmt::format(" Counted in work instead of seconds, {} trains fastest.{}",
                                      results.trainers[*least], caveat);
  if (!on_work && mixes_languages(results.problems.front()))
    verdict.speed.text += across_languages + std::string(" Each problem's verdict gives the work too.");
  if (const Ranking& ranking = overall->held_out; ranking.problems > 0)
    verdict.generalisation = {ranking_sentence(results, ranking, "generalises best", "generalisation",
                                               fixed_split ? ", on these splits" : "") +
                                  (work_budget ? caveat : ""),
                              ranking.champion, ranking.leader, "held_out"};
  return verdict;
}

}  // namespace slalom
