// A study's results as a plain value: what the store gives, and analysis and report take.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/training/outcome.hpp"
#include "core/training/settings.hpp"

namespace slalom {

// One point that tuning tried.
struct Trial {
  std::vector<double> values;  // of the searched options
  double score;                // lower is better; NaN if it failed
};

struct SearchedOption {
  std::string name;
  double low, high;
  bool logarithmic;
  bool winner_at_edge;
};

struct Tuning {
  Metric metric;
  std::vector<SearchedOption> options;
  std::vector<Trial> trials;  // the defaults first
  std::size_t winner;
};

struct Run {
  int seed;  // the repetition, from 1
  Status status;
  std::string message;
  Point final;
  PerPart<double> rmse;
  Scores guess;  // what always answering the mean or the commonest class scores on this run's split
  PerPart<double> guess_rmse;
  std::int64_t timing;  // equal for runs that one command timed together, and only for those
  std::vector<Point> curve;
  std::vector<Recording> recordings;
};

// One trainer on one problem.
struct Entry {
  std::size_t trainer;     // in Results::trainers
  std::string parameters;  // every option as it was resolved: "rate=0.1,momentum=0"
  std::size_t weights;
  std::optional<Tuning> tuning;
  std::vector<Run> runs;  // by seed; an unfinished study lacks some, or all
  bool awaits_tuning = false;

  // If every trial failed, the defaults race.
  bool tuned() const { return tuning && !std::isnan(tuning->trials.at(tuning->winner).score); }
};

struct ProblemResults {
  std::string dataset, network;      // together they name the problem
  std::vector<std::string> account;  // how the data was read
  bool classify;
  bool redrawn;  // each seed has its own split
  PerPart<std::size_t> patterns;
  Metric metric;
  StopRules stop;
  std::vector<Entry> entries;  // one for each trainer, in the study's order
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
