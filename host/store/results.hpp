// A study's results as a plain value: what the store gives, and analysis and report take.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/support/option.hpp"
#include "core/training/outcome.hpp"
#include "core/training/settings.hpp"
#include "host/store/packed.hpp"

namespace slalom {

// One point that tuning tried.
struct Trial {
  std::string parameters;     // every option: "rate=0.1,momentum=0"
  std::vector<double> point;  // the searched options, as numbers
  double score;               // lower is better; NaN if it failed
};

struct SearchedOption {
  std::string name;
  SearchRange range;
  bool open_below, open_above;  // the option is valid beyond that end of the range
};

// The tuning inside one seed.
struct SeedTuning {
  int seed;                   // 0 in results of version 0.1.0, which tuned once for all seeds
  std::vector<Trial> trials;  // the defaults first
  std::size_t winner;         // the first, if all failed

  const Trial& chosen() const { return trials[winner]; }
  bool succeeded() const { return !std::isnan(chosen().score); }
};

struct Tuning {
  std::optional<Metric> metric;  // scores the trials; without one, it is the work to the goal
  std::vector<SearchedOption> options;
  std::size_t trials;             // planned for each seed
  std::vector<SeedTuning> seeds;  // in order; an unfinished study lacks some, or all

  bool once() const { return !seeds.empty() && seeds.front().seed == 0; }
  const SeedTuning* of_seed(int seed) const {
    const auto found = std::ranges::lower_bound(seeds, once() ? 0 : seed, {}, &SeedTuning::seed);
    return found != seeds.end() && (once() || found->seed == seed) ? &*found : nullptr;
  }
};

struct Run {
  int seed;  // from 1
  Status status;
  std::string message;
  Point final;
  std::vector<Scores> blocks;    // as in Outcome
  double plain_pace = no_value;  // too
  Scores guess;  // what always answering the mean or the commonest class scores on this run's split
  std::int64_t timing = 0;  // equal for runs that one command timed together, and only for those
  std::size_t memory = 0;   // the bytes that the trainer was allowed
  Curve curve;
  std::vector<Recording> recordings;
};

// One trainer on one problem.
struct Entry {
  std::size_t trainer;     // in Results::trainers
  std::string parameters;  // every option as it was resolved, before any tuning
  std::size_t weights;
  std::optional<Tuning> tuning;
  std::vector<Run> runs;        // by seed; an unfinished study lacks some, or all
  std::string key, tuning_key;  // under which the store has its runs, and its trials
  bool in_python = false;       // so its seconds are mostly the interpreter's

  const SeedTuning* tuning_of(int seed) const { return tuning ? tuning->of_seed(seed) : nullptr; }
  // Where every trial failed, the defaults race.
  bool tuned() const { return tuning && std::ranges::any_of(tuning->seeds, &SeedTuning::succeeded); }
};

struct ProblemResults {
  std::string dataset, network;      // together they name the problem
  std::vector<std::string> account;  // how the data was read
  bool classify;
  bool redrawn;  // each seed has its own split
  PerPart<std::size_t> patterns;
  Metric metric;
  StopRules stop;
  Metric loss = mse_of(Part::train);  // what goals are in; its validation twin chooses the checkpoints
  std::vector<Entry> entries;         // one for each trainer, in the study's order
};

struct Results {
  std::string title, note;            // the study's own words; may be empty
  std::vector<std::string> trainers;  // labels
  std::optional<std::size_t> focus;
  int seeds;  // planned for each entry
  std::vector<ProblemResults> problems;
  std::string study;                                         // the text of study.toml
  std::string command;                                       // repeats the study
  std::vector<std::pair<std::string, std::string>> machine;  // facts about the machine and the build
};

}  // namespace slalom
