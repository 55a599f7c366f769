// Runs trainers on the engine inside the test's own process.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "core/training/run.hpp"

namespace slalom::test {

// The shipped plugin of the level that the test is built for, or one of the SDK's trials in tests/plugins.
const slalom_trainer& plugin(const std::string& name);
std::vector<double> options(const slalom_trainer& trainer, const std::map<std::string, double>& given = {});
// Sets the options from "adam:rate=0.1,schedule=cosine", and returns the plugin.
const slalom_trainer& configure(RunSettings& settings, const std::string& spec);

// One activation for each layer.
Architecture network(const std::vector<std::size_t>& sizes, const std::vector<std::string>& activations);

// Irregular numbers in (-1, 1) that any language can repeat: sin(phase + k^2 / 7) for k from 0.
std::vector<double> wobble(std::size_t count, double phase, double scale = 1);

// One part of some data, one pattern after another.
struct Sample {
  std::size_t count = 0;
  std::vector<double> inputs, targets;
  std::vector<std::int32_t> classes;
  std::vector<double> bases;  // if given, the engine gets nothing but the lists of deviations from these
};

// Inputs are wobble(1), and targets wobble(2).
Sample sample(const Architecture& architecture, std::size_t count);

// Starts from wobble(3) / 2, is scored after every epoch, and keeps its weights.
RunSettings settings(const Architecture& architecture, std::int64_t epochs);

struct Trained {
  Outcome outcome;
  std::vector<Point> curve;
  std::vector<std::vector<Recorded>> recorded;  // for each point
};

Trained train(const slalom_trainer& trainer, const RunSettings& settings, const PerPart<Sample>& data,
              Precision precision = Precision::f64);

// A trainer whose step is `step`. Only the latest one works.
slalom_trainer scripted(std::function<void(slalom_net&)> step);

}  // namespace slalom::test
