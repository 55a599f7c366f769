#include "host/analysis/tuning.hpp"
#include "host/report/csv/csv_file.hpp"
#include "host/report/csv/csv_tables.hpp"

namespace slalom {
namespace {

void for_each_entry(const Results& results, const auto& visit) {
  for (const ProblemResults& problem : results.problems)
    for (const Entry& entry : problem.entries)
      visit(RowNames{problem.dataset, problem.network, results.trainers[entry.trainer]}, entry);
}

void score_columns(CsvRows& csv, const Scores& scores, std::span<const Metric> metrics) {
  for (const Metric metric : metrics) csv(name_of(metric), scores[metric]);
}

void run_columns(CsvRows& csv, const RowNames& names, const Entry& entry, const Run& run) {
  const SeedTuning* tuning = entry.tuning_of(run.seed);
  names.entry(csv);
  csv("seed", run.seed);
  csv("status", name_of(run.status));
  csv("epochs", run.final.epoch);
  csv("seconds", run.final.seconds);
  csv("work", run.final.work);
  score_columns(csv, run.final.scores, first_metrics);
  csv("parameters", parameters_of(entry, run.seed));
  csv("message", run.message);
  csv("weights", entry.weights);
  csv("tuned", tuning != nullptr && tuning->succeeded());
  score_columns(csv, run.final.scores, later_metrics);
}

void trial_columns(CsvRows& csv, const RowNames& names, const SeedTuning& tuning, std::size_t trial) {
  names.entry(csv);
  csv("seed", tuning.seed > 0 ? tuning.seed : no_value);
  csv("trial", trial + 1);
  csv("parameters", tuning.trials[trial].parameters);
  csv("score", tuning.trials[trial].score);
  csv("chosen", trial == tuning.winner);
}

void curve_columns(CsvRows& csv, const RowNames& names, int seed, const Point& point) {
  names.entry(csv);
  csv("seed", seed);
  csv("epoch", point.epoch);
  csv("seconds", point.seconds);
  csv("work", point.work);
  score_columns(csv, point.scores, all_metrics);
}

void recorded_columns(CsvRows& csv, const RowNames& names, int seed, double epoch, std::string_view name,
                      float value) {
  names.entry(csv);
  csv("seed", seed);
  csv("epoch", epoch);
  csv("name", name);
  csv("value", value);
}

}  // namespace

void write_run_tables(const Results& results, const std::filesystem::path& folder) {
  CsvFile runs(folder / "runs.csv", run_columns, RowNames{}, Entry{}, Run{});
  CsvFile trials(folder / "trials.csv", trial_columns, RowNames{}, SeedTuning{0, {Trial{}}}, 0U);
  for_each_entry(results, [&](const RowNames& names, const Entry& entry) {
    for (const Run& run : entry.runs) runs.add(names, entry, run);
    if (!entry.tuning) return;
    for (const SeedTuning& tuning : entry.tuning->seeds)
      for (std::size_t trial = 0; trial < tuning.trials.size(); ++trial) trials.add(names, tuning, trial);
  });
  runs.commit();
  trials.commit();
}

void write_curve_tables(const Results& results, const std::filesystem::path& folder) {
  CsvFile curves(folder / "curves.csv", curve_columns, RowNames{}, 0, Point{});
  CsvFile recorded(folder / "recorded.csv", recorded_columns, RowNames{}, 0, 0.0, "", 0.0F);
  for_each_entry(results, [&](const RowNames& names, const Entry& entry) {
    for (const Run& run : entry.runs)
      for (std::size_t point = 0; point < run.curve.size(); ++point) {
        curves.add(names, run.seed, run.curve[point]);
        for (const auto& [name, values] : run.recordings)
          if (!std::isnan(values[point]))
            recorded.add(names, run.seed, run.curve.epoch(point), name, values[point]);
      }
  });
  curves.commit();
  recorded.commit();
}

}  // namespace slalom
