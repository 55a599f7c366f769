#include "host/race/written.hpp"

#include <fmt/format.h>

#include <set>

#include "core/support/text.hpp"
#include "host/analysis/tuning.hpp"
#include "host/workers/installation.hpp"
#include "host/workers/python.hpp"

namespace slalom {
namespace {

Settings recorded_settings(const Plan& plan) {
  Settings settings;
  for (const std::string& name : option_names({Group::race}))
    if (const auto values = plan.settings.values(name); !values.empty()) settings.set(name, values);
  if (!plan.tuned()) settings.erase("tune-seeds");
  // Plugins from SLALOM_PLUGIN_PATH are named too, as another shell or a cluster's node may lack it.
  std::set<std::string> files;
  for (const Trainer& trainer : plan.trainers)
    if (const std::filesystem::path file = trainer.plugin->file;
        file.parent_path() != plugin_folder(plan.level) && !is_python(file))
      files.insert(file.lexically_normal().string());
  settings.erase("plugins");
  for (const std::string& file : files) settings.add(*find_option("plugins"), {file});
  return settings;
}

// The options that `wanted` picks, by their position. A range that the user gave stays one.
TrainerRequest request_for(const Trainer& trainer, const auto& wanted) {
  const TrainerInfo& plugin = *trainer.plugin;
  TrainerRequest request{{is_python(plugin.file) ? plugin.file : plugin.name}, trainer.label};
  for (std::size_t index = 0; index < trainer.options.size(); ++index)
    if (const TrainerOption& option = trainer.options[index]; wanted(index))
      request.options.emplace_back(option.spec->name,
                                   Value{option.given ? option.range_text() : option.value});
  return request;
}

// Moves the options that a trainer has on every problem up into its own table.
void share_options(Study& study, std::size_t trainer) {
  const auto options_on = [&](ProblemTable & problem) -> auto& { return problem.trainers[trainer].options; };
  auto& shared = study.trainers[trainer].options;
  const auto among = [](const auto& options, const auto& option) {
    return std::ranges::any_of(options, [&](const auto& other) {
      return other.first == option.first && other.second.text == option.second.text;
    });
  };
  shared = options_on(study.problems.front());
  for (ProblemTable& problem : study.problems)
    std::erase_if(shared, [&](const auto& option) { return !among(options_on(problem), option); });
  for (ProblemTable& problem : study.problems)
    std::erase_if(options_on(problem), [&](const auto& option) { return among(shared, option); });
}

}  // namespace

std::string resolved_study(const Plan& plan) {
  Study study{recorded_settings(plan)};
  for (const Trainer& trainer : plan.trainers)
    study.trainers.push_back(request_for(trainer, [&](std::size_t index) {
      return !plan.tuned() || trainer.options[index].given || !trainer.options[index].search;
    }));
  for (std::size_t problem = 0; problem < plan.problems.size(); ++problem) {
    ProblemTable& table = study.problems.emplace_back(ProblemTable{plan.problems[problem].settings});
    for (auto common = plan.trainers.begin(); const PlannedEntry& entry : plan.entries[problem]) {
      auto departures = request_for(entry.trainer, [&](std::size_t index) {
        return entry.trainer.options[index] != common->options[index];
      });
      if (!departures.options.empty()) table.trainers.push_back(std::move(departures));
      ++common;
    }
  }
  return to_toml(study);
}

std::string tuned_study(const Results& results) {
  for (const ProblemResults& problem : results.problems)
    for (const Entry& entry : problem.entries)
      if (typical_winner(entry) == nullptr) return "";

  Study study = parse_study(results.study, "study.toml");
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    std::vector<TrainerRequest>& own = study.problems.at(index).trainers;
    own = study.trainers;
    for (const Entry& entry : results.problems[index].entries)
      own.at(entry.trainer).options = options_in(parameters_of(entry));
  }
  for (std::size_t trainer = 0; trainer < study.trainers.size(); ++trainer) share_options(study, trainer);
  for (ProblemTable& problem : study.problems)
    std::erase_if(problem.trainers, [](const TrainerRequest& request) { return request.options.empty(); });
  const auto note =
      fmt::format("{} The options are the most typical winners of an earlier tuning, with {} trials.",
                  study.settings.text("note"), study.settings.text("tune"));
  study.settings.set("note", std::string(trim(note)));
  study.settings.erase("tune");
  study.settings.erase("tune-seeds");
  return to_toml(study);
}

}  // namespace slalom
