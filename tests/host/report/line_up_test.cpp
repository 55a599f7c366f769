// Adding a trainer to a study's line-up, and what the terminal says of many problems.
#include "core/support/wording.hpp"
#include "tests/support/commands.hpp"

namespace slalom::test {
namespace {

struct StoredStudy : Terminal {
  StoredStudy() {
    write("two.toml", "data = 'iris'\nepochs = 5\nseeds = 6\ntune = 3\ntrainer = ['ebp', 'rprop']\n");
    succeed("slalom run two.toml");
  }

  std::string speed_measure() const {
    return rows_with(table("results/verdicts.csv"), {{"question", "speed"}}).at(0).at("measure");
  }
};

BOOST_FIXTURE_TEST_CASE(only_the_added_trainer_runs, StoredStudy) {
  const std::vector<Row> before = table("results/runs.csv");
  check_says(one_line(succeed("slalom run two.toml --add adam:batch=16")),
             {"Tuning: 18 runs to do, 36 already stored", "Racing: 6 runs to do, 12 already stored",
              "with --retime. It repeats 18 runs"});
  const std::vector<Row> after = table("results/runs.csv");
  BOOST_REQUIRE(after.size() == 18U);
  BOOST_TEST(std::equal(before.begin(), before.end(), after.begin()));
  BOOST_TEST(after.back().at("trainer") == "adam:batch=16");
  BOOST_TEST(speed_measure() == "work_to_goal");
  check_says(succeed("slalom run results/study.toml"), {"Racing: 0 runs to do, 18 already stored"});
}

BOOST_FIXTURE_TEST_CASE(retiming_gives_it_a_verdict_on_seconds, StoredStudy) {
  const std::string said = succeed("slalom run two.toml --add adam --retime");
  check_says(said, {"Tuning: 18 runs to do, 36 already stored", "Racing: 18 runs to do"});
  BOOST_TEST(!contains(said, "--retime"));
  BOOST_TEST(speed_measure() == "seconds_to_goal");
}

BOOST_FIXTURE_TEST_CASE(it_joins_any_line_up_and_keeps_a_problems_own_options, Terminal) {
  write("own.toml",
        "trainer = ['ebp']\n[[problem]]\ndata = 'iris'\n[[problem.trainer]]\nname = 'ebp'\nrate = 0.123\n");
  check_says(succeed("slalom run own.toml --add lm --add scg --focus lm --dry-run"),
             {"rate=0.123", " lm ", " scg "});
  check_says(succeed("slalom run --data iris --add lm --dry-run"), {" oh-lee ", " lm "});
  refused("slalom run own.toml --add ebp:label=ebp,rate=0.5", {"--add", "two trainers have the label 'ebp'"});
  refused("slalom run own.toml --add lbfsg", {"--add", "did you mean 'lbfgs'"});
}

BOOST_FIXTURE_TEST_CASE(many_datasets_are_introduced_in_a_line, Terminal) {
  const std::string command =
      "slalom run --data iris --data wine --data xor --data sine --epochs 2 --seeds 6";
  const std::string said = succeed(command);
  check_says(said, {"4 problems on iris, wine, xor and sine."});
  BOOST_TEST(!contains(said, "150 patterns"));
  BOOST_TEST(std::ranges::count(said, '\n') <= 40, said);
  check_says(succeed(command + " --dry-run"), {"150 patterns"});
  check_says(read_file(path() / "results/report.html"), {"150 patterns"});
}

}  // namespace
}  // namespace slalom::test
