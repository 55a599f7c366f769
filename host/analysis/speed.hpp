// Speed, pair by pair: what two runs of one seed spent to reach a training loss that both reach, or the given
// goal.
#pragma once

#include "host/analysis/curves.hpp"
#include "host/analysis/pairs.hpp"

namespace slalom {

// A run has learnt something once its loss is this share of what guessing scores.
inline constexpr double learnt = 0.9;
// A loss this far below the start, or below guessing, is as good as zero. Lower down, rounding would decide.
inline constexpr double solved = 1e-6;

// One run's way to a level.
struct Attempt {
  enum Ending : std::uint8_t { reached, stopped, stuck };  // only a run that is stuck could never get there
  Ending ending;
  Point cost;  // to the level, or else all that it spent

  // What the level costs at least.
  double least(Cost measured) const { return ending == stuck ? infinity : cost_of(cost, measured); }
};

struct Leg {
  int seed;
  double level;  // NaN under a tolerance alone
  Attempt first, second;
  bool timed_together;
  bool trivial;  // guessing reaches the given goal

  // It is decided if one run reached the level, and the other did too or had spent as much.
  Duel::Round round(Cost cost) const;
};

// It refers to the problem and its runs.
class Speed {
 public:
  Speed() = default;
  explicit Speed(const ProblemResults& problem);

  bool goal_given() const { return problem_->stop.goal || problem_->stop.tolerance; }

  // One for each seed that both have run. A trainer may meet itself.
  std::vector<Leg> legs(std::size_t first, std::size_t second) const;

  Duel duel(std::size_t first, std::size_t second, Cost cost) const;

  // The trainers by how low they get, or else by how often they reach the given goal.
  std::vector<std::size_t> by_depth() const;

  // Ten levels, evenly spaced on a logarithmic scale, from below guessing to what a tenth of the runs reach.
  std::vector<double> targets() const;

 private:
  struct Descent {
    const Run* run;
    double start, lowest;
    bool cut_short;  // with a larger budget, it might have got further
  };

  double level_for(const Descent& first, const Descent& second) const;
  Attempt attempt(const Descent& descent, double level) const;

  const ProblemResults* problem_ = nullptr;
  std::vector<std::vector<Descent>> descents_;  // like the entries' runs
};

}  // namespace slalom
