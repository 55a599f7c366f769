#include "host/study/setup.hpp"

#include <fmt/core.h>

#include "core/support/seed.hpp"
#include "datasets/hash.hpp"
#include "host/study/tuning.hpp"

namespace slalom {
namespace {

// Repetitions count from 1, so no final run has a seed from this branch.
constexpr std::uint64_t tuning_branch = 0;

template <class Number>
std::string spelt(const std::optional<Number>& number) {
  return number ? fmt::format("{}", *number) : "-";
}

std::string spelt(const std::vector<double>& numbers) {
  return hash_of({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)});
}

// Each structured binding stops compiling when a member is added and forgotten here.
std::string spelt(const RunSettings& settings) {
  const auto& [architecture, initialisation, stop, seed, options, batch, adaptive_slope, every, keep_weights,
               memory] = settings;
  const auto& [layers, loss, reduction] = architecture;
  const auto& [range, weights] = initialisation;
  const auto& [epochs, work, seconds, goal, tolerance, patience] = stop;
  std::string text = architecture.sizes();
  for (const Layer& layer : layers) text += " " + to_string(layer.activation);
  return fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}", text, static_cast<int>(loss),
                     static_cast<int>(reduction), spelt(range), spelt(weights), spelt(epochs), spelt(work),
                     spelt(seconds), spelt(goal), spelt(tolerance), spelt(patience), seed, spelt(options),
                     batch, adaptive_slope, spelt(every), memory);
}

}  // namespace

RunSettings Setup::settings(int repetition) const {
  RunSettings run = problem->run;
  run.seed = derive_seed(root, static_cast<std::uint64_t>(repetition));
  run.options.assign(trainer.values.begin(), trainer.values.begin() + std::ssize(trainer.plugin->options));
  run.batch = trainer.batch();
  run.adaptive_slope = trainer.adaptive_slope();
  if (trial) {
    run.stop = trial_rules(run.stop);
    run.keep_weights = false;
  }
  return run;
}

Setup make_setup(const Problem& problem, const Trainer& trainer, bool trial, std::uint64_t master_seed,
                 const std::string& engine) {
  Setup setup{&problem, trainer, trial, trial ? derive_seed(master_seed, tuning_branch) : master_seed};
  setup.key =
      hash_of(fmt::format("{} {} {} {} {}", engine, trainer.plugin->fingerprint, problem.overview.fingerprint,
                          bytes_per_number(problem.precision), spelt(setup.settings(1))));
  return setup;
}

}  // namespace slalom
