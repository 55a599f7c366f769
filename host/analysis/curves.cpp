#include "host/analysis/curves.hpp"

#include <cmath>

namespace slalom {
namespace {

constexpr std::size_t most_grid_points = 320;

double cost_at(const Curve& curve, std::size_t point, Cost cost) {
  return cost == Cost::epochs ? curve.epoch(point)
         : cost == Cost::work ? curve.work(point)
                              : curve.seconds(point);
}

// Losses fall by factors, so they are interpolated on a logarithmic scale where they have one.
double score_between(double from, double to, double fraction) {
  return from > 0 && to > 0 ? from * std::pow(to / from, fraction) : std::lerp(from, to, fraction);
}

double fraction_at(double from, double to, double score) {
  return to > 0 ? std::log(score / from) / std::log(to / from) : (score - from) / (to - from);
}

// For each cost of the grid, what `read(run, index, cost)` gives for each run, except NaN. `index` is that of
// the run's last point within the cost.
template <class Read>
std::vector<std::vector<double>> gather(const Entry& entry, Cost cost, const std::vector<double>& grid,
                                        Read read) {
  std::vector<std::vector<double>> columns(grid.size());
  for (std::vector<double>& column : columns) column.reserve(entry.runs.size());
  for (const Run& run : entry.runs) {
    std::size_t index = 0;
    for (std::size_t step = 0; step < grid.size(); ++step) {
      while (index + 1 < run.curve.size() && cost_at(run.curve, index + 1, cost) <= grid[step]) ++index;
      if (const double value = read(run, index, grid[step]); !std::isnan(value))
        columns[step].push_back(value);
    }
  }
  return columns;
}

TypicalCurve summarise(std::vector<std::vector<double>> columns) {
  TypicalCurve curve;
  for (std::vector<double>& column : columns) {
    curve.mean.push_back(mean_with_error(column));
    Estimate& median = curve.median.emplace_back(Estimate{quantile(column, 0.5)});
    if (column.size() < 2) continue;
    median.low = quantile(column, 0.25);
    median.high = quantile(column, 0.75);
  }
  return curve;
}

}  // namespace

std::optional<Point> first_reaching(const Run& run, Metric loss, double level) {
  const Curve& curve = run.curve;
  std::size_t after = 0;
  while (after < curve.size() && !(curve.score(after, loss) <= level)) ++after;
  if (failed(run.status) || after == curve.size()) return std::nullopt;
  if (after == 0 || !std::isfinite(curve.score(after - 1, loss))) return curve[after];
  const std::size_t before = after - 1;
  const double gap = curve.epoch(after) - curve.epoch(before);
  const double needed = gap * fraction_at(curve.score(before, loss), curve.score(after, loss), level);
  const double epochs = std::min(gap, std::max(1.0, std::ceil(needed - 1e-9)));
  return Point{curve.epoch(before) + epochs,
               std::lerp(curve.seconds(before), curve.seconds(after), epochs / gap),
               std::lerp(curve.work(before), curve.work(after), epochs / gap)};
}

double score_within(const Run& run, Metric metric, Score loss, Cost cost, double budget) {
  const Curve& curve = run.curve;
  const auto spent = [&](std::size_t point) { return cost_at(curve, point, cost); };
  std::size_t after = 0;
  while (after < curve.size() && !(spent(after) > budget)) ++after;
  if (after == curve.size()) return run.final.scores[metric];
  if (after == 0) return curve.score(0, metric);
  const std::size_t before = after - 1;
  const double gap = curve.epoch(after) - curve.epoch(before);
  const double fraction =
      std::floor(gap * (budget - spent(before)) / (spent(after) - spent(before)) + 1e-9) / gap;
  const auto at_budget = [&](Metric score) {
    return score_between(curve.score(before, score), curve.score(after, score), fraction);
  };
  if (metric.part == Part::train) return at_budget(metric);
  const Metric chooser{Part::validation, loss};
  const std::size_t kept = curve.lowest(chooser, after);
  return curve.score(kept, chooser) < at_budget(chooser) ? curve.score(kept, metric) : at_budget(metric);
}

std::vector<double> cost_grid(const Entry& entry, Cost cost) {
  if (entry.runs.empty()) return {};
  const auto length = [](const Run& run) {
    return run.curve.empty() ? -1 : run.curve.epoch(run.curve.size() - 1);
  };
  const Curve& curve = std::ranges::max_element(entry.runs, {}, length)->curve;
  const std::size_t count = std::min(curve.size(), most_grid_points);
  std::vector<double> grid, ends;
  for (std::size_t step = 0; step < count; ++step) {
    // Quadratic spacing keeps the start dense, where scores change fastest.
    const std::size_t skipped =
        step == 0 ? 0 : (curve.size() - count) * step * step / (count - 1) / (count - 1);
    grid.push_back(cost_at(curve, step + skipped, cost));
  }
  // The run with the most epochs may be the cheapest or the dearest. The grid ends where most runs have.
  for (const Run& run : entry.runs)
    if (cost != Cost::epochs && !failed(run.status)) ends.push_back(cost_of(run.final, cost));
  if (const double stretch = grid.empty() ? 1 : quantile(ends, 0.75) / grid.back(); std::isnormal(stretch))
    for (double& spent : grid) spent *= stretch;
  return grid;
}

TypicalCurve typical_score(const Entry& entry, Cost cost, const std::vector<double>& grid, Metric metric) {
  return summarise(gather(entry, cost, grid, [&](const Run& run, std::size_t index, double spent) {
    if (run.curve.empty()) return infinity;
    const double before = run.curve.score(index, metric), start = cost_at(run.curve, index, cost);
    if (spent <= start) return std::fmin(before, infinity);
    if (index + 1 == run.curve.size()) return failed(run.status) ? infinity : std::fmin(before, infinity);
    const double fraction = (spent - start) / (cost_at(run.curve, index + 1, cost) - start);
    return std::fmin(score_between(before, run.curve.score(index + 1, metric), fraction), infinity);
  }));
}

TypicalCurve typical_recording(const Entry& entry, const std::vector<double>& grid, const std::string& name) {
  return summarise(
      gather(entry, Cost::epochs, grid, [&](const Run& run, std::size_t index, double epoch) -> double {
        const auto recording = std::ranges::find(run.recordings, name, &Recording::name);
        const bool present = recording != run.recordings.end() && index < recording->values.size() &&
                             epoch <= run.curve.epoch(run.curve.size() - 1);
        return present ? recording->values[index] : no_value;
      }));
}

}  // namespace slalom
