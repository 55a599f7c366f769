#include "host/report/content/dots.hpp"

#include <fmt/format.h>

#include <cmath>

#include "host/analysis/titles.hpp"

namespace slalom::report {
namespace {

// Scores far worse than guessing would squeeze the rest of a chart into a corner.
double ceiling_of(const ProblemView& view, Metric metric) {
  double start = view.analysis.guess[metric];
  for (const Entry& entry : view.problem.entries)
    if (!entry.runs.empty() && !entry.runs.front().curve.empty())
      start = std::fmax(start, entry.runs.front().curve.score(0, metric));
  return start > 0 ? 4 * start : infinity;
}

}  // namespace

Axis cost_axis(Cost cost) {
  if (cost == Cost::epochs) return {.title = "epochs", .whole = true};
  return {cost == Cost::work ? "work (full-batch gradients)" : "CPU seconds", true};
}

Axis measure_axis(const ProblemView& view, const Measure& measure) {
  if (!measure.metric) return {.title = "work to the goal", .logarithmic = true, .infinite = "missed"};
  const Metric metric = *measure.metric;
  if (metric.info().of_classes) return {.title = title_of(metric), .suffix = "%", .quantity = "error"};
  return {.title = title_of(metric),
          .logarithmic = true,
          .ceiling = ceiling_of(view, metric),
          .quantity = "loss"};
}

double factor_of(const Measure& measure) {
  return measure.metric && measure.metric->info().of_classes ? 100 : 1;
}

Series banded_line(const std::string& label, std::size_t trainer, std::vector<double> x,
                   const std::vector<Estimate>& estimates, double factor) {
  Series series{label, trainer, Mark::line, std::move(x)};
  for (bool after_finite = false; const auto& [value, low, high] : estimates) {
    const bool finite = std::isfinite(value);
    series.y.push_back(finite || after_finite ? factor * value : no_value);
    series.low.push_back(finite ? factor * low : no_value);
    series.high.push_back(finite ? factor * high : no_value);
    after_finite = finite;
  }
  return series;
}

void add_point(Series& series, double x, double y, std::string name) {
  series.x.push_back(x);
  series.y.push_back(y);
  series.names.push_back(std::move(name));
}

double add_row(Chart& chart, const std::string& label, std::optional<std::size_t> trainer) {
  const auto row = static_cast<double>(chart.y.categories.size());
  chart.y.categories.push_back({label, trainer});
  chart.y.low = -0.5;
  chart.y.high = row + 0.5;
  return row;
}

void add_strip(Chart& chart, const Measure& measure, const std::string& label, std::size_t trainer,
               const std::vector<double>& scores, std::string_view noun) {
  const auto failures = std::ranges::count(scores, infinity);
  const std::string count_text = failures > 0 ? fmt::format(" ({} {})", failures, chart.x.infinite) : "";
  const double row = add_row(chart, cut_to(label, longest_row_label) + count_text, trainer);
  Series dots{label, trainer, Mark::dots}, cross{label, trainer, Mark::crosses};
  const std::size_t count = std::min(scores.size(), most_dots);
  for (std::size_t index = 0; index < count; ++index)
    if (const double score = scores[index]; std::isfinite(score))
      add_point(dots, factor_of(measure) * score, row + 0.5 * ((index + 0.5) / count - 0.5),
                fmt::format("{} {}: {}", noun, index + 1, value_text(measure, score)));
  if (failures > 0)
    add_point(cross, infinity, row, fmt::format("{} {}", counted(failures, noun), chart.x.infinite));
  chart.series.push_back(std::move(dots));
  chart.series.push_back(std::move(cross));
}

}  // namespace slalom::report
