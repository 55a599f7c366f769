// Which options tuning tries, and which it picks.
#pragma once

#include <span>
#include <vector>

#include "host/store/results.hpp"
#include "host/study/trainer.hpp"

namespace slalom {

// Tuning chooses an option that has a search range and that the user did not set. The batch size has one
// if the trainer takes minibatches.
bool is_searched(const Trainer& trainer, std::size_t option);

// The trainer as it is, then Sobol points: more trials only add to these. With nothing to search, one trial.
std::vector<Trainer> draw_trials(const Trainer& trainer, std::size_t patterns, std::size_t count);

// A test score is tuned on its validation twin.
Metric tuning_metric(Metric metric);

// Every trial gets the same budget, which no goal cuts short. A budget of epochs becomes one of work.
StopRules trial_rules(const StopRules& stop);

// From each trial's runs. A trial's score is their mean, or NaN if any failed. A tie goes to the lower MSE
// on the same part, then to the earlier trial.
Tuning judge_trials(std::span<const Trainer> trials, std::span<const std::vector<Run>> runs, Metric metric,
                    std::size_t patterns);

}  // namespace slalom
