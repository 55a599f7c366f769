#include "host/store/outline.hpp"

#include <algorithm>

namespace slalom {
namespace {

// Which entry of which study.
struct Place {
  const std::string& study;
  std::size_t problem, trainer;
};

void write_tuning(const Database& database, const Place& place, const Tuning& tuning) {
  for (std::size_t position = 0; const SearchedOption& option : tuning.options)
    database.change("INSERT INTO searched VALUES (?,?,?,?,?,?,?,?,?)", place.study, place.problem,
                    place.trainer, position++, option.name, option.low, option.high, option.logarithmic,
                    option.winner_at_edge);
  for (std::size_t position = 0; const Trial& trial : tuning.trials)
    database.change("INSERT INTO trials VALUES (?,?,?,?,?,?)", place.study, place.problem, place.trainer,
                    position++, trial.values, trial.score);
}

void read_tuning(const Database& database, const Place& place, Tuning& tuning) {
  const auto options = database.query(
      "SELECT name, low, high, logarithmic, winner_at_edge FROM searched "
      "WHERE study = ? AND problem = ? AND trainer = ? ORDER BY position",
      place.study, place.problem, place.trainer);
  while (options->next()) {
    SearchedOption& option = tuning.options.emplace_back();
    options->read(option.name, option.low, option.high, option.logarithmic, option.winner_at_edge);
  }
  const auto trials = database.query(
      "SELECT point, score FROM trials WHERE study = ? AND problem = ? AND trainer = ? ORDER BY trial",
      place.study, place.problem, place.trainer);
  while (trials->next()) {
    Trial& trial = tuning.trials.emplace_back();
    trials->read(trial.values, trial.score);
    if (trial.values.size() != tuning.options.size()) database.damaged();
  }
  if (tuning.winner >= tuning.trials.size()) database.damaged();
}

void write_problem(const Database& database, const Outline& outline, std::size_t index) {
  const ProblemResults& problem = outline.results.problems[index];
  const StopRules& stop = problem.stop;
  database.change("INSERT INTO problems VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)", outline.identity, index,
                  problem.dataset, problem.network, problem.account, problem.classify, problem.redrawn,
                  problem.patterns[Part::train], problem.patterns[Part::validation],
                  problem.patterns[Part::test], problem.metric, stop.epochs, stop.work, stop.seconds,
                  stop.goal, stop.tolerance, stop.patience);
  for (const Entry& entry : problem.entries) {
    const auto& tuning = entry.tuning;
    database.change("INSERT INTO entries VALUES (?,?,?,?,?,?,?,?,?)", outline.identity, index, entry.trainer,
                    outline.results.trainers[entry.trainer], entry.parameters, entry.weights,
                    outline.setups[index][entry.trainer],
                    tuning ? std::optional(tuning->metric) : std::nullopt,
                    tuning ? std::optional(tuning->winner) : std::nullopt);
    if (tuning) write_tuning(database, {outline.identity, index, entry.trainer}, *tuning);
  }
}

// Adds the entries of the outline's last problem.
void read_entries(const Database& database, Outline& outline) {
  const std::size_t problem = outline.setups.size();
  auto& setups = outline.setups.emplace_back();
  auto& entries = outline.results.problems.back().entries;
  std::vector<std::string> labels;
  const auto rows = database.query(
      "SELECT label, setup, parameters, weights, tuning_metric, winning_trial FROM entries "
      "WHERE study = ? AND problem = ? ORDER BY trainer",
      outline.identity, problem);
  while (rows->next()) {
    Entry& entry = entries.emplace_back(Entry{entries.size()});
    std::optional<Metric> metric;
    std::size_t winner = 0;
    rows->read(labels.emplace_back(), setups.emplace_back(), entry.parameters, entry.weights, metric, winner);
    entry.awaits_tuning = setups.back().empty();
    if (metric)
      read_tuning(database, {outline.identity, problem, entry.trainer},
                  entry.tuning.emplace(Tuning{*metric, {}, {}, winner}));
  }
  if (problem == 0) outline.results.trainers = labels;
  if (labels.empty() || labels != outline.results.trainers) database.damaged();
}

}  // namespace

bool is_settled(const Outline& outline) {
  return std::ranges::all_of(outline.setups,
                             [](const auto& setups) { return std::ranges::count(setups, "") == 0; });
}

void write_outline(const Database& database, const Outline& outline, std::int64_t recorded) {
  for (const std::string table : {"studies", "problems", "entries", "searched", "trials"})
    database.change("DELETE FROM " + table + " WHERE study = ?", outline.identity);
  const Results& results = outline.results;
  database.change("INSERT INTO studies VALUES (?,?,?,?,?,?,?,?,?)", outline.identity, recorded, results.title,
                  results.note, results.focus, results.seeds, outline.save_weights, results.study,
                  outline.tuned_study);
  for (std::size_t index = 0; index < results.problems.size(); ++index)
    write_problem(database, outline, index);
}

std::optional<Outline> read_last_outline(const Database& database) {
  Outline outline{};
  Results& results = outline.results;
  const auto study = database.query(
      "SELECT study, recorded, title, note, focus, seeds, save_weights, toml, tuned_toml FROM studies "
      "ORDER BY recorded DESC");
  if (!study->next()) return std::nullopt;
  study->read(outline.identity, outline.recorded, results.title, results.note, results.focus, results.seeds,
              outline.save_weights, results.study, outline.tuned_study);

  const auto rows = database.query(
      "SELECT dataset, network, account, classify, redrawn, train, validation, test, metric, "
      "epochs, work, seconds, goal, tolerance, patience FROM problems WHERE study = ? ORDER BY problem",
      outline.identity);
  while (rows->next()) {
    ProblemResults& problem = results.problems.emplace_back();
    StopRules& stop = problem.stop;
    rows->read(problem.dataset, problem.network, problem.account, problem.classify, problem.redrawn);
    for (std::size_t& count : problem.patterns) rows->read(count);
    rows->read(problem.metric, stop.epochs, stop.work, stop.seconds, stop.goal, stop.tolerance,
               stop.patience);
    read_entries(database, outline);
  }
  if (results.seeds < 1 || results.focus.value_or(0) >= results.trainers.size()) database.damaged();
  return outline;
}

}  // namespace slalom
