// What a race yields, and what running it again does.
#include <algorithm>
#include <set>

#include "tests/support/commands.hpp"

namespace slalom::test {
namespace {

// Its split is redrawn for each seed.
const std::string race = "slalom run --data two-spirals --split 60/20/20 --hidden 5 --epochs 12 --seeds 3 ";
const std::string with_probe =
    "slalom run --data xor --epochs 5 --seeds 3 --plugins mine --trainer ebp --trainer probe ";

struct WithProbe : Terminal {
  WithProbe() { write("mine/probe.so", read_file(SLALOM_PROBE)); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(run, Terminal)

BOOST_AUTO_TEST_CASE(scores_do_not_depend_on_repeats_jobs_or_order) {
  const std::string one = "--trainer ebp:batch=7 ", other = "--trainer oh-lee --trainer dbd ";
  succeed(race + one + other + "--jobs 1 --out a");
  succeed(race + one + other + "--jobs 1 --out repeat");
  succeed(race + one + other + "--jobs 4 --out jobs");
  succeed(race + other + one + "--jobs 3 --out order");
  for (const char* folder : {"repeat", "jobs", "order"}) BOOST_TEST(scores(folder) == scores("a"), folder);

  succeed(race + one + other + "--seed 2 --out master");
  std::set<std::string> finals;
  for (const char* file : {"a/runs.csv", "master/runs.csv"})
    for (const Row& row : table(file)) finals.insert(row.at("train_mse"));
  BOOST_TEST(finals.size() == 18U);
}

BOOST_AUTO_TEST_CASE(all_trainers_start_alike) {
  succeed(race);
  for (const char* seed : {"1", "2", "3"}) {
    const auto starts = rows_with(table("results/curves.csv"), {{"epoch", "0"}, {"seed", seed}});
    BOOST_TEST_REQUIRE(starts.size() == 5U);
    for (const Row& start : starts)
      for (const char* score : {"train_mse", "validation_mse", "test_mse"})
        BOOST_TEST(start.at(score) == starts[0].at(score));
  }
}

BOOST_AUTO_TEST_CASE(scoring_more_often_changes_neither_work_nor_weights) {
  const std::string command = "slalom run --data sine --epochs 100 --seeds 1 --save-weights ";
  succeed(command + "--every 1 --out often");
  succeed(command + "--every 100 --out seldom");
  BOOST_TEST(table("often/curves.csv").size() == 5 * 101U);
  BOOST_TEST(table("seldom/curves.csv").size() == 5 * 2U);
  const auto often = table("often/runs.csv"), seldom = table("seldom/runs.csv");
  for (std::size_t run = 0; run < 5; ++run) BOOST_TEST(often.at(run).at("work") == seldom.at(run).at("work"));
  BOOST_TEST(succeed("ls often/weights | wc -l; diff -r often/weights seldom/weights") == "5\n");
}

BOOST_AUTO_TEST_CASE(one_epoch_is_one_update) {
  // Two epochs from the start are one epoch from where one epoch ended.
  const std::string command = "slalom run --data xor --trainer ebp --seeds 1 --precision f64 ";
  succeed(command + "--epochs 1 --save-weights --out first");
  succeed(command + "--epochs 1 --init first/weights/xor_2-4-2_ebp_1.npz --out second");
  succeed(command + "--epochs 2 --out both");
  const Row first = table("first/runs.csv").at(0);
  BOOST_TEST(first.at("epochs") == "1");
  BOOST_TEST(first.at("work") == "1");
  BOOST_TEST(first.at("train_mse") != table("both/runs.csv").at(0).at("train_mse"));
  BOOST_TEST(table("second/runs.csv").at(0).at("train_mse") == table("both/runs.csv").at(0).at("train_mse"));
}

BOOST_AUTO_TEST_CASE(diverged_and_declined_runs_are_results) {
  succeed(race + "--trainer ebp:rate=1e6 --trainer oh-lee:batch=4 --trainer ebp");
  const auto runs = table("results/runs.csv");
  BOOST_TEST(
      rows_with(runs, {{"trainer", "ebp:rate=1e6"}, {"status", "diverged"}, {"train_mse", ""}}).size() == 3U);
  BOOST_TEST(rows_with(runs, {{"trainer", "oh-lee:batch=4"}, {"status", "declined"}}).size() == 3U);
  BOOST_TEST(rows_with(runs, {{"parameters",
                               "rate=0.1,momentum=0,nesterov=false,decay=0,schedule=constant,warmup=0"},
                              {"status", "epochs"}})
                 .size() == 3U);
}

BOOST_AUTO_TEST_CASE(each_stop_rule_reaches_the_engine) {
  const auto status_with = [&](const std::string& options) {
    succeed("slalom run --trainer dbd --seeds 1 --data " + options);
    return table("results/runs.csv").at(0).at("status");
  };
  BOOST_TEST(status_with("xor --work 7") == "work");
  BOOST_TEST(status_with("xor --seconds 0.01") == "timeout");
  BOOST_TEST(status_with("xor --goal 0.01") == "goal");
  BOOST_TEST(status_with("xor --tolerance 0.4 --levels -0.8,0.8") == "goal");
  BOOST_TEST(status_with("iris --patience 3 --epochs 5000") == "patience");
  BOOST_TEST(status_with("xor --loss cross-entropy") == "epochs");
  check_says(read_file(path() / "results/study.toml"), {"output = \"softmax\"", "epochs = 300"});
}

BOOST_FIXTURE_TEST_CASE(a_crash_costs_one_run_which_the_next_command_retries, WithProbe) {
  write("marker", "");
  check_says(expect(1, "PROBE_CRASH=$PWD/marker " + with_probe), {"1 run crashed"});
  BOOST_TEST(rows_with(table("results/runs.csv"), {{"status", "crashed"}, {"trainer", "probe"}}).size() ==
             1U);
  BOOST_TEST(rows_with(table("results/runs.csv"), {{"status", "epochs"}}).size() == 5U);
  check_says(succeed(with_probe), {"1 run to do, 5 already stored"});
  BOOST_TEST(rows_with(table("results/runs.csv"), {{"status", "epochs"}}).size() == 6U);
}

BOOST_FIXTURE_TEST_CASE(only_a_rebuilt_plugin_runs_again, WithProbe) {
  succeed(with_probe);
  const auto before = rows_with(table("results/runs.csv"), {{"trainer", "ebp"}});
  check_says(succeed("touch mine/probe.so; " + with_probe), {"0 runs to do"});
  check_says(succeed("echo >> mine/probe.so; " + with_probe), {"3 runs to do, 3 already stored"});
  BOOST_TEST((rows_with(table("results/runs.csv"), {{"trainer", "ebp"}}) == before));
}

BOOST_AUTO_TEST_CASE(running_again_does_only_what_is_missing) {
  const std::string command = "slalom run --data xor --epochs 5 ";
  check_says(succeed(command + "--seeds 2 --trainer ebp --trainer dbd"), {"4 runs to do"});
  check_says(succeed(command + "--seeds 2 --trainer dbd:label=x --trainer ebp:rate=0.1"), {"0 runs to do"});
  check_says(succeed(command + "--seeds 3 --trainer ebp --trainer dbd --trainer oh-lee --dry-run"),
             {"2 of 3 runs stored", "0 of 3 runs stored", "5 runs to do"});
  check_says(succeed(command + "--seeds 3 --trainer ebp --trainer dbd --trainer oh-lee"),
             {"5 runs to do, 4 already"});
  check_says(succeed(command + "--seeds 2 --trainer ebp --out other --reuse results"), {"0 runs to do"});
  check_says(succeed(command + "--seeds 2 --trainer ebp --retime"), {"2 runs to do"});
  check_says(succeed(command + "--seeds 2 --trainer ebp --save-weights"), {"2 runs to do"});
  check_says(succeed(command + "--seeds 2 --trainer ebp --save-weights"), {"0 runs to do"});
}

BOOST_AUTO_TEST_CASE(every_setting_that_decides_a_run_is_in_its_key) {
  const std::string command = "slalom run --seeds 1 --data two-spirals ";
  for (const char* change : {"",
                             "--hidden 3",
                             "--activation relu",
                             "--output tanh",
                             "--output tanh:low=-1,high=2",
                             "--loss cross-entropy",
                             "--output softmax",
                             "--reduction sum",
                             "--init uniform:0.1",
                             "--precision f64",
                             "--epochs 7",
                             "--work 9",
                             "--seconds 9",
                             "--goal 0.1",
                             "--tolerance 0.1",
                             "--every 3",
                             "--seed 2",
                             "--memory 9",
                             "--scale none",
                             "--levels -1,1",
                             "--split 80/20/0",
                             "--split 80/20/0 --ordered",
                             "--split 80/20/0 --patience 9"}) {
    const char* epochs = contains(change, "--epochs") ? " " : " --epochs 2 ";
    check_says(succeed(command + change + epochs + "--trainer ebp"), {"1 run to do"});
  }
  check_says(
      succeed(command +
              "--epochs 2 --trainer ebp:rate=0.2 --trainer ebp:batch=9 --trainer ebp:adaptive-slope=true"),
      {"3 runs to do"});
}

BOOST_AUTO_TEST_CASE(a_changed_study_destroys_nothing) {
  succeed(race);
  const auto first = read_file(path() / "results/runs.csv");
  succeed("slalom run --data xor --epochs 3");
  check_says(succeed("slalom run results/earlier/study-1.toml"), {"0 runs to do"});
  BOOST_TEST(read_file(path() / "results/runs.csv") == first);
}

BOOST_AUTO_TEST_CASE(the_resolved_study_repeats_the_comparison_from_anywhere) {
  write("project/mine.csv", "id,a,b,y\n1,0,1,2.5\n2,1,3,1.5\n3,2,2,0.5\n4,5,1,4.5\n5,3,7,3.25\n6,4,4,1.75\n");
  write("project/s.toml", R"(title = 'A "title" \ é'
seeds = 2
epochs = 4
out = 'first'
[[problem]]
data = 'mine.csv'
ignore = ['id']
split = [50, 25, 25]
hidden = [3, '3,2']
[[problem]]
data = 'xor'
activation = ['tansig:low=0,high=1', 'relu']
[[problem.trainer]]
name = 'dbd'
rate = 0.5
[[trainer]]
name = 'ebp'
rate = 0.01
batch = [1, 'full']
[[trainer]]
name = 'dbd'
)");
  succeed("slalom run project/s.toml");
  const auto runs = table("project/first/runs.csv");
  BOOST_TEST(runs.size() == 4 * 3 * 2U);
  BOOST_TEST(
      rows_with(runs, {{"dataset", "mine.csv"}, {"network", "2-3-2-1"}, {"trainer", "ebp:rate=0.01,batch=1"}})
          .size() == 2U);
  const auto own = rows_with(runs, {{"network", "2-4-2 activation=relu"}, {"trainer", "dbd"}});
  BOOST_TEST(own.at(0).at("parameters").starts_with("rate=0.5,"));

  succeed("cp project/first/study.toml . && slalom run study.toml --out second");
  BOOST_TEST(scores("second") == scores("project/first"));
  BOOST_TEST(read_file(path() / "second/study.toml") == read_file(path() / "study.toml"));
}

BOOST_AUTO_TEST_CASE(a_study_saved_on_windows_is_the_same_study) {
  const std::string text =
      "title = 'caf\xc3\xa9'\ndata = 'xor'\nepochs = 2\nseeds = 1\nmetric = 'Train_MSE'\n";
  write("plain.toml", text);
  succeed(R"(slalom run plain.toml --out plain
    (printf '\xef\xbb\xbf'; sed 's/$/\r/' plain.toml) > marked.toml
    iconv -f UTF-8 -t UTF-16 plain.toml > wide.toml
    iconv -f UTF-8 -t WINDOWS-1252 plain.toml > legacy.toml)");
  for (const std::string name : {"marked", "wide", "legacy"}) {
    succeed("slalom run " + name + ".toml");
    BOOST_TEST(read_file(path() / "results/study.toml") == read_file(path() / "plain/study.toml"), name);
  }
}

BOOST_AUTO_TEST_CASE(tuning_saves_winners_that_run_again_as_they_are) {
  const auto said = succeed(
      "slalom run --data sine --epochs 20 --seeds 2 --tune 6 --metric test_mse "
      "--trainer ebp:momentum=0.5 --trainer bold-driver --trainer oh-lee");
  check_says(said, {"Tuning: 26 runs to do"});  // (6 + 6 + 1) trials on 2 seeds
  const auto runs = table("results/runs.csv"),
             chosen = rows_with(table("results/trials.csv"), {{"chosen", "true"}});
  BOOST_TEST_REQUIRE(chosen.size() == runs.size());
  for (std::size_t index = 0; index < runs.size(); ++index) {
    BOOST_TEST(runs[index].at("parameters") == chosen[index].at("parameters"));
    BOOST_TEST(runs[index].at("validation_mse") == chosen[index].at("score"));
  }
  for (const Row& trial : rows_with(table("results/trials.csv"), {{"trainer", "ebp:momentum=0.5"}}))
    check_says(trial.at("parameters"), {"momentum=0.5"});

  // The typical winner is some seed's, and does on that seed what it did before.
  succeed("slalom run results/tuned.toml --out again");
  for (const Row& typical : table("results/summary.csv")) {
    const Row before =
        rows_with(runs, {{"trainer", typical.at("trainer")}, {"parameters", typical.at("parameters")}}).at(0);
    BOOST_TEST(rows_with(table("again/runs.csv"), {{"trainer", before.at("trainer")},
                                                   {"seed", before.at("seed")},
                                                   {"test_mse", before.at("test_mse")}})
                   .size() == 1U);
  }
  check_says(succeed("slalom run results/study.toml --tune 8"), {"Tuning: 8 runs to do, 26 already stored"});
  check_says(succeed("slalom run results/tuned.toml && slalom run results/tuned.toml"), {"0 runs to do"});
}

BOOST_AUTO_TEST_CASE(a_range_survives_in_the_study_and_not_among_the_winners) {
  succeed(
      "slalom run --data iris --data xor --epochs 3 --seeds 2 --tune 4 --trainer "
      "adam:decay=1e-3..0.1,batch=8..32,label=a");
  check_says(read_file(path() / "results/study.toml"), {"decay = \"0.001..0.1\"", "batch = \"8..32\""});
  BOOST_TEST(!contains(read_file(path() / "results/tuned.toml"), ".."));
  check_says(succeed("slalom run results/study.toml"), {"Tuning: 0 runs", "Racing: 0 runs"});
  succeed("slalom run results/tuned.toml --out again");
}

BOOST_AUTO_TEST_CASE(each_problem_keeps_its_own_winners) {
  succeed(
      "slalom run --data iris --data xor --data sine --epochs 5 --seeds 1 --tune 9 --trainer "
      "ebp:nesterov=true --trainer adam");
  succeed("slalom run results/tuned.toml --out again");
  BOOST_TEST(scores("again") == scores("results"));
  const std::string study = read_file(path() / "results/tuned.toml");
  BOOST_TEST(study.find("nesterov = true") > study.find("[[trainer]]"));
}

BOOST_FIXTURE_TEST_CASE(a_plugin_is_named_by_its_file_and_stays_when_another_joins, WithProbe) {
  succeed("slalom run --data xor --epochs 5 --seeds 1 --trainer ebp --add ./mine/probe.so:label=p");
  BOOST_TEST(table("results/runs.csv").at(1).at("status") == "epochs");
  write("other/notes.txt", "");
  check_says(succeed("cd results && slalom run study.toml --out . --plugins ../other --add dbd"),
             {"1 run to do, 2 already stored"});
  succeed("slalom run --data xor --dry-run --plugins mine --trainer mine/../mine/probe.so --trainer probe");
  check_says(succeed("slalom list mine/probe.so"), {"  probe "});
  refused("slalom run mine/probe.so", {"--trainer mine/probe.so"});
  refused("slalom run --add absent.so", {"--add is 'absent.so'", "no usable plugin"});
}

BOOST_AUTO_TEST_CASE(the_command_that_added_a_trainer_can_be_given_again) {
  for (const std::string tuning : {"0", "2"}) {
    succeed("slalom run --data xor --epochs 2 --seeds 1 --trainer ebp --tune " + tuning);
    const std::string add = "slalom run results/study.toml --add adam:label=a,beta1=0.5";
    check_says(succeed(add), {"the same command with --retime"});
    check_says(succeed(add + " --retime"), {"Racing: 2 runs to do"});
    refused(add + ",rate=1", {"two trainers have the label 'a'"});
  }
}

BOOST_AUTO_TEST_CASE(tuning_never_looks_at_test_data) {
  std::string train = "x,y\n", test = "x,y\n", other_test = "x,y\n";
  for (int row = 0; row < 60; ++row) {
    const auto x = std::to_string(row * 7 % 60) + ".5,";
    train += x + std::to_string(row * 7 % 60 * (row * 7 % 60)) + ".25\n";
    test += x + "0.5\n";
    other_test += x + std::to_string(row * 100) + ".5\n";
  }
  write("train.csv", train);
  write("test.csv", test);
  write("other.csv", other_test);
  const std::string command =
      "slalom run --data train.csv --hidden 3 --epochs 15 --seeds 1 --tune 8 --metric test_mse ";
  succeed(command + "--test test.csv --out a");
  succeed(command + "--test other.csv --out b");
  const auto a = table("a/runs.csv"), b = table("b/runs.csv");
  for (std::size_t run = 0; run < 5; ++run) {
    BOOST_TEST(a.at(run).at("parameters") == b.at(run).at("parameters"));
    BOOST_TEST(a.at(run).at("test_mse") != b.at(run).at("test_mse"));
  }
}

BOOST_FIXTURE_TEST_CASE(a_diverging_trial_never_wins, WithProbe) {
  // Most of the probe's search range diverges.
  succeed("slalom run --data xor --epochs 30 --seeds 3 --plugins mine --trainer probe --tune 8");
  BOOST_TEST(rows_with(table("results/runs.csv"), {{"status", "epochs"}}).size() == 3U);
}

BOOST_AUTO_TEST_CASE(a_terminal_gets_a_progress_bar_and_a_pipe_plain_text) {
  const std::string command = "slalom run --data xor --trainer ebp --seconds 0.05 --seeds 10 --jobs 1 --out ";
  check_says(succeed("TERM=xterm script -qec '" + command + "a' /dev/null"),
             {"\r\033[KRacing [", " of 10 runs", " s left"});
  BOOST_TEST(succeed(command + "b").find_first_of("\r\033") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(the_leaders_networks_and_a_replaced_study_are_named) {
  const std::string said = succeed("slalom run --data iris --epochs 9 --seeds 3 --save-weights");
  const std::string stem = "results/weights/iris_4-8-3_" + table("results/verdicts.csv").at(1).at("leader");
  check_says(said, {"slalom predict " + stem + "_*.npz FILE"});
  // The third seed's network is then an earlier study's.
  check_says(
      succeed("slalom run --data iris --epochs 9 --seeds 2 --save-weights --trainer dbd"),
      {"slalom predict results/weights/iris_4-8-3_dbd_1.npz results/weights/iris_4-8-3_dbd_2.npz FILE"});
  const std::string replaced = succeed("slalom run --data iris --epochs 2 --seeds 3");
  check_says(replaced, {"slalom report results --study 2"});
  BOOST_TEST(!contains(replaced, "The study that was here"));
  // The store does not have what the user wrote into the file.
  check_says(succeed("echo '# mine' >> results/study.toml && slalom run --data iris --epochs 3 --seeds 3"),
             {"now results/earlier/study-3.toml"});
  refused("slalom predict results iris", {"is a folder", "weights/"});
  refused("slalom run --hidden 8 4", {"8,4"});
}

BOOST_AUTO_TEST_CASE(saved_networks_are_not_lost) {
  const std::string iris = "slalom run --data iris --trainer ebp --epochs 3 --seeds 2 ";
  succeed(iris + "--save-weights");
  check_says(succeed(iris + "--retime"), {"an earlier study's"});
  check_says(succeed(iris + "--save-weights"), {"0 runs to do"});
  refused(iris + "--save-weights --init results/weights/iris_4-8-3_ebp_1.npz", {"could replace", "--out"});
}

BOOST_AUTO_TEST_CASE(held_out_data_changes_nothing_that_it_should_not) {
  write("a.csv", "c,y\nu,1.5\nv,2.5\nu,0.5\nv,3.5\nw,1.25\n");
  write("b.csv", "c,y\nu,1.5\n");
  refused("slalom run --data a.csv --validation b.csv --test b.csv", {"one file"});
  succeed(
      "slalom run --data a.csv --ordered --split 80/0/20 --scale none --hidden none --init uniform:1 "
      "--trainer ebp --epochs 1 --seeds 1 --save-weights");
  write("new.csv", "c\nw\nnever\n");
  BOOST_TEST(succeed("slalom predict results/weights/*.npz new.csv 2>/dev/null | sed 1d | uniq | wc -l") ==
             "1\n");
}

BOOST_AUTO_TEST_CASE(a_trainer_whose_trials_all_fail_is_not_called_tuned) {
  check_says(succeed("slalom run --data iris --trainer lm --trainer ebp --work 3 --seeds 1 --tune 2"),
             {"Every trial failed for lm"});
  BOOST_TEST(rows_with(table("results/runs.csv"), {{"trainer", "lm"}}).at(0).at("tuned") == "false");
  BOOST_TEST(rows_with(table("results/runs.csv"), {{"trainer", "ebp"}}).at(0).at("tuned") == "true");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace slalom::test
