// The analysis across problems, and how it is told.
#include <bit>
#include <boost/test/unit_test.hpp>

#include "core/support/wording.hpp"
#include "host/analysis/trials.hpp"
#include "host/report/content/tables.hpp"
#include "tests/host/report/studies.hpp"
#include "tests/support/commands.hpp"

using namespace slalom;
using namespace slalom::test;
using boost::test_tools::per_element;
using boost::test_tools::tolerance;

namespace {

using Groups = std::vector<std::vector<std::size_t>>;

// A problem for each row, on which each trainer ends at its loss on the one seed.
Results ending_at(const Samples& losses) {
  Results results{.seeds = 1};
  for (char name = 'a'; results.trainers.size() < losses.front().size(); ++name)
    results.trainers.push_back({name});
  for (const std::vector<double>& row : losses)
    add_problem(results, "p" + std::to_string(results.problems.size()), [&](std::size_t trainer, int) {
      return run_of({1, row[trainer]});
    });
  return results;
}

Ranking by_score(const Results& results) { return analyse(results).overall.value_or(Overall{}).score; }

const Samples ten_problems{{.10, .13, .12, .2},  {.20, .19, .31, .45}, {.05, .07, .09, .08},
                           {.30, .32, .29, .5},  {.11, .10, .17, .26}, {.02, .03, .035, .05},
                           {.15, .14, .21, .33}, {.25, .29, .36, .35}, {.08, .075, .13, .19},
                           {.4, .45, .47, .6}};

std::vector<Trial> trials_of(const std::vector<double>& scores) {
  std::vector<Trial> trials(scores.size());
  for (std::size_t index = 0; index < scores.size(); ++index) trials[index].score = scores[index];
  return trials;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(across_problems)

// The figures are SciPy's: quantile_test for the interval, and wilcoxon over all permutations, as two tie.
BOOST_AUTO_TEST_CASE(pairs_agree_with_scipy, *boost::unit_test::tolerance(1e-9)) {
  const Samples expected{
      {0.9128709291752769, 0.7142857142857143, 1.0714285714285714, 0.138671875, 0.138671875},
      {0.6703330554498697, 0.5714285714285714, 0.8510638297872342, 0.00390625, 0.015625},
      {0.4767312946227961, 0.42105263157894735, 0.6666666666666667, 0.001953125, 0.01171875},
      {0.7915448249319449, 0.5882352941176471, 1.0833333333333335, 0.01953125, 0.0390625},
      {0.6196773353931867, 0.39473684210526316, 0.8285714285714285, 0.001953125, 0.01171875},
      {0.6865457226141359, 0.6, 1.0285714285714287, 0.009765625, 0.029296875}};
  const Ranking ranking = by_score(ending_at(ten_problems));
  BOOST_TEST(ranking.mean_ranks == (std::vector{1.5, 1.8, 2.9, 3.8}), per_element());
  BOOST_REQUIRE(ranking.pairs.size() == expected.size());
  for (std::size_t index = 0; const Pair& pair : ranking.pairs) {
    const std::vector found{pair.ratio, pair.ratio_low, pair.ratio_high, pair.raw_p, pair.p};
    const std::vector<double>& wanted = expected[index++];
    BOOST_TEST(found == wanted, per_element());
  }
  BOOST_TEST(ranking.ratios[2].value == 1 / expected[1][0]);
  BOOST_TEST(ranking.ratios[2].low == 1 / expected[1][2]);
  BOOST_TEST(pairs_of(ranking.pairs, 2).front().ratio_high == 1 / expected[1][1]);
  BOOST_TEST((ranking.groups == Groups{{0, 1}}));
}

BOOST_AUTO_TEST_CASE(groups_overlap_and_do_not_depend_on_the_focus) {
  Samples losses;
  for (int index = 0; index < 12; ++index) losses.push_back({0.2, index % 2 == 0 ? 0.15 : 0.3, 0.22});
  Results results = ending_at(losses);
  BOOST_TEST((by_score(results).groups == Groups{{0, 1}, {1, 2}}));
  results.focus = 2;
  BOOST_TEST(by_score(results).pairs.size() == 2U);
  BOOST_TEST((by_score(results).groups == Groups{{0, 1}, {1, 2}}));
}

BOOST_AUTO_TEST_CASE(the_winner_is_in_no_group_though_holm_is_too_strict_for_six_problems) {
  const Ranking ranking = by_score(ending_at(Samples(6, {0.3, 0.1, 0.2})));
  BOOST_TEST((ranking.champion == 1U));
  BOOST_TEST((ranking.groups == Groups{{2, 0}}));
}

BOOST_FIXTURE_TEST_CASE(the_csv_files_have_the_pairs_and_effects, Scratch) {
  report_on(ending_at(ten_problems), {path()});
  const std::vector<Row> pairs = rows_with(read_csv(path() / "pairs.csv"), {{"dataset", ""}});
  BOOST_TEST(rows_with(pairs, {{"metric", "seconds_to_goal"}}).size() == 6U);
  BOOST_TEST(rows_with(pairs, {{"metric", "held_out"}}).size() == 6U);
  const Row pair = rows_with(pairs, {{"metric", "score"}, {"first", "a"}, {"second", "c"}}).at(0);
  BOOST_TEST(pair.at("winner") + pair.at("problems") + pair.at("seeds") + pair.at("difference") == "a10");
  BOOST_TEST(std::stod(pair.at("ratio_high")) == 0.4 / 0.47, tolerance(1e-9));
  const std::vector<Row> summary = read_csv(path() / "summary.csv");
  BOOST_TEST(std::stod(summary.at(2).at("overall_ratio_low")) == 0.47 / 0.4, tolerance(1e-9));
  BOOST_TEST(summary.at(1).at("groups") + "," + summary.at(2).at("groups") == "1,");
}

BOOST_AUTO_TEST_CASE(the_expected_best_is_the_mean_over_all_draws) {
  const std::vector<double> scores{0.6, 0.9, 0.2, no_value, 0.4, 0.2, 7, 0.05};
  for (std::size_t count = 1; count <= scores.size(); ++count) {
    double sum = 0, draws = 0;
    for (unsigned set = 1; set < 1U << scores.size(); set += 2) {  // each holds the first
      if (std::popcount(set) != static_cast<int>(count)) continue;
      double best = 1;
      for (std::size_t index = 0; index < scores.size(); ++index)
        if ((set >> index & 1U) != 0) best = std::fmin(best, scores[index]);
      sum += best;
      ++draws;
    }
    BOOST_TEST(expected_best(trials_of(scores), count, 1) == sum / draws, tolerance(1e-12));
  }
  BOOST_TEST(expected_best(trials_of({no_value, 0.5, no_value}), 2, 1) == 0.75);
  BOOST_TEST(std::isinf(expected_best(trials_of({no_value, 0.5, no_value}), 2, infinity)));
  BOOST_TEST(expected_best(trials_of({no_value, 0.5, no_value}), 3, infinity) == 0.5);
  BOOST_TEST(expected_best(trials_of({0.3}), 16, 1) == 0.3);
}

BOOST_AUTO_TEST_CASE(a_trainer_that_needs_tuning_overtakes_with_more_trials) {
  Results results = ending_at(Samples(2, {0.1, 0.2}));
  for (ProblemResults& problem : results.problems) {
    problem.entries[0].tuning = tuning_of("rate", {{0.8, 0.7, 0.1}});
    problem.entries[1].tuning = tuning_of("rate", {{0.2, 0.3, 0.3}});
  }
  const Samples ranks = mean_ranks_by_trials(results, analyse(results).problems, trial_counts(3));
  BOOST_TEST((ranks == Samples{{2, 2, 1}, {1, 1, 2}}));
}

BOOST_FIXTURE_TEST_CASE(many_problems_fit_one_screen_and_one_page, Scratch) {
  const std::string summary = report_on(suite(8, 25), {path()});
  BOOST_TEST(std::ranges::count(summary, '\n') <= 24, summary);
  check_says(one_line(summary), {"95% interval", "ebp trains fastest"});
  const std::string page = read_file(path() / "report.html");
  BOOST_TEST(page.find("Mean rank by time") < page.find("href=\"#problem-25\""));
  BOOST_TEST(page.find("href=\"#problem-25\"") < page.find("id=\"problem-1\""));
  BOOST_TEST(contains(page, "id=\"problem-25\""));
}

BOOST_FIXTURE_TEST_CASE(the_figures_show_ranks_pairs_and_tuning, Scratch) {
  report_on(suite(4, 6), {path(), FigureFormat::svg});
  check_says(read_file(path() / "figures/ranks-speed.svg"), {"mean rank by time", "group 1"});
  check_says(read_file(path() / "figures/ratios-held_out.svg"), {"test error over that of ebp"});
  check_says(read_file(path() / "figures/tuning.svg"), {"tuning trials", "mean rank"});
  check_says(read_file(path() / "figures/breast-cancer1-4-8-3/tuning.dat"),
             {"\n1 0.5 0.5 0.5\n2 0.2 0.2 0.2\n3 0.1 0.1 0.1\n"});
  check_says(read_file(path() / "figures/pairs-speed.md"), {"| ebp vs dbd |", "budget is 20 epochs"});
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(none_of_several_equals_is_called_the_best) {
  const Results results = ending_at({{0.1, 0.1, 0.2}, {0.3, 0.1, 0.2}});
  const report::Table table = report::winners_table(results, analyse(results));
  BOOST_TEST(table.rows.at(0).cells.at(1).text == "2 tie");
  BOOST_TEST(table.rows.at(1).cells.at(1).text == "b");
}
