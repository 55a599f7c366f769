#include "host/race/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/resources.hpp"
#include "core/support/wording.hpp"
#include "host/store/store.hpp"
#include "host/system/machine.hpp"

namespace slalom {
namespace {

constexpr double most_runs = 10e6, most_trials = 1e6, most_trainers = 1000;

// A typical trainer's few copies of the weights, and one full-batch pass with its slopes.
double run_bytes(const Problem& problem) {
  const Architecture& architecture = problem.run.architecture;
  double numbers = 8 * static_cast<double>(architecture.weight_count());
  for (const Layer& layer : architecture.layers)
    numbers += 2 * static_cast<double>(layer.units) * static_cast<double>(problem.info.patterns[Part::train]);
  return numbers * static_cast<double>(bytes_per_number(problem.precision));
}

// What the report holds of one run. Only a run that no other rule can stop is sure to have a long curve.
double result_bytes(const Problem& problem) {
  const StopRules& stop = problem.run.stop;
  double points = static_cast<double>(std::min<std::int64_t>(stop.epochs.value_or(30), 30));
  if (problem.run.every && stop.epochs && !stop.work && !stop.seconds && !stop.goal && !stop.tolerance &&
      !stop.patience)
    points = static_cast<double>(*stop.epochs) / static_cast<double>(*problem.run.every);
  if (points > most_points)
    refuse("each run would be scored {:.0f} times, and the limit is {}; raise --every", points,
           grouped(most_points));
  return sizeof(Run) + (points + 1) * sizeof(Point);
}

}  // namespace

void check_number_of_runs(const Study& study) {
  const auto trainers = static_cast<double>(study.trainers.size());
  const double entries = static_cast<double>(study.problems.size()) * trainers;
  const double trials = entries * *study.settings.number("tune");
  const double runs =
      (entries + trials * *study.settings.number("tune-seeds")) * *study.settings.number("seeds");
  const auto require = [](double count, double limit, std::string_view what, std::string_view remedy) {
    if (count > limit)
      throw InputError(
          fmt::format("the study has {:.0f} {}, and the limit is {:.0f}; {}", count, what, limit, remedy));
  };
  require(trainers, most_trainers, "trainers", "shorten their grids, or use tune");
  require(trials, most_trials, "tuning trials", "lower tune");
  require(runs, most_runs, "runs", "use fewer seeds or trials, or split it into several studies");
}

std::size_t runs_that_fit(const Plan& plan) {
  const auto available = static_cast<double>(available_memory());
  double results = 0, fit = most_runs;
  for (const Problem& problem : plan.problems) {
    const double split = data::split_bytes(problem.info, problem.precision), run = run_bytes(problem);
    if (split + run > available)
      require_memory(split + run,
                     fmt::format("one run of the network {} on {}", problem.network, problem.dataset));
    fit = std::min(fit, problem.info.redrawn ? available / (split + run) : (available - split) / run);
    results += result_bytes(problem) * plan.seeds * static_cast<double>(plan.trainers.size());
  }
  require_memory(results, "the report on so many runs and scores (see --seeds and --every)");
  return static_cast<std::size_t>(std::max(fit, 1.0));
}

}  // namespace slalom
