#include "host/cluster/slurm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <set>
#include <thread>

#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "host/cluster/merge.hpp"
#include "host/report/output_file.hpp"
#include "host/study/race.hpp"
#include "host/system/files.hpp"
#include "host/system/shell.hpp"
#include "host/workers/installation.hpp"

namespace slalom {
namespace {

namespace fs = std::filesystem;

fs::path script_folder(const fs::path& folder) { return folder / "slurm"; }
fs::path job_list(const fs::path& folder) { return script_folder(folder) / "jobs"; }

std::vector<std::size_t> shards_of(const std::vector<PlannedRun>& runs, std::size_t count) {
  std::set<std::size_t> shards;
  for (const PlannedRun& run : runs) shards.insert(run.heat % count + 1);
  return {shards.begin(), shards.end()};
}

// Every node must use one instruction set, or its runs would not be those that the others expect.
std::string script(const Plan& plan, const fs::path& folder, const std::string& arguments) {
  return fmt::format("#!/bin/sh\nexport SLALOM_LEVEL={}\ncd {} || exit 1\nexec {} {}\n",
                     shell_word(plan.level), shell_word(folder.string()), shell_word(program_file().string()),
                     arguments);
}

// In a log's path, Slurm takes '%' for a pattern, unless there is a backslash, which then escapes.
std::string log_pattern(const fs::path& folder, const Step& step) {
  const char special = folder.native().find('\\') == std::string::npos ? '%' : '\\';
  std::string pattern;
  for (const char letter : script_folder(folder).string()) pattern.append(letter == special ? 2 : 1, letter);
  return pattern + "/" + step.name + (step.shards.empty() ? ".log" : "-%a.log");
}

std::vector<std::string> sbatch_line(const Submission& submission, const Step& step,
                                     const std::string& dependency) {
  std::vector<std::string> line{"sbatch"};
  line.insert(line.end(), submission.options.begin(), submission.options.end());
  // These come last and so win: slalom finds its jobs by their name and folder.
  line.insert(line.end(), {"--parsable", "--job-name=slalom-" + step.name,
                           "--chdir=" + script_folder(submission.folder).string(),
                           "--output=" + log_pattern(submission.folder, step)});
  if (!step.shards.empty()) {
    std::vector<std::string> tasks;
    for (const std::size_t shard : step.shards) tasks.push_back(std::to_string(shard));
    line.insert(line.end(),
                {"--array=" + joined(tasks, ","), fmt::format("--cpus-per-task={}", submission.cores)});
  }
  if (!dependency.empty())
    line.insert(line.end(), {"--dependency=" + dependency, "--kill-on-invalid-dep=yes"});
  line.push_back(script_folder(submission.folder) / (step.name + ".sh"));
  return line;
}

// Warnings may come before sbatch's answer, "NUMBER" or "NUMBER;CLUSTER".
std::optional<std::string> job_number(const Answer& answer) {
  for (const std::string& line : split(answer.text, '\n'))
    if (const auto number = line.substr(0, line.find(';')); answer.succeeded && parse_number(number))
      return number;
  return std::nullopt;
}

}  // namespace

Submission plan_submission(const Plan& plan, const Store& store) {
  const Settings& settings = plan.settings;
  Submission submission{
      canonical(store.folder()), outline_of(plan).results.study, {}, settings.count("jobs").value_or(1)};
  for (const std::string& option : settings.texts("sbatch"))
    submission.options.push_back(option.starts_with('-') ? option : "--" + option);

  const auto count = static_cast<std::size_t>(*settings.count("shards"));
  const auto add = [&](const std::string& name, std::vector<std::size_t> shards, std::string_view own,
                       std::string_view for_merge) {
    if (shards.empty()) return;
    const auto run = fmt::format(
        "run slurm/study.toml --shard \"$SLURM_ARRAY_TASK_ID/{}\" --jobs {} --reuse . "
        "--out \"shards/{}-$SLURM_ARRAY_TASK_ID\"{}",
        count, submission.cores, name, own);
    submission.steps.push_back({name, std::move(shards), script(plan, submission.folder, run)});
    submission.steps.push_back(
        {"merge-" + name,
         {},
         script(plan, submission.folder, fmt::format("merge shards/{}-* --out .{}", name, for_merge))});
  };

  add("tune", shards_of(missing_from(store, trial_runs(plan, {})), count), " --tune-only", "");
  // Until tuning is done, nobody knows which of the final runs are stored.
  std::vector<std::size_t> shards = shards_of(missing_from(store, final_runs(plan, {})), count);
  if (!submission.steps.empty() || settings.flag("retime")) {
    shards.resize(std::min(count, plan.problems.size() * static_cast<std::size_t>(plan.seeds)));
    std::iota(shards.begin(), shards.end(), 1);
  }
  add("race", shards, settings.flag("retime") ? " --retime" : "",
      settings.has("figures") ? " --figures " + settings.text("figures") : "");
  return submission;
}

void require_slurm() {
  if (!run_program({"sh", "-c", "command -v sbatch"}).succeeded)
    throw InputError(
        "there is no sbatch on the PATH; submit from a cluster's login node, or use slalom run here");
}

std::vector<std::string> submit_steps(const Submission& submission) {
  const fs::path scripts = script_folder(submission.folder);
  create_directory(scripts);
  write_file(scripts / "study.toml", submission.study);
  std::vector<std::string> jobs;
  for (const Step& step : submission.steps) {
    write_file(scripts / (step.name + ".sh"), step.script);
    // A merge takes whatever its array finished. An array is of no use unless the merge before it worked.
    const auto dependency =
        jobs.empty() ? "" : (step.shards.empty() ? "afterany:" : "afterok:") + jobs.back();
    const Answer answer = run_program(sbatch_line(submission, step, dependency));
    const auto job = job_number(answer);
    if (!job) {
      for (const std::string& earlier : jobs) run_program({"scancel", earlier});
      throw InputError(
          fmt::format("Slurm refused the {} job; check --sbatch, --jobs and --shards. It said:\n{}",
                      step.name, answer.text));
    }
    jobs.push_back(*job);
    write_file(job_list(submission.folder), joined(jobs, "\n"));
  }
  return jobs;
}

std::vector<std::string> jobs_under_way(const fs::path& folder) {
  auto jobs = split(trim(contents(job_list(folder))), '\n');
  if (jobs.empty()) return jobs;
  // Asking for the numbers themselves is an error once Slurm has forgotten them.
  const Answer answer = run_program({"squeue", "--noheader", "--all", "--format=%F",
                                     "--name=slalom-tune,slalom-merge-tune,slalom-race,slalom-merge-race"});
  if (!answer.succeeded) throw std::runtime_error("cannot ask Slurm for its jobs: " + answer.text);
  const auto queued = split(answer.text, '\n');
  std::erase_if(jobs, [&](const std::string& job) { return std::ranges::count(queued, job) == 0; });
  return jobs;
}

void wait_for_jobs(const fs::path& folder) {
  for (double pause = 0.5; !jobs_under_way(folder).empty(); pause = std::min(1.05 * pause, 30.0))
    std::this_thread::sleep_for(std::chrono::duration<double>(pause));
}

void absorb_shards(const fs::path& folder) {
  std::vector<fs::path> shards;
  std::error_code none;
  for (const auto& shard : fs::directory_iterator(folder / "shards", none))
    if (const auto name = shard.path().filename().string();
        name.starts_with("tune-") || name.starts_with("race-"))
      shards.push_back(shard);
  {
    Store store(folder, Store::write);
    for (const fs::path& shard : shard_folders(shards, folder)) store.take_all(Store(shard, Store::read));
    store.commit();
  }
  for (const fs::path& shard : shards) remove_all(shard);
}

}  // namespace slalom
