// A study with everything checked and resolved, down to the runs that it needs.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/store/store.hpp"
#include "host/study/setup.hpp"
#include "host/study/study.hpp"

namespace slalom {

// One trainer on one problem.
struct PlannedEntry {
  Trainer trainer;  // as the study gave it
  std::vector<Setup> trials;
  std::optional<Tuning> tuning;
  std::optional<Setup> setup;  // of its runs; unknown until all its trials are done
};

// Setups point into `problems` and `catalogue`, so a plan can be moved but not copied.
struct Plan {
  Settings settings;
  std::unique_ptr<const Catalogue> catalogue;
  std::string level, engine;
  std::uint64_t master_seed;
  int seeds, tuning_seeds;
  std::vector<Trainer> trainers;
  std::optional<std::size_t> focus;
  std::vector<Problem> problems;
  std::vector<std::vector<PlannedEntry>> entries;  // by problem and trainer

  bool tuned() const { return settings.count("tune") > 0; }
};

// From a combined study whose settings give the number of seeds. Throws InputError.
Plan make_plan(const Study& study, Catalogue catalogue, const std::string& level);

// Gives a setup to each entry whose trials are all in the store.
void choose_winners(Plan& plan, const Store& store);

// It holds the study with every setting resolved, and the same with the winners of tuning as fixed options.
Outline outline_of(const Plan& plan);

}  // namespace slalom
