// Whatever goes wrong around a study, it gets a clear message and loses no finished run.
#include <unistd.h>

#include <random>

#include "tests/support/commands.hpp"

namespace slalom::test {
namespace {

const std::string quick = "slalom run --data xor --epochs 5 --seeds 2 ";

// Four quick runs, then two that never end.
struct Endless : Terminal {
  Endless() {
    write("s.toml", "seeds = 2\njobs = 1\ndata = 'xor'\nepochs = [5, 6, 1e14]\ntrainer = 'ebp'\n");
  }

  // Runs `then`, with the command's process in $pid, once a report shows the quick runs.
  std::string meanwhile(int status, const std::string& then) const {
    return expect(status, R"(slalom run s.toml & pid=$!
      stored() { slalom report results && [ $(wc -l < results/runs.csv) = 5 ]; }
      until stored &> /dev/null; do
        kill -0 $pid && ((SECONDS < 60)) || { kill -9 $pid; exit 99; }
        sleep 0.05
      done
      )" + then);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(faults, Terminal)

BOOST_AUTO_TEST_CASE(killed_at_random_moments_a_study_gives_the_same_scores) {
  const std::string command =
      "slalom run --data two-spirals --split 60/20/20 --hidden 6 --epochs 300 --seeds 10 --tune 3 ";
  succeed(command + "--out calm");
  // Later attempts get longer, so that kills land in every stage on a machine of any speed.
  std::mt19937 random(1);
  int kills = 0;
  for (double longest = 0.01;; longest *= 1.2, ++kills) {
    const double seconds = longest * (0.5 + static_cast<double>(random() % 100) / 200);
    // Left to itself, timeout gives 124 for a command that was already exiting.
    const Finished attempt =
        shell("timeout --foreground --preserve-status -s KILL " + std::to_string(seconds) + " " + command);
    if (attempt.status == 0) break;
    BOOST_TEST_REQUIRE(attempt.status == 137, attempt.status << ": " << attempt.err);
  }
  BOOST_TEST(kills >= 3);
  BOOST_TEST(scores("results") == scores("calm"));
}

BOOST_FIXTURE_TEST_CASE(finished_runs_survive_a_kill_and_can_be_reported, Endless) {
  meanwhile(137, "kill -9 $pid; wait $pid");
  succeed("slalom report results");
  BOOST_TEST(table("results/runs.csv").size() == 4U);
  check_says(succeed("slalom run s.toml --dry-run"), {"2 runs to do"});
}

BOOST_FIXTURE_TEST_CASE(an_interrupt_reports_what_is_done, Endless) {
  check_says(meanwhile(130, "kill -INT $pid $pid; wait $pid"), {"interrupted with 2 runs to go", "Report:"});
  BOOST_TEST(rows_with(table("results/runs.csv"), {{"status", "epochs"}}).size() == 4U);
  BOOST_TEST(table("results/runs.csv").size() == 4U);
}

BOOST_FIXTURE_TEST_CASE(a_second_run_on_one_folder_is_refused_but_a_report_is_not, Endless) {
  const auto said =
      meanwhile(143, quick + "; echo run $?; slalom report results; echo report $?; kill $pid; wait $pid");
  check_says(said, {"in use by another command", "run 2", "4 of 6 runs are done", "report 0"});
  BOOST_TEST(table("results/runs.csv").size() == 4U);
}

BOOST_AUTO_TEST_CASE(reports_on_a_running_study_only_grow_and_never_replace_the_last) {
  const auto counts =
      succeed(R"(slalom run --data xor --trainer ebp --epochs 40 --every 1 --seeds 12000 --jobs 1 >&2 & pid=$!
    until slalom report results &> /dev/null; do ((SECONDS < 60)) || exit 99; done
    while kill -0 $pid 2> /dev/null; do slalom report results > /dev/null || exit 1; wc -l < results/runs.csv; done > counts
    wait $pid && sort --check --numeric-sort counts && echo grew)");
  check_says(counts, {"grew"});
  BOOST_TEST(succeed("wc -l < results/runs.csv") == "12001\n");
}

BOOST_AUTO_TEST_CASE(a_file_system_without_locks_is_named_before_training) {
  write("nolocks.c", R"(#define _GNU_SOURCE
    #include <errno.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int fcntl(int file, int command, long argument) {
      if (command < 5 || command > 7) return syscall(SYS_fcntl, file, command, argument);
      errno = ENOSYS;
      return -1;
    })");
  succeed("cc -shared -fPIC nolocks.c -o nolocks.so");
  refused("ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/nolocks.so " + quick,
          {"has no POSIX locks", "--out"});
  BOOST_TEST(!exists(path() / "results/results.db"));
}

BOOST_AUTO_TEST_CASE(results_that_an_edit_of_the_data_replaces_can_be_reported_again) {
  const std::string rows = "x,y\n1,2.5\n2,1.5\n3,0.5\n4,4.5\n5,3.25\n6,1.75\n7,2.25\n";
  const std::string command = "slalom run --data mine.csv --trainer ebp --epochs 3 --seeds 2 --save-weights ";
  write("mine.csv", rows + "8,1.5\n");
  succeed(command + "--tune 2 && cp -r results first");
  write("mine.csv", rows + "8,9.5\n");
  check_says(succeed(command + "--tune 2"), {"slalom report results --study 1"});
  BOOST_TEST(scores("results") != scores("first"));
  BOOST_TEST(!contains(succeed(command + "--tune 2"), "--study"));

  check_says(succeed(command), {"slalom report results --study 2"});
  BOOST_TEST(!exists(path() / "results/tuned.toml"));
  const auto latest = scores("results");
  succeed("slalom report results --study 1 && diff -r first/weights results/earlier/1/weights");
  for (const std::string file : {"runs.csv", "trials.csv", "tuned.toml"})
    BOOST_TEST(read_file(path() / "results/earlier/1" / file) == read_file(path() / "first" / file));
  BOOST_TEST(scores("results") == latest);
  refused("slalom report results --study 4", {"no such study", "its latest is 3"});
}

BOOST_AUTO_TEST_CASE(a_full_disk_loses_only_the_runs_in_flight) {
  const std::string command = "slalom run --data xor --epochs 20 --seeds 600 ";
  check_says(expect(1, "ulimit -f 2500; " + command), {"cannot write", "results.db", "safe"});
  succeed("slalom report results");
  const std::size_t kept = table("results/runs.csv").size();
  BOOST_TEST(kept > 0U);
  BOOST_TEST(kept < 3000U);
  check_says(succeed(command), {"already stored"});
  succeed(command + "--out calm");
  succeed("cmp <(cut -d, -f1-6,8- results/runs.csv) <(cut -d, -f1-6,8- calm/runs.csv)");
}

BOOST_AUTO_TEST_CASE(a_table_that_cannot_be_written_costs_no_run) {
  succeed(quick + "&& rm results/curves.csv && mkdir results/curves.csv");
  check_says(expect(1, quick + "--seed 2"), {"cannot write results/curves.csv", "slalom report results"});
  check_says(succeed("rmdir results/curves.csv && " + quick + "--seed 2"), {"0 runs to do"});
}

BOOST_AUTO_TEST_CASE(the_users_own_files_are_never_overwritten) {
  write("mine/runs.csv", "precious");
  refused(quick + "--out mine", {"mine holds other files", "runs.csv"});
  refused(quick + "--out mine/runs.csv", {"cannot write results in mine/runs.csv"});
  BOOST_TEST(succeed("ls mine; cat mine/runs.csv") == "runs.csv\nprecious");

  succeed(quick);
  write("results/study.toml", "# edited\ndata = 'xor'\nepochs = 1\n");
  succeed("slalom run results/study.toml");
  check_says(read_file(path() / "results/earlier/study-1.toml"), {"# edited"});
}

BOOST_AUTO_TEST_CASE(a_read_only_folder_is_refused) {
  // Root may write anywhere, until it gives up the right to ignore permissions.
  const std::string as_user =
      geteuid() == 0 ? "setpriv --bounding-set -dac_override --inh-caps -dac_override " : "";
  succeed(quick + "&& mkdir empty && chmod a-w results empty");
  refused(as_user + quick, {"cannot write results in results", "--out"});
  refused(as_user + quick + "--out empty/new", {"cannot write results in empty/new"});
  succeed(as_user + "slalom merge results --out copy; chmod u+w results empty");
  BOOST_TEST(scores("copy") == scores("results"));
}

BOOST_AUTO_TEST_CASE(a_damaged_or_newer_store_is_left_alone) {
  succeed(quick);
  const std::string sound = read_file(path() / "results/results.db");
  const auto changed = [&](std::size_t offset, const std::string& bytes) {
    return std::string(sound).replace(offset, bytes.size(), bytes);
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"This is no database at all, but it is long enough to be taken for one.", "damaged"},
      {sound.substr(0, sound.size() / 2), "damaged"},
      {changed(4096, std::string(3 * 4096, 'x')), "damaged"},
      {changed(63, "\3"), "has format 3, and this slalom reads up to format 2"},  // the header's user_version
      {changed(68, "else"), "belongs to another program"},                        // and its application_id
  };
  for (const auto& [bytes, message] : cases) {
    write("results/results.db", bytes);
    for (const std::string& command :
         {quick, std::string("slalom report results"), std::string("slalom merge results --out joined")})
      refused(command, {"results.db", message});
    BOOST_TEST((read_file(path() / "results/results.db") == bytes));
  }
}

BOOST_AUTO_TEST_CASE(settings_for_openmp_take_no_core_away) {
  // Opening the pipe waits until slalom reads from it.
  succeed(R"sh(mkfifo rows.csv
      OMP_PROC_BIND=true slalom data rows.csv & exec 3> rows.csv
      cores=$(grep Cpus_allowed: /proc/$!/status)
      exec 3>&-; wait
      test "$cores" = "$(grep Cpus_allowed: /proc/$$/status)")sh");
}

BOOST_AUTO_TEST_CASE(a_closed_or_full_output_costs_no_run) {
  // The pipe's reader has gone before slalom starts.
  const std::string closed = "exec 3> >(true); wait $!; ";
  check_says(succeed(closed + quick + ">&3"), {"the output was closed early", "results"});
  BOOST_TEST(table("results/runs.csv").size() == 10U);
  BOOST_TEST(succeed(closed + "slalom list >&3").empty());

  check_says(expect(1, quick + "--out full > /dev/full"), {"cannot write to standard output"});
  succeed(quick + "--out shut <&- >&- 2>&-");
  for (const char* folder : {"full", "shut"}) BOOST_TEST(scores(folder) == scores("results"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace slalom::test
