#include "host/cluster/slurm.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <thread>

#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "host/cluster/merge.hpp"
#include "host/race/runs.hpp"
#include "host/race/written.hpp"
#include "host/system/files.hpp"
#include "host/system/output_file.hpp"
#include "host/system/shell.hpp"
#include "host/workers/installation.hpp"

namespace slalom {
namespace {

namespace fs = std::filesystem;

struct SlurmSilent : std::runtime_error {
  using std::runtime_error::runtime_error;
};

fs::path script_folder(const fs::path& folder) { return folder / "slurm"; }
fs::path job_list(const fs::path& folder) { return script_folder(folder) / "jobs"; }

std::vector<fs::path> task_folders(const fs::path& folder) {
  std::vector<fs::path> shards;
  std::error_code none;
  for (const auto& shard : fs::directory_iterator(folder / "shards", none))
    if (shard.path().filename().string().starts_with("race-")) shards.push_back(shard);
  return shards;
}

// Every node must use one instruction set, or its runs would not be those that the others expect.
// Python looks for modules in the working folder, which a node need not have.
std::string script(const Plan& plan, const fs::path& folder, const std::string& arguments) {
  return fmt::format("#!/bin/sh\nexport SLALOM_LEVEL={}\nout={}\ncd {} 2>/dev/null\nexec {} {}\n",
                     shell_word(plan.level), shell_word(folder.string()),
                     shell_word(fs::current_path().string()), shell_word(program_file().string()), arguments);
}

// In a log's path, Slurm takes '%' for a pattern, unless there is a backslash, which then escapes.
std::string log_pattern(const fs::path& folder, const std::string& log) {
  const char special = folder.native().find('\\') == std::string::npos ? '%' : '\\';
  std::string pattern;
  for (const char letter : script_folder(folder).string()) pattern.append(letter == special ? 2 : 1, letter);
  return pattern + "/" + log;
}

// Warnings may come before sbatch's answer, "NUMBER" or "NUMBER;CLUSTER".
std::optional<SlurmJob> job_in(const std::string& text) {
  for (const std::string& line : split(text, '\n'))
    if (const auto pieces = split(line, ';'); !pieces.empty() && parse_number(pieces[0]))
      return SlurmJob{pieces[0], pieces.size() > 1 ? pieces[1] : ""};
  return std::nullopt;
}

std::string line_of(const SlurmJob& job) {
  return job.number + (job.cluster.empty() ? "" : ";" + job.cluster) + "\n";
}

// SQUEUE_PARTITION and its like would hide our jobs.
std::vector<std::string> without_filters(const std::vector<std::string>& command) {
  std::vector<std::string> line{"env"};
  for (char** variable = environ; *variable != nullptr; ++variable)
    if (const std::string_view text = *variable; text.starts_with("SQUEUE_") || text.starts_with("SCANCEL_"))
      line.push_back(fmt::format("--unset={}", text.substr(0, text.find('='))));
  line.insert(line.end(), command.begin(), command.end());
  return line;
}

SlurmJob submit_job(const Submission& submission, const std::string& name, const std::string& text,
                    const std::string& log, const std::vector<std::string>& own) {
  const fs::path scripts = script_folder(submission.folder), file = scripts / (name + ".sh");
  write_file(file, text);
  std::vector<std::string> line{"sbatch"};
  line.insert(line.end(), submission.options.begin(), submission.options.end());
  // These come last and so win: slalom finds its jobs by their name and folder.
  line.insert(line.end(), own.begin(), own.end());
  line.insert(line.end(), {"--parsable", "--job-name=slalom-" + name, "--chdir=" + scripts.string(),
                           "--output=" + log_pattern(submission.folder, log), file});
  const Answer answer = run_program(line);
  if (const auto job = job_in(answer.text); job && answer.succeeded) return *job;
  refuse("Slurm refused the {} job; check --sbatch, --jobs and --shards. It said:\n{}", name, answer.text);
}

}  // namespace

Submission plan_submission(const Plan& plan, const Store& store) {
  const Settings& settings = plan.settings;
  Submission submission{
      canonical(store.folder()), resolved_study(plan), {}, settings.count("jobs").value_or(1)};
  for (const std::string& option : settings.texts("sbatch"))
    submission.options.push_back(option.starts_with('-') ? option : "--" + option);

  const auto count = static_cast<std::size_t>(*settings.count("shards"));
  const bool retime = settings.flag("retime");
  std::set<std::size_t> shards;
  for (const auto& runs : {missing_from(store, trial_runs(plan)),
                           retime ? race_runs(plan) : missing_from(store, race_runs(plan))})
    for (const PlannedRun& run : runs) shards.insert(run.turn % count + 1);
  submission.shards.assign(shards.begin(), shards.end());
  submission.race = script(
      plan, submission.folder,
      fmt::format(R"(run "$out/slurm/study.toml" --shard "$SLURM_ARRAY_TASK_ID/{}" --jobs {} --reuse "$out" )"
                  R"(--out "$out/shards/race-$SLURM_ARRAY_TASK_ID"{})",
                  count, submission.cores, retime ? " --retime" : ""));
  submission.merge = script(plan, submission.folder,
                            R"(merge "$out"/shards/race-* --out "$out")" +
                                (settings.has("figures") ? " --figures " + settings.text("figures") : ""));
  return submission;
}

void require_slurm() {
  if (!run_program({"sh", "-c", "command -v sbatch"}).succeeded)
    throw InputError(
        "there is no sbatch on the PATH; submit from a cluster's login node, or use slalom run here");
}

std::pair<SlurmJob, SlurmJob> submit_jobs(const Submission& submission) {
  create_directory(script_folder(submission.folder));
  write_file(script_folder(submission.folder) / "study.toml", submission.study);
  std::vector<std::string> tasks;
  tasks.reserve(submission.shards.size());
  for (const std::size_t shard : submission.shards) tasks.push_back(std::to_string(shard));
  const SlurmJob array =
      submit_job(submission, "race", submission.race, "race-%a.log",
                 {"--array=" + joined(tasks, ","), fmt::format("--cpus-per-task={}", submission.cores)});
  write_file(job_list(submission.folder), line_of(array));
  try {
    // The merge takes whatever the array finished.
    const SlurmJob merge = submit_job(
        submission, "merge-race", submission.merge, "merge-race.log",
        array.on_its_cluster({"--dependency=afterany:" + array.number, "--kill-on-invalid-dep=yes"}));
    write_file(job_list(submission.folder), line_of(array) + line_of(merge));
    return {array, merge};
  } catch (const InputError&) {
    run_program(without_filters(array.on_its_cluster({"scancel", array.number})));
    throw;
  }
}

std::vector<std::string> SlurmJob::on_its_cluster(std::vector<std::string> words) const {
  if (!cluster.empty()) words.push_back("--clusters=" + cluster);
  return words;
}

std::vector<SlurmJob> jobs_under_way(const fs::path& folder) {
  std::vector<SlurmJob> jobs;
  for (const std::string& line : split(contents(job_list(folder)), '\n'))
    if (const auto job = job_in(line)) jobs.push_back(*job);
  if (jobs.empty()) return jobs;
  // Asking for the numbers themselves is an error once Slurm has forgotten them.
  const Answer answer = run_program(without_filters(jobs.front().on_its_cluster(
      {"squeue", "--noheader", "--all", "--format=%F", "--name=slalom-race,slalom-merge-race"})));
  if (!answer.succeeded) throw SlurmSilent("cannot ask Slurm for its jobs: " + answer.text);
  const auto queued = split(answer.text, '\n');
  std::erase_if(jobs, [&](const SlurmJob& job) { return std::ranges::count(queued, job.number) == 0; });
  return jobs;
}

// A busy controller often lets a question time out.
void wait_for_jobs(const fs::path& folder) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point answered = Clock::now();
  for (double pause = 0.5;; pause = std::min(1.05 * pause, 30.0)) {
    try {
      if (jobs_under_way(folder).empty()) return;
      answered = Clock::now();
    } catch (const SlurmSilent&) {
      if (Clock::now() - answered > std::chrono::minutes(30)) throw;
    }
    std::this_thread::sleep_for(std::chrono::duration<double>(pause));
  }
}

void absorb_shards(const fs::path& folder) {
  const std::vector<fs::path> shards = task_folders(folder);
  {
    Store store(folder, Store::write);
    for (const fs::path& shard : shard_folders(shards, folder)) store.take_all(Store(shard, Store::read));
    store.commit();
  }
  for (const fs::path& shard : shards) remove_all(shard);
}

void include_shards(Store& reader) {
  const std::vector<fs::path> shards = task_folders(reader.folder());
  if (!shards.empty()) reader.detach();
  for (const fs::path& shard : shards) {
    try {
      reader.take_all(Store(shard, Store::read));
    } catch (const InputError&) {
      continue;  // its task is just starting; the report counts those runs as not done
    }
  }
}

}  // namespace slalom
