// A study as a Slurm job array and a merge. Each task writes a store of its own, in shards/ within the
// results folder; only the merge writes the folder's. Scripts and logs go to slurm/.
#pragma once

#include "host/race/plan.hpp"
#include "host/store/store.hpp"

namespace slalom {

struct Submission {
  std::filesystem::path folder;
  std::string study;                 // the jobs read a copy, so that a later edit cannot reach them
  std::vector<std::string> options;  // for sbatch
  std::int64_t cores;                // for each task of the array
  std::vector<std::size_t> shards;   // its tasks, from 1; none if every run is stored
  std::string race, merge;           // the scripts
};

Submission plan_submission(const Plan& plan, const Store& store);

void require_slurm();  // throws InputError

struct SlurmJob {
  std::string number, cluster;  // the second is empty for the local one
  std::vector<std::string> on_its_cluster(std::vector<std::string> words) const;
};

// Returns the array and the merge. If Slurm refuses one, neither stays, and it throws
// InputError.
std::pair<SlurmJob, SlurmJob> submit_jobs(const Submission& submission);

std::vector<SlurmJob> jobs_under_way(const std::filesystem::path& folder);
void wait_for_jobs(const std::filesystem::path& folder);

// Moves the runs that earlier tasks stored into the folder's own store, and removes their folders.
void absorb_shards(const std::filesystem::path& folder);
// Lets a reader see those runs, and the ones that tasks have stored so far. It changes no file.
void include_shards(Store& reader);

}  // namespace slalom
