#include <fmt/core.h>

#include "core/support/wording.hpp"
#include "datasets/machine.hpp"
#include "host/cli/command.hpp"
#include "host/cli/console.hpp"
#include "host/cli/planning.hpp"
#include "host/cli/progress.hpp"
#include "host/cli/publish.hpp"
#include "host/store/folder.hpp"
#include "host/study/facts.hpp"
#include "host/study/limits.hpp"

namespace slalom::cli {
namespace {

// Takes a plan through tuning and its final runs.
class Stages {
 public:
  Stages(Plan& plan, Store& store, unsigned workers) : plan_(plan), store_(store), workers_(workers) {}

  void perform(Shard shard) {
    store_.start_timing(machine_facts(plan_.level));
    const bool tune_only = plan_.settings.flag("tune-only");
    record();
    if (plan_.tuned()) {
      // A shard's runs need the winners, and so every trial.
      stage("Tuning", to_do(trial_runs(plan_, tune_only ? shard : Shard{})));
      record();
    }
    if (tune_only || interruption_.signal() != 0) return;
    raced_ = true;
    const auto runs = final_runs(plan_, shard);
    stage("Racing", plan_.settings.flag("retime") ? Work{runs, 0} : to_do(runs));
  }

  // Says what went wrong, if anything did.
  int conclude() const {
    if (crashed_ > 0)
      warn(fmt::format("{} crashed or had to be killed; the same command tries again",
                       counted(crashed_, "run")));
    if (interruption_.signal() == 0) return crashed_ > 0 ? 1 : 0;
    warn(fmt::format(
        "interrupted with {} to go; all finished runs are stored, and the same command does the rest",
        counted(abandoned_, raced_ ? "run" : "tuning run")));
    return 128 + interruption_.signal();
  }

 private:
  struct Work {
    std::vector<PlannedRun> runs;
    std::size_t stored;
  };

  // Before each stage, so that a folder that is left at any moment can be reported.
  void record() {
    choose_winners(plan_, store_);
    record_study(store_, outline_of(plan_));
  }

  Work to_do(const std::vector<PlannedRun>& planned) {
    auto runs = missing_from(store_, planned);
    for (const auto& other : plan_.settings.paths("reuse")) {
      if (std::error_code absent; equivalent(other, store_.folder(), absent)) continue;
      const Store source(other, Store::read);
      for (const PlannedRun& run : runs) store_.take(source, run.setup->key, run.seed);
      store_.commit();
      runs = missing_from(store_, runs);
    }
    return {runs, planned.size() - runs.size()};
  }

  void stage(const std::string& activity, const Work& work) {
    say(fmt::format("{}: {} to do{}", activity, counted(work.runs.size(), "run"),
                    work.stored > 0 ? fmt::format(", {} already stored", grouped(work.stored)) : ""));
    if (work.runs.empty()) return;
    ProgressLine line(activity);
    const Progress progress = race(work.runs, plan_.level, workers_, store_, [&](const Progress& now) {
      line.show(now);
      return interruption_.signal() == 0;
    });
    crashed_ += progress.crashed;
    abandoned_ += progress.total - progress.done;
  }

  Plan& plan_;
  Store& store_;
  unsigned workers_;
  Interruption interruption_;
  std::size_t crashed_ = 0, abandoned_ = 0;
  bool raced_ = false;
};

unsigned choose_workers(const Plan& plan) {
  const std::size_t wanted = plan.settings.count("jobs").value_or(usable_cores()), fit = runs_that_fit(plan);
  if (fit < wanted) warn(fmt::format("warning: there is memory for only {} at a time", counted(fit, "run")));
  return static_cast<unsigned>(std::min(wanted, fit));
}

void check_init_is_safe(const Plan& plan, const std::filesystem::path& folder) {
  for (const Problem& problem : plan.problems) {
    const std::filesystem::path init = problem.settings.text("init");
    if (std::error_code absent;
        problem.run.keep_weights && equivalent(init.parent_path(), folder / "weights", absent))
      throw InputError(fmt::format(
          "--save-weights could replace {}, which --init reads; choose another --out", init.string()));
  }
}

[[noreturn]] void debug(const Plan& plan) {
  if (plan.trainers.size() != 1) throw InputError("--debug runs one trainer; name it with --trainer");
  const Setup setup =
      make_setup(plan.problems[0], plan.entries[0][0].trainer, false, plan.master_seed, plan.engine);
  become_worker(plan.level, job_for({&setup, 1, 0}));
}

int run(const Arguments& arguments) {
  Plan plan = plan_from(arguments);
  const Settings& settings = plan.settings;
  const auto folder = *settings.path("out");
  const Shard shard = read_shard(settings);
  if (settings.flag("tune-only") && !plan.tuned())
    throw InputError("--tune-only needs trials to do; add --tune N");
  check_init_is_safe(plan, folder);
  const unsigned workers = choose_workers(plan);
  introduce(plan);
  if (settings.flag("debug")) debug(plan);
  if (settings.flag("dry-run")) {
    show_plan(plan, folder, shard);
    return 0;
  }

  const FolderClaim claim(folder);
  Store store(folder, Store::write);
  Stages stages(plan, store, workers);
  stages.perform(shard);
  say("");
  publish(store, settings);
  return stages.conclude();
}

}  // namespace

Command run_command() {
  auto options = option_names({Group::data, Group::network, Group::stopping, Group::scoring, Group::race});
  options.insert(options.end(),
                 {"out", "figures", "jobs", "shard", "tune-only", "reuse", "retime", "dry-run", "debug"});
  return {
      "run",
      "[STUDY.toml]",
      "run a comparison",
      "Races trainers on the same data, from the same initial weights, and says which is best. A study file "
      "may give any option as a key; the command line wins. Each finished run is stored at once, and running "
      "again does only what is missing.",
      options,
      {{"slalom run", "the five main trainers on handwritten digits"},
       {"slalom run --data mine.csv --target price --metric test_mse", "on a table of your own"},
       {"slalom run --data iris --trainer ebp:rate=0.5 --trainer adam:batch=16", "a line-up of your own"},
       {"slalom run --data wine --tune 16 --work 200", "equal tuning, and equal budgets of arithmetic"},
       {"slalom run practical --data mine.csv", "a shipped study; see slalom list"},
       {"slalom run study.toml --dry-run", "what it would do, and what is already stored"}},
      run};
}

}  // namespace slalom::cli
