#include "host/store/store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "core/support/error.hpp"
#include "host/store/database.hpp"
#include "host/store/outline.hpp"

namespace slalom {
namespace {

constexpr int application_id = 0x736c6c6d;  // "sllm"
constexpr int format_version = 1;
constexpr const char* schema =
#include "schema.sql.inc"
    ;

static_assert(sizeof(Point) == 72, "format 1 stores a curve as an array of these");

constexpr std::string_view run_columns =
    "setup, seed, command, sound, status, message, epochs, seconds, work, train_mse, validation_mse, "
    "test_mse, "
    "train_error, validation_error, test_error, rmse, guess, guess_rmse, curve, recorded_names, recorded, "
    "network";

const std::string& insert_run() {
  static const auto sql =
      fmt::format("REPLACE INTO runs ({}) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)", run_columns);
  return sql;
}

std::int64_t now() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

// False for a file without tables, as a command leaves it when it is killed at once.
bool check_format(const Database& database) {
  const auto file = database.file().string();
  if (database.ask<int>("SELECT count(*) FROM sqlite_schema") == 0) return false;
  if (database.ask<int>("PRAGMA application_id") != application_id)
    throw InputError(fmt::format("{} belongs to another program; choose another folder", file));
  if (const int version = database.ask<int>("PRAGMA user_version"); version > format_version)
    throw InputError(
        fmt::format("{} has format {}, and this slalom reads format {}; use a newer slalom, or "
                    "another folder",
                    file, version, format_version));
  return true;
}

void copy_facts(const Database& from, const Database& to, std::int64_t command) {
  for (const auto rows =
           from.query("SELECT command, position, name, value FROM facts WHERE command = ?", command);
       rows->next();) {
    const auto insert =
        to.query("INSERT OR IGNORE INTO facts (command, position, name, value) VALUES (?,?,?,?)");
    insert->bind_row_of(*rows);
    insert->next();
  }
}

// Each fact once, with all the values that it had in these commands.
Facts facts_of(const Database& database, const std::set<std::int64_t>& commands) {
  Facts facts;
  std::set<std::pair<std::string, std::string>> seen;
  for (const std::int64_t command : commands) {
    const auto rows =
        database.query("SELECT name, value FROM facts WHERE command = ? ORDER BY position", command);
    for (std::string name, value; rows->next();) {
      rows->read(name, value);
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

// A writer logs ahead, so a commit needs no fsync, and locks exclusively, so the log needs no shared memory,
// which NFS lacks. At rest the file has a rollback journal, so any number of hosts can read it.
Store::Store(const std::filesystem::path& folder, Access access) : folder_(folder), access_(access) {
  const auto file = folder / store_name;
  if (access == read && !exists(file))
    throw InputError(fmt::format("{} holds no {}; name the folder that slalom run wrote, its --out",
                                 folder.string(), store_name));
  database_ = std::make_unique<Database>(file, access == write);
  // A log that a killed writer left is read the same way, which also needs no room on a full disk.
  if (access == write || exists(std::filesystem::path(file) += "-wal"))
    database_->execute("PRAGMA locking_mode = EXCLUSIVE");
  if (access == read) database_->execute("BEGIN");
  const bool has_tables = check_format(*database_);
  if (access == read && !has_tables) database_ = std::make_unique<Database>();
  if (access == write) {
    if (database_->ask<std::string>("PRAGMA quick_check(1)") != "ok") database_->damaged();
    database_->execute(
        "PRAGMA page_size = 8192;"  // holds three runs of the usual length, where the default holds one
        "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
        "PRAGMA wal_autocheckpoint = 2000");
  }
  if (!has_tables)
    database_->execute(fmt::format("BEGIN; {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                                   schema, application_id, format_version));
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

void Store::add(const std::string& setup, const Run& run, bool killed, const std::string& network) {
  std::vector<std::string> names;
  std::vector<float> recorded;
  for (const Recording& recording : run.recordings) {
    names.push_back(recording.name);
    recorded.insert(recorded.end(), recording.values.begin(), recording.values.end());
    recorded.resize(names.size() * run.curve.size(), static_cast<float>(no_value));
  }
  const bool sound = !killed && run.status != Status::crashed;
  // Timing a run again must lose neither its result nor, if it ended as before, its network.
  if (!sound && has(setup, run.seed, false)) return;
  const std::string kept = !network.empty()
                               ? network
                               : database_->ask<std::string>(
                                     "SELECT network FROM runs WHERE setup = ? AND seed = ? AND epochs = ?",
                                     setup, run.seed, run.final.epoch);
  const auto insert = changing().query(insert_run(), setup, run.seed, timing_, sound, run.status, run.message,
                                       run.final.epoch, run.final.seconds, run.final.work);
  for (const double score : run.final.scores.values) insert->bind(score);
  insert->bind(run.rmse, run.guess.values, run.guess_rmse, run.curve, names, recorded,
               std::vector(kept.begin(), kept.end()));
  insert->next();
}

bool Store::has(const std::string& setup, int seed, bool with_network) const {
  // A run that failed has no network to keep.
  return database_->ask<bool>(
      "SELECT sound AND (NOT ? OR length(network) > 0 OR status IN ('diverged', 'declined')) FROM runs "
      "WHERE setup = ? AND seed = ?",
      with_network, setup, seed);
}

std::vector<Run> Store::runs(const std::string& setup, int seeds) const {
  std::vector<Run> runs;
  runs.reserve(
      database_->ask<std::size_t>("SELECT count(*) FROM runs WHERE setup = ? AND seed <= ?", setup, seeds));
  const auto rows = database_->query(
      "SELECT seed, command, status, message, epochs, seconds, work, train_mse, validation_mse, test_mse, "
      "train_error, validation_error, test_error, rmse, guess, guess_rmse, curve, recorded_names, recorded "
      "FROM runs WHERE setup = ? AND seed BETWEEN 1 AND ? ORDER BY seed",
      setup, seeds);
  std::vector<std::string> names;
  for (std::vector<float> recorded; rows->next();) {
    Run& run = runs.emplace_back();
    rows->read(run.seed, run.timing, run.status, run.message, run.final.epoch, run.final.seconds,
               run.final.work);
    for (double& score : run.final.scores.values) rows->read(score);
    rows->read(run.rmse, run.guess.values, run.guess_rmse, run.curve, names, recorded);
    if (recorded.size() != names.size() * run.curve.size()) database_->damaged();
    run.recordings.reserve(names.size());
    for (auto first = recorded.begin(); const std::string& name : names) {
      run.recordings.push_back({name, {first, first + std::ssize(run.curve)}});
      first += std::ssize(run.curve);
    }
  }
  return runs;
}

std::string Store::network(const std::string& setup, int seed) const {
  return database_->ask<std::string>("SELECT network FROM runs WHERE setup = ? AND seed = ?", setup, seed);
}

void Store::take(const Store& other, const std::string& setup, int seed) {
  const auto merit = [&](const Database& database) {
    std::array<std::int64_t, 3> merits{-1};
    const auto rows = database.query(
        "SELECT sound, length(network) > 0, command FROM runs WHERE setup = ? AND seed = ?", setup, seed);
    if (rows->next()) rows->read(merits[0], merits[1], merits[2]);
    return merits;
  };
  const auto theirs = merit(*other.database_);
  if (theirs <= merit(*database_)) return;
  static const auto select = fmt::format("SELECT {} FROM runs WHERE setup = ? AND seed = ?", run_columns);
  const auto row = other.database_->query(select, setup, seed);
  row->next();
  const auto insert = changing().query(insert_run());
  insert->bind_row_of(*row);
  insert->next();
  if (!database_->ask<bool>("SELECT 1 FROM facts WHERE command = ?", theirs[2]))
    copy_facts(*other.database_, *database_, theirs[2]);
}

void Store::take_all(const Store& other) {
  std::string setup;
  int seed = 0;
  for (const auto rows = other.database_->query("SELECT setup, seed FROM runs"); rows->next();) {
    rows->read(setup, seed);
    take(other, setup, seed);
  }
}

void Store::record(const Outline& outline) {
  write_outline(changing(), outline,
                std::max(now(), database_->ask<std::int64_t>("SELECT max(recorded) FROM studies") + 1));
}

std::optional<Outline> Store::outline() const { return read_last_outline(*database_); }

Results Store::results(const Outline& outline) const {
  Results results = outline.results;
  std::set<std::int64_t> commands;
  for (std::size_t problem = 0; problem < results.problems.size(); ++problem) {
    for (Entry& entry : results.problems[problem].entries) {
      entry.runs = runs(outline.setups[problem][entry.trainer], results.seeds);
      for (const Run& run : entry.runs) commands.insert(run.timing);
    }
  }
  results.machine = facts_of(*database_, commands);
  return results;
}

}  // namespace slalom
