// A study as a chain of Slurm jobs. Each task writes a store of its own, in shards/ within the results
// folder; only the merges write the folder's. Scripts and logs go to slurm/.
#pragma once

#include "host/study/plan.hpp"

namespace slalom {

struct Step {
  std::string name;
  std::vector<std::size_t> shards;  // the tasks of its array, from 1; none for a merge
  std::string script;
};

struct Submission {
  std::filesystem::path folder;
  std::string study;                 // the jobs read a copy, so that a later edit cannot reach them
  std::vector<std::string> options;  // for sbatch
  std::int64_t cores;                // for each task of an array
  std::vector<Step> steps;           // each waits for the one before; none if every run is stored
};

Submission plan_submission(const Plan& plan, const Store& store);

void require_slurm();  // throws InputError

// Returns the jobs' numbers. If Slurm refuses one, it cancels the others and throws InputError.
std::vector<std::string> submit_steps(const Submission& submission);

std::vector<std::string> jobs_under_way(const std::filesystem::path& folder);
void wait_for_jobs(const std::filesystem::path& folder);

// Moves the runs that earlier tasks stored into the folder's own store, and removes their folders.
void absorb_shards(const std::filesystem::path& folder);

}  // namespace slalom
