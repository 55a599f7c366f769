#include <fmt/format.h>

#include <cmath>

#include "host/analysis/titles.hpp"
#include "host/analysis/trials.hpp"
#include "host/analysis/tuning.hpp"
#include "host/report/content/charts.hpp"
#include "host/report/content/dots.hpp"

namespace slalom::report {
namespace {

// Seed after seed.
std::vector<double> trial_scores(const Tuning& tuning) {
  std::vector<double> scores;
  for (const SeedTuning& seed : tuning.seeds)
    for (const Trial& trial : seed.trials) scores.push_back(std::fmin(trial.score, infinity));
  return scores;
}

Chart sensitivity_chart(const ProblemView& view, const Entry& entry, const Tuning& tuning,
                        std::size_t index) {
  const SearchedOption& option = tuning.options[index];
  const std::string& label = view.results.trainers[entry.trainer];
  const Measure measure = measure_of(tuning);
  const bool memory = option.range.scale == SearchRange::memory;
  Series dots{label, entry.trainer, Mark::dots}, crosses{label, entry.trainer, Mark::crosses};
  Series winners{label, entry.trainer, Mark::ring}, defaults{label, entry.trainer, Mark::square};
  for (const SeedTuning& seed : tuning.seeds) {
    const auto add = [&](Series& series, const Trial& trial, std::string_view role) {
      const double value = trial.point[index], score = std::fmin(trial.score, infinity);
      if (series.x.size() < most_dots)
        add_point(series, memory ? 1 - value : value, factor_of(measure) * score,
                  fmt::format("{}{} = {:.6g}: {}", role, option.name, value, value_text(measure, score)));
    };
    for (const Trial& trial : seed.trials) add(std::isfinite(trial.score) ? dots : crosses, trial, "");
    add(defaults, seed.trials.front(), "default, ");
    add(winners, seed.chosen(), "best, ");
  }
  const bool logarithmic = option.range.scale != SearchRange::linear && defaults.x.front() >= 0;
  const bool at_edge = std::ranges::count(options_at_edge(entry), option.name) > 0;
  return {fmt::format("{}: {}{}", label, option.name, at_edge ? " (best at the edge)" : ""),
          "A dot for each trial; rings are the seeds' winners, and squares the defaults. The other options "
          "vary too.",
          {(memory ? "1 - " : "") + option.name, logarithmic},
          measure_axis(view, measure),
          {winners, defaults, dots, crosses}};
}

}  // namespace

std::optional<Chart> trials_chart(const ProblemView& view) {
  Measure measure;
  std::vector<std::size_t> trainers;
  Samples scores;
  for (const std::size_t trainer : best(view.analysis.order, most_charted))
    if (const auto& tuning = view.problem.entries[trainer].tuning; tuning && !tuning->seeds.empty()) {
      measure = measure_of(*tuning);
      trainers.push_back(trainer);
      scores.push_back(trial_scores(*tuning));
    }
  if (trainers.empty()) return std::nullopt;
  Chart chart{"How much the options matter",
              fmt::format("A dot for each of the first {} trials, seed after seed. A "
                          "trainer whose dots lie close together needs little tuning.",
                          most_dots),
              measure_axis(view, measure)};
  for (std::size_t row = 0; row < trainers.size(); ++row)
    add_strip(chart, measure, view.results.trainers[trainers[row]], trainers[row], scores[row], "trial");
  return chart;
}

std::optional<Chart> expected_best_chart(const ProblemView& view) {
  const std::size_t most = most_trials({&view.problem, 1});
  if (most < 2) return std::nullopt;
  const std::vector<double> counts = trial_counts(most);
  Chart chart{
      "What more tuning buys",
      "The best score that is expected of this many trials: the defaults, and others drawn at random. "
      "Median of the seeds; the band holds the middle half." +
          view.caveat(std::nullopt),
      {.title = "tuning trials", .whole = true}};
  std::vector<std::size_t> trainers = best(view.analysis.order, most_charted);
  std::ranges::sort(trainers);
  for (const std::size_t trainer : trainers) {
    const Entry& entry = view.problem.entries[trainer];
    const std::vector<Estimate> curve = expected_best_curve(entry, view.analysis, counts);
    if (!entry.tuning || !entry.tuned()) continue;
    const Measure measure = measure_of(*entry.tuning);
    chart.y = measure_axis(view, measure);
    chart.series.push_back(
        banded_line(view.results.trainers[trainer], trainer, counts, curve, factor_of(measure)));
  }
  chart.y.title = "expected best " + chart.y.title;
  return chart.series.empty() ? std::nullopt : std::optional(chart);
}

std::vector<Chart> sensitivity_charts(const ProblemView& view, std::size_t trainer) {
  const Entry& entry = view.problem.entries[trainer];
  std::vector<Chart> charts;
  if (!entry.tuning || entry.tuning->seeds.empty()) return charts;
  for (std::size_t index = 0; index < entry.tuning->options.size(); ++index)
    charts.push_back(sensitivity_chart(view, entry, *entry.tuning, index));
  return charts;
}

}  // namespace slalom::report
