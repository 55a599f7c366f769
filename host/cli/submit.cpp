#include <fmt/format.h>

#include "core/support/wording.hpp"
#include "host/cli/command.hpp"
#include "host/cli/console.hpp"
#include "host/cli/planning.hpp"
#include "host/cli/publish.hpp"
#include "host/cluster/merge.hpp"
#include "host/cluster/slurm.hpp"
#include "host/store/folder.hpp"

namespace slalom::cli {
namespace {

namespace fs = std::filesystem;

// Takes in what earlier jobs left, records the study, and finds the shards that still have work.
// The folder is free again on return, as the jobs will need it.
Submission prepare(const Plan& plan, const fs::path& folder, const fs::path& source) {
  const FolderClaim claim(folder);
  if (const auto jobs = jobs_under_way(folder); !jobs.empty()) {
    std::vector<std::string> cancel = jobs.front().on_its_cluster({"scancel"});
    for (const SlurmJob& job : jobs) cancel.push_back(job.number);
    refuse("Slurm still has jobs for {}; wait for them, or end them with: {}", folder.string(),
           joined(cancel, " "));
  }
  absorb_shards(folder);
  Store store(folder, Store::write);
  make_way_for(plan, store, source);
  store.record(record_of(plan));
  store.commit();
  Submission submission = plan_submission(plan, store);
  if (submission.shards.empty()) publish(store, plan.settings);
  return submission;
}

int conclude(const fs::path& folder, const Settings& settings) {
  const FolderClaim claim(folder);
  const auto missing = name_missing(publish(Store(folder, Store::read), settings));
  if (missing.empty()) return 0;
  warn(fmt::format("runs are missing: {}. The logs in {} say why; the same command redoes them",
                   first_few(missing), (folder / "slurm").string()));
  return 1;
}

void refuse_standard_input(const Plan& plan) {
  for (const Problem& problem : plan.problems)
    for (const char* option : {"data", "validation", "test"})
      if (problem.settings.path(option) == data::standard_input)
        refuse("Slurm's tasks cannot read this standard input; save it as a file, and give that as --{}",
               option);
}

int submit(const Arguments& arguments) {
  const Plan plan = plan_from(arguments);
  refuse_standard_input(plan);
  const fs::path folder = *plan.settings.path("out");
  introduce(plan);
  if (plan.settings.flag("dry-run")) {
    show_plan(plan, folder);
    return 0;
  }
  require_slurm();
  const Submission submission = prepare(plan, folder, arguments.words.empty() ? "" : arguments.words[0]);
  if (submission.shards.empty()) {
    say("Every run is stored, so there is nothing to submit.");
    return 0;
  }
  const auto [array, merge] = submit_jobs(submission);
  say(fmt::format("Slurm job {}: race, {}", array.number, counted(submission.shards.size(), "shard")));
  say(fmt::format("Slurm job {}: merge-race", merge.number));
  say(fmt::format("You can stop with `{}`; submitting again does the rest.",
                  joined(array.on_its_cluster({"scancel", array.number}), " ")));
  if (!plan.settings.flag("wait")) {
    say(fmt::format("The last job writes the results in {}. Logs: {}", folder.string(),
                    (folder / "slurm").string()));
    return 0;
  }
  wait_for_jobs(folder);
  return conclude(folder, plan.settings);
}

}  // namespace

Command submit_command() {
  auto options = option_names({Group::data, Group::network, Group::stopping, Group::scoring, Group::race});
  options.insert(options.end(), {"out", "figures", "jobs", "retime", "dry-run", "shards", "sbatch", "wait"});
  return {"submit",
          "[STUDY.toml]",
          "run a study on a Slurm cluster",
          "Submits a study as two Slurm jobs: an array that tunes and races, and a "
          "merge that writes the report. The nodes must see slalom, the data and --out at the same paths. "
          "Submitting again redoes only what is missing.",
          options,
          {{"slalom submit study.toml --shards 40 --sbatch partition=short", "forty tasks in the array"},
           {"slalom submit study.toml --jobs 8 --wait",
            "eight cores for each task; print the summary at the end"}},
          submit};
}

}  // namespace slalom::cli
