#include "host/study/race.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>
#include <unordered_map>

#include "core/support/text.hpp"
#include "datasets/model.hpp"

namespace slalom {
namespace {

bool keeps_network(const Setup& setup) { return setup.problem->run.keep_weights && !setup.trial; }

// Keeps only the latest split; the jobs in flight keep theirs.
class JobMaker {
 public:
  Job operator()(const PlannedRun& run, std::size_t id) {
    const Problem& problem = *run.setup->problem;
    RunSettings settings = run.setup->settings(run.seed);
    if (&problem != problem_ || (problem.overview.redrawn && settings.seed != seed_)) {
      course_.reset();
      course_ = share_course(*problem.data, problem.preparation, problem.overview, settings.seed,
                             problem.precision);
      problem_ = &problem;
      seed_ = settings.seed;
    }
    return {id, run.setup->trainer.plugin, course_, std::move(settings)};
  }

 private:
  const Problem* problem_ = nullptr;
  std::uint64_t seed_ = 0;
  std::shared_ptr<const SharedCourse> course_;
};

// Setups differ in cost by orders of magnitude, so a count of runs alone would mislead.
class Forecast {
 public:
  explicit Forecast(const std::vector<PlannedRun>& runs) {
    for (const PlannedRun& run : runs) ++tallies_[run.setup].planned;
  }

  void add(const Setup* setup, double seconds) {
    constexpr double overhead = 1e-4;
    tallies_[setup].done += 1;
    tallies_[setup].seconds += seconds + overhead;
  }

  // A setup that has not run yet is taken to be like the others, in proportion to its problem's size.
  double share_done() const {
    double spent = 0, size_done = 0, expected = 0, size_unknown = 0;
    for (const auto& [setup, tally] : tallies_) {
      const Problem& problem = *setup->problem;
      const auto size = static_cast<double>(problem.overview.patterns[Part::train] *
                                            problem.run.architecture.weight_count());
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
  std::unordered_map<const Setup*, Tally> tallies_;
};

void store_run(Store& store, const PlannedRun& run, const Job& job, RunResult result) {
  Outcome& outcome = result.outcome;
  const data::Prepared& split = prepared(*job.course);
  std::string network;
  if (!outcome.weights.empty())
    network = data::model_bytes({job.settings.architecture, std::move(outcome.weights),
                                 run.setup->problem->precision, split.encoding});
  store.add(run.setup->key,
            {run.seed, outcome.status, std::move(outcome.message), outcome.final, outcome.rmse, split.guess,
             split.guess_rmse, 0, std::move(result.curve), std::move(result.recordings)},
            result.killed, network);
}

}  // namespace

std::size_t heat_of(const Plan& plan, std::size_t problem, int seed) {
  return problem * plan.seeds + seed - 1;
}

Shard read_shard(const Settings& settings) {
  if (!settings.has("shard")) return {};
  const Value value = settings.value("shard");
  const auto pieces = split(value.text, '/');
  const double index = parse_number(pieces[0]).value_or(0), count = parse_number(pieces.back()).value_or(0);
  if (pieces.size() != 2 || index < 1 || index > count || count > 1e9 ||
      std::floor(index) + std::floor(count) != index + count)
    value.refuse("write I/N with I from 1 to N, such as 2/8");
  return {static_cast<std::size_t>(index) - 1, static_cast<std::size_t>(count)};
}

std::vector<PlannedRun> trial_runs(const Plan& plan, Shard shard) {
  std::vector<PlannedRun> runs;
  std::set<std::string_view> keys;
  std::size_t heat = 0;
  for (const auto& entries : plan.entries) {
    // Trials are not timed against each other, so a shard takes single trials: a study has few tuning seeds.
    std::vector<const Setup*> setups;
    for (const PlannedEntry& entry : entries)
      for (const Setup& trial : entry.trials)
        if (keys.insert(trial.key).second) setups.push_back(&trial);
    for (int seed = 1; seed <= plan.tuning_seeds; ++seed)
      for (const Setup* setup : setups)
        if (const std::size_t own = heat++; shard.holds(own)) runs.push_back({setup, seed, own});
  }
  return runs;
}

std::vector<PlannedRun> final_runs(const Plan& plan, Shard shard) {
  std::vector<PlannedRun> runs;
  std::set<std::string_view> keys;
  for (std::size_t problem = 0; problem < plan.problems.size(); ++problem) {
    std::vector<const Setup*> setups;
    for (const PlannedEntry& entry : plan.entries[problem])
      if (entry.setup && keys.insert(entry.setup->key).second) setups.push_back(&*entry.setup);
    for (int seed = 1; seed <= plan.seeds; ++seed) {
      const std::size_t heat = heat_of(plan, problem, seed);
      for (std::size_t place = 0; place < setups.size() && shard.holds(heat); ++place)
        runs.push_back({setups[(place + seed - 1) % setups.size()], seed, heat});
    }
  }
  return runs;
}

std::vector<PlannedRun> missing_from(const Store& store, std::vector<PlannedRun> runs) {
  std::erase_if(runs, [&](const PlannedRun& run) {
    return store.has(run.setup->key, run.seed, keeps_network(*run.setup));
  });
  return runs;
}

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
    forecast.add(runs[job.id].setup, result.outcome.final.seconds);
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
