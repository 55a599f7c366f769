#include "host/analysis/analysis.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <map>
#include <random>

#include "host/analysis/titles.hpp"
#include "host/analysis/tuning.hpp"
#include "tests/host/analysis/races.hpp"
#include "tests/support/support.hpp"

using namespace slalom;
using namespace slalom::test;
using boost::test_tools::per_element;
using boost::unit_test::tolerance;

namespace {

ProblemAnalysis first_problem(const Results& results) { return analyse(results).problems.front(); }

bool noted(const Results& results, const std::string& words) {
  return std::ranges::any_of(analyse(results).notes,
                             [&](const std::string& note) { return contains(note, words); });
}

Run wandering_descent(std::mt19937& random) {
  std::uniform_real_distribution<double> uniform;
  std::vector<double> losses{1};
  while (losses.size() < 6) losses.push_back(losses.back() * (0.3 + 0.8 * uniform(random)));
  return run_of(losses, 1 + uniform(random), uniform(random) < 0.1 ? Status::diverged : Status::epochs);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_curves)

BOOST_AUTO_TEST_CASE(a_goal_is_reached_at_the_first_loss_below_it) {
  BOOST_TEST(first_reaching(run_of({1, 0.5, 0.09, 0.05}), mse_of(Part::train), 0.1).value_or(Point{}).epoch ==
             2);
  BOOST_TEST(first_reaching(run_of({1, 0.5, 0.1, 0.2}, 3), mse_of(Part::train), 0.1).value_or(Point{}).work ==
             6);
  BOOST_TEST(!first_reaching(run_of({1, 0.5}), mse_of(Part::train), 0.1));
  BOOST_TEST(!first_reaching(run_of({1, 0.01}, 1, Status::diverged), mse_of(Part::train), 0.1));
}

BOOST_AUTO_TEST_CASE(gaps_between_scores_do_not_change_the_cost, *tolerance(1e-9)) {
  const Run dense = descent(0.8, 1, 2);
  Run sparse = dense;
  sparse.curve = std::vector{dense.curve[0], dense.curve[10], dense.curve[20]};
  for (const double goal : {0.9, 0.3, 0.1, 0.02})
    BOOST_TEST(first_reaching(sparse, mse_of(Part::train), goal).value_or(Point{}).work ==
               first_reaching(dense, mse_of(Part::train), goal).value_or(Point{}).work);
  BOOST_TEST(score_within(sparse, mse_of(Part::test), Score::mse, Cost::work, 14) ==
             dense.curve[7].scores[mse_of(Part::test)]);
}

BOOST_AUTO_TEST_CASE(within_a_budget_the_test_score_is_chosen_by_validation) {
  Run run = run_of({1, 0.5, 0.25, 0.125, 0.1});
  std::vector<Point> points = run.curve.unpacked();
  for (Point& point : points) point.scores[mse_of(Part::validation)] = std::abs(point.epoch - 1.0) + 1;
  run.curve = points;
  BOOST_TEST(score_within(run, mse_of(Part::test), Score::mse, Cost::epochs, 3) == 1);
  BOOST_TEST(score_within(run, mse_of(Part::train), Score::mse, Cost::epochs, 3) == 0.125);
}

BOOST_AUTO_TEST_CASE(stopped_runs_keep_their_score_and_failed_ones_stay_in) {
  const Entry entry{.runs = {run_of({1, 0.5, 0.25, 0.125}), run_of({1, 0.75}, 1, Status::goal),
                             run_of({1, 0.25}, 1, Status::diverged)}};
  const TypicalCurve curve =
      typical_score(entry, Cost::epochs, cost_grid(entry, Cost::epochs), mse_of(Part::train));
  BOOST_TEST(curve.median[1].value == 0.5);
  BOOST_TEST(curve.median[1].low == 0.375);
  BOOST_TEST(curve.mean[1].value == 0.5);
  BOOST_TEST(curve.median[3].value == 0.75);
  BOOST_TEST(curve.mean[3].value == infinity);
}

BOOST_AUTO_TEST_CASE(against_work_runs_of_different_paces_are_read_at_equal_work, *tolerance(1e-12)) {
  const Entry entry{.runs = {run_of({1, 0.5, 0.25, 0.125, 0.0625}, 1), run_of({1, 0.25, 0.0625}, 2),
                             run_of({1, 0.0625}, 4)}};
  const std::vector<double> grid = cost_grid(entry, Cost::work);
  BOOST_TEST(grid == (std::vector<double>{0, 1, 2, 3, 4}), per_element());
  const TypicalCurve curve = typical_score(entry, Cost::work, grid, mse_of(Part::train));
  for (std::size_t step = 0; step < grid.size(); ++step)
    BOOST_TEST(curve.mean[step].value == std::pow(0.5, step));
}

BOOST_AUTO_TEST_CASE(a_long_curve_is_thinned_but_keeps_its_ends) {
  const auto grid = cost_grid({.runs = {run_of(std::vector(5001, 1.0))}}, Cost::epochs);
  BOOST_TEST(grid.size() == 320U);
  BOOST_TEST(grid[1] == 1);
  BOOST_TEST(grid.back() == 5000);
  BOOST_TEST((std::ranges::adjacent_find(grid, std::greater_equal()) == grid.end()));
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(one_problem)

BOOST_AUTO_TEST_CASE(the_clearly_worse_trainer_loses_on_every_measure) {
  for (const std::size_t better : {0, 1}) {
    const auto analysis = first_problem(race({"a", "b"}, 10, [&](std::size_t trainer, int seed) {
      return descent(trainer == better ? 0.7 : 0.9, seed);
    }));
    BOOST_TEST(analysis.order.front() == better);
    for (const Measure& measure : analysis.measures) BOOST_TEST_CONTEXT(name_of(measure)) {
        const Pair& pair = measure.pairs.front();
        BOOST_TEST((pair.winner == better));
        BOOST_TEST((pair.difference.value < 0) == (better == 0));
        BOOST_TEST(pair.improvement == (better == 0 ? 1.0 : 0.0));
      }
  }
}

BOOST_AUTO_TEST_CASE(the_verdict_names_the_winners_and_the_split) {
  Results results = race({"quick", "slow", "stuck"}, 10, [](std::size_t trainer, int) {
    return descent(std::array{0.5, 0.8, 0.95}[trainer], 0);
  });
  const Verdict verdict = analyse(results).verdict;
  BOOST_TEST(
      verdict.speed.text ==
      "quick trains fastest: it reaches a training MSE of 0.0116 in 7.00 ms, against 20.0 ms for slow.");
  BOOST_TEST(verdict.generalisation.text ==
             "quick generalises best on this split: its test error is 0.00%, against 1.15% for slow.");
  BOOST_TEST((first_problem(results).final_score(error_of(Part::test)).rules.method == Method::blocked));
  results.problems.front().redrawn = true;
  for (Entry& entry : results.problems.front().entries)
    for (Run& run : entry.runs) run.blocks.clear();
  BOOST_TEST(!contains(analyse(results).verdict.generalisation.text, "this split"));
  BOOST_TEST((first_problem(results).final_score(error_of(Part::test)).rules.method == Method::corrected));
  BOOST_TEST((first_problem(results).final_score(mse_of(Part::train)).rules.method == Method::differences));
}

// Each rival meets the leader at a level of its own, so amounts of work could not be compared.
BOOST_AUTO_TEST_CASE(across_languages_the_work_is_a_multiple_of_the_leaders) {
  Results results = race({"a", "b", "c"}, 6, [](std::size_t trainer, int) {
    return trainer == 0   ? run_of({1, 0.5, 0.1, 0.01})
           : trainer == 1 ? run_of({1, 0.5, 0.1, 0.01}, 2)
                          : run_of({1, 0.5}, 3);
  });
  results.problems.front().entries.back().in_python = true;
  BOOST_TEST(analyse(results).verdict.speed.text.ends_with(
      "as a multiple of that of a, is 2.00 for b and 3.00 for c."));
}

BOOST_AUTO_TEST_CASE(a_goal_that_nobody_reaches_has_no_winner) {
  Results results = clear_race({"a", "b"}, 10);
  results.problems.front().stop.goal = 1e-9;
  BOOST_TEST(analyse(results).verdict.speed.text ==
             "No clear winner on speed: no run reached a training MSE of 1e-09.");
  const ProblemAnalysis analysis = first_problem(results);
  for (const Cost cost : costs) BOOST_TEST(!analysis.to_goal(cost).pairs.front().winner);
  BOOST_TEST(analysis.standings[0].expected[0] == infinity);
  BOOST_TEST(analysis.standings[0].rank == 1U);
  BOOST_TEST(analysis.standings[1].rank == 2U);
}

BOOST_AUTO_TEST_CASE(runs_that_a_goal_stopped_are_ranked_by_work) {
  Results results = race({"deep", "quick"}, 10, [](std::size_t trainer, int) {
    return trainer == 0 ? run_of({1, 0.5, 0.2, 0.01}, 1, Status::goal) : run_of({1, 0.099}, 1, Status::goal);
  });
  results.problems.front().stop.goal = 0.1;
  BOOST_TEST(first_problem(results).order.front() == 1U);
  BOOST_TEST(first_problem(results).to_goal(Cost::epochs).medians[0].value == 3);
}

BOOST_AUTO_TEST_CASE(failures_stay_in_the_denominator_and_are_charged_the_budget, *tolerance(1e-12)) {
  Results results = race({"a"}, 5, [](std::size_t, int seed) {
    return seed <= 2 ? run_of({1, 2}, 2, Status::diverged)
                     : run_of(std::vector(seed + 1, 0.1), 2, Status::goal);
  });
  results.problems.front().stop.goal = 0.1;
  const ProblemAnalysis analysis = first_problem(results);
  const Standing& standing = analysis.standings.front();
  BOOST_TEST(standing.runs == 5U);
  BOOST_TEST(standing.ok == 3U);
  BOOST_TEST(standing.reached == 3U);
  BOOST_TEST(analysis.to_goal(Cost::epochs).medians[0].value == 5);
  BOOST_TEST(standing.expected[0] == (20 + 20 + 3 + 4 + 5) / 3.0);
  BOOST_TEST(standing.expected[1] == 2 * standing.expected[0]);
}

BOOST_AUTO_TEST_CASE(failing_never_improves_a_rank) {
  std::mt19937 random(3);
  for (int study = 0; study < 200; ++study) {
    Results results =
        race({"a", "b", "c", "d"}, 5, [&](std::size_t, int) { return wandering_descent(random); });
    const std::size_t before = first_problem(results).standings[0].rank;
    Run& run = results.problems.front().entries[0].runs[study % 5];
    run.status = study % 2 == 0 ? Status::diverged : Status::crashed;
    BOOST_TEST(first_problem(results).standings[0].rank >= before);
  }
}

BOOST_AUTO_TEST_CASE(a_dear_epoch_wins_at_equal_epochs_and_loses_at_equal_work) {
  const Results results = race({"cheap", "dear"}, 10, [](std::size_t trainer, int seed) {
    return trainer == 0 ? descent(0.9, seed) : descent(0.7, seed, 10);
  });
  const ProblemAnalysis analysis = first_problem(results);
  const Measure& equal_work = *analysis.find(mse_of(Part::train), Cost::work);
  BOOST_TEST((analysis.final_score(mse_of(Part::train)).champion == 1U));
  BOOST_TEST(equal_work.budget == 20);
  BOOST_TEST((equal_work.champion == 0U));
  BOOST_TEST(contains(analyse(results).verdict.generalisation.text, "; at equal work, cheap is best."));
}

BOOST_AUTO_TEST_CASE(overshooting_a_work_budget_is_no_win_at_equal_work) {
  for (const double pace : {2.0, 40.0}) {
    Results results = race({"cheap", "dear"}, 10, [&](std::size_t trainer, int) {
      return trainer == 0 ? run_of({1, 0.7, 0.5}, 1, Status::work) : run_of({1, 0.1}, pace, Status::work);
    });
    results.problems.front().stop = {.work = 2};
    const ProblemAnalysis analysis = first_problem(results);
    const Measure* equal_work = analysis.find(mse_of(Part::train), Cost::work);
    BOOST_TEST(analysis.order.front() == (pace == 2 ? 1U : 0U));
    BOOST_TEST((pace == 2 ? equal_work == nullptr : equal_work != nullptr && equal_work->champion == 0U));
  }
}

BOOST_AUTO_TEST_CASE(a_win_on_time_needs_a_margin) {
  for (const double slowness : {1.05, 1.5}) {
    const Results results = race({"a", "b"}, 10, [&](std::size_t trainer, int) {
      return descent(0.8, 0, trainer == 0 ? 1 : slowness);
    });
    const ProblemAnalysis analysis = first_problem(results);
    BOOST_TEST(analysis.to_goal(Cost::seconds).pairs.front().p < 0.05);
    BOOST_TEST(analysis.to_goal(Cost::seconds).champion.has_value() == (slowness > 1.1));
    BOOST_TEST((analysis.to_goal(Cost::work).champion == 0U));
  }
}

BOOST_AUTO_TEST_CASE(runs_timed_apart_are_compared_on_work) {
  Results results = clear_race({"a", "b"}, 10);
  std::vector<Entry>& entries = results.problems.front().entries;
  entries[0].runs[0].timing = entries[1].runs[0].timing = 7;
  BOOST_TEST(first_problem(results).timed_together);
  for (int seed = 1; seed < 8; ++seed) entries[1].runs[seed].timing = 8;
  const ProblemAnalysis analysis = first_problem(results);
  BOOST_TEST(analysis.to_goal(Cost::seconds).pairs.front().seeds == 3U);
  BOOST_TEST(!analysis.to_goal(Cost::seconds).champion);
  BOOST_TEST(contains(analyse(results).verdict.speed.text, "a needs the least work"));
  BOOST_TEST(!contains(analyse(results).verdict.speed.text, "fastest"));
  BOOST_TEST(contains(analyse(results).verdict.speed.text, "with a work of"));
  BOOST_TEST(noted(results, "--retime"));
  BOOST_TEST(analysis.final_score(mse_of(Part::train)).pairs.front().seeds == 10U);
  results.problems.front().stop.seconds = 1;
  BOOST_TEST(first_problem(results).final_score(mse_of(Part::train)).pairs.front().seeds == 3U);
}

BOOST_AUTO_TEST_CASE(intervals_come_from_seeds_not_from_points_on_a_curve) {
  const MakeRun very_different = [](std::size_t, int seed) {
    return run_of(std::vector(21, std::pow(10, -seed)));
  };
  const auto median = [&](int seeds) {
    return first_problem(race({"a"}, seeds, very_different)).final_score(mse_of(Part::train)).medians[0];
  };
  BOOST_TEST(std::isnan(median(5).low));
  BOOST_TEST(median(6).low == std::pow(10, -6));
  BOOST_TEST(median(6).high == 0.1);
}

BOOST_AUTO_TEST_CASE(one_seed_gives_no_interval_and_no_winner) {
  const Results results = clear_race({"a", "b"}, 1);
  const Analysis analysis = analyse(results);
  for (const Measure& measure : analysis.problems.front().measures) {
    BOOST_TEST(std::isnan(measure.medians[0].low));
    BOOST_TEST(std::isnan(measure.pairs[0].difference.low));
    BOOST_TEST(!measure.champion);
  }
  for (const std::string& sentence : {analysis.verdict.speed.text, analysis.verdict.generalisation.text}) {
    BOOST_TEST(sentence.starts_with("No clear winner"));
    BOOST_TEST(sentence.ends_with("but one seed is too few to tell."));
  }
  BOOST_TEST(noted(results, "--seeds 6"));
}

BOOST_AUTO_TEST_CASE(an_unfinished_study_is_paired_on_the_seeds_that_both_have) {
  Results results = clear_race({"a", "b", "c"}, 10);
  std::vector<Entry>& entries = results.problems.front().entries;
  entries[0].runs.clear();
  std::erase_if(entries[2].runs, [](const Run& run) { return run.seed % 3 == 0; });
  const ProblemAnalysis analysis = first_problem(results);
  BOOST_TEST(analysis.order == (std::vector<std::size_t>{1, 2, 0}), per_element());
  BOOST_TEST(analysis.final_score(mse_of(Part::train)).pairs.back().seeds == 7U);
  BOOST_TEST(!analysis.final_score(mse_of(Part::train)).champion);
  BOOST_TEST(noted(results, "17 of 30 runs"));
}

BOOST_AUTO_TEST_CASE(an_unfinished_study_does_not_blame_its_seeds) {
  Results results = clear_race({"a", "b"}, 10);
  results.problems[0].entries[0].runs.resize(3);
  results.problems[0].entries[1].runs.resize(2);
  BOOST_TEST(analyse(results).verdict.speed.text.ends_with("but too few runs have finished to tell."));
}

BOOST_AUTO_TEST_CASE(equal_medians_are_a_tie) {
  const auto make = [](std::size_t trainer, int) { return run_of({1, trainer == 0 ? 0.5 : 0.037}); };
  BOOST_TEST(contains(analyse(race({"a", "b", "c"}, 10, make)).verdict.generalisation.text,
                      "b and c tie for the lowest test error (3.70%); b beats a, and cannot be told from c"));
}

BOOST_AUTO_TEST_CASE(without_scores_the_verdict_says_why) {
  Results results = race({"a", "b"}, 10, [](std::size_t, int) { return run_of({}, 1, Status::crashed); });
  BOOST_TEST(analyse(results).verdict.speed.text == "No clear winner on speed: every run failed.");
  for (Entry& entry : results.problems.front().entries) entry.runs.clear();
  BOOST_TEST(analyse(results).verdict.speed.text == "No clear winner on speed: no run has finished yet.");
}

BOOST_AUTO_TEST_CASE(the_focus_gets_its_own_record) {
  Results results = clear_race({"a", "mine", "c"}, 10);
  results.focus = 1;
  BOOST_TEST((analyse(results).verdict.generalisation.winner == 0U));
  results.problems[0].entries[2].runs = results.problems[0].entries[0].runs;
  BOOST_TEST(analyse(results).verdict.generalisation.text.ends_with("; mine loses to a and c."));
}

BOOST_AUTO_TEST_CASE(the_notes_say_whether_and_how_trainers_were_tuned) {
  Results results = clear_race({"a", "b"}, 10);
  BOOST_TEST(noted(results, "not tuned"));
  std::vector<Entry>& entries = results.problems.front().entries;
  // Half are at the edge.
  entries[0].tuning = tuning_of("rate", {{2, 1, 3}, {2, 3, 1}, {1, 2, 3}, {3, 2, 1}});
  entries[1].tuning = tuning_of("rate", {{2, 1, 3}, {2, 3, 1}, {3, 2, 1}});
  BOOST_TEST(noted(results, "Trainers were tuned inside each seed, with 3 trials each."));
  BOOST_TEST(noted(results, "edge of the search range for b (rate);"));
  BOOST_TEST(!noted(results, "do not cover the tuning"));
}

BOOST_AUTO_TEST_CASE(a_default_outside_its_range_can_be_typical_and_is_no_edge) {
  Entry entry{.tuning = tuning_of("decay", {{2, 1, 3}, {1, 2, 3}, {1, 2, 3}})};
  for (SeedTuning& seed : entry.tuning->seeds) seed.trials[0] = {"decay=0", {0}, 1};
  BOOST_TEST(parameters_of(entry) == "decay=0");
  BOOST_TEST(options_at_edge(entry).empty());
}

BOOST_AUTO_TEST_CASE(a_part_that_chose_the_checkpoints_names_no_winner) {
  Results results = clear_race({"a", "b"}, 10);
  ProblemResults& problem = results.problems.front();
  problem.patterns = {{70, 30, 0}};
  for (Entry& entry : problem.entries)
    for (Run& run : entry.runs)
      run.final.scores[error_of(Part::validation)] = run.final.scores[error_of(Part::test)];
  BOOST_TEST((analyse(results).verdict.generalisation.leader == 0U));
  BOOST_TEST(!analyse(results).verdict.generalisation.winner);
  BOOST_TEST(contains(analyse(results).verdict.generalisation.text, "Hold out a test part"));
}

BOOST_AUTO_TEST_CASE(equal_trainers_rarely_get_a_winner_on_any_measure) {
  constexpr int studies = 1000;
  std::mt19937 random(4);
  std::map<std::string, int> winners;
  for (int study = 0; study < studies; ++study) {
    Results results = race({"a", "b", "c"}, 10, [&](std::size_t, int) { return wandering_descent(random); });
    results.problems.front().redrawn = study % 2 == 0;
    for (const Measure& measure : first_problem(results).measures)
      winners[name_of(measure)] +=
          std::ranges::any_of(measure.pairs, [](const Pair& pair) { return pair.winner.has_value(); }) ? 1
                                                                                                       : 0;
  }
  BOOST_TEST(winners.size() == 9U);
  for (const auto& [name, count] : winners)
    BOOST_TEST(count <= 0.05 * studies, name << " had " << count << " winners");
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(several_problems)

BOOST_AUTO_TEST_CASE(declining_a_problem_takes_its_last_place) {
  Results results = clear_race({"picky", "b", "c"}, 10);
  add_problem(results, "large", [](std::size_t trainer, int seed) {
    return trainer == 0 ? run_of({}, 1, Status::declined)
                        : descent(0.5 + 0.1 * static_cast<double>(trainer), seed);
  });
  const Overall overall = analyse(results).overall.value_or(Overall{});
  BOOST_TEST(overall.score.mean_ranks == (std::vector{2.0, 1.5, 2.5}), per_element());
  BOOST_TEST(overall.performance[1].shares[0].front() == 0.5);
  BOOST_TEST(overall.performance[1].shares[0].back() == 0.5);
  BOOST_TEST(overall.targets[1].shares[0].back() <= 0.5);
  BOOST_TEST(!overall.speed.champion);
}

BOOST_AUTO_TEST_CASE(profiles_measure_each_run_against_the_quickest) {
  const MakeRun three_times_dearer = [](std::size_t trainer, int) {
    return descent(0.8, 0, trainer == 0 ? 1 : 3);
  };
  Results results = race({"a", "b"}, 10, three_times_dearer);
  add_problem(results, "second", three_times_dearer);
  const Analysis analysis = analyse(results);
  const Overall overall = analysis.overall.value_or(Overall{});
  const Profile& profile = overall.performance[static_cast<std::size_t>(Cost::work)];
  BOOST_TEST(profile.levels.front() == 1);
  BOOST_TEST(profile.levels.back() == 3);
  BOOST_TEST(profile.shares[0].front() == 1);
  BOOST_TEST(profile.shares[1].end()[-2] == 0);
  BOOST_TEST(profile.shares[1].back() == 1);
  BOOST_TEST(analysis.verdict.speed.text == "a trains fastest on both problems.");
  BOOST_TEST(analysis.verdict.generalisation.text.starts_with(
      "No clear winner on generalisation across 2 problems, on these splits"));
}

BOOST_AUTO_TEST_CASE(many_problems_can_decide_what_single_seeds_cannot) {
  for (const double slowness : {1.02, 2.0}) {
    const MakeRun make = [&](std::size_t trainer, int) {
      return descent(0.8, 0, trainer == 0 ? 1 : slowness);
    };
    Results results = race({"a", "b"}, 1, make);
    while (results.problems.size() < 8) add_problem(results, std::to_string(results.problems.size()), make);
    BOOST_TEST(analyse(results).verdict.speed.text.starts_with(
        slowness > 1.1 ? "a trains fastest across 8 problems" : "No clear winner"));
  }
}

BOOST_AUTO_TEST_CASE(a_clear_winner_on_work_is_named_when_the_clock_names_none) {
  const MakeRun make = [](std::size_t trainer, int) {
    Run run = descent(0.8, 0);
    std::vector<Point> points = run.curve.unpacked();
    for (Point& point : points) point.work *= trainer == 0 ? 2 : 1;
    run.curve = points;
    run.final = points.back();
    return run;
  };
  Results results = race({"a", "b"}, 1, make);
  while (results.problems.size() < 8) add_problem(results, std::to_string(results.problems.size()), make);
  const Ruling speed = analyse(results).verdict.speed;
  BOOST_TEST(!speed.winner.has_value());
  BOOST_TEST(speed.text.ends_with("Counted in work instead of seconds, b trains fastest."), speed.text);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(numbers_have_three_digits) {
  const std::map<double, std::string> cases{{0, "0"},         {0.05, "0.0500"},   {-1.234, "-1.23"},
                                            {99.96, "100"},   {12345.6, "12346"}, {1.5e-7, "1.50e-7"},
                                            {2e12, "2.00e12"}};
  for (const auto& [number, text] : cases) BOOST_TEST(number_text(number) == text);
}
