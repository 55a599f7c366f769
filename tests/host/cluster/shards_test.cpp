#include <set>

#include "host/system/machine.hpp"
#include "host/system/shell.hpp"
#include "tests/support/commands.hpp"

namespace slalom::test {
namespace {

const std::string study =
    "slalom run --data iris --data xor --epochs 8 --seeds 4 --trainer ebp --trainer dbd ";

std::string shard(int index) {
  return "--shard " + std::to_string(index) + "/3 --out s" + std::to_string(index) + " ";
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(shards, Terminal)

BOOST_AUTO_TEST_CASE(shards_share_out_whole_seeds_and_merge_to_the_same_results) {
  succeed(study + "--save-weights --out whole");
  std::set<std::string> seeds;
  for (const int index : {1, 2, 3}) {
    succeed(study + "--save-weights " + shard(index));
    const auto runs = table("s" + std::to_string(index) + "/runs.csv");
    for (const Row& run : rows_with(runs, {{"trainer", "ebp"}})) {
      BOOST_TEST(seeds.insert(run.at("dataset") + run.at("seed")).second);
      BOOST_TEST(rows_with(runs, {{"dataset", run.at("dataset")}, {"seed", run.at("seed")}}).size() == 2U);
    }
  }
  BOOST_TEST(seeds.size() == 8U);

  const auto partial = succeed("slalom merge s1 s3 --out joined");
  check_says(partial, {"Missing:", "seed 2 of every trainer", "xor 2-4-2: seeds 1 and 4 of every trainer"});
  check_says(succeed("slalom merge s2 s1 joined --out joined"), {"No run is missing"});
  BOOST_TEST(scores("joined") == scores("whole"));
  succeed("diff -r joined/weights whole/weights");
  check_says(succeed(study + "--save-weights --out joined"), {"0 runs to do"});
}

BOOST_AUTO_TEST_CASE(tuned_shards_give_the_same_winners) {
  const std::string tuned = study + "--tune 5 ";
  succeed(tuned + "--out whole");
  // A shard does the trials of its own seeds, and no others.
  for (const int index : {1, 2, 3})
    check_says(succeed(tuned + shard(index)),
               {index < 3 ? "Tuning: 30 runs to do" : "Tuning: 20 runs to do"});
  succeed("slalom merge s1 s2 s3");
  BOOST_TEST(scores("results") == scores("whole"));
  for (const std::string file : {"tuned.toml", "trials.csv"})
    BOOST_TEST(read_file(path() / "results" / file) == read_file(path() / "whole" / file));
  check_says(succeed(tuned + "--reuse results --out other"), {"Tuning: 0 runs", "Racing: 0 runs"});
  BOOST_TEST(scores("other") == scores("whole"));
}

BOOST_AUTO_TEST_CASE(a_report_counts_the_runs_of_slurm_tasks_that_are_not_merged_yet) {
  const std::string tuned = study + "--tune 2 ";
  succeed(tuned + "--out whole && " + tuned + "--shard 1/2 && cp results/results.db before.db");
  succeed(tuned + "--shard 2/2 --out results/shards/race-2 && mkdir results/shards/race-3");
  BOOST_TEST(!contains(succeed("slalom report results"), "unfinished"));
  BOOST_TEST(scores("results") == scores("whole"));
  succeed("cmp results/results.db before.db && cmp results/trials.csv whole/trials.csv");
}

BOOST_AUTO_TEST_CASE(a_merge_of_another_study_shelves_the_earlier_winners) {
  succeed(study + "--tune 2 && " + study + "--out plain");
  check_says(succeed("slalom merge plain"), {"slalom report results --study 1"});
  BOOST_TEST(!exists(path() / "results/tuned.toml"));
  BOOST_TEST(exists(path() / "results/earlier/tuned-1.toml"));
}

BOOST_AUTO_TEST_CASE(shards_of_different_studies_are_pointed_out) {
  succeed(study + shard(1) + "&& " + study + shard(2) + "--seed 2");
  check_says(succeed("mkdir s3; slalom merge s1 s2 s3"),
             {"the study in s1 differs from that in s2", "Missing:"});
  BOOST_TEST(scores("results") == scores("s2"));
}

BOOST_AUTO_TEST_CASE(submit_says_when_there_is_no_slurm) {
  succeed("mkdir bin && ln -s \"$(command -v sh)\" \"$(command -v slalom)\" bin");
  refused("PATH=$PWD/bin slalom submit --data xor", {"no sbatch", "slalom run"});
  refused("seq 30 | sed 's/.*/&.5,&.1/' | slalom submit --data -", {"standard input", "--data"});
  BOOST_TEST(!exists(path() / "results"));
}

// Stand-ins for a Slurm whose jobs go to another cluster, and whose squeue first times out, then shows them
// once.
BOOST_AUTO_TEST_CASE(submit_waits_for_jobs_on_another_cluster_through_filters_and_timeouts) {
  write("bin/sbatch", "#!/bin/sh\necho \"$*\" >> sbatch.log\necho \"$(wc -l < sbatch.log);other\"\n");
  write("bin/squeue", R"(#!/bin/sh
echo "${SQUEUE_PARTITION:-none} $*" >> squeue.log
case $(wc -l < squeue.log) in
  1) echo 'Socket timed out'; exit 1 ;;
  2 | 4) printf 'CLUSTER: other\n1\n2\n' ;;
esac
)");
  const std::string submit =
      "chmod +x bin/*; PATH=$PWD/bin:$PATH SQUEUE_PARTITION=long slalom submit --data xor "
      "--sbatch clusters=other,third ";
  check_says(expect(1, submit + "--wait"), {"runs are missing"});
  BOOST_TEST(succeed("grep -c '^none .*--clusters=other$' squeue.log") == "3\n");
  check_says(succeed("tail -1 sbatch.log"),
             {"--dependency=afterany:1 --kill-on-invalid-dep=yes --clusters=other "});
  refused(submit, {"scancel --clusters=other 1 2"});
}

BOOST_AUTO_TEST_CASE(a_merge_without_gnuplot_keeps_its_runs) {
  succeed(study + "--out whole && mkdir bin && ln -s \"$(command -v slalom)\" bin");
  check_says(succeed("PATH=$PWD/bin slalom merge whole --figures svg"), {"needs gnuplot", "--figures svg"});
  BOOST_TEST(scores("results") == scores("whole"));
}

BOOST_AUTO_TEST_CASE(a_control_group_with_colons_in_its_path_has_its_limits) {
  write("proc/self/cgroup", "0::/system.slice/kubepods-a.slice:cri-containerd:b\n");
  const std::string group = "sys/fs/cgroup/system.slice/kubepods-a.slice:cri-containerd:b/";
  write(group + "memory.max", "5000\n");
  write(group + "memory.stat", "anon 1000\nfile 3000\nshmem 500\n");
  write(group + "cpu.max", "150000 100000\n");
  BOOST_TEST(room_in_control_groups(path()) == 3500);
  BOOST_TEST(cpu_quota(path()) == 1.5);
}

BOOST_AUTO_TEST_CASE(any_text_is_one_word_to_the_shell) {
  for (const std::string text :
       {"", "plain", "two words", "it's", "\"$HOME\" `id` $(id) \\ *", "a\nb", "~", "#", "=a;b&c|d"}) {
    const Answer answer = run_program({"printf", "[%s]", text});
    BOOST_TEST(answer.succeeded);
    BOOST_TEST(answer.text == "[" + text + "]");
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace slalom::test
