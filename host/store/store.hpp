// results.db: every run that was ever finished in a folder, and the studies that asked for them.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/store/results.hpp"

namespace slalom {

class Database;

inline constexpr std::string_view store_name = "results.db";

using Facts = std::vector<std::pair<std::string, std::string>>;

// A study without its runs: all that a report needs to find them, with no data or plugin at hand.
struct Outline {
  std::string identity;  // equal for the shards of one study
  Results results;
  std::vector<std::vector<std::string>> setups;  // by problem and trainer; empty until it is tuned
  bool save_weights = false;
  std::string tuned_study;    // the text of tuned.toml, once every trainer is tuned
  std::int64_t recorded = 0;  // when; set by the store
};

// No entry still waits for its tuning.
bool is_settled(const Outline& outline);

// A run is named by its setup, a hash of all else that decides it, and its seed.
// A damaged, newer or busy file throws InputError; a failed write throws std::runtime_error.
class Store {
 public:
  enum Access : std::uint8_t { read, write };

  // A reader sees one state throughout. A writer creates the file if need be, and keeps all others out.
  Store(const std::filesystem::path& folder, Access access);
  ~Store();
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  const std::filesystem::path& folder() const { return folder_; }

  // The runs that are added from now on were timed together, on this machine.
  void start_timing(const Facts& machine);

  // Changes survive kill -9 from the next `commit` on.
  void add(const std::string& setup, const Run& run, bool killed, const std::string& network);
  void commit();

  // A run that crashed or was killed does not count.
  bool has(const std::string& setup, int seed, bool with_network) const;
  std::vector<Run> runs(const std::string& setup, int seeds) const;
  std::string network(const std::string& setup, int seed) const;  // empty if it was not kept

  // Of two copies of a run, a sound one wins, then one with a network, then the later one.
  void take_all(const Store& other);
  void take(const Store& other, const std::string& setup, int seed);

  void record(const Outline& outline);
  std::optional<Outline> outline() const;  // the one recorded last
  Results results(const Outline& outline) const;

 private:
  const Database& changing();

  std::filesystem::path folder_;
  std::unique_ptr<Database> database_;
  Access access_;
  std::int64_t timing_ = 0;
};

}  // namespace slalom
