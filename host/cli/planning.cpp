#include "host/cli/planning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/support/text.hpp"
#include "datasets/wording.hpp"
#include "host/analysis/power.hpp"
#include "host/cli/console.hpp"
#include "host/report/report.hpp"
#include "host/store/folder.hpp"
#include "host/study/tuning.hpp"
#include "host/workers/installation.hpp"

namespace slalom::cli {
namespace {

namespace fs = std::filesystem;

constexpr int usual_seeds = 10;

Study study_named(const std::string& word) {
  std::error_code error;
  const fs::path given = word;
  const fs::path shipped = shared_folder() / "studies" / given.filename().replace_extension(".toml");
  const std::string extension = data::folded(given.extension().string());
  if (extension == ".toml" || extension == ".txt" || extension.empty()) {
    if (exists(given, error) && !is_directory(given, error)) return read_study(given);
    if ((!given.has_parent_path() || given.parent_path() == "studies") && exists(shipped, error))
      return read_study(shipped);
  }
  if (extension != ".toml" && (exists(given, error) || data::find_builtin(word) != nullptr))
    throw InputError(
        fmt::format("'{0}' is not a study, which is a .toml file; to train on it, write --data {0}", word));
  if (parse_number(word))
    throw InputError(
        fmt::format("'{}' belongs to no option; join values with commas, as in --hidden 8,4", word));
  throw InputError(
      fmt::format("there is no study '{}'; check the path, or see slalom list for the shipped ones", word));
}

std::size_t pairs_in(const Settings& settings, std::size_t trainers) {
  return pair_count(trainers, settings.has("focus"));
}

std::string stop_rules(const Problem& problem) {
  std::vector<std::string> rules;
  for (const std::string& name : option_names({Group::stopping}))
    if (problem.settings.has(name)) rules.push_back(name + " " + problem.settings.text(name));
  return joined(rules);
}

// Runs that are planned and that are stored, by the key of their setup.
using Counts = std::map<std::string, std::pair<std::size_t, std::size_t>>;

Counts count_runs(const std::vector<PlannedRun>& runs, const Store* store) {
  Counts counts;
  for (const PlannedRun& run : runs) {
    ++counts[run.setup->key].first;
    ++counts[run.setup->key].second;
  }
  for (const PlannedRun& run : store != nullptr ? missing_from(*store, runs) : runs)
    --counts[run.setup->key].second;
  return counts;
}

std::string stored_of(std::pair<std::size_t, std::size_t> count, std::string_view noun) {
  return fmt::format("{} of {} stored", grouped(count.second), counted(count.first, noun));
}

std::string searched_options(const Trainer& trainer) {
  std::vector<std::string> names;
  for (std::size_t option = 0; option < trainer.values.size(); ++option)
    if (is_searched(trainer, option)) names.push_back(trainer.option(option).name);
  return names.empty() ? "nothing to tune" : "to tune: " + joined(names);
}

}  // namespace

Catalogue load_catalogue(const Settings& settings) {
  Catalogue catalogue = find_trainers(usable_levels().front(), settings.paths("plugins"));
  for (const std::string& complaint : catalogue.complaints) warn(complaint);
  return catalogue;
}

Plan plan_from(const Arguments& arguments) {
  Study study =
      combine(arguments.words.empty() ? Study{} : study_named(arguments.words[0]), arguments.settings);
  if (!study.settings.has("seeds")) {
    const int needed = seeds_needed(pairs_in(study.settings, study.trainers.size()));
    study.settings.set("seeds", std::to_string(std::max(usual_seeds, needed)));
  }
  read_shard(study.settings);
  if (study.settings.has("figures")) check_figures_can_be_drawn();
  return make_plan(study, load_catalogue(study.settings), usable_levels().front());
}

void introduce(const Plan& plan) {
  for (const char* key : {"title", "note"})
    if (const auto text = one_line(plan.settings.text(key)); !text.empty()) say(paragraph(text, 0) + "\n\n");
  std::set<std::vector<std::string>> accounts;
  std::set<std::string> warnings;
  for (const Problem& problem : plan.problems) {
    if (accounts.insert(problem.overview.account).second)
      for (const std::string& line : problem.overview.account) say(paragraph(line, 0));
    for (const std::string& warning : problem.warnings)
      if (warnings.insert(warning).second) warn("warning: " + warning);
  }
  const std::size_t pairs = pairs_in(plan.settings, plan.trainers.size());
  if (pairs > 0 && plan.seeds < seeds_needed(pairs))
    warn(fmt::format("warning: {} cannot separate {} of trainers; a verdict takes --seeds {} or more",
                     counted(plan.seeds, "seed"), counted(pairs, "pair"), seeds_needed(pairs)));
}

void show_plan(Plan& plan, const fs::path& folder, Shard shard) {
  check_results_folder(folder);
  std::optional<Store> stored;
  if (exists(folder / store_name)) choose_winners(plan, stored.emplace(folder, Store::read));
  const Store* store = stored ? &*stored : nullptr;
  Counts trials = count_runs(trial_runs(plan, shard), store),
         finals = count_runs(final_runs(plan, shard), store);

  std::size_t to_do = 0;
  for (std::size_t index = 0; index < plan.problems.size(); ++index) {
    const Problem& problem = plan.problems[index];
    std::size_t seeds = 0;
    for (int seed = 1; seed <= plan.seeds; ++seed) seeds += shard.holds(heat_of(plan, index, seed)) ? 1 : 0;
    say(fmt::format("\n{} {}: {}; by {}", problem.dataset, problem.network, stop_rules(problem),
                    name_of(problem.metric)));
    for (const PlannedEntry& entry : plan.entries[index]) {
      std::string text = stored_of({seeds, entry.setup ? finals[entry.setup->key].second : 0}, "run");
      if (!entry.setup) to_do += seeds;
      std::pair<std::size_t, std::size_t> tried;
      for (std::set<std::string> keys; const Setup& trial : entry.trials)
        if (keys.insert(trial.key).second)
          tried = {tried.first + trials[trial.key].first, tried.second + trials[trial.key].second};
      if (plan.tuned()) text += ", and " + stored_of(tried, "tuning run");
      const std::string options =
          entry.setup ? parameters(entry.setup->trainer) : searched_options(entry.trainer);
      if (!options.empty()) text += "; " + options;
      say(definition(entry.trainer.label, text, 24));
    }
  }
  for (const Counts* counts : {&trials, &finals})
    for (const auto& [key, count] : *counts) to_do += count.first - count.second;
  say(fmt::format("\n{} to do, for {}", counted(to_do, "run"), folder.string()));
}

}  // namespace slalom::cli
