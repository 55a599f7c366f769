#include "host/store/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "core/support/error.hpp"
#include "host/store/format.hpp"
#include "host/store/run_rows.hpp"

namespace slalom {
namespace {

std::int64_t now() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

void copy_rows(const Database& from, const Database& to, std::string_view table, std::string_view condition,
               const auto&... parameters) {
  for (const auto rows =
           from.query(fmt::format("SELECT * FROM {} WHERE {}", table, condition), parameters...);
       rows->next();)
    to.insert(table, [&](auto& column) { rows->describe(column); });
}

// A run that is declined for lack of memory lies here if it would replace one that had enough.
std::string key_at(const std::string& key, std::size_t memory) { return fmt::format("{}@{}", key, memory); }

// Keeps both ends.
void halve(auto& items) {
  for (std::size_t index = 1; index <= items.size() / 2; ++index)
    items[index] = items[std::min(2 * index, items.size() - 1)];
  items.resize(std::min(items.size(), items.size() / 2 + 1));
}

// Each fact once, with all the values that it had in these commands.
Facts facts_of(const Database& database, const std::set<std::int64_t>& commands) {
  Facts facts;
  std::set<std::pair<std::string, std::string>> seen;
  for (const std::int64_t command : commands) {
    const auto rows =
        database.query("SELECT name, value FROM facts WHERE command = ? ORDER BY position", command);
    for (std::string name, value; rows->next();) {
      (*rows)("name", name);
      (*rows)("value", value);
      if (!seen.emplace(name, value).second) continue;
      const auto known = std::ranges::find(facts, name, &Facts::value_type::first);
      if (known == facts.end())
        facts.emplace_back(name, value);
      else
        known->second += "; " + value;
    }
  }
  return facts;
}

}  // namespace

void require_store(const std::filesystem::path& folder) {
  if (!exists(folder / store_name))
    refuse("{} holds no {}; name the folder that slalom run wrote, its --out", folder.string(), store_name);
}

// A writer logs ahead, so a commit needs no fsync, and locks exclusively, so the log needs no shared memory,
// which NFS lacks. At rest the file has a rollback journal, so any number of hosts can read it.
Store::Store(const std::filesystem::path& folder, Access access) : folder_(folder), access_(access) {
  const auto file = folder / store_name;
  if (access == read) require_store(folder);
  // A log means that a writer is at work, or was killed.
  if (access == read && exists(log_of(file))) snapshot_.emplace(file);
  database_ = std::make_unique<Database>(file, access == write, snapshot_ ? snapshot_->file() : "");
  if (access == write || snapshot_) database_->execute("PRAGMA locking_mode = EXCLUSIVE");
  if (access == read) database_->execute("BEGIN");
  const bool current = is_current(*database_);
  if (access == read && !current) database_->detach();
  if (access == write) {
    if (database_->ask<std::string>("PRAGMA quick_check(1)") != "ok") database_->damaged();
    database_->execute(
        "PRAGMA page_size = 8192;"  // holds three runs of the usual length, where the default holds one
        "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
        "PRAGMA wal_autocheckpoint = 2000");
  }
  if (!current) migrate(*database_);
}

Store::~Store() {
  if (access_ == read) return;
  try {
    if (database_->in_transaction()) database_->execute("ROLLBACK");
    database_->execute("PRAGMA wal_checkpoint(FULL); PRAGMA synchronous = OFF; PRAGMA journal_mode = DELETE");
  } catch (const std::exception&) {
    // The disk is full. The log stays beside the file, and the next command reads both.
  }
}

void Store::detach() { database_->detach(); }

const Database& Store::changing() {
  if (!database_->in_transaction()) database_->change("BEGIN");
  return *database_;
}

void Store::commit() {
  if (database_->in_transaction()) database_->change("COMMIT");
}

void Store::start_timing(const Facts& machine) {
  // Later than all that is stored, even if the clock was set back; and by enough to show in a double.
  timing_ = std::max(now(), database_->ask<std::int64_t>("SELECT max(command) FROM facts") + 1'000'000);
  for (std::size_t position = 0; position < machine.size(); ++position)
    changing().change("INSERT INTO facts (command, position, name, value) VALUES (?,?,?,?)", timing_,
                      position, machine[position].first, machine[position].second);
}

void Store::add(const std::string& key, Run run, bool killed, const std::string& network) {
  const bool sound = !killed && run.status != Status::crashed;
  // Timing a run again must lose neither its result nor, if it ended as before, its network.
  if (!sound && has(key, run.seed, false, run.memory)) return;
  const std::string kept = !network.empty()
                               ? network
                               : database_->ask<std::string>(
                                     "SELECT network FROM runs WHERE setup = ? AND seed = ? AND epochs = ?",
                                     key, run.seed, run.final.epoch);
  run.timing = timing_;
  while (run.curve.size() > most_points) {
    std::vector<Point> points = run.curve.unpacked();
    halve(points);
    run.curve = points;
    for (Recording& recording : run.recordings) halve(recording.values);
  }
  const bool displaces =
      run.status == Status::declined &&
      database_->ask<bool>("SELECT sound AND status != 'declined' FROM runs WHERE setup = ? AND seed = ?",
                           key, run.seed);
  write_run(changing(), displaces ? key_at(key, run.memory) : key, run, sound, kept);
}

std::string Store::key_in_use(const std::string& key, int seed, std::size_t memory) const {
  const std::string limited = key_at(key, memory);
  return database_->ask<bool>("SELECT 1 FROM runs WHERE setup = ? AND seed = ?", limited, seed) ? limited
                                                                                                : key;
}

// A run that failed has no network to keep. More memory changes nothing for a trainer that did not decline.
bool Store::has(const std::string& key, int seed, bool with_network, std::size_t memory) const {
  return database_->ask<bool>(
      "SELECT sound AND (NOT ?3 OR length(network) > 0 OR status IN ('diverged', 'declined')) "
      "AND (memory = ?4 OR memory < ?4 AND status != 'declined') FROM runs WHERE setup = ?1 AND seed = ?2",
      key_in_use(key, seed, memory), seed, with_network, memory);
}

std::optional<Run> Store::run(const std::string& key, int seed, std::size_t memory) const {
  std::vector<Run> runs = read_runs(*database_, key_in_use(key, seed, memory), seed, seed);
  return runs.empty() ? std::nullopt : std::optional(std::move(runs.front()));
}

std::string Store::network(const std::string& key, int seed) const {
  return database_->ask<std::string>("SELECT network FROM runs WHERE setup = ? AND seed = ?", key, seed);
}

std::string Store::winner(const std::string& key, int seed) const {
  return database_->ask<std::string>("SELECT parameters FROM trials WHERE tuning = ? AND seed = ? AND chosen",
                                     key, seed);
}

void Store::add_trials(const std::string& key, const SeedTuning& tuning) {
  if (winner(key, tuning.seed) != tuning.chosen().parameters)
    changing().change("DELETE FROM runs WHERE setup = ? AND seed = ?", key, tuning.seed);
  write_trials(changing(), key, tuning);
}

void Store::take(const Store& other, const std::string& key, int seed) {
  if (other.winner(key, seed) == winner(key, seed)) take_if_better(other, key, seed);
}

bool Store::take_if_better(const Store& other, const std::string& key, int seed) {
  const auto merit = [&](const Database& database) {
    std::array<std::int64_t, 3> merits{-1};
    const auto row = database.query(
        "SELECT sound, length(network) > 0 AS saved, command FROM runs WHERE setup = ? AND seed = ?", key,
        seed);
    if (!row->next()) return merits;
    for (auto value = merits.begin(); const char* name : {"sound", "saved", "command"})
      (*row)(name, *value++);
    return merits;
  };
  const auto theirs = merit(*other.database_);
  if (theirs <= merit(*database_)) return false;
  copy_rows(*other.database_, changing(), "runs", "setup = ? AND seed = ?", key, seed);
  if (!database_->ask<bool>("SELECT 1 FROM facts WHERE command = ?", theirs[2]))
    copy_rows(*other.database_, changing(), "facts", "command = ?", theirs[2]);
  return true;
}

void Store::take_all(const Store& other) {
  const auto each = [&](const char* sql, const auto& act) {
    std::string key;
    int seed = 0;
    for (const auto rows = other.database_->query(sql); rows->next(); act(key, seed)) {
      (*rows)("key", key);
      (*rows)("seed", seed);
    }
  };
  const auto take_trials = [&](const std::string& key, int seed) {
    copy_rows(*other.database_, changing(), "trials", "tuning = ? AND seed = ?", key, seed);
  };
  each("SELECT DISTINCT tuning AS key, seed FROM trials", [&](const std::string& key, int seed) {
    if (!database_->ask<bool>("SELECT 1 FROM trials WHERE tuning = ? AND seed = ?", key, seed))
      take_trials(key, seed);
  });
  each("SELECT setup AS key, seed FROM runs", [&](const std::string& key, int seed) {
    if (take_if_better(other, key, seed)) take_trials(key, seed);
  });
}

void Store::record(StudyRecord study) {
  study.recorded = std::max(now(), database_->ask<std::int64_t>("SELECT max(recorded) FROM studies") + 1);
  study.number = database_->ask<int>(
      "SELECT coalesce(max(number) FILTER (WHERE study = ?), max(number) + 1, 1) FROM studies",
      study.identity);
  write_record(changing(), study);
}

std::optional<StudyRecord> Store::last_study() const {
  return study(database_->ask<int>("SELECT number FROM studies ORDER BY recorded DESC"));
}

std::optional<StudyRecord> Store::study(int number) const { return read_record(*database_, number); }

Results Store::results(const StudyRecord& study) const {
  Results results = study.results;
  std::set<std::int64_t> commands;
  for (ProblemResults& problem : results.problems) {
    for (Entry& entry : problem.entries) {
      entry.runs = read_runs(*database_, entry.key, 1, results.seeds);
      for (Run& declined : read_runs(*database_, key_at(entry.key, study.memory), 1, results.seeds))
        if (const auto own = std::ranges::find(entry.runs, declined.seed, &Run::seed);
            own != entry.runs.end())
          *own = std::move(declined);
      for (const Run& run : entry.runs) commands.insert(run.timing);
      if (!entry.tuning) continue;
      entry.tuning->seeds = read_trials(*database_, entry.tuning_key, 0, results.seeds);
      for (const SeedTuning& seed : entry.tuning->seeds)
        for (const Trial& trial : seed.trials)
          if (trial.point.size() != entry.tuning->options.size()) database_->damaged();
    }
  }
  results.machine = facts_of(*database_, commands);
  return results;
}

}  // namespace slalom
