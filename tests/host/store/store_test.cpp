#include "host/store/store.hpp"

#include <cmath>
#include <cstring>

#include "core/support/wording.hpp"
#include "host/store/database.hpp"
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
  run.final = {0x1p40, 0.1, 1.0 / 3};
  for (const Metric metric : all_metrics) {
    run.final.scores[metric] = std::array{5e-324, no_value, 1e308, 0.0, 1.0, HUGE_VAL}[metric.index() % 6];
    run.guess[metric] = static_cast<double>(metric.index());
  }
  run.plain_pace = 1e-7;
  run.blocks = {run.guess, run.final.scores};
  const std::vector points{Point{}, run.final};
  run.curve = points;
  run.recordings = {{"rate", {NAN, 0.1F}}, {"", {1, 2}}};
  const std::string network("PK\0\1", 4);

  const Store store(holding("s", run, network), Store::read);
  BOOST_TEST(!store.run("a", 1, 0));
  BOOST_TEST(!store.run("b", 2, 0));
  const Run back = store.run("a", 2, 0).value_or(Run{});
  BOOST_TEST(back.seed == 2);
  BOOST_TEST((back.status == Status::patience));
  BOOST_TEST(back.message == run.message);
  BOOST_TEST(same_bits(std::vector{back.final}, {run.final}));
  BOOST_TEST((back.guess.values == run.guess.values && back.plain_pace == run.plain_pace));
  BOOST_TEST(same_bits(back.blocks, run.blocks));
  BOOST_TEST(same_bits(back.curve.unpacked(), points));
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
  for (int seed = 1; seed <= 5; ++seed) {
    BOOST_TEST(store.run("a", seed, 0).has_value() == (seed <= 4));
    BOOST_TEST(store.has("a", seed, false, 0) == (seed <= 2));
    BOOST_TEST(store.has("a", seed, true, 0) == (seed == 2));
  }
}

BOOST_AUTO_TEST_CASE(more_memory_repeats_only_the_runs_that_were_declined) {
  const std::string command =
      "slalom run --data iris --hidden 90 --epochs 1 --seeds 1 --trainer lm --trainer ebp --memory ";
  succeed(command + "1");
  BOOST_TEST(table("results/runs.csv").at(0).at("status") == "declined");
  check_says(succeed(command + "1"), {"0 runs to do"});
  check_says(succeed(command + "100"), {"1 run to do, 1 already stored"});
  BOOST_TEST(table("results/runs.csv").at(0).at("status") == "epochs");
  check_says(succeed(command + "9000"), {"0 runs to do"});

  // Less memory declines it again, and loses nothing.
  succeed(command + "1");
  BOOST_TEST(table("results/runs.csv").at(0).at("status") == "declined");
  for (const char* memory : {"1", "100"}) check_says(succeed(command + memory), {"0 runs to do"});
  BOOST_TEST(table("results/runs.csv").at(0).at("status") == "epochs");
}

BOOST_AUTO_TEST_CASE(a_run_is_reused_only_if_the_same_options_won) {
  create_directory(path() / "theirs");
  Store ours(path(), Store::write), theirs(path() / "theirs", Store::write);
  const std::vector<Trial> trials{{"rate=1", {1}, 0.5}, {"rate=2", {2}, 0.2}};
  for (const int seed : {1, 2}) {
    theirs.add_trials("a", {seed, trials, 0});
    theirs.add("a", run_with(seed, Status::epochs), false, "");
    ours.add_trials("a", {seed, trials, seed == 1 ? 0U : 1U});
    ours.take(theirs, "a", seed);
    BOOST_TEST(ours.has("a", seed, false, 0) == (seed == 1));
  }
}

BOOST_AUTO_TEST_CASE(a_run_goes_when_its_seed_gets_another_winner) {
  Store store(path(), Store::write);
  const std::vector<Trial> trials{{"rate=1", {1}, 0.5}, {"rate=2", {2}, no_value}};
  store.add_trials("a", {1, trials, 0});
  store.add("a", run_with(1, Status::epochs), false, "");
  store.add_trials("a", {1, trials, 0});
  BOOST_TEST(store.has("a", 1, false, 0));
  store.add_trials("a", {1, trials, 1});
  BOOST_TEST(!store.has("a", 1, false, 0));
}

BOOST_AUTO_TEST_CASE(scores_come_and_go_without_a_new_format) {
  succeed("slalom run --data iris --epochs 2 --seeds 1 --trainer ebp");
  Database(path() / "results/results.db", false)
      .execute(
          "ALTER TABLE runs RENAME test_loss TO test_charm; "
          "UPDATE runs SET curve_columns = replace(curve_columns, 'test_loss', 'test_charm')");
  succeed("slalom merge results --out joined");
  for (const char* file : {"joined/runs.csv", "joined/curves.csv"}) {
    BOOST_TEST(table(file).at(0).at("test_loss").empty());
    BOOST_TEST(!table(file).at(0).at("test_balanced_error").empty());
  }
  BOOST_TEST(Database(path() / "joined/results.db", false).ask<double>("SELECT test_charm FROM runs") > 0);
  succeed("slalom run --data iris --epochs 2 --seeds 1 --trainer dbd");
  BOOST_TEST(!table("results/runs.csv").at(0).at("test_loss").empty());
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
      BOOST_TEST(store.run("a", 1, 0).value_or(Run{}).message ==
                 from_best[std::min(first, second)].filename());
    }
  }
}

BOOST_AUTO_TEST_CASE(runs_share_a_timing_only_if_one_command_did_them) {
  const auto timed_together = [&](const std::string& options) {
    succeed("slalom run --data xor --epochs 2 --seeds 1 --trainer ebp " + options);
    const Store store(path() / "results", Store::read);
    const auto entries = store.results(store.last_study().value_or(StudyRecord{})).problems.at(0).entries;
    return entries.front().runs.at(0).timing == entries.back().runs.at(0).timing;
  };
  BOOST_TEST(timed_together("--trainer dbd"));
  BOOST_TEST(!timed_together("--trainer oh-lee"));
  BOOST_TEST(timed_together("--trainer oh-lee --retime"));
}

// Every later version must pass these with the same files. They were written by `slalom run study.toml`.
struct FormatOne : Stores {
  const std::filesystem::path stored = source_folder() / "tests/host/store/format-1";

  FormatOne() { write("old/results.db", read_file(stored / "results.db")); }

  bool unchanged() const { return read_file(path() / "old/results.db") == read_file(stored / "results.db"); }

  void check_whole(const std::string& folder) const {
    check_says(one_line(succeed("slalom report " + folder)), {"tuned once", "cover the tuning"});
    for (const std::string file : {"runs.csv", "curves.csv"}) {
      const auto then = read_csv(stored / file), now = read_csv(path() / folder / file);
      BOOST_TEST_REQUIRE(now.size() == then.size());
      for (std::size_t row = 0; row < then.size(); ++row)
        BOOST_TEST(rows_with({now[row]}, then[row]).size() == 1U, file << " row " << row);
    }
    for (const auto then = read_csv(stored / "summary.csv");
         const char* column : {"at_edge", "parameters", "test_mse", "guess_test_error"})
      for (std::size_t row = 0; row < then.size(); ++row)
        BOOST_TEST(table(folder + "/summary.csv").at(row).at(column) == then[row].at(column));
    for (const std::string file : {"study.toml", "tuned.toml"})
      BOOST_TEST(read_file(path() / folder / file) == read_file(stored / file));

    const Store store(path() / folder, Store::read);
    const Results results = store.results(store.last_study().value_or(StudyRecord{}));
    BOOST_TEST((results.focus == 1U));
    BOOST_TEST((results.machine.at(0) == std::pair<std::string, std::string>("slalom", "0.1.0")));
    const Entry& entry = results.problems.at(0).entries.at(1);
    const Tuning tuning = entry.tuning.value_or(Tuning{});
    BOOST_TEST(tuning.seeds.at(0).trials.size() == 2U);
    BOOST_TEST(tuning.options.at(0).name == "rate");
    BOOST_TEST(entry.runs.at(0).recordings.at(0).name == "rate");
    succeed("slalom predict " + folder + "/weights/iris_4-2-3_bold-driver_1.npz iris");
  }
};

BOOST_FIXTURE_TEST_CASE(reading_format_1_changes_nothing, FormatOne) {
  check_whole("old");
  succeed("slalom merge old --out joined");
  check_whole("joined");
  succeed(
      "slalom run old/study.toml --reuse old --out reused && slalom run old/study.toml --out old --dry-run");
  BOOST_TEST(unchanged());
}

BOOST_FIXTURE_TEST_CASE(writing_to_format_1_keeps_all_that_it_held, FormatOne) {
  const auto runs = [&] {
    return Database(path() / "old/results.db", false).ask<int>("SELECT count(*) FROM runs");
  };
  const int before = runs();
  succeed("mkdir none && slalom merge none --out old");
  BOOST_TEST(!unchanged());
  check_whole("old");
  succeed("slalom run old/study.toml --out old");
  succeed("slalom report old --study 1 && cmp old/earlier/1/tuned.toml " +
          shell_quoted(stored / "tuned.toml"));
  BOOST_TEST(table("old/earlier/1/runs.csv").at(0).at("seconds") ==
             read_csv(stored / "runs.csv").at(0).at("seconds"));
  BOOST_TEST(runs() == before + std::ssize(table("old/runs.csv")) + std::ssize(table("old/trials.csv")));
}

BOOST_FIXTURE_TEST_CASE(a_migration_that_runs_out_of_room_loses_nothing, FormatOne) {
  int interrupted = 0;
  for (int kilobytes = 8;
       shell("mkdir -p none; ulimit -f " + std::to_string(kilobytes) + "; slalom merge none --out old")
               .status != 0 &&
       kilobytes < 4000;
       kilobytes *= 2) {
    ++interrupted;
    check_whole("old");
  }
  BOOST_TEST(interrupted >= 3);
  check_whole("old");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace slalom::test
