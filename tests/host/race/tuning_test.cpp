#include <cmath>
#include <set>

#include "host/race/driver.hpp"
#include "host/race/keys.hpp"
#include "host/workers/installation.hpp"
#include "tests/support/commands.hpp"

namespace slalom::test {
namespace {

using Numbers = std::vector<double>;

struct Tuned {
  Catalogue catalogue{
      {{.name = "descent",
        .options = {{"rate",
                     OptionSpec::real,
                     "",
                     "0.1",
                     {0, HUGE_VAL, true},
                     HUGE_VAL,
                     {},
                     SearchRange{1e-4, 1e4, SearchRange::logarithmic}},
                    {"momentum",
                     OptionSpec::real,
                     "",
                     "0",
                     {0, 1, false, true},
                     HUGE_VAL,
                     {},
                     SearchRange{0, 0.9999, SearchRange::memory}},
                    {"fixed", OptionSpec::real, "", "7", {0, 9000}},
                    {"schedule", OptionSpec::choice, "", "flat", {}, HUGE_VAL, {"flat", "cosine"}},
                    {"remark", OptionSpec::text}}}}};

  Trainer trainer(const std::string& text) const { return make_trainer(parse_trainer({text}), catalogue); }

  // One option's value in each trial.
  Numbers column(const std::string& text, const std::string& option, std::size_t trials,
                 std::uint64_t state = 1, std::size_t patterns = 1000) const {
    const Search search(trainer(text), patterns, trials);
    Numbers values;
    for (std::size_t index = 0; index < search.trials(); ++index)
      for (const TrainerOption& own : search.trial(state, index).options)
        if (own.spec->name == option) values.push_back(own.number());
    return values;
  }
};

// NaN stands for a run that diverged.
std::vector<Run> scoring(const Numbers& scores, Metric metric = mse_of(Part::train)) {
  std::vector<Run> runs;
  for (const double score : scores) {
    runs.push_back({.status = std::isnan(score) ? Status::diverged : Status::epochs});
    runs.back().final.scores[metric] = runs.back().final.scores[loss_of(metric.part)] = score;
  }
  return runs;
}

std::size_t winner(const std::vector<std::vector<Run>>& trials,
                   std::optional<Metric> metric = mse_of(Part::train)) {
  std::vector<Merit> merits;
  merits.reserve(trials.size());
  for (const auto& runs : trials) merits.push_back(merit_of(runs, metric));
  return best_of(merits);
}

Plan plan_of(const std::string& text) {
  const Scratch scratch;
  const std::string level = usable_levels().front();
  return make_plan(combine(read_study(scratch.write("s.toml", text)), {}), find_trainers(level, {}), level);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(tuning, Tuned)

BOOST_AUTO_TEST_CASE(after_the_defaults_each_seed_covers_every_range_evenly_in_its_own_way) {
  std::set<double> seconds;
  for (std::uint64_t state = 1; state <= 20; ++state) {
    Numbers rates = column("descent", "rate", 9, state), momenta = column("descent", "momentum", 5, state);
    BOOST_TEST((rates[0] == 0.1 && momenta[0] == 0));
    seconds.insert(rates[1]);
    std::sort(rates.begin() + 1, rates.end());
    std::sort(momenta.begin() + 1, momenta.end());
    for (int decade = 0; decade < 8; ++decade)
      BOOST_TEST(std::abs(std::log10(rates[1 + decade]) + 3.5 - decade) <= 0.5001);
    for (int nines = 0; nines < 4; ++nines)
      BOOST_TEST(std::abs(std::log10(1 - momenta[1 + nines]) + 0.5 + nines) <= 0.5001);
  }
  BOOST_TEST(seconds.size() == 20U);
  BOOST_TEST(column("descent", "fixed", 5) == Numbers(5, 7));
}

BOOST_AUTO_TEST_CASE(more_trials_only_add_and_the_order_of_options_changes_none) {
  const Numbers few = column("descent", "rate", 6), many = column("descent", "rate", 20);
  BOOST_TEST(few == Numbers(many.begin(), many.begin() + 6));
  std::ranges::reverse(catalogue.trainers[0].options);
  BOOST_TEST(column("descent", "rate", 20) == many);
}

BOOST_AUTO_TEST_CASE(every_batch_size_is_tried_but_only_where_it_can_be) {
  const auto sizes = [&](const std::string& text) {
    const Numbers all = column(text, "batch", 33, 1, 100);
    return std::set(all.begin(), all.end());
  };
  BOOST_TEST((sizes("descent") == std::set<double>{8, 16, 32, 64, HUGE_VAL}));
  BOOST_TEST((sizes("descent:batch=5..30") == std::set<double>{5, 10, 20, 30}));
  BOOST_TEST((sizes("descent:batch=200..full") == std::set<double>{200}));
  catalogue.trainers[0].batch = 12;
  BOOST_TEST(column("descent", "batch", 3)[0] == 12);
  catalogue.trainers[0].fixed_batch = true;
  BOOST_TEST((sizes("descent") == std::set<double>{12}));
  BOOST_TEST((sizes("descent:batch=32..full") == std::set<double>{32, 64, HUGE_VAL}));
  catalogue.trainers[0] = {.name = "descent", .needs = SLALOM_FULL_BATCH};
  BOOST_TEST((sizes("descent") == std::set<double>{HUGE_VAL}));
}

BOOST_AUTO_TEST_CASE(options_that_the_user_set_are_left_alone) {
  BOOST_TEST(column("descent:rate=0.1,batch=full", "rate", 4) == Numbers(4, 0.1));
  BOOST_TEST(column("descent:rate=0.1,batch=full", "batch", 4) == Numbers(4, HUGE_VAL));
  BOOST_TEST(column("descent:rate=1,momentum=0,batch=2", "rate", 4).size() == 1U);
}

BOOST_AUTO_TEST_CASE(no_trial_leaves_a_range_that_the_user_gave) {
  const Numbers rates = column("descent:rate=1..100", "rate", 17),
                others = column("descent:fixed=1..1000", "fixed", 17);
  BOOST_TEST(rates[0] == 10);
  BOOST_TEST((std::ranges::min(rates) >= 1 && std::ranges::max(rates) <= 100));
  BOOST_TEST(others[0] == 7);
  BOOST_TEST(std::ranges::count_if(others, [](double value) { return value < 31.62; }) ==
             9);  // on a log scale
  for (const char* wrong :
       {"descent:rate=0..1", "descent:rate=2..1", "descent:rate=1..", "descent:schedule=flat..cosine"})
    BOOST_CHECK_THROW(trainer(wrong), InputError);
}

BOOST_AUTO_TEST_CASE(choices_and_text_reach_the_run_and_its_key) {
  RunSettings settings;
  trainer("descent:schedule=Cosine,remark=a..b,batch=3").configure(settings);
  BOOST_TEST(settings.options.at(3) == 1);
  BOOST_TEST(settings.option_texts == (std::vector<std::string>{"0.1", "0", "7", "cosine", "a..b"}));
  BOOST_TEST(settings.batch == 3U);
  BOOST_TEST(run_key("", trainer("descent:remark=a"), 0) != run_key("", trainer("descent:remark=b"), 0));
  BOOST_TEST(run_key("", trainer("descent:rate=1e-1,label=x"), 0) == run_key("", trainer("descent"), 0));
}

BOOST_AUTO_TEST_CASE(an_edge_is_where_the_range_could_be_widened) {
  const auto options = Search(trainer("descent"), 1000, 2).options();
  const std::vector<std::pair<bool, bool>> open{{true, true}, {false, true}, {true, false}};
  for (std::size_t index = 0; index < 3; ++index)
    BOOST_TEST((std::pair(options.at(index).open_below, options.at(index).open_above) == open[index]));
  catalogue.trainers[0].options = {{"nesterov", OptionSpec::flag, "", "false", {}, 1, {}, SearchRange{0, 1}}};
  const SearchedOption flag = Search(trainer("descent"), 1000, 2).options().at(0);
  BOOST_TEST((!flag.open_below && !flag.open_above));
  BOOST_TEST(std::ranges::count(column("descent", "nesterov", 9), 1.0) == 4);
}

BOOST_AUTO_TEST_CASE(the_lowest_mean_wins_and_a_failure_never_does) {
  BOOST_TEST(winner({scoring({no_value, 0}), scoring({1, 5}), scoring({2, 3}), scoring({3, 2})}) == 2U);
  BOOST_TEST(std::isnan(merit_of(scoring({no_value, 0}), mse_of(Part::train)).score));
  BOOST_TEST(merit_of(scoring({2, 3}), mse_of(Part::train)).score == 2.5);
  BOOST_TEST(winner(std::vector(4, scoring({no_value}))) == 0U);
}

BOOST_AUTO_TEST_CASE(a_test_score_is_tuned_on_validation_and_ties_go_to_the_loss) {
  std::vector runs(3, scoring({0.25}, error_of(Part::validation)));
  for (std::size_t trial = 0; trial < 3; ++trial) {
    Scores& scores = runs[trial][0].final.scores;
    scores[loss_of(Part::validation)] = trial == 1 ? 0.1 : 0.2;
    scores[error_of(Part::test)] = scores[loss_of(Part::test)] = trial == 2 ? 0 : 1;
  }
  BOOST_TEST((tuning_metric(error_of(Part::test), {}) == error_of(Part::validation)));
  BOOST_TEST(winner(runs, error_of(Part::validation)) == 1U);
}

BOOST_AUTO_TEST_CASE(a_race_to_a_goal_is_tuned_on_the_work_to_it) {
  BOOST_TEST(!tuning_metric(mse_of(Part::train), {.goal = 0.1}));
  std::vector runs{scoring({0.2}), scoring({0.01}), scoring({0.09}), scoring({0.15})};
  for (const std::size_t trial : {1, 2}) {
    runs[trial][0].status = Status::goal;
    runs[trial][0].final.work = 10.0 - static_cast<double>(trial);
  }
  BOOST_TEST(winner(runs, std::nullopt) == 2U);
  BOOST_TEST(winner({runs[0], runs[3]}, std::nullopt) == 1U);
}

BOOST_AUTO_TEST_CASE(trials_have_the_races_budget_and_their_seeds_start) {
  const Plan plan =
      plan_of("data = 'xor'\nseeds = 5\ntune = 4\ntune-seeds = 2\nepochs = 20\ngoal = 0.1\ntrainer = 'ebp'");
  const std::vector<PlannedRun> race = race_runs(plan), trials = trial_runs(plan);
  BOOST_TEST(trials.size() == 5 * 4 * 2U);
  std::set<std::uint64_t> states;
  for (const PlannedRun& run : trials) {
    const RunSettings settings = run.settings();
    BOOST_TEST(
        (settings.trial && settings.stop.epochs == 20 && !settings.stop.work && settings.stop.goal == 0.1));
    BOOST_TEST((settings.random_state == race.at(run.seed - 1).settings().random_state) == (run.start == 1));
    states.insert(settings.random_state);
  }
  BOOST_TEST(states.size() == 10U);
}

BOOST_AUTO_TEST_CASE(trainers_are_interleaved_and_take_turns_to_go_first) {
  const Plan plan = plan_of("data = 'xor'\nseeds = 3\ntrainer = ['ebp', 'dbd', 'oh-lee']");
  std::string order;
  for (const PlannedRun& run : race_runs(plan))
    order += run.entry->trainer.label[0] + std::to_string(run.seed) + " ";
  BOOST_TEST(order == "e1 d1 o1 d2 o2 e2 o3 e3 d3 ");
}

BOOST_AUTO_TEST_CASE(a_study_runs_without_the_command_line_and_its_winners_repeat_their_trials) {
  const Scratch scratch;
  const Plan plan =
      plan_of("data = 'iris'\nseeds = 3\ntune = 5\nepochs = 9\nmetric = 'test_mse'\ntrainer = 'adam'");
  Store store(scratch.path(), Store::write);
  std::vector<std::size_t> to_do;
  const StudyObserver observer{[&](Stage, std::size_t runs, std::size_t) { to_do.push_back(runs); },
                               [](const Progress&) { return true; }};
  for (int again = 0; again < 2; ++again) BOOST_TEST(run_study(plan, store, 2, observer).abandoned == 0U);
  BOOST_TEST(to_do == (std::vector<std::size_t>{15, 3, 0, 0}));

  const Entry entry = store.results(record_of(plan)).problems.at(0).entries.at(0);
  BOOST_TEST_REQUIRE(entry.runs.size() == 3U);
  for (const Run& run : entry.runs)
    BOOST_TEST(run.final.scores[mse_of(Part::validation)] == entry.tuning_of(run.seed)->chosen().score);
  for (const PlannedRun& trial : trial_runs(plan)) {
    const Run run = store.run(trial.key(), trial.seed, 0).value_or(Run{.curve = std::vector<Point>(1)});
    BOOST_TEST((run.curve.empty() && std::isnan(run.final.scores[mse_of(Part::test)])));
  }
}

BOOST_AUTO_TEST_CASE(the_key_covers_the_code_that_prepares_the_data) {
  const Plan plan = plan_of("data = 'xor'");
  BOOST_TEST(plan.entries[0][0].problem_key == problem_key(code_key(plan.level), plan.problems[0]));
  BOOST_TEST(plan.entries[0][0].problem_key != problem_key("other code", plan.problems[0]));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace slalom::test
