#include "host/report/content/charts.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/support/wording.hpp"
#include "host/analysis/titles.hpp"
#include "host/report/content/dots.hpp"

namespace slalom::report {
namespace {

constexpr std::size_t most_recordings = 12;

std::string band_caption(const ProblemView& view, Centre centre) {
  const std::size_t seeds = std::ranges::max(view.analysis.standings, {}, &Standing::runs).runs;
  if (seeds == 1) return "One seed.";
  return centre == Centre::median ? fmt::format("Median of {} seeds; the band holds the middle half.", seeds)
                                  : fmt::format("Mean of {} seeds; the band is one standard error.", seeds);
}

// Names the trainers whose lines end in failure, or that have none.
std::string note_on_failures(const ProblemView& view, const std::vector<std::size_t>& trainers) {
  std::vector<std::string> cases;
  for (const std::size_t trainer : trainers) {
    const Standing& own = view.analysis.standings[trainer];
    cases.push_back(fmt::format("{} on {} of {}", view.results.trainers[trainer], own.runs - own.ok,
                                counted(own.runs, "seed")));
  }
  return cases.empty() ? "" : fmt::format(" Failed: {}.", first_few(cases));
}

// A median ends in failure if half of the runs do, and a mean if any does.
bool ends_in_failure(const Standing& standing, Centre centre) {
  return standing.ok < standing.runs && (centre == Centre::mean || 2 * standing.ok <= standing.runs);
}

// Leads the line to the lane for failures, and returns the cross that ends it there.
Series end_in_failure(Series& line) {
  if (std::isfinite(line.y.back())) {
    line.x.push_back(line.x.back());
    line.y.push_back(infinity);
    line.low.push_back(no_value);
    line.high.push_back(no_value);
  }
  Series cross{line.label, line.trainer, Mark::crosses};
  for (std::size_t index = 0; index < line.x.size(); ++index)
    if (std::isinf(line.y[index]) && line.x[index] > 0) {
      cross.x = {line.x[index]};
      cross.y = {infinity};
    }
  return cross;
}

}  // namespace

LearningCurves::LearningCurves(const ProblemView& view, Metric metric, Cost cost, std::size_t most)
    : view_(view), metric_(metric), cost_(cost) {
  std::vector<std::size_t> trainers = best(view.analysis.order, most);
  std::ranges::sort(trainers);
  for (const std::size_t trainer : trainers) {
    const Entry& entry = view.problem.entries[trainer];
    const std::vector<double> grid = cost_grid(entry, cost);
    if (!grid.empty()) lines_.push_back({trainer, grid, typical_score(entry, cost, grid, metric)});
  }
}

Chart LearningCurves::chart(Centre centre) const {
  const Measure measure{metric_};
  const auto fails = [&](std::size_t trainer) {
    return ends_in_failure(view_.analysis.standings[trainer], centre);
  };
  std::vector<std::size_t> failures;
  std::ranges::copy_if(view_.analysis.order, std::back_inserter(failures), fails);
  Chart chart{capitalised(title_of(metric_)),
              band_caption(view_, centre) + note_on_failures(view_, failures) + view_.caveat(cost_),
              cost_axis(cost_), measure_axis(view_, measure)};
  // Errors start near guessing's, far above those at which trainers differ.
  if (metric_.info().of_classes) {
    chart.title += " (misclassification)";
    chart.y.logarithmic = chart.y.skips_start = true;
  }
  std::vector<Series> crosses;
  double first = infinity, last = 0;
  for (const Line& line : lines_) {
    Series& series = chart.series.emplace_back(
        banded_line(view_.results.trainers[line.trainer], line.trainer, line.grid,
                    centre == Centre::median ? line.curve.median : line.curve.mean, factor_of(measure)));
    if (fails(line.trainer)) crosses.push_back(end_in_failure(series));
    for (const double x : series.x) {
      if (x > 0) first = std::min(first, x);
      last = std::max(last, x);
    }
  }
  chart.series.insert(chart.series.end(), crosses.begin(), crosses.end());
  const double guess = factor_of(measure) * view_.analysis.guess[metric_];
  if (first < last && guess > 0)
    chart.series.push_back({"guessing", std::nullopt, Mark::line, {0, first, last}, {guess, guess, guess}});
  return chart;
}

Chart spread_chart(const ProblemView& view, Metric metric) {
  const Measure& measure = view.analysis.fair_score(metric);
  Chart chart{measure.cost ? capitalised(title_of(measure)) : "Final " + title_of(metric),
              "A dot for each seed, a stroke at the median, and a bar for its 95% interval." +
                  view.caveat(measure.cost),
              measure_axis(view, measure)};
  if (metric.part != Part::train && view.problem.patterns[Part::validation] > 0) {
    chart.x.title += " at the lowest " + title_of(Metric{Part::validation, view.problem.loss.score});
    chart.title = capitalised(chart.x.title);
  }
  if (measure.samples.front().size() > most_dots)
    chart.caption += fmt::format(" The first {} seeds are drawn.", most_dots);
  const double factor = factor_of(measure);
  for (const std::size_t trainer : best(view.analysis.order, most_charted)) {
    const std::string& label = view.results.trainers[trainer];
    const auto row = static_cast<double>(chart.y.categories.size());
    const auto [median, low, high] = measure.medians[trainer];
    if (std::isfinite(low))
      chart.series.push_back({label, trainer, Mark::bar, {factor * low, factor * high}, {row, row}});
    if (std::isfinite(median))
      chart.series.push_back(
          {label, trainer, Mark::tick, {factor * median, factor * median}, {row - 0.36, row + 0.36}});
    add_strip(chart, measure, label, trainer, measure.samples[trainer], "seed");
  }
  return chart;
}

std::vector<Chart> recording_charts(const ProblemView& view) {
  std::map<std::string, std::vector<std::size_t>> recorders;
  for (const std::size_t trainer : best(view.analysis.order, most_charted))
    for (const Run& run : view.problem.entries[trainer].runs)
      for (const Recording& recording : run.recordings)
        if (auto& trainers = recorders[recording.name]; trainers.empty() || trainers.back() != trainer)
          trainers.push_back(trainer);
  std::vector<Chart> charts;
  for (const auto& [name, trainers] : recorders) {
    if (charts.size() == most_recordings) break;
    Chart chart{"",
                band_caption(view, Centre::median),
                cost_axis(Cost::epochs),
                {.title = name, .logarithmic = true, .infinite = "infinite"}};
    std::vector<std::string> labels;
    for (const std::size_t trainer : trainers) {
      const Entry& entry = view.problem.entries[trainer];
      const std::vector<double> grid = cost_grid(entry, Cost::epochs);
      labels.push_back(view.results.trainers[trainer]);
      chart.series.push_back(
          banded_line(labels.back(), trainer, grid, typical_recording(entry, grid, name).median));
      chart.y.logarithmic &=
          std::ranges::none_of(chart.series.back().y, [](double value) { return value < 0; });
    }
    chart.title = fmt::format("{}: {}", first_few(labels), name);
    charts.push_back(std::move(chart));
  }
  std::ranges::sort(charts, {}, &Chart::title);
  return charts;
}

}  // namespace slalom::report
