// Runs jobs in worker processes.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/training/outcome.hpp"
#include "core/training/settings.hpp"
#include "datasets/dataset.hpp"
#include "host/workers/catalogue.hpp"

namespace slalom {

// One split of a dataset, in memory that workers map read-only. It is freed with its last owner.
struct SharedCourse;

std::shared_ptr<const SharedCourse> share_course(const data::Dataset& dataset,
                                                 const data::Preparation& preparation,
                                                 const data::Overview& overview, std::uint64_t seed,
                                                 Precision precision);
const data::Prepared& prepared(const SharedCourse& course);

struct Job {
  std::size_t id;  // the caller's own
  const TrainerInfo* trainer;
  std::shared_ptr<const SharedCourse> course;
  RunSettings settings;
};

struct RunResult {
  Outcome outcome;
  std::vector<Point> curve;  // as far as the run got, whatever happened to it
  std::vector<Recording> recordings;
  bool killed = false;  // the worker had to be killed, or died
};

struct Schedule {
  std::function<std::optional<Job>()> next;  // asked only when a worker can take the job soon
  std::function<void(const Job&, RunResult)> done;
  // Called before each wait, and at least ten times a second. False abandons the runs in flight.
  std::function<bool()> carry_on;
};

// Returns when all jobs are done, or abandoned. At most `workers` train at once.
void run_jobs(const std::string& level, unsigned workers, const Schedule& schedule);

}  // namespace slalom
