// All that decides a run, but for the repetition.
#pragma once

#include <string>

#include "host/study/problem.hpp"
#include "host/study/trainer.hpp"

namespace slalom {

struct Setup {
  const Problem* problem;
  Trainer trainer;
  bool trial;          // of tuning, which has seeds and a budget of its own
  std::uint64_t root;  // of its seeds
  std::string key;     // a hash of content alone: of no name, label, path or order

  RunSettings settings(int repetition) const;
};

// `engine` names this version, which prepares the data, and the worker's binary.
Setup make_setup(const Problem& problem, const Trainer& trainer, bool trial, std::uint64_t master_seed,
                 const std::string& engine);

}  // namespace slalom
