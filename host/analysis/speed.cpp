#include "host/analysis/speed.hpp"

#include <cmath>

namespace slalom {
namespace {

// Losses this close are the same, or the last digits of a plateau would decide it.
constexpr double as_low = 1.01;

// A budget, or patience, is not what held back a run that never moved, or that has long been losing ground.
bool was_cut_short(const Run& run, const Point& best, Metric loss) {
  const bool stopped = run.status == Status::epochs || run.status == Status::work ||
                       run.status == Status::timeout || run.status == Status::patience;
  const bool still = run.final.epoch >= 10 && as_low * best.scores[loss] > run.curve.score(0, loss);
  const bool past_its_best =
      4 * best.epoch < run.final.epoch && run.final.scores[loss] > 2 * best.scores[loss];
  return stopped && !still && !past_its_best;
}

}  // namespace

Duel::Round Leg::round(Cost cost) const {
  const double a = first.least(cost), b = second.least(cost);
  const bool first_there = first.ending == Attempt::reached, second_there = second.ending == Attempt::reached;
  const bool decided = (first_there && (second_there || b >= a)) || (second_there && a >= b);
  if (trivial || (!first_there && !second_there)) return {1, 1, {}, Duel::Round::neither};
  return decided ? Duel::Round{a, b} : Duel::Round{1, 1, {}, Duel::Round::open};
}

Speed::Speed(const ProblemResults& problem) : problem_(&problem) {
  for (const Entry& entry : problem.entries) {
    auto& own = descents_.emplace_back();
    for (const Run& run : entry.runs) {
      Descent& descent = own.emplace_back(Descent{&run, no_value, infinity});
      if (failed(run.status) || run.curve.empty()) continue;
      descent.start = run.curve.score(0, problem.loss);
      const Point best = run.curve[run.curve.lowest(problem.loss, run.curve.size())];
      descent.lowest = best.scores[problem.loss];
      descent.cut_short = was_cut_short(run, best, problem.loss);
    }
  }
}

// A run that was cut short is asked for no more than it reached. One that ended of itself is, since it had
// its chance. And a level that guessing reaches would show nothing.
double Speed::level_for(const Descent& first, const Descent& second) const {
  double level = std::min(first.lowest, second.lowest);
  for (const Descent* descent : {&first, &second})
    if (descent->cut_short) level = std::max(level, descent->lowest);
  level = std::fmax(as_low * level, solved * std::fmin(std::fmax(first.start, second.start),
                                                       first.run->guess[problem_->loss]));
  return std::fmin(level, learnt * first.run->guess[problem_->loss]);
}

Attempt Speed::attempt(const Descent& descent, double level) const {
  const Run& run = *descent.run;
  const auto there = !goal_given()                ? first_reaching(run, problem_->loss, level)
                     : run.status == Status::goal ? std::optional(run.final)
                                                  : std::nullopt;
  if (there) return {Attempt::reached, *there};
  return {descent.cut_short ? Attempt::stopped : Attempt::stuck, run.final};
}

std::vector<Leg> Speed::legs(std::size_t first, std::size_t second) const {
  std::vector<Leg> legs;
  legs.reserve(descents_[first].size());
  auto other = descents_[second].begin();
  for (const Descent& one : descents_[first]) {
    while (other != descents_[second].end() && other->run->seed < one.run->seed) ++other;
    if (other == descents_[second].end() || other->run->seed != one.run->seed) continue;
    const Run &a = *one.run, &b = *other->run;
    const double level = goal_given() ? problem_->stop.goal.value_or(no_value) : level_for(one, *other);
    const auto by_guessing = [&](const Run& run) {
      return run.status == Status::goal &&
             std::fmax(level, run.final.scores[problem_->loss]) >= run.guess[problem_->loss];
    };
    legs.push_back({a.seed, level, attempt(one, level), attempt(*other, level),
                    a.timing == b.timing || failed(a.status) || failed(b.status),
                    by_guessing(a) || by_guessing(b)});
  }
  return legs;
}

Duel Speed::duel(std::size_t first, std::size_t second, Cost cost) const {
  Duel duel;
  // Under a time limit, how far a run gets depends on the clock too.
  for (const Leg& leg : legs(first, second))
    if (leg.timed_together || (cost != Cost::seconds && !problem_->stop.seconds))
      duel.rounds.push_back(leg.round(cost));
  return duel;
}

std::vector<std::size_t> Speed::by_depth() const {
  std::vector<std::pair<double, double>> keys;
  for (const std::vector<Descent>& own : descents_) {
    std::vector<double> lowest;
    double reached = 0;
    for (const Descent& descent : own) {
      lowest.push_back(descent.lowest);
      reached += descent.run->status == Status::goal ? 1 : 0;
    }
    keys.push_back(own.empty()
                       ? std::pair(infinity, infinity)
                       : std::pair(-reached / static_cast<double>(own.size()), quantile(lowest, 0.5)));
  }
  return order_of(keys);
}

std::vector<double> Speed::targets() const {
  constexpr int count = 10;
  std::vector<double> starts, lowest, targets;
  for (const std::vector<Descent>& own : descents_)
    for (const Descent& descent : own) {
      if (std::isnan(descent.start)) continue;
      starts.push_back(std::fmin(descent.start, descent.run->guess[problem_->loss]));
      lowest.push_back(descent.lowest);
    }
  const double start = quantile(starts, 0.5);
  const double end = std::clamp(quantile(lowest, 0.1), solved * start, learnt * start);
  for (int step = count - 1; step >= 0; --step)
    targets.push_back(end * std::pow(start / end, 1.0 * step / count));
  return targets;
}

}  // namespace slalom
