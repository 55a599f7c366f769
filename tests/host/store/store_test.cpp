#include "host/store/store.hpp"

#include <cmath>
#include <cstring>

#include "tests/support/commands.hpp"

namespace slalom::test {
namespace {

Run run_with(int seed, Status status, const std::string& message = "") { return {seed, status, message}; }

template <class Value>
bool same_bits(const std::vector<Value>& a, const std::vector<Value>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(Value)) == 0;
}

struct Stores : Terminal {
  // A closed store that holds one run of the setup "a".
  std::filesystem::path holding(const std::string& name, const Run& run,
                                const std::string& network = "") const {
    create_directory(path() / name);
    Store store(path() / name, Store::write);
    store.start_timing({{"machine", name}});
    store.add("a", run, false, network);
    store.commit();
    return path() / name;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(store, Stores)

BOOST_AUTO_TEST_CASE(a_run_comes_back_bit_for_bit) {
  Run run = run_with(2, Status::patience, "it's \"odd\"; DROP TABLE runs");
  run.final = {1LL << 40U, 0.1, 1.0 / 3, {{5e-324, no_value, 1e308, 0, 1, HUGE_VAL}}};
  run.rmse = {{1, 2, 3}};
  run.guess = {{4, 5, 6, 7, 8, 9}};
  run.guess_rmse = {{10, 11, 12}};
  run.curve = {Point{}, run.final};
  run.recordings = {{"rate", {NAN, 0.1F}}, {"", {1, 2}}};
  const std::string network("PK\0\1", 4);

  const Store store(holding("s", run, network), Store::read);
  BOOST_TEST(store.runs("a", 1).empty());
  BOOST_TEST(store.runs("b", 2).empty());
  const Run back = store.runs("a", 2).at(0);
  BOOST_TEST(back.seed == 2);
  BOOST_TEST((back.status == Status::patience));
  BOOST_TEST(back.message == run.message);
  BOOST_TEST(same_bits(std::vector{back.final}, {run.final}));
  BOOST_TEST(
      (back.rmse == run.rmse && back.guess.values == run.guess.values && back.guess_rmse == run.guess_rmse));
  BOOST_TEST(same_bits(back.curve, run.curve));
  BOOST_TEST_REQUIRE(back.recordings.size() == 2U);
  for (const std::size_t index : {0, 1}) {
    BOOST_TEST(back.recordings[index].name == run.recordings[index].name);
    BOOST_TEST(same_bits(back.recordings[index].values, run.recordings[index].values));
  }
  BOOST_TEST(store.network("a", 2) == network);
}

BOOST_AUTO_TEST_CASE(crashed_and_killed_runs_are_kept_but_not_done) {
  Store store(path(), Store::write);
  store.add("a", run_with(1, Status::epochs), false, "");
  store.add("a", run_with(2, Status::diverged), false, "");
  store.add("a", run_with(3, Status::crashed), false, "");
  store.add("a", run_with(4, Status::timeout), true, "");
  BOOST_TEST(store.runs("a", 9).size() == 4U);
  for (int seed = 1; seed <= 5; ++seed) {
    BOOST_TEST(store.has("a", seed, false) == (seed <= 2));
    BOOST_TEST(store.has("a", seed, true) == (seed == 2));
  }
}

BOOST_AUTO_TEST_CASE(of_two_copies_the_better_wins_in_either_order) {
  const std::vector from_best{holding("1", run_with(1, Status::epochs, "1"), "network"), path() / "3",
                              holding("2", run_with(1, Status::epochs, "2")), path() / "4"};
  holding("3", run_with(1, Status::epochs, "3"));
  holding("4", run_with(1, Status::crashed, "4"));
  for (std::size_t first = 0; first < 4; ++first) {
    for (std::size_t second = 0; second < 4; ++second) {
      const Scratch scratch;
      Store store(scratch.path(), Store::write);
      for (const std::size_t source : {first, second}) store.take_all(Store(from_best[source], Store::read));
      BOOST_TEST(store.runs("a", 1).at(0).message == from_best[std::min(first, second)].filename());
    }
  }
}

BOOST_AUTO_TEST_CASE(runs_share_a_timing_only_if_one_command_did_them) {
  const auto timed_together = [&](const std::string& options) {
    succeed("slalom run --data xor --epochs 2 --seeds 1 --trainer ebp " + options);
    const Store store(path() / "results", Store::read);
    const auto entries = store.results(store.outline().value()).problems.at(0).entries;
    return entries.front().runs.at(0).timing == entries.back().runs.at(0).timing;
  };
  BOOST_TEST(timed_together("--trainer dbd"));
  BOOST_TEST(!timed_together("--trainer oh-lee"));
  BOOST_TEST(timed_together("--trainer oh-lee --retime"));
}

// Every later version must pass this with the same files. They were written by `slalom run study.toml`.
BOOST_AUTO_TEST_CASE(a_folder_of_format_1_can_be_read_and_added_to) {
  const auto stored = source_folder() / "tests/host/store/format-1";
  succeed("mkdir old && cp " + shell_quoted(stored / "results.db") +
          " old && chmod u+w old/* && slalom report old");
  for (const std::string file : {"runs.csv", "curves.csv"}) {
    const auto then = read_csv(stored / file), now = table("old/" + file);
    BOOST_TEST_REQUIRE(now.size() == then.size());
    for (std::size_t row = 0; row < then.size(); ++row)
      BOOST_TEST(rows_with({now[row]}, then[row]).size() == 1U, file << " row " << row);
  }
  for (const std::string file : {"study.toml", "tuned.toml"})
    BOOST_TEST(read_file(path() / "old" / file) == read_file(stored / file));
  {
    const Store store(path() / "old", Store::read);
    const Results results = store.results(store.outline().value());
    BOOST_TEST((results.focus == 1U));
    BOOST_TEST((results.machine.at(0) == std::pair<std::string, std::string>("slalom", "0.1.0")));
    const Entry& entry = results.problems.at(0).entries.at(1);
    BOOST_TEST(entry.tuning.value().trials.size() == 2U);
    BOOST_TEST(entry.tuning.value().options.at(0).name == "rate");
    BOOST_TEST(entry.runs.at(0).recordings.at(0).name == "rate");
  }
  succeed("slalom predict old/weights/iris_4-2-3_bold-driver_1.npz iris");
  succeed("slalom merge old --out joined && slalom run old/study.toml --out old");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace slalom::test
