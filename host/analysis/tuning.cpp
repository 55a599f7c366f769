#include "host/analysis/tuning.hpp"

#include <fmt/format.h>

#include "core/support/wording.hpp"

namespace slalom {
namespace {

// A default may lie outside its range. It then counts as at the nearer end, or, for an edge, as at neither.
double position_of(const Tuning& tuning, const SeedTuning& seed, std::size_t option, bool for_edge = false) {
  const SearchRange& range = tuning.options[option].range;
  const double value = seed.chosen().point[option], within = std::clamp(value, range.low, range.high);
  return for_edge && value != within ? 0.5 : range.position_of(within);
}

// In order.
std::vector<double> winning_positions(const Tuning& tuning, std::size_t option, bool for_edge = false) {
  std::vector<double> positions;
  for (const SeedTuning& seed : tuning.seeds)
    if (seed.succeeded()) positions.push_back(position_of(tuning, seed, option, for_edge));
  std::ranges::sort(positions);
  return positions;
}

}  // namespace

const Trial* typical_winner(const Entry& entry) {
  if (!entry.tuning || entry.tuning->seeds.empty()) return nullptr;
  const Tuning& tuning = *entry.tuning;
  std::vector<double> distances(tuning.seeds.size());
  for (std::size_t option = 0; option < tuning.options.size(); ++option) {
    const std::vector<double> positions = winning_positions(tuning, option);
    for (std::size_t seed = 0; seed < distances.size() && !positions.empty(); ++seed) {
      const double own = position_of(tuning, tuning.seeds[seed], option);
      distances[seed] +=
          tuning.seeds[seed].succeeded() ? std::abs(own - positions[positions.size() / 2]) : HUGE_VAL;
    }
  }
  return &tuning.seeds[std::ranges::min_element(distances) - distances.begin()].chosen();
}

const std::string& parameters_of(const Entry& entry, int seed) {
  const SeedTuning* tuning = entry.tuning_of(seed);
  return tuning != nullptr ? tuning->chosen().parameters : entry.parameters;
}

const std::string& parameters_of(const Entry& entry) {
  const Trial* winner = typical_winner(entry);
  return winner != nullptr ? winner->parameters : entry.parameters;
}

std::vector<std::string> options_at_edge(const Entry& entry) {
  constexpr double margin = 0.13;
  std::vector<std::string> names;
  for (std::size_t index = 0; entry.tuning && index < entry.tuning->options.size(); ++index) {
    const SearchedOption& option = entry.tuning->options[index];
    const std::vector<double> positions = winning_positions(*entry.tuning, index, /*for_edge=*/true);
    const std::size_t most = positions.size() / 2;
    if (!positions.empty() && ((option.open_below && positions[most] <= margin) ||
                               (option.open_above && positions.rbegin()[most] >= 1 - margin)))
      names.push_back(option.name);
  }
  return names;
}

std::size_t most_trials(std::span<const ProblemResults> problems) {
  std::size_t trials = 0;
  for (const ProblemResults& problem : problems)
    for (const Entry& entry : problem.entries)
      if (entry.tuning) trials = std::max(trials, entry.tuning->trials);
  return trials;
}

std::string tuning_note(std::span<const ProblemResults> problems) {
  const std::size_t trials = most_trials(problems);
  bool all = true, once = false;
  for (const ProblemResults& problem : problems)
    for (const Entry& entry : problem.entries) {
      if (!entry.tuning) continue;
      if (entry.tuning->seeds.empty()) return "Tuning has not finished.";
      all &= entry.tuning->trials == trials;
      once |= entry.tuning->once();
    }
  if (trials == 0) return "Trainers were not tuned: they ran with their defaults or the options given.";
  return fmt::format(
      "Trainers were tuned {}, with {} each{}.{}", once ? "once" : "inside each seed",
      counted(trials, "trial"), all ? "" : ", where they had options left to search",
      once ? " The intervals and tests do not cover the tuning, so its luck can pass for merit; run "
             "the study again to tune inside each seed."
           : "");
}

}  // namespace slalom
