#include "host/analysis/overall.hpp"

#include <cmath>

#include "host/analysis/goal.hpp"
#include "host/analysis/power.hpp"

namespace slalom {
namespace {

constexpr int profile_levels = 80;

struct Counted {
  const ProblemResults& results;
  const ProblemAnalysis& analysis;
  std::vector<double> targets;
};

// How the trainers fared on one problem.
struct Round {
  std::vector<RankKey> keys;
  std::optional<std::size_t> champion;
};

Round round_of(const Measure& measure) {
  Round round{{}, measure.champion};
  for (std::size_t trainer = 0; trainer < measure.samples.size(); ++trainer)
    round.keys.push_back(rank_key(measure, trainer));
  return round;
}

double times_the_least(double cost, double least) {
  return std::isfinite(cost) && cost == least ? 1 : std::isinf(cost) ? infinity : cost / least;
}

// On time, the test takes ratios in place of ranks, so that it can ask for a margin.
Ranking rank_rounds(const Results& results, const std::vector<Round>& rounds, bool on_time) {
  const std::size_t trainers = results.trainers.size();
  Ranking ranking{rounds.size(), {}, std::vector<std::size_t>(trainers)};
  std::vector<std::vector<double>> ranks;
  Samples samples(trainers);
  std::vector<double> sums(trainers);
  for (const Round& round : rounds) {
    ranks.push_back(ranks_of(round.keys));
    const double least = std::ranges::min(round.keys)[0];
    for (std::size_t trainer = 0; trainer < trainers; ++trainer) {
      sums[trainer] += ranks.back()[trainer];
      samples[trainer].push_back(on_time ? times_the_least(round.keys[trainer][0], least)
                                         : ranks.back()[trainer]);
    }
    if (round.champion && ++ranking.wins[*round.champion] == rounds.size()) ranking.champion = round.champion;
  }
  for (const double sum : sums) ranking.mean_ranks.push_back(sum / static_cast<double>(rounds.size()));
  ranking.leader = std::ranges::min_element(sums) - sums.begin();
  ranking.friedman_p = friedman_p(ranks);
  if (!ranking.champion && ranking.friedman_p <= significance) {
    const PairRules rules{
        .focus = results.focus, .only = ranking.leader, .margin = {on_time ? clock_noise.factor : 1}};
    ranking.champion = champion_of(compare_pairs(samples, rules), trainers);
  }
  ranking.leader = ranking.champion.value_or(ranking.leader);
  return ranking;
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
    for (double& share : shares) share /= static_cast<double>(samples[trainer].size());
  }
  return profile;
}

Profile performance_profile(const std::vector<Counted>& problems, std::size_t trainers, Cost cost) {
  Samples ratios(trainers);
  for (const Counted& problem : problems) {
    const Samples& spent = problem.analysis.to_goal(cost).samples;
    for (std::size_t seed = 0; seed < spent.front().size(); ++seed) {
      if (std::ranges::any_of(spent, [&](const auto& own) { return std::isnan(own[seed]); })) continue;
      double least = infinity;
      for (const std::vector<double>& own : spent) least = std::min(least, own[seed]);
      for (std::size_t trainer = 0; trainer < trainers; ++trainer)
        ratios[trainer].push_back(times_the_least(spent[trainer][seed], least));
    }
  }
  return profile_of(ratios);
}

Profile target_profile(const std::vector<Counted>& problems, std::size_t trainers, Cost cost) {
  Samples spent(trainers);
  for (const Counted& problem : problems)
    for (const Entry& entry : problem.results.entries)
      for (const Run& run : entry.runs)
        for (const double target : problem.targets) {
          const auto point = first_reaching(run, target);
          spent[entry.trainer].push_back(point ? cost_of(*point, cost) : infinity);
        }
  return profile_of(spent);
}

}  // namespace

std::optional<Overall> analyse_overall(const Results& results, const std::vector<ProblemAnalysis>& analyses) {
  std::vector<Counted> problems;
  for (std::size_t index = 0; index < analyses.size(); ++index) {
    const ProblemResults& problem = results.problems[index];
    if (std::ranges::none_of(problem.entries, [](const Entry& entry) { return entry.runs.empty(); }))
      problems.push_back({problem, analyses[index], target_ladder(problem)});
  }
  if (problems.size() < 2) return std::nullopt;

  const bool on_time =
      std::ranges::all_of(problems, [](const Counted& problem) { return problem.analysis.timed_together; });
  Overall overall{on_time ? Cost::seconds : Cost::work};
  std::vector<Round> score, speed, held_out;
  for (const Counted& problem : problems) {
    const ProblemAnalysis& analysis = problem.analysis;
    score.emplace_back();
    for (const Standing& standing : analysis.standings) score.back().keys.push_back(standing.key);
    speed.push_back(round_of(analysis.to_goal(overall.speed_cost)));
    if (analysis.held_out) held_out.push_back(round_of(analysis.final_score(*analysis.held_out)));
  }
  overall.score = rank_rounds(results, score, false);
  overall.speed = rank_rounds(results, speed, on_time);
  overall.held_out = rank_rounds(results, held_out, false);

  const std::size_t trainers = results.trainers.size();
  overall.order.resize(trainers);
  std::iota(overall.order.begin(), overall.order.end(), 0);
  std::ranges::stable_sort(overall.order, {},
                           [&](std::size_t trainer) { return overall.score.mean_ranks[trainer]; });
  for (const Cost cost : costs) {
    if (cost == Cost::seconds && !on_time) continue;
    overall.performance[static_cast<std::size_t>(cost)] = performance_profile(problems, trainers, cost);
    overall.targets[static_cast<std::size_t>(cost)] = target_profile(problems, trainers, cost);
  }
  return overall;
}

}  // namespace slalom
