// Whatever a trainer does, it costs only its own run, which keeps its curve and says what happened.
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <cfenv>
#include <cmath>
#include <csignal>
#include <set>

#include "host/authoring/exercise.hpp"
#include "host/system/files.hpp"
#include "host/workers/process.hpp"
#include "host/workers/watch.hpp"
#include "tests/host/workers/misfits.hpp"

namespace slalom::test {
namespace {

bool has_children() { return waitpid(-1, nullptr, WNOHANG) >= 0; }

Schedule repeating(const Job& job, std::size_t count, std::function<void(const Job&, RunResult)> done) {
  const auto next = [=, id = std::size_t{0}]() mutable -> std::optional<Job> {
    if (id == count) return std::nullopt;
    return Job{id++, job.trainer, job.split, job.settings};
  };
  return {next, std::move(done), [] { return true; }};
}

BOOST_AUTO_TEST_CASE(a_child_gets_only_the_descriptors_that_are_named) {
  const Descriptor file = memory_file("listing"), inheritable(dup(file.get()));
  Process child({"sh", "-c", "ls /proc/$$/fd; true"}, {file.get(), file.get(), file.get()});
  while (!child.has_ended()) usleep(1000);
  BOOST_TEST(read_at(file.get(), 0, 100) == "0\n1\n2\n");
}

struct Fault {
  const char *name, *status, *message;
  bool killed;
  std::size_t points = 3;
};

BOOST_AUTO_TEST_CASE(a_bad_trainer_costs_only_its_own_run) {
  const Scratch scratch;
  const TrainerInfo sound = misfit(scratch, "sound");
  const RunResult undisturbed = run_in_turn(level(), {job_for(sound, {})}).at(0);
  for (const Fault& fault : std::vector<Fault>{
           {"segfault", "crashed", "segmentation fault", true},
           {"fork", "crashed", "segmentation fault", true},
           {"abort", "crashed", "the trainer aborted (SIGABRT); it printed: last ? words", true},
           {"exit", "crashed", "called exit(11)", true},
           {"exit-quietly", "crashed", "called exit(0)", true},
           {"throw", "crashed", "threw: no luck", false},
           {"wrong-size", "crashed", "wrong size", false},
           {"nan", "diverged", "NaN", false},
           {"print", "epochs", "the trainer printed: hello", false, 11},
           {"spin", "crashed", "hung: it ran for 0.3 s", true},
           {"sleep", "crashed", "hung: it slept for 0.3 s", true},
           {"stop", "crashed", "hung", true},
           {"print-forever", "crashed", "hung", true},
           {"hang-at-exit", "crashed", "hung", true},
           {"hang-at-end", "crashed", "hung", true, 11},
           {"call-forever", "crashed", "never returned", false},
           {"stray-write", "crashed", "damaged", false},
           {"close-descriptors", "crashed", "the trainer", true}}) {
    BOOST_TEST_INFO_SCOPE(fault.name);
    const TrainerInfo trainer = misfit(scratch, fault.name);
    const Variable impatient("SLALOM_HANG_SECONDS", "0.3");
    const auto results =
        run_in_turn(level(), {job_for(trainer, {}), job_for(sound, {}), job_for(trainer, {.epochs = 0})});
    const RunResult& result = results.at(0);
    BOOST_TEST(name_of(result.outcome.status) == fault.status);
    BOOST_TEST(contains(result.outcome.message, fault.message), result.outcome.message);
    BOOST_TEST(result.killed == fault.killed);
    BOOST_REQUIRE_EQUAL(result.curve.size(), fault.points);
    BOOST_TEST(result.curve[2].scores[mse_of(Part::train)] ==
               undisturbed.curve[2].scores[mse_of(Part::train)]);
    BOOST_TEST(std::isnan(result.recordings.at(0).values.at(1)));
    BOOST_TEST(result.recordings.at(0).values.at(2) == 2);
    BOOST_TEST(results.at(1).outcome.weights == undisturbed.outcome.weights);
    BOOST_TEST(results.at(2).outcome.message == "");
    BOOST_TEST(!has_children());
  }
}

BOOST_AUTO_TEST_CASE(a_trainer_that_eats_memory_is_ended) {
  const Scratch scratch;
  const TrainerInfo trainer = misfit(scratch, "eat-memory");
  Job job = job_for(trainer, {});
  job.settings.memory = 1 << 20;
  const RunResult result = run_in_turn(level(), {job}).at(0);
  BOOST_TEST(result.outcome.message == "the trainer took more than its 1 MB of memory");
  BOOST_TEST(result.curve.size() == 3U);
}

BOOST_AUTO_TEST_CASE(the_watch_tells_a_hang_from_slow_work) {
  // The number of the first look that objects, out of 1,000 at which the worker is as `state` says.
  const auto objects_at = [](std::optional<double> budget, const auto& state) {
    Request request{};
    request.settings.stop.seconds = budget;
    Watch watch(request, 10);
    for (std::uint64_t look = 0; look < 1000; ++look)
      if (const auto [mailbox, usage] = state(look); watch.look(mailbox, usage))
        return static_cast<int>(look);
    return -1;
  };
  const auto busy = [](MailboxHeader mailbox, double seconds) {
    return std::pair(mailbox, Process::Usage{seconds});
  };
  const auto in_trainer = [&](std::uint64_t look) { return busy({1, 0}, look); };
  const auto in_engine = [&](std::uint64_t look) { return busy({2, 0}, look); };
  const auto calling = [&](std::uint64_t look) { return busy({2 * look + 1, 0}, look); };
  const auto scoring = [&](std::uint64_t look) { return busy({2 * look + 1, look}, look); };
  const auto importing = [&](std::uint64_t look) { return busy({request_heartbeat, 0}, look); };
  const auto starved_of_cpu = [&](std::uint64_t) { return busy({1, 0}, 0); };
  BOOST_TEST(objects_at({}, in_trainer) == 11);
  BOOST_TEST(objects_at(2, in_trainer) == 11);
  BOOST_TEST(objects_at(0.5, in_engine) == -1);
  BOOST_TEST(objects_at(0.5, importing) == 601);
  BOOST_TEST(objects_at({}, in_engine) == -1);
  BOOST_TEST(objects_at({}, calling) == -1);
  BOOST_TEST(objects_at(2, calling) == 19);
  BOOST_TEST(objects_at(2, scoring) == -1);
  BOOST_TEST(objects_at(2, starved_of_cpu) == -1);
}

// Signals the worker in the middle of a run, which goes on after 20 more calls of `carry_on`.
std::vector<RunResult> runs_under(int signal) {
  const Scratch scratch;
  const TrainerInfo trainer = misfit(scratch, "await-file");
  const Variable impatient("SLALOM_HANG_SECONDS", "0.3"), folder("MISFIT_FOLDER", scratch.path());
  std::vector<RunResult> results;
  Schedule schedule = repeating(job_for(trainer, {}), 1,
                                [&](const Job&, RunResult result) { results.push_back(std::move(result)); });
  schedule.carry_on = [&, calls = 0]() mutable {
    if (!is_symlink(scratch / "pid")) return true;
    const int worker = std::stoi(std::filesystem::read_symlink(scratch / "pid"));
    if (++calls == 1) kill(worker, signal);
    if (calls == 20) scratch.write("go", ""), kill(worker, SIGCONT);
    return true;
  };
  run_jobs(level(), 1, schedule);
  return results;
}

BOOST_AUTO_TEST_CASE(a_signal_from_outside_is_not_the_trainers_fault) {
  for (const int signal : {SIGSTOP, SIGTERM}) {
    const Outcome outcome = runs_under(signal).at(0).outcome;
    BOOST_TEST(name_of(outcome.status) == "epochs", strsignal(signal) << ": " << outcome.message);
  }
}

BOOST_AUTO_TEST_CASE(every_run_starts_with_subnormals_flushed_and_ordinary_rounding) {
  const Scratch scratch;
  const TrainerInfo trainer = misfit(scratch, "round-up");
  const Job job = job_for(trainer, {});
  for (const RunResult& result : run_in_turn(level(), {job, job})) {
    BOOST_TEST(result.recordings.at(0).values.at(1) == 0);
    BOOST_TEST(result.recordings.at(0).values.at(2) > 0);
    BOOST_TEST(result.recordings.at(1).values.at(1) == FE_TONEAREST);
  }
}

BOOST_AUTO_TEST_CASE(a_plugin_that_changed_since_it_was_listed_is_not_run) {
  const Scratch scratch;
  const TrainerInfo trainer = misfit(scratch, "sound");
  scratch.write(trainer.file, read_file(trainer.file) + "more");
  BOOST_TEST(contains(run_in_turn(level(), {job_for(trainer, {})}).at(0).outcome.message, "was rebuilt"));
}

BOOST_AUTO_TEST_CASE(a_long_curve_comes_back_whole) {
  const Scratch scratch;
  const TrainerInfo trainer = misfit(scratch, "sound");
  const auto results = run_in_turn(level(), {job_for(trainer, {.epochs = 20'000}), job_for(trainer, {})});
  BOOST_TEST(results.at(0).curve.size() == 20'001U);
  BOOST_TEST(results.at(0).recordings.at(0).values.back() == 20'000);
  BOOST_TEST(results.at(1).curve.size() == 11U);
}

BOOST_AUTO_TEST_CASE(interleaved_trainers_keep_their_workers) {
  const Scratch scratch;
  std::vector<TrainerInfo> trainers(16);
  for (std::size_t copy = 0; copy < trainers.size(); ++copy)
    trainers[copy] = misfit(scratch, "leave-pid." + std::to_string(copy));
  std::vector<Job> jobs(5 * trainers.size());
  for (std::size_t id = 0; id < jobs.size(); ++id) jobs[id] = job_for(trainers[id % trainers.size()], {});
  std::set<std::string> workers;
  for (const RunResult& result : run_in_turn(level(), jobs)) workers.insert(result.outcome.message);
  BOOST_TEST(workers.size() == trainers.size());
}

BOOST_AUTO_TEST_CASE(many_jobs_are_each_done_once_by_as_many_workers_as_asked) {
  const Scratch scratch;
  const TrainerInfo trainer = misfit(scratch, "leave-pid");
  std::multiset<std::size_t> ids;
  std::set<std::string> workers;
  run_jobs(level(), 3, repeating(job_for(trainer, {}), 1000, [&](const Job& job, const RunResult& result) {
             ids.insert(job.id);
             workers.insert(result.outcome.message);
           }));
  BOOST_TEST(ids.size() == 1000U);
  BOOST_TEST(std::set(ids.begin(), ids.end()).size() == 1000U);
  BOOST_TEST(workers.size() == 3U);
}

BOOST_AUTO_TEST_CASE(abandoned_runs_are_missing_and_leave_no_worker) {
  const Scratch scratch;
  const TrainerInfo trainer = misfit(scratch, "sleep");
  Schedule schedule =
      repeating(job_for(trainer, {}), 9, [](const Job&, const RunResult&) { BOOST_ERROR("done"); });
  schedule.carry_on = [calls = 0]() mutable { return ++calls < 4; };
  run_jobs(level(), 2, schedule);
  BOOST_TEST(!has_children());

  const auto full_disk = [](const Job&, const RunResult&) { throw std::length_error("full"); };
  BOOST_CHECK_THROW(run_jobs(level(), 2, repeating(job_for(trainer, {.epochs = 1}), 9, full_disk)),
                    std::length_error);
  BOOST_TEST(!has_children());
}

BOOST_AUTO_TEST_CASE(no_worker_outlives_a_host_that_is_killed) {
  const Scratch scratch;
  const TrainerInfo sleeper = misfit(scratch, "sleep");
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // orphans become our children, so we can wait for them
  if (fork() == 0) {
    Schedule schedule = repeating(job_for(sleeper, {}), 2, {});
    schedule.carry_on = [calls = 0]() mutable { return ++calls < 10 || std::raise(SIGKILL) != 0; };
    run_jobs(level(), 2, schedule);
    std::_Exit(1);
  }
  int ended = 0;
  while (wait(nullptr) > 0) ++ended;
  prctl(PR_SET_CHILD_SUBREAPER, 0);
  BOOST_TEST(ended == 3);
}

BOOST_AUTO_TEST_CASE(a_network_is_applied_in_a_worker) {
  const Architecture architecture{{{2, 1, unstretched(Function::relu)}}};
  const std::vector<float> inputs{1, 2, 3, 1, 0, 9};
  const std::vector<double> weights{2, -1, 0.5};
  BOOST_TEST(apply_network(level(), architecture, weights, {3, inputs.data()}, Precision::f32) ==
             std::vector<double>({0.5, 5.5, 0}));
}

}  // namespace
}  // namespace slalom::test
