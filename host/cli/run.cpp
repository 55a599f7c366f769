#include <fmt/format.h>

#include <map>

#include "core/support/wording.hpp"
#include "host/analysis/titles.hpp"
#include "host/analysis/tuning.hpp"
#include "host/cli/command.hpp"
#include "host/cli/console.hpp"
#include "host/cli/planning.hpp"
#include "host/cli/progress.hpp"
#include "host/cli/publish.hpp"
#include "host/race/driver.hpp"
#include "host/race/limits.hpp"
#include "host/store/folder.hpp"
#include "host/system/machine.hpp"

namespace slalom::cli {
namespace {

StudyEnding run_with_progress(const Plan& plan, Store& store, unsigned workers,
                              const Interruption& interruption) {
  std::optional<ProgressLine> line;
  const auto on_stage = [&](Stage stage, std::size_t to_do, std::size_t stored) {
    const char* activity = stage == Stage::tuning ? "Tuning" : "Racing";
    line.emplace(activity);
    say(fmt::format("{}: {} to do{}", activity, counted(to_do, "run"),
                    stored > 0 ? fmt::format(", {} already stored", grouped(stored)) : ""));
  };
  const auto carry_on = [&](const Progress& progress) {
    if (line) line->show(progress);
    return interruption.signal() == 0;
  };
  return run_study(plan, store, workers, {on_stage, carry_on});
}

// Says what went wrong, if anything did.
int conclude(const StudyEnding& ending, int signal) {
  if (ending.crashed > 0)
    warn(fmt::format("{} crashed or had to be killed; the same command tries again",
                     counted(ending.crashed, "run")));
  if (signal == 0) return ending.crashed > 0 ? 1 : 0;
  warn(fmt::format(
      "interrupted with {} to go; all finished runs are stored, and the same command does the rest",
      counted(ending.abandoned, ending.stage == Stage::racing ? "run" : "tuning run")));
  return 128 + signal;
}

// A trainer that joins a stored study is timed apart from its rivals, so it has no verdict on seconds yet.
void offer_retiming(const Results& results) {
  std::size_t runs = 0;
  double seconds = 0;
  bool apart = false;
  for (const ProblemResults& problem : results.problems) {
    std::map<int, std::int64_t> timings;  // by seed
    for (const Entry& entry : problem.entries)
      for (const Run& run : entry.runs) {
        ++runs;
        seconds += run.final.seconds;
        apart |= !failed(run.status) && timings.emplace(run.seed, run.timing).first->second != run.timing;
      }
  }
  if (apart)
    say(paragraph(fmt::format("For a verdict on seconds, give the same command with --retime. It repeats {}, "
                              "which trained for {} in all{}.",
                              counted(runs, "run"), cost_text(Cost::seconds, seconds),
                              most_trials(results.problems) > 0 ? ", and no tuning" : ""),
                  0));
}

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
  become_worker(plan.level, job_for({plan.entries[0].data(), 1}));
}

int run(const Arguments& arguments) {
  const Plan plan = plan_from(arguments);
  const Settings& settings = plan.settings;
  const auto folder = *settings.path("out");
  check_init_is_safe(plan, folder);
  const unsigned workers = choose_workers(plan);
  introduce(plan);
  if (settings.flag("debug")) debug(plan);
  if (settings.flag("dry-run")) {
    show_plan(plan, folder);
    return 0;
  }

  const FolderClaim claim(folder);
  Store store(folder, Store::write);
  const Interruption interruption;
  make_way_for(plan, store, arguments.words.empty() ? "" : arguments.words[0]);
  const StudyEnding ending = run_with_progress(plan, store, workers, interruption);
  say("");
  const Results results = publish(store, settings);
  if (arguments.settings.has("add") && ending.abandoned == 0) offer_retiming(results);
  return conclude(ending, interruption.signal());
}

}  // namespace

Command run_command() {
  auto options = option_names({Group::data, Group::network, Group::stopping, Group::scoring, Group::race});
  options.insert(options.end(), {"out", "figures", "jobs", "shard", "reuse", "retime", "dry-run", "debug"});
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
       {"slalom run classics --add adam:batch=8", "one more trainer in a study; the others' runs are reused"},
       {"slalom run study.toml --dry-run", "what it would do, and what is already stored"}},
      run};
}

}  // namespace slalom::cli
