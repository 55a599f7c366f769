#include "host/store/run_rows.hpp"

#include "core/support/text.hpp"

namespace slalom {
namespace {

// Points, or sets of scores, with only the columns that hold something.
struct NamedRows {
  std::string names;  // with commas between them
  std::vector<double> numbers;
};

template <class Item>
const std::vector<std::string>& column_names() {
  static const auto names = [] {
    std::vector<std::string> all;
    if (std::is_same_v<Item, Point>) all = {"epoch", "seconds", "work"};
    for (const Metric metric : all_metrics) all.push_back(name_of(metric));
    return all;
  }();
  return names;
}

template <class Item>
NamedRows named(const Packed<Item>& items) {
  NamedRows rows;
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < Packed<Item>::all_columns; ++column) {
    if (!items.has(column)) continue;
    rows.names.append(columns.empty() ? "" : ",").append(column_names<Item>()[column]);
    columns.push_back(column);
  }
  rows.numbers.reserve(items.size() * columns.size());
  for (std::size_t row = 0; row < items.size(); ++row)
    for (const std::size_t column : columns) rows.numbers.push_back(items.at(row, column));
  return rows;
}

// A column of a score that this version lacks is passed over.
template <class Item, class List = Packed<Item>>
List list_in(NamedRows rows, const Database& database) {
  if (rows.numbers.empty()) return {};
  const std::vector<std::string>& known = column_names<Item>();
  std::vector<std::size_t> columns;
  for (const std::string& name : split(rows.names, ','))
    columns.push_back(std::ranges::find(known, name) - known.begin());
  if (columns.empty() || rows.numbers.size() % columns.size() != 0) database.damaged();
  return {columns, std::move(rows.numbers)};
}

struct Arrays {
  NamedRows curve, blocks;
  std::vector<std::string> recorded_names;
  std::vector<float> recorded;  // for each name, one at each point of the curve
};

// The columns of a row, for writing and for reading.
void run_columns(auto& column, auto& run, auto& arrays) {
  column("seed", run.seed);
  column("command", run.timing);
  column("status", run.status);
  column("message", run.message);
  column("epochs", run.final.epoch);
  column("seconds", run.final.seconds);
  column("work", run.final.work);
  for (const Metric metric : all_metrics) {
    column(name_of(metric), run.final.scores.values[metric.index()]);
    column("guess_" + name_of(metric), run.guess.values[metric.index()]);
  }
  column("memory", run.memory);
  column("plain_pace", run.plain_pace);
  column("curve_columns", arrays.curve.names);
  column("curve", arrays.curve.numbers);
  column("block_columns", arrays.blocks.names);
  column("blocks", arrays.blocks.numbers);
  column("recorded_names", arrays.recorded_names);
  column("recorded", arrays.recorded);
}

void trial_columns(auto& column, auto& seed, auto& trial, auto&& chosen) {
  column("seed", seed);
  column("parameters", trial.parameters);
  column("point", trial.point);
  column("score", trial.score);
  column("chosen", chosen);
}

}  // namespace

void write_run(const Database& database, const std::string& key, const Run& run, bool sound,
               const std::string& network) {
  Arrays arrays{named(run.curve), named<Scores>(run.blocks)};
  for (const Recording& recording : run.recordings) {
    arrays.recorded_names.push_back(recording.name);
    arrays.recorded.insert(arrays.recorded.end(), recording.values.begin(), recording.values.end());
    arrays.recorded.resize(arrays.recorded_names.size() * run.curve.size(), static_cast<float>(no_value));
  }
  const std::vector bytes(network.begin(), network.end());
  database.insert("runs", [&](auto& column) {
    column("setup", key);
    column("sound", sound);
    column("network", bytes);
    run_columns(column, run, arrays);
  });
}

std::vector<Run> read_runs(const Database& database, const std::string& key, int first_seed, int last_seed) {
  std::vector<Run> runs;
  const auto rows =
      database.query("SELECT * FROM runs WHERE setup = ? AND seed BETWEEN ? AND ? ORDER BY seed", key,
                     first_seed, last_seed);
  while (rows->next()) {
    Run& run = runs.emplace_back();
    Arrays arrays;
    run_columns(*rows, run, arrays);
    run.curve = list_in<Point, Curve>(std::move(arrays.curve), database);
    run.blocks = list_in<Scores>(std::move(arrays.blocks), database).unpacked();
    if (arrays.recorded.size() != arrays.recorded_names.size() * run.curve.size()) database.damaged();
    for (auto first = arrays.recorded.begin(); const std::string& name : arrays.recorded_names) {
      run.recordings.push_back({name, {first, first + std::ssize(run.curve)}});
      first += std::ssize(run.curve);
    }
  }
  return runs;
}

void write_trials(const Database& database, const std::string& key, const SeedTuning& tuning) {
  for (std::size_t trial = 0; trial < tuning.trials.size(); ++trial)
    database.insert("trials", [&](auto& column) {
      column("tuning", key);
      column("trial", trial);
      trial_columns(column, tuning.seed, tuning.trials[trial], trial == tuning.winner);
    });
}

std::vector<SeedTuning> read_trials(const Database& database, const std::string& key, int first_seed,
                                    int last_seed) {
  std::vector<SeedTuning> seeds;
  const auto rows =
      database.query("SELECT * FROM trials WHERE tuning = ? AND seed BETWEEN ? AND ? ORDER BY seed, trial",
                     key, first_seed, last_seed);
  while (rows->next()) {
    int seed = 0;
    bool chosen = false;
    Trial trial{.score = no_value};
    trial_columns(*rows, seed, trial, chosen);
    if (seeds.empty() || seeds.back().seed != seed) seeds.push_back({seed});
    if (chosen) seeds.back().winner = seeds.back().trials.size();
    seeds.back().trials.push_back(std::move(trial));
  }
  return seeds;
}

}  // namespace slalom
