// Does a plan's runs, and stores them.
#pragma once

#include <functional>
#include <vector>

#include "host/study/plan.hpp"
#include "host/workers/pool.hpp"

namespace slalom {

// A heat is all trainers on one problem and seed, or one run of a tuning trial. Shards take turns at them.
std::size_t heat_of(const Plan& plan, std::size_t problem, int seed);

// One of `count` shares, from 0.
struct Shard {
  std::size_t index = 0, count = 1;
  bool holds(std::size_t heat) const { return heat % count == index; }
};

Shard read_shard(const Settings& settings);  // throws InputError

struct PlannedRun {
  const Setup* setup;
  int seed;
  std::size_t heat;
};

// Runs that share a split are neighbours, and trainers take turns to go first. Equal setups appear once.
std::vector<PlannedRun> trial_runs(const Plan& plan, Shard shard);
std::vector<PlannedRun> final_runs(const Plan& plan, Shard shard);  // of the entries that have a setup

std::vector<PlannedRun> missing_from(const Store& store, std::vector<PlannedRun> runs);

Job job_for(const PlannedRun& run);

struct Progress {
  std::size_t done = 0, total = 0;
  std::size_t crashed = 0;  // or killed
  double share = 0;         // of the time that all runs will take, by what each setup has taken so far
};

// `carry_on` is called many times a second, when all that is done is stored; false abandons the rest.
Progress race(const std::vector<PlannedRun>& runs, const std::string& level, unsigned workers, Store& store,
              const std::function<bool(const Progress&)>& carry_on);

}  // namespace slalom
