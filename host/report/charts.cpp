#include "host/report/charts.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "host/analysis/wording.hpp"
#include "host/report/text.hpp"

namespace slalom::report {
namespace {

constexpr std::size_t most_dots = 100, most_recordings = 12;

// Errors are drawn in per cent.
double factor_of(Metric metric) { return is_error(metric) ? 100 : 1; }

Axis score_axis(Metric metric) { return {title_of(metric), !is_error(metric), is_error(metric) ? "%" : ""}; }

Axis cost_axis(Cost cost) {
  if (cost == Cost::epochs) return {"epochs"};
  return {cost == Cost::work ? "work (full-batch gradients)" : "CPU seconds", true};
}

// Scores far worse than guessing would squeeze the rest of a chart into a corner.
double ceiling_of(const ProblemView& view, Metric metric) {
  if (is_error(metric)) return 1;
  double start = view.analysis.guess[metric];
  for (const Entry& entry : view.problem.entries)
    if (!entry.runs.empty() && !entry.runs.front().curve.empty())
      start = std::fmax(start, entry.runs.front().curve.front().scores[metric]);
  return start > 0 ? 4 * start : infinity;
}

// Where failures make a band endless, it is drawn up to `top`.
Series banded_line(const std::string& label, std::size_t trainer, std::vector<double> x,
                   const std::vector<Estimate>& estimates, double factor, double top) {
  Series series{label, trainer, Mark::line, std::move(x)};
  for (const auto& [value, low, high] : estimates) {
    const bool drawn = std::isfinite(value);
    series.y.push_back(factor * value);
    series.low.push_back(drawn ? factor * low : no_value);
    series.high.push_back(drawn ? factor * (std::isinf(high) ? std::max(top, value) : high) : no_value);
  }
  return series;
}

std::string band_caption(const ProblemView& view, Centre centre) {
  const std::size_t seeds = std::ranges::max(view.analysis.standings, {}, &Standing::runs).runs;
  if (seeds == 1) return "One seed.";
  return centre == Centre::median ? fmt::format("Median of {} seeds; the band holds the middle half.", seeds)
                                  : fmt::format("Mean of {} seeds; the band is one standard error.", seeds);
}

void add_point(Series& series, double x, double y, std::string name) {
  series.x.push_back(x);
  series.y.push_back(y);
  series.names.push_back(std::move(name));
}

// Places scores on an axis. What failed, or is off the scale, becomes a cross at the worst end.
class Plotted {
 public:
  Plotted(const ProblemView& view, Metric metric, const Samples& scores) : metric_(metric) {
    const double ceiling = ceiling_of(view, metric);
    for (const std::vector<double>& own : scores)
      for (const double score : own)
        if (std::isfinite(score) && score <= ceiling) worst_ = std::fmax(worst_, score);
    if (std::isnan(worst_)) worst_ = std::fmin(view.analysis.guess[metric], 1);
  }
  bool on_scale(double score) const { return score <= worst_; }
  double at(double score) const { return factor_of(metric_) * (on_scale(score) ? score : 1.15 * worst_); }
  std::string name(const std::string& point, double score) const {
    return fmt::format("{}: {}", point, std::isnan(score) ? "failed" : score_text(metric_, score));
  }

 private:
  Metric metric_;
  double worst_ = no_value;
};

// One row of dots for a trainer. They are staggered, so that equal scores can be counted.
void add_strip(Chart& chart, const Plotted& plotted, const std::string& label, std::size_t trainer,
               const std::vector<double>& scores, std::string_view noun) {
  const auto row = static_cast<double>(chart.y.categories.size());
  Series dots{label, trainer, Mark::dots}, crosses{label, trainer, Mark::crosses};
  const std::size_t count = std::min(scores.size(), most_dots);
  for (std::size_t index = 0; index < count; ++index)
    if (const double score = scores[index]; !std::isnan(score))
      add_point(plotted.on_scale(score) ? dots : crosses, plotted.at(score),
                row + 0.5 * ((index + 0.5) / count - 0.5),
                plotted.name(fmt::format("{} {}", noun, index + 1), score));
  chart.series.push_back(std::move(dots));
  chart.series.push_back(std::move(crosses));
  chart.y.categories.push_back(cut_to(label, 40));
  chart.y.low = -0.5;
  chart.y.high = row + 0.5;
  chart.x.logarithmic &= std::ranges::count(scores, 0.0) == 0;
}

std::vector<double> trial_scores(const Entry& entry) {
  std::vector<double> scores;
  if (!entry.tuning) return scores;
  for (const Trial& trial : entry.tuning->trials) scores.push_back(std::fmin(trial.score, infinity));
  return scores;
}

Chart profile_chart(Chart chart, const Results& results, std::vector<std::size_t> trainers,
                    const Profile& profile) {
  std::ranges::sort(trainers);
  chart.x.logarithmic = true;
  chart.y = {chart.y.title, false, "%", 0, 100};
  for (const std::size_t trainer : trainers) {
    Series& series =
        chart.series.emplace_back(Series{results.trainers[trainer], trainer, Mark::steps, profile.levels});
    for (const double share : profile.shares[trainer]) series.y.push_back(100 * share);
  }
  return chart;
}

}  // namespace

LearningCurves::LearningCurves(const ProblemView& view, Metric metric, std::size_t most)
    : view_(view), metric_(metric) {
  std::vector<std::size_t> trainers = best(view.analysis.order, most);
  std::ranges::sort(trainers);
  for (const std::size_t trainer : trainers) {
    const Entry& entry = view.problem.entries[trainer];
    const std::vector<std::int64_t> grid = epoch_grid(entry);
    if (!grid.empty()) lines_.push_back({trainer, grid, typical_score(entry, grid, metric)});
  }
}

Chart LearningCurves::chart(Cost cost, Centre centre) const {
  Chart chart{capitalised(title_of(metric_)), band_caption(view_, centre), cost_axis(cost),
              score_axis(metric_)};
  if (is_error(metric_)) {
    chart.title += " (misclassification)";
    chart.y.low = 0;
  }
  const double ceiling = ceiling_of(view_, metric_), factor = factor_of(metric_);
  double first = infinity, last = 0;
  for (const Line& line : lines_) {
    const Series& series = chart.series.emplace_back(
        banded_line(view_.results.trainers[line.trainer], line.trainer,
                    median_cost(view_.problem.entries[line.trainer], line.grid, cost),
                    centre == Centre::median ? line.curve.median : line.curve.mean, factor, ceiling));
    for (std::size_t index = 0; index < series.x.size(); ++index) {
      if (!std::isfinite(series.y[index])) continue;
      if (std::fmax(series.y[index], series.high[index]) > factor * ceiling) chart.y.high = factor * ceiling;
      if (series.x[index] > 0) first = std::min(first, series.x[index]);
      last = std::max(last, series.x[index]);
    }
  }
  const double guess = factor * view_.analysis.guess[metric_];
  if (first < last && guess > 0)
    chart.series.push_back({"guessing", std::nullopt, Mark::line, {0, first, last}, {guess, guess, guess}});
  return chart;
}

Chart spread_chart(const ProblemView& view, Metric metric) {
  const Measure& measure = view.analysis.final_score(metric);
  Chart chart{fmt::format("Final {}", title_of(metric)),
              "A dot for each seed, a stroke at the median, a bar for its 95% interval; a cross failed or is "
              "off the scale.",
              score_axis(metric)};
  if (part_of(metric) != Part::train && view.problem.patterns[Part::validation] > 0) {
    chart.x.title += " at the lowest validation MSE";
    chart.title = capitalised(chart.x.title);
  }
  if (measure.samples.front().size() > most_dots)
    chart.caption += fmt::format(" The first {} seeds are drawn.", most_dots);
  const std::vector<std::size_t> trainers = best(view.analysis.order, most_charted);
  Samples drawn;
  for (const std::size_t trainer : trainers) drawn.push_back(measure.samples[trainer]);
  const Plotted plotted(view, metric, drawn);
  for (const std::size_t trainer : trainers) {
    const std::string& label = view.results.trainers[trainer];
    const auto row = static_cast<double>(chart.y.categories.size());
    const auto [median, low, high] = measure.medians[trainer];
    if (plotted.on_scale(low))
      chart.series.push_back({label, trainer, Mark::bar, {plotted.at(low), plotted.at(high)}, {row, row}});
    if (plotted.on_scale(median))
      chart.series.push_back(
          {label, trainer, Mark::tick, {plotted.at(median), plotted.at(median)}, {row - 0.36, row + 0.36}});
    add_strip(chart, plotted, label, trainer, measure.samples[trainer], "seed");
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
    Chart chart{"", band_caption(view, Centre::median), cost_axis(Cost::epochs), {name, true}};
    std::vector<std::string> labels;
    for (const std::size_t trainer : trainers) {
      const Entry& entry = view.problem.entries[trainer];
      const std::vector<std::int64_t> grid = epoch_grid(entry);
      labels.push_back(view.results.trainers[trainer]);
      chart.series.push_back(banded_line(labels.back(), trainer, {grid.begin(), grid.end()},
                                         typical_recording(entry, grid, name).median, 1, infinity));
      chart.y.logarithmic &=
          std::ranges::none_of(chart.series.back().y, [](double value) { return value <= 0; });
    }
    chart.title = fmt::format("{}: {}", first_few(labels), name);
    charts.push_back(std::move(chart));
  }
  std::ranges::sort(charts, {}, &Chart::title);
  return charts;
}

std::optional<Chart> trials_chart(const ProblemView& view) {
  std::optional<Metric> metric;
  std::vector<std::size_t> trainers;
  Samples scores;
  for (const std::size_t trainer : best(view.analysis.order, most_charted))
    if (const Entry& entry = view.problem.entries[trainer]; entry.tuning) {
      metric = entry.tuning->metric;
      trainers.push_back(trainer);
      scores.push_back(trial_scores(entry));
    }
  if (!metric) return std::nullopt;
  Chart chart{"How much the options matter",
              "A dot for each trial; a cross failed or is off the scale. A trainer whose dots lie close "
              "together needs little tuning.",
              score_axis(*metric)};
  const Plotted plotted(view, *metric, scores);
  for (std::size_t row = 0; row < trainers.size(); ++row)
    add_strip(chart, plotted, view.results.trainers[trainers[row]], trainers[row], scores[row], "trial");
  return chart;
}

std::vector<Chart> sensitivity_charts(const ProblemView& view, std::size_t trainer) {
  const Entry& entry = view.problem.entries[trainer];
  if (!entry.tuning) return {};
  const Tuning& tuning = *entry.tuning;
  const std::string& label = view.results.trainers[trainer];
  const std::vector<double> scores = trial_scores(entry);
  const Plotted plotted(view, tuning.metric, {scores});
  std::vector<Chart> charts;
  for (const SearchedOption& option : tuning.options) {
    Series dots{label, trainer, Mark::dots}, crosses{label, trainer, Mark::crosses};
    Series winner{label, trainer, Mark::ring}, defaults{label, trainer, Mark::square};
    for (std::size_t index = 0; index < scores.size(); ++index) {
      const double value = tuning.trials[index].values[charts.size()], score = scores[index];
      const auto add = [&](Series& series, std::string_view role) {
        add_point(series, value, plotted.at(score),
                  plotted.name(fmt::format("{}{} = {:.4g}", role, option.name, value), score));
      };
      if (index < most_dots) add(plotted.on_scale(score) ? dots : crosses, "");
      if (index == 0) add(defaults, "default, ");
      if (index == tuning.winner) add(winner, "best, ");
    }
    Chart chart{
        fmt::format("{}: {}{}", label, option.name, option.winner_at_edge ? " (best at the edge)" : ""),
        "A dot for each trial; the ring is the best, the square the defaults. The other options vary too.",
        {option.name,
         option.logarithmic && std::ranges::none_of(defaults.x, [](double value) { return value <= 0; })},
        score_axis(tuning.metric),
        {winner, defaults, dots, crosses}};
    charts.push_back(std::move(chart));
  }
  return charts;
}

Chart performance_chart(const Results& results, const Overall& overall, Cost cost) {
  const Chart chart{
      "Performance profile",
      "Share of problems and seeds on which a trainer reaches the goal within this factor of the quickest.",
      {fmt::format("{} to the goal, over the least", name_of(cost))},
      {"goals reached"}};
  return profile_chart(chart, results, best(overall.order, most_charted),
                       overall.performance[static_cast<std::size_t>(cost)]);
}

Chart targets_chart(const Results& results, const Overall& overall, Cost cost, std::size_t most) {
  const Chart chart{
      "Targets reached",
      "Share of (run, target) pairs reached; each problem has ten training MSEs, from easy to hard.",
      cost_axis(cost),
      {"targets reached"}};
  return profile_chart(chart, results, best(overall.order, most),
                       overall.targets[static_cast<std::size_t>(cost)]);
}

}  // namespace slalom::report
