#include "host/race/race.hpp"

#include <algorithm>
#include <chrono>
#include <unordered_map>

#include "datasets/model.hpp"

namespace slalom {
namespace {

// Keeps only the latest split; the jobs in flight keep theirs.
class JobMaker {
 public:
  Job operator()(const PlannedRun& run, std::size_t id) {
    const Problem& problem = *run.entry->problem;
    if (&problem != problem_ || (problem.info.redrawn && run.seed != seed_)) {
      split_.reset();
      split_ = share_split(*problem.data, problem.preparation, problem.info, run.random_state(),
                           problem.precision);
      problem_ = &problem;
      seed_ = run.seed;
    }
    return {id, run.entry->trainer.plugin, split_, run.settings()};
  }

 private:
  const Problem* problem_ = nullptr;
  int seed_ = 0;
  std::shared_ptr<const SharedSplit> split_;
};

// Trainers and problems differ in cost by orders of magnitude, so a count of runs alone would mislead.
class Forecast {
 public:
  explicit Forecast(const std::vector<PlannedRun>& runs) {
    for (const PlannedRun& run : runs) ++tallies_[run.entry].planned;
  }

  void add(const PlannedEntry* entry, double seconds) {
    constexpr double overhead = 1e-4;
    tallies_[entry].done += 1;
    tallies_[entry].seconds += seconds + overhead;
  }

  // An entry that has not run yet is taken to be like the others, in proportion to its problem's size.
  double share_done() const {
    double spent = 0, size_done = 0, expected = 0, size_unknown = 0;
    for (const auto& [entry, tally] : tallies_) {
      const Problem& problem = *entry->problem;
      const auto size =
          static_cast<double>(problem.info.patterns[Part::train] * problem.run.architecture.weight_count());
      spent += tally.seconds;
      size_done += size * tally.done;
      if (tally.done > 0)
        expected += tally.seconds / tally.done * tally.planned;
      else
        size_unknown += size * tally.planned;
    }
    return spent > 0 ? spent / (expected + size_unknown * spent / size_done) : 0;
  }

 private:
  struct Tally {
    double planned = 0, done = 0, seconds = 0;
  };
  std::unordered_map<const PlannedEntry*, Tally> tallies_;
};

// Under the squared error, guessing's loss is its MSE.
Scores guess_of(const data::Prepared& split, Loss loss) {
  Scores guess = split.guess;
  for (const Part part : parts)
    if (loss == Loss::mse) guess[loss_of(part)] = guess[mse_of(part)];
  return guess;
}

void store_run(Store& store, const PlannedRun& run, const Job& job, RunResult result) {
  Outcome& outcome = result.outcome;
  const data::Prepared& split = prepared(*job.split);
  std::string network;
  if (!outcome.weights.empty())
    network = data::model_bytes({job.settings.architecture, std::move(outcome.weights),
                                 run.entry->problem->precision, split.encoding});
  store.add(run.key(),
            {.seed = run.seed,
             .status = outcome.status,
             .message = std::move(outcome.message),
             .final = outcome.final,
             .blocks = std::move(outcome.blocks),
             .plain_pace = outcome.plain_pace,
             .guess = job.settings.trial ? Scores{} : guess_of(split, job.settings.architecture.loss),
             .memory = job.settings.memory,
             .curve = result.curve,
             .recordings = std::move(result.recordings)},
            result.killed, network);
}

}  // namespace

Job job_for(const PlannedRun& run) { return JobMaker()(run, 0); }

Progress race(const std::vector<PlannedRun>& runs, const std::string& level, unsigned workers, Store& store,
              const std::function<bool(const Progress&)>& carry_on) {
  using Clock = std::chrono::steady_clock;
  Progress progress{.total = runs.size()};
  Forecast forecast(runs);
  Clock::time_point next_forecast;
  JobMaker make_job;
  std::size_t started = 0;

  Schedule schedule;
  schedule.next = [&]() -> std::optional<Job> {
    if (started == runs.size()) return std::nullopt;
    const std::size_t id = started++;
    return make_job(runs[id], id);
  };
  schedule.done = [&](const Job& job, RunResult result) {
    ++progress.done;
    if (result.killed || result.outcome.status == Status::crashed) ++progress.crashed;
    forecast.add(runs[job.id].entry, result.outcome.final.seconds);
    store_run(store, runs[job.id], job, std::move(result));
  };
  schedule.carry_on = [&] {
    store.commit();
    if (Clock::now() > next_forecast) {
      progress.share = forecast.share_done();
      next_forecast = Clock::now() + std::chrono::milliseconds(200);
    }
    return carry_on(progress);
  };
  run_jobs(level, workers, schedule);
  store.commit();
  return progress;
}

}  // namespace slalom
