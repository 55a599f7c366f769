#include "host/cli/planning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "host/analysis/statistics.hpp"
#include "host/cli/console.hpp"
#include "host/report/report.hpp"
#include "host/store/folder.hpp"
#include "host/workers/installation.hpp"

namespace slalom::cli {
namespace {

namespace fs = std::filesystem;

Study study_named(const std::string& word) {
  std::error_code error;
  const fs::path given = word;
  const fs::path shipped = shared_folder() / "studies" / given.filename().replace_extension(".toml");
  const std::string extension = folded(given.extension().string());
  if (extension == ".toml" || extension == ".txt" || extension.empty()) {
    if (exists(given, error) && !is_directory(given, error)) return read_study(given);
    if ((!given.has_parent_path() || given.parent_path() == "studies") && exists(shipped, error))
      return read_study(shipped);
  }
  if (extension == ".py" || extension == ".so")
    refuse("'{0}' is not a study, which is a .toml file; to race it, write --trainer {0}", word);
  if (extension != ".toml" && (exists(given, error) || data::find_builtin(word) != nullptr))
    throw InputError(
        fmt::format("'{0}' is not a study, which is a .toml file; to train on it, write --data {0}", word));
  if (parse_number(word))
    throw InputError(
        fmt::format("'{}' belongs to no option; join values with commas, as in --hidden 8,4", word));
  throw InputError(
      fmt::format("there is no study '{}'; check the path, or see slalom list for the shipped ones", word));
}

std::string stop_rules(const Problem& problem) {
  std::vector<std::string> rules;
  for (const std::string& name : option_names({Group::stopping}))
    if (problem.settings.has(name)) rules.push_back(name + " " + problem.settings.text(name));
  return joined(rules);
}

struct Count {
  std::size_t planned = 0, missing = 0;

  std::string text(std::string_view noun) const {
    return fmt::format("{} of {} stored", grouped(planned - missing), counted(planned, noun));
  }
};

// By the key of their entry.
std::map<std::string, Count> count_runs(const std::vector<PlannedRun>& runs,
                                        const std::optional<Store>& store) {
  std::map<std::string, Count> counts;
  for (const PlannedRun& run : runs) ++counts[run.entry->key].planned;
  for (const PlannedRun& run : store ? missing_from(*store, runs) : runs) ++counts[run.entry->key].missing;
  return counts;
}

std::string searched_options(const Search& search) {
  std::vector<std::string> names;
  for (const SearchedOption& option : search.options()) names.push_back(option.name);
  return names.empty() ? "nothing to tune" : "to tune: " + joined(names);
}

// Many accounts would push the result off the screen.
void say_how_data_was_read(const Plan& plan) {
  constexpr std::size_t most_accounts = 3;
  std::set<std::vector<std::string>> accounts;
  std::vector<std::string> lines, datasets;
  for (const Problem& problem : plan.problems) {
    if (accounts.insert(problem.info.account).second)
      lines.insert(lines.end(), problem.info.account.begin(), problem.info.account.end());
    if (std::ranges::count(datasets, problem.dataset) == 0) datasets.push_back(problem.dataset);
  }
  if (accounts.size() > most_accounts && !plan.settings.flag("dry-run"))
    lines = {fmt::format("{} on {}. The report says how each was read, and so does --dry-run.",
                         counted(plan.problems.size(), "problem"), first_few(datasets))};
  for (const std::string& line : lines) say(paragraph(line, 0));
}

}  // namespace

Catalogue load_catalogue(const Settings& settings) {
  Catalogue catalogue = find_trainers(usable_levels().front(), settings.paths("plugins"));
  for (const std::string& complaint : catalogue.complaints) warn(complaint);
  return catalogue;
}

Plan plan_from(const Arguments& arguments) {
  const Study study =
      combine(arguments.words.empty() ? Study{} : study_named(arguments.words[0]), arguments.settings);
  if (study.settings.has("figures")) check_figures_can_be_drawn();
  return make_plan(study, load_catalogue(study.settings), usable_levels().front());
}

void introduce(const Plan& plan) {
  for (const char* key : {"title", "note"})
    if (const auto text = one_line(plan.settings.text(key)); !text.empty()) say(paragraph(text, 0) + "\n\n");
  say_how_data_was_read(plan);
  std::set<std::string> warnings;
  for (const Problem& problem : plan.problems)
    for (const std::string& warning : problem.warnings)
      if (warnings.insert(warning).second) warn("warning: " + warning);
  if (plan.trainers.size() > 1 && plan.seeds < seeds_needed)
    warn(fmt::format("warning: {} cannot separate trainers; a verdict takes --seeds {} or more",
                     counted(plan.seeds, "seed"), seeds_needed));
}

void show_plan(const Plan& plan, const fs::path& folder) {
  check_results_folder(folder);
  std::optional<Store> store;
  if (exists(folder / store_name)) store.emplace(folder, Store::read);
  auto trials = count_runs(trial_runs(plan), store), finals = count_runs(race_runs(plan), store);

  for (std::size_t index = 0; index < plan.problems.size(); ++index) {
    const Problem& problem = plan.problems[index];
    say(fmt::format("\n{} {}: {}; by {}", problem.dataset, problem.network, stop_rules(problem),
                    name_of(problem.metric)));
    for (const PlannedEntry& entry : plan.entries[index]) {
      std::string text = finals[entry.key].text("run");
      if (entry.search) text += ", and " + trials[entry.key].text("tuning run");
      const std::string options = entry.search ? searched_options(*entry.search) : parameters(entry.trainer);
      if (!options.empty()) text += "; " + options;
      say(definition(entry.trainer.label, text, 24));
    }
  }
  std::size_t to_do = 0;
  for (const auto* counts : {&trials, &finals})
    for (const auto& [key, count] : *counts) to_do += count.missing;
  say(fmt::format("\n{} to do, for {}", counted(to_do, "run"), folder.string()));
}

}  // namespace slalom::cli
