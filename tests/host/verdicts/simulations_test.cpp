// How often a verdict names a winner, over many seeded studies through the real trainers. SLALOM_STUDIES sets
// their number. Those that the clock decides need a quiet machine, so only `./dev simulate` runs them.
#include <fmt/format.h>

#include <cmath>

#include "host/analysis/statistics.hpp"
#include "tests/host/verdicts/judged.hpp"

namespace slalom::test {
namespace {

struct Simulation : Judged {
  const int studies =
      std::getenv("SLALOM_STUDIES") != nullptr ? std::stoi(std::getenv("SLALOM_STUDIES")) : 150;

  // The share of studies for which `counts` is true, each with a master seed and data of its own.
  double share(const std::string& options, const std::function<bool()>& counts, int test_rows = 0) const {
    int count = 0;
    for (int seed = 1; seed <= studies; ++seed) {
      std::mt19937 random(seed);
      write_coin_flips("flips.csv", 100, random);
      if (test_rows > 0) write_coin_flips("test.csv", test_rows, random);
      study(fmt::format("{} --seed {}", options, seed));
      count += counts() ? 1 : 0;
    }
    return report(count, studies);
  }

  static double report(int count, int total) {
    const std::string name = boost::unit_test::framework::current_test_case().p_name;
    fmt::print("{}: {} of {} ({:.1f}%)\n", name, count, total, 100.0 * count / total);
    return 1.0 * count / total;
  }

  // Five per cent, and three standard errors of that: each change to the splits draws all studies afresh.
  double rarely() const { return 0.05 + 3 * std::sqrt(0.05 * 0.95 / studies); }

  std::function<bool()> anyone_generalises_best() const {
    return [this] { return !generalisation().at("winner").empty(); };
  }
};

const std::string tuned =
    "--data wine --loss cross-entropy --epochs 10 --tune 8 --plugins twins --trainer twin ";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(repeatable, Simulation)

BOOST_AUTO_TEST_CASE(tuned_twins) {
  std::map<std::string, int> winners;
  const auto counts = [&] {
    for (const char* measure : {"train_loss", "work_to_goal"})
      winners[measure] += pair(measure).at("winner").empty() ? 0 : 1;
    return anyone_generalises_best()();
  };
  BOOST_TEST(share(tuned + "--trainer renamed", counts) <= rarely());
  for (const auto& [measure, count] : winners) BOOST_TEST(report(count, studies) <= rarely(), measure);
}

BOOST_AUTO_TEST_CASE(coin_flips_on_a_fixed_test_part) {
  for (const int rows : {50, 1000})
    BOOST_TEST(share("--data flips.csv --test test.csv --trainer ebp --trainer rprop --epochs 100",
                     anyone_generalises_best(), rows) <= rarely());
}

BOOST_AUTO_TEST_CASE(coin_flips_on_a_test_part_that_eight_problems_share) {
  std::string options =
      "--data flips.csv --test test.csv --trainer ebp --trainer rprop --epochs 30 --seeds 6";
  for (int hidden = 2; hidden < 10; ++hidden) options += fmt::format(" --hidden {}", hidden);
  const auto anyone_wins_overall = [&] {
    const auto overall = rows_with(table("results/verdicts.csv"), {{"dataset", ""}});
    return !overall.at(1).at("winner").empty();
  };
  BOOST_TEST(share(options, anyone_wins_overall, 50) <= rarely());
}

BOOST_AUTO_TEST_CASE(coin_flips_on_redrawn_splits_with_tuning) {
  BOOST_TEST(share("--data flips.csv --trainer ebp --trainer rprop --epochs 30 --tune 8 --metric test_error",
                   anyone_generalises_best()) <= rarely());
}

// Each trainer has luck of its own, and the leader's rate puts it about two standard deviations ahead.
BOOST_AUTO_TEST_CASE(a_clear_leader_among_twelve) {
  std::mt19937 random(1);
  for (const auto& [file, rows] : {std::pair{"plane.csv", 200}, {"more.csv", 2000}}) {
    std::string text = "a,b,c,d,y\n";
    for (int row = 0; row < rows; ++row) {
      double sum = 0;
      for (int input = 0; input < 4; ++input) {
        const double value = static_cast<double>(random() % 2000) / 1000;
        sum += value;
        text += fmt::format("{},", value);
      }
      text += fmt::format("{}\n", sum);
    }
    write(file, text);
  }
  std::string options =
      "--data plane.csv --test more.csv --epochs 10 --seeds 12 --plugins twins --trainer "
      "twin:rate=0.0015,luck=1,label=leader";
  for (int rival = 2; rival <= 12; ++rival)
    options += fmt::format(" --trainer twin:rate=0.001,luck={}", rival);

  std::vector<double> own, others;
  const auto names_the_leader = [&] {
    for (const Row& run : table("results/runs.csv"))
      (run.at("trainer") == "leader" ? own : others).push_back(std::log(std::stod(run.at("test_mse"))));
    return generalisation().at("winner") == "leader";
  };
  BOOST_TEST(share(options, names_the_leader) >= 0.85);

  const auto variance = [](const std::vector<double>& scores) {
    const Estimate mean = mean_with_error(scores);
    return std::pow(mean.high - mean.value, 2) * static_cast<double>(scores.size());
  };
  const double lead = (mean_with_error(others).value - mean_with_error(own).value) /
                      std::sqrt((variance(own) + variance(others)) / 2);
  fmt::print("its lead: {:.1f} standard deviations\n", lead);
  BOOST_TEST(lead < 2.5);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_FIXTURE_TEST_SUITE(clocked, Simulation, *boost::unit_test::disabled())

BOOST_AUTO_TEST_CASE(twins_on_seconds) {
  const auto anyone_is_fastest = [&] { return !speed().at("winner").empty(); };
  for (const char* size : {"--data iris --epochs 30", "--data breast-cancer --epochs 100"})
    BOOST_TEST(share(fmt::format("{} --plugins twins --trainer twin --trainer swapped", size),
                     anyone_is_fastest) <= rarely());
  BOOST_TEST(share(tuned + "--trainer renamed", anyone_is_fastest) <= rarely());
}

BOOST_AUTO_TEST_CASE(one_and_a_half_times_as_quick_on_one_trajectory) {
  BOOST_TEST(
      share("--data breast-cancer --epochs 100 --seeds 7 --plugins twins --trainer twin:batch=full,waste=0.5 "
            "--trainer twin:batch=full,label=quick",
            [&] { return speed().at("winner") == "quick"; }) >= 0.85);
}

// The rerun has the verdict's level as its goal, and twenty times the epochs.
BOOST_AUTO_TEST_CASE(a_rerun_to_its_level_confirms_each_fastest) {
  const std::vector<std::string> trainers{"ebp",   "dbd",  "quickprop", "oh-lee",
                                          "rprop", "adam", "lbfgs",     "lm"};
  int named = 0, led = 0, named_again = 0;
  for (const char* data : {"xor", "parity", "encoder", "sine", "two-spirals", "iris", "wine", "penguins",
                           "breast-cancer", "diabetes"})
    for (std::size_t first = 0; first < trainers.size(); ++first)
      for (std::size_t second = 0; second < first; ++second) {
        const auto race =
            fmt::format("--data {} --trainer {} --trainer {}", data, trainers[first], trainers[second]);
        study(race);
        const Row verdict = speed();
        if (verdict.at("winner").empty()) continue;
        study(race + " --epochs 6000 --goal " + verdict.at("level"));
        BOOST_TEST(speed().at("leader") == verdict.at("winner"), race << '\n'
                                                                      << verdict.at("text") << '\n'
                                                                      << speed().at("text"));
        BOOST_WARN_MESSAGE(speed().at("winner") == verdict.at("winner"), race << '\n'
                                                                              << verdict.at("text") << '\n'
                                                                              << speed().at("text"));
        ++named;
        led += speed().at("leader") == verdict.at("winner") ? 1 : 0;
        named_again += speed().at("winner") == verdict.at("winner") ? 1 : 0;
      }
  BOOST_TEST(named > 0);
  report(led, named);
  report(named_again, named);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace slalom::test
