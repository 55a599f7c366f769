#include "host/study/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/random/sobol.hpp>
#include <cmath>

#include "core/support/text.hpp"

namespace slalom {
namespace {

// One searched option. A position runs from 0 at the low end of its range to 1 at the high end.
struct Axis {
  std::size_t index;
  OptionInfo option;
  bool is_batch;

  double scaled(double value) const { return option.search == SLALOM_LOG ? std::log(value) : value; }

  double position_of(double value) const {
    return (scaled(value) - scaled(option.search_low)) /
           (scaled(option.search_high) - scaled(option.search_low));
  }

  // Three digits are as fine as a search can tell, and are pleasant to read.
  double value_at(double position) const {
    const double low = option.search_low, high = option.search_high;
    if (is_batch) {  // the powers of two below the full batch, and the full batch, are equally likely
      const double choices = std::ceil(std::log2(high / low)) + 1;
      const double size = low * std::exp2(std::floor(position * choices));
      return size < high ? size : 0;
    }
    const double exact =
        option.search == SLALOM_LOG ? low * std::pow(high / low, position) : low + position * (high - low);
    const double neat =
        option.type == SLALOM_REAL ? *parse_number(fmt::format("{:.3g}", exact)) : std::round(exact);
    return neat >= low && neat <= high && option.accepts(neat) ? neat
           : option.accepts(exact)                             ? exact
                                                               : option.value;
  }

  double value_in(const Trainer& trial) const {
    return is_batch && trial.batch() == 0 ? option.search_high : trial.values[index];
  }
};

std::vector<Axis> axes_of(const Trainer& trainer, std::size_t patterns) {
  std::vector<Axis> axes;
  for (std::size_t index = 0; index < trainer.values.size(); ++index) {
    if (!is_searched(trainer, index)) continue;
    Axis axis{index, trainer.option(index), index == trainer.batch_index()};
    if (axis.is_batch) {
      // Smaller batches cost far more time than their work suggests, unless the data is tiny.
      axis.option.search = SLALOM_LOG;
      axis.option.search_low = patterns < 64 ? 1 : 8;
      axis.option.search_high = axis.option.high = static_cast<double>(patterns);
    }
    if (axis.option.search_low < axis.option.search_high) axes.push_back(axis);
  }
  return axes;
}

// In the outer eighth of the range, with no trial further out, on a side where the option could go further.
bool at_edge(const Axis& axis, std::span<const Trainer> trials, const Trainer& winner) {
  if (axis.option.type == SLALOM_FLAG) return false;
  constexpr double margin = 0.13;
  const auto position = [&](const Trainer& trial) { return axis.position_of(axis.value_in(trial)); };
  const auto [lowest, highest] = std::ranges::minmax_element(trials, {}, position);
  const OptionInfo& option = axis.option;
  const double won = position(winner);
  if (won <= margin && won == position(*lowest))
    return std::min(option.search_low, axis.value_in(winner)) > option.low;
  if (won >= 1 - margin && won == position(*highest))
    return std::max(option.search_high, axis.value_in(winner)) < option.high;
  return false;
}

double mean_score(const std::vector<Run>& runs, Metric metric) {
  double sum = 0;
  for (const Run& run : runs) sum += failed(run.status) ? no_value : run.final.scores[metric];
  return std::isfinite(sum) ? sum / static_cast<double>(runs.size()) : no_value;
}

}  // namespace

bool is_searched(const Trainer& trainer, std::size_t option) {
  if (trainer.given[option]) return false;
  if (option == trainer.batch_index()) return (trainer.plugin->needs & SLALOM_FULL_BATCH) == 0;
  return trainer.option(option).search != SLALOM_FIXED;
}

std::vector<Trainer> draw_trials(const Trainer& trainer, std::size_t patterns, std::size_t count) {
  const auto axes = axes_of(trainer, patterns);
  if (axes.empty()) return {trainer};
  std::vector trials(count, trainer);
  boost::random::sobol sequence(axes.size());
  for (std::size_t trial = 1; trial < count; ++trial)
    for (const Axis& axis : axes)
      trials[trial].values[axis.index] = axis.value_at(std::ldexp(static_cast<double>(sequence()), -64));
  return trials;
}

Metric tuning_metric(Metric metric) {
  if (part_of(metric) != Part::test) return metric;
  return metric == Metric::test_mse ? Metric::validation_mse : Metric::validation_error;
}

StopRules trial_rules(const StopRules& stop) {
  StopRules rules{stop.epochs, stop.work, stop.seconds, {}, {}, stop.patience};
  if (!stop.work && stop.epochs > 0) {
    rules.work = static_cast<double>(*stop.epochs);
    rules.epochs = 10 * *stop.epochs;  // only for a trainer that asks the host for next to nothing
  }
  return rules;
}

Tuning judge_trials(std::span<const Trainer> trials, std::span<const std::vector<Run>> runs, Metric metric,
                    std::size_t patterns) {
  const auto axes = axes_of(trials[0], patterns);
  Tuning tuning{tuning_metric(metric), {}, {}, 0};
  std::pair best{HUGE_VAL, HUGE_VAL};
  for (std::size_t index = 0; index < trials.size(); ++index) {
    Trial& trial = tuning.trials.emplace_back(Trial{{}, mean_score(runs[index], tuning.metric)});
    for (const Axis& axis : axes) trial.values.push_back(axis.value_in(trials[index]));
    const std::pair merit{trial.score, mean_score(runs[index], mse_of(part_of(tuning.metric)))};
    if (!std::isnan(trial.score) && merit < best) {
      best = merit;
      tuning.winner = index;
    }
  }
  const bool any_succeeded = !std::isnan(tuning.trials[tuning.winner].score);
  for (const Axis& axis : axes)
    tuning.options.push_back({axis.option.name, axis.option.search_low, axis.option.search_high,
                              axis.option.search == SLALOM_LOG,
                              any_succeeded && at_edge(axis, trials, trials[tuning.winner])});
  return tuning;
}

}  // namespace slalom
