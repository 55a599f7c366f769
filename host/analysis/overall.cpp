#include "host/analysis/overall.hpp"

#include <cmath>

namespace slalom {
namespace {

constexpr int profile_levels = 80;
constexpr std::size_t most_rivals = 24;  // that a run is measured against in a profile: the quickest

struct Counted {
  const ProblemResults& results;
  const ProblemAnalysis& analysis;
};

Placing placing_by(const Counted& problem, const Measure& measure) {
  const bool held_out = measure.metric && measure.metric->part != Part::train;
  return {measure.keys, measure.champion, duels_of(problem.results, problem.analysis.speed, measure),
          held_out ? problem.results.dataset : ""};
}

// The levels are evenly spaced on a logarithmic scale, over the positive and finite values.
Profile profile_of(const Samples& samples) {
  double lowest = infinity, highest = 0;
  for (const std::vector<double>& values : samples)
    for (const double value : values)
      if (std::isnormal(value)) {
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
      }
  Profile profile{{}, Samples(samples.size())};
  if (lowest > highest) return profile;
  highest = std::max(highest, 2 * lowest);
  for (int step = 0; step < profile_levels; ++step)
    profile.levels.push_back(lowest * std::pow(highest / lowest, 1.0 * step / profile_levels));
  profile.levels.push_back(highest);
  for (std::size_t trainer = 0; trainer < samples.size(); ++trainer) {
    std::vector<double>& shares = profile.shares[trainer];
    shares.resize(profile.levels.size());
    for (const double value : samples[trainer])
      if (value <= highest)
        ++shares[std::ranges::lower_bound(profile.levels, value) - profile.levels.begin()];
    std::partial_sum(shares.begin(), shares.end(), shares.begin());
    for (double& share : shares) share /= std::max(1.0, static_cast<double>(samples[trainer].size()));
  }
  return profile;
}

// For each seed, the largest ratio of the trainer's cost to a rival's. NaN where its budget left that open.
std::vector<double> times_the_quickest(const Counted& problem, std::size_t trainer, Cost cost) {
  const Measure& measure = problem.analysis.to_goal(cost);
  std::vector<double> ratios(measure.samples[trainer].size(), no_value);
  std::vector<std::size_t> rivals = order_of(measure.keys);
  rivals.resize(std::min(rivals.size(), most_rivals));
  for (const std::size_t rival : rivals)
    for (const Leg& leg : problem.analysis.speed.legs(trainer, rival)) {
      double& ratio = ratios[leg.seed - 1];
      const Duel::Round round = leg.round(cost);
      const bool decided = round.state == Duel::Round::decided;
      if (leg.first.ending == Attempt::stuck || (decided && leg.first.ending == Attempt::stopped))
        ratio = infinity;
      else if (decided)
        ratio = std::fmax(ratio, round.first <= round.second ? 1 : round.first / round.second);
    }
  return ratios;
}

Profile performance_profile(const std::vector<Counted>& problems, std::size_t trainers, Cost cost) {
  Samples ratios(trainers);
  for (const Counted& problem : problems)
    for (std::size_t trainer = 0; trainer < trainers; ++trainer)
      for (const double ratio : times_the_quickest(problem, trainer, cost))
        if (!std::isnan(ratio)) ratios[trainer].push_back(ratio);
  return profile_of(ratios);
}

// Beyond the common budget, only the trainers that were allowed more could add targets.
Profile target_profile(const std::vector<Counted>& problems, std::size_t trainers, Cost cost) {
  Samples spent(trainers);
  for (const Counted& problem : problems) {
    const double budget = common_budget(problem.results, cost);
    for (const double target : problem.analysis.speed.targets())
      for (const Entry& entry : problem.results.entries)
        for (const Run& run : entry.runs) {
          const auto point = first_reaching(run, problem.results.loss, target);
          spent[entry.trainer].push_back(point && cost_of(*point, cost) <= budget ? cost_of(*point, cost)
                                                                                  : infinity);
        }
  }
  return profile_of(spent);
}

}  // namespace

std::optional<Overall> analyse_overall(const Results& results, const std::vector<ProblemAnalysis>& analyses,
                                       bool all_pairs) {
  std::vector<Counted> problems;
  for (std::size_t index = 0; index < analyses.size(); ++index) {
    const ProblemResults& problem = results.problems[index];
    if (std::ranges::none_of(problem.entries, [](const Entry& entry) { return entry.runs.empty(); }))
      problems.push_back({problem, analyses[index]});
  }
  if (problems.size() < 2) return std::nullopt;

  const bool on_time =
      std::ranges::all_of(problems, [](const Counted& problem) { return problem.analysis.timed_together; });
  Overall overall{on_time ? Cost::seconds : Cost::work};
  std::vector<Placing> score, speed, work, held_out;
  for (const Counted& problem : problems) {
    const ProblemAnalysis& analysis = problem.analysis;
    score.push_back(placing_by(problem, analysis.ranking()));
    std::ranges::transform(analysis.standings, score.back().keys.begin(), &Standing::key);
    speed.push_back(placing_by(problem, analysis.to_goal(overall.speed_cost)));
    work.push_back(placing_by(problem, analysis.to_goal(Cost::work)));
    if (analysis.held_out && analysis.has_test())
      held_out.push_back(placing_by(problem, analysis.fair_score(*analysis.held_out)));
  }
  const std::size_t trainers = results.trainers.size();
  overall.score = rank_placings(results, score, all_pairs);
  overall.speed = rank_placings(results, speed, all_pairs, {on_time ? clock_noise.factor : 1});
  overall.held_out = rank_placings(results, held_out, all_pairs);
  if (on_time) overall.least_work = rank_placings(results, work, false).champion;
  for (const Cost cost : costs) {
    if (cost == Cost::seconds && !on_time) continue;
    overall.performance[static_cast<std::size_t>(cost)] = performance_profile(problems, trainers, cost);
    overall.targets[static_cast<std::size_t>(cost)] = target_profile(problems, trainers, cost);
  }
  return overall;
}

}  // namespace slalom
