// Everything that is concluded from a study's results. docs/method.md explains the choices.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/analysis/overall.hpp"
#include "host/analysis/problem.hpp"
#include "host/analysis/verdict.hpp"
#include "host/store/results.hpp"

namespace slalom {

struct Analysis {
  std::vector<ProblemAnalysis> problems;
  std::optional<Overall> overall;
  Verdict verdict;
  std::vector<std::string> notes;  // what a reader must know beside the verdict
};

Analysis analyse(const Results& results);

// The tuning trials that a trainer had; 0 if none was tuned.
std::size_t most_trials(std::span<const ProblemResults> problems);

// Whether the trainers were tuned, and how, in one sentence.
std::string tuning_note(std::span<const ProblemResults> problems);

// The options whose best trial lies at an end of the searched range.
std::vector<std::string> options_at_edge(const Entry& entry);

}  // namespace slalom
