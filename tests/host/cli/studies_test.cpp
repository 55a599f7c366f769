// The shipped studies show what they say they show.
#include "tests/host/cli/studies.hpp"

#include <fmt/format.h>

#include <set>

#include "datasets/dataset.hpp"

namespace slalom::test {

BOOST_FIXTURE_TEST_SUITE(studies, Studies)

BOOST_AUTO_TEST_CASE(oh_lee_leads_on_digits) {
  check_says(run("oh-lee-digits", "--epochs 100 --seeds 3"), {"stands in for the paper's"});
  for (const int epoch : {10, 30, 100}) check_oh_lee_leads("train_mse", epoch);
}

BOOST_AUTO_TEST_CASE(the_methods_that_the_paper_warns_of_fall_behind) {
  run("oh-lee-warnings", "--seeds 1 --tune 0 --output linear");
  for (const char* rival : {"oh-lee:hidden-error=mse", "layer-by-layer", "modified-error"})
    BOOST_TEST(mean_at("oh-lee", "train_mse", 100) < 0.8 * mean_at(rival, "train_mse", 100), rival);
}

BOOST_AUTO_TEST_CASE(the_usual_baseline_runs_and_its_network_predicts) {
  for (const std::string activation : {"gelu", "silu"}) {
    succeed(
        fmt::format("slalom run --data iris --activation {0} --init he --l2 1e-4 --loss cross-entropy "
                    "--epochs 30 --seeds 1 --save-weights --out {0} "
                    "--trainer adam:decay=0.01,schedule=cosine,warmup=0.1",
                    activation));
    const Row result = table(activation + "/runs.csv").at(0);
    BOOST_TEST(std::stod(result.at("train_error")) < 0.1);
    check_says(succeed("slalom predict " + activation + "/weights/*.npz iris"), {"setosa"});
  }
  refused("slalom run --trainer sgd", {"did you mean 'ebp'?"});
  refused("slalom run --trainer AdamW", {"did you mean 'adam'?"});
  refused("slalom run --trainer adam:schedule=cosin", {"did you mean 'cosine'?"});
}

BOOST_AUTO_TEST_CASE(the_word_study_asks_for_recordings) {
  refused("slalom run oh-lee-words", {"--data PATH"});
}

BOOST_AUTO_TEST_CASE(a_fixed_rate_must_be_right_and_an_adapted_one_need_not) {
  run("why-adaptive", "--seeds 1");
  const auto final_mse = [&](const std::string& trainer) { return mean_at(trainer, "train_mse", 100); };
  BOOST_TEST(rows_with(table("results/runs.csv"), {{"status", "diverged"}}).at(0).at("trainer") ==
             "ebp (rate too large)");
  BOOST_TEST(rows_with(table("results/runs.csv"), {{"status", "epochs"}}).size() == 6U);
  for (const char* trainer : {"ebp (rate right)", "bold-driver", "dbd", "quickprop", "oh-lee"})
    BOOST_TEST(final_mse(trainer) < final_mse("ebp (rate too small)") / 2, trainer);
}

BOOST_AUTO_TEST_CASE(each_of_leungs_variations_changes_the_result) {
  run("leung-variations", "--seeds 1 --epochs 20");
  const auto runs = table("results/runs.csv");
  BOOST_TEST(runs.size() == 8 * 9U);
  std::set<std::string> results;
  for (const Row& row : runs) {
    BOOST_TEST(row.at("status") == "epochs");
    BOOST_TEST(results.insert(row.at("train_mse")).second);
  }
}

BOOST_AUTO_TEST_CASE(practical_takes_any_table) {
  for (const std::string data : {"penguins", "diabetes"}) {
    run("practical", "--data " + data + " --seeds 2 --tune 3 --work 20");
    for (const char* trainer : {"minibatch-adam", "rprop", "lbfgs"}) {
      const auto runs = rows_with(table("results/runs.csv"), {{"trainer", trainer}, {"dataset", data}});
      BOOST_TEST_REQUIRE(runs.size() == 2U);
      BOOST_TEST(!runs[0].at("test_mse").empty());
    }
  }
}

BOOST_AUTO_TEST_CASE(classics_has_every_trainer_and_with_standard_every_built_in_dataset) {
  const auto plan = run("classics", "--dry-run"), both = plan + run("standard", "--dry-run");
  for (const auto& plugin : std::filesystem::directory_iterator(source_folder() / "plugins"))
    if (plugin.path().extension() == ".cpp") check_says(plan, {"\n  " + plugin.path().stem().string() + " "});
  for (const data::Builtin& builtin : data::builtins()) check_says(both, {"\n" + builtin.name + " "});
}

BOOST_AUTO_TEST_CASE(every_trainer_takes_every_standard_problem_and_a_newcomer_runs_alone) {
  const std::string brief = "--seeds 1 --tune 0 --work 3";
  run("standard", brief);
  const auto before = table("results/runs.csv");
  BOOST_TEST(rows_with(before, {{"status", "work"}}).size() == 8 * 25U);
  run("standard", brief + " --add scg");
  const auto after = table("results/runs.csv");
  BOOST_TEST(after.size() == 9 * 25U);
  for (const Row& row : before) BOOST_TEST(std::ranges::count(after, row) == 1);  // with the same seconds
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace slalom::test
