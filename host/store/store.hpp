// results.db: every run that was ever finished in a folder, and the studies that asked for them.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/store/snapshot.hpp"
#include "host/store/study_record.hpp"

namespace slalom {

inline constexpr std::string_view store_name = "results.db";

void require_store(const std::filesystem::path& folder);  // throws InputError

// SQLite holds a gigabyte in one row. A longer curve is stored with every second point left out, as often as
// it takes.
inline constexpr std::size_t most_points = 4'000'000;

using Facts = std::vector<std::pair<std::string, std::string>>;

// A run is named by its key, a hash of all else that decides it, and its seed.
// A damaged, newer or busy file throws InputError; a failed write throws std::runtime_error.
class Store {
 public:
  enum Access : std::uint8_t { read, write };

  // A reader sees one state throughout, even beside a writer, and changes nothing. A writer creates the file
  // or brings it to the latest format, and keeps other writers out.
  Store(const std::filesystem::path& folder, Access access);
  ~Store();
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  const std::filesystem::path& folder() const { return folder_; }

  // From now on a reader holds a temporary copy, which can take runs and leaves the file alone.
  void detach();

  // The runs that are added from now on were timed together, on this machine.
  void start_timing(const Facts& machine);

  // Changes survive kill -9 from the next `commit` on.
  void add(const std::string& key, Run run, bool killed, const std::string& network);
  void commit();

  // A run that crashed or was killed does not count. Nor does one that may end otherwise with this much
  // memory.
  bool has(const std::string& key, int seed, bool with_network, std::size_t memory) const;
  std::optional<Run> run(const std::string& key, int seed, std::size_t memory) const;
  std::string network(const std::string& key, int seed) const;  // empty if it was not kept

  // A run under this key that raced with other options than the winner's is dropped.
  void add_trials(const std::string& key, const SeedTuning& tuning);

  // Of two copies of a run, a sound one wins, then one with a network, then the later one.
  void take_all(const Store& other);  // with the trials that chose each run
  void take(const Store& other, const std::string& key,
            int seed);  // unless its tuning here chose other options

  void record(StudyRecord study);
  std::optional<StudyRecord> last_study() const;
  std::optional<StudyRecord> study(int number) const;
  Results results(const StudyRecord& study) const;

 private:
  const Database& changing();
  std::string key_in_use(const std::string& key, int seed, std::size_t memory) const;
  std::string winner(const std::string& key, int seed) const;
  bool take_if_better(const Store& other, const std::string& key, int seed);

  std::filesystem::path folder_;
  std::optional<Snapshot> snapshot_;
  std::unique_ptr<Database> database_;
  Access access_;
  std::int64_t timing_ = 0;
};

}  // namespace slalom
