#include "host/study/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/support/text.hpp"
#include "datasets/hash.hpp"
#include "host/study/limits.hpp"
#include "host/study/tuning.hpp"
#include "host/workers/installation.hpp"

namespace slalom {
namespace {

std::vector<Trainer> make_trainers(const Study& study, const Catalogue& catalogue) {
  std::vector<Trainer> trainers;
  std::set<std::string> labels;
  for (const TrainerRequest& request : study.trainers) {
    trainers.push_back(make_trainer(request, catalogue));
    if (!labels.insert(request.label).second)
      throw InputError(fmt::format("{}: two trainers have the label '{}'; drop one, or give it another label",
                                   request.name.origin, request.label));
  }
  return trainers;
}

std::vector<std::string> labels_of(const std::vector<Trainer>& trainers) {
  std::vector<std::string> labels(trainers.size());
  std::ranges::transform(trainers, labels.begin(), &Trainer::label);
  return labels;
}

std::size_t index_of(const std::vector<Trainer>& trainers, const std::string& label, const Value& source) {
  const auto found = std::ranges::find(trainers, label, &Trainer::label);
  if (found == trainers.end())
    throw InputError(source.origin + ": " + unknown_name("trainer label", label, labels_of(trainers)));
  return found - trainers.begin();
}

// A [[problem.trainer]] table names its trainer by label; without one, by what it gives as the name.
std::vector<Trainer> trainers_for(const ProblemTable& table, std::vector<Trainer> trainers) {
  for (const TrainerRequest& request : table.trainers) {
    const bool labelled = std::ranges::count(trainers, request.label, &Trainer::label) > 0;
    Trainer& trainer =
        trainers[index_of(trainers, labelled ? request.label : request.name.text, request.name)];
    trainer = with_options(trainer, request);
  }
  return trainers;
}

void plan_entries(Plan& plan, const Problem& problem, const std::vector<Trainer>& trainers) {
  auto& entries = plan.entries.emplace_back();
  for (const Trainer& trainer : trainers) {
    PlannedEntry& entry = entries.emplace_back(PlannedEntry{trainer});
    if (!plan.tuned()) {
      entry.setup = make_setup(problem, trainer, false, plan.master_seed, plan.engine);
      continue;
    }
    for (const Trainer& trial :
         draw_trials(trainer, problem.overview.patterns[Part::train], *plan.settings.count("tune")))
      entry.trials.push_back(make_setup(problem, trial, true, plan.master_seed, plan.engine));
  }
}

Settings recorded_settings(const Plan& plan) {
  Settings settings;
  for (const std::string& name : option_names({Group::race}))
    if (const auto values = plan.settings.values(name); !values.empty()) settings.set(name, values);
  if (!plan.tuned()) settings.erase("tune-seeds");
  // Plugins from SLALOM_PLUGIN_PATH are named too, as another shell or a cluster's node may lack it.
  std::set<std::string> files;
  for (const Trainer& trainer : plan.trainers)
    if (trainer.plugin->file.parent_path() != plugin_folder(plan.level))
      files.insert(absolute(trainer.plugin->file).lexically_normal().string());
  settings.erase("plugins");
  for (const std::string& file : files) settings.add(*find_option("plugins"), {file});
  return settings;
}

// The options in which an entry's trainer departs from the study's.
TrainerRequest departures(const Trainer& own, const Trainer& common) {
  std::vector<bool> departs(own.values.size());
  for (std::size_t option = 0; option < departs.size(); ++option)
    departs[option] =
        own.values[option] != common.values[option] || own.given[option] != common.given[option];
  return request_for(own, departs);
}

Study written(const Plan& plan, bool with_winners) {
  Study study{recorded_settings(plan)};
  for (const Trainer& trainer : plan.trainers) {
    std::vector<bool> fixed(trainer.values.size());
    for (std::size_t option = 0; option < fixed.size(); ++option)
      fixed[option] = with_winners || !plan.tuned() || !is_searched(trainer, option);
    study.trainers.push_back(request_for(trainer, fixed));
  }
  for (std::size_t problem = 0; problem < plan.problems.size(); ++problem) {
    ProblemTable& table = study.problems.emplace_back(ProblemTable{plan.problems[problem].settings});
    for (std::size_t trainer = 0; const PlannedEntry& entry : plan.entries[problem]) {
      auto request = departures(with_winners && entry.setup ? entry.setup->trainer : entry.trainer,
                                plan.trainers[trainer++]);
      if (!request.options.empty()) table.trainers.push_back(std::move(request));
    }
  }
  return study;
}

Study tuned_study(const Plan& plan) {
  Study study = written(plan, true);
  const auto note =
      fmt::format("{} The options come from an earlier tuning, with {} trials for each trainer.",
                  plan.settings.text("note"), plan.settings.text("tune"));
  study.settings.set("note", std::string(trim(note)));
  study.settings.erase("tune");
  study.settings.erase("tune-seeds");
  return study;
}

}  // namespace

Plan make_plan(const Study& study, Catalogue catalogue, const std::string& level) {
  const Settings& settings = study.settings;
  check_number_of_runs(study);
  Plan plan{settings,
            std::make_unique<const Catalogue>(std::move(catalogue)),
            level,
            SLALOM_VERSION " " + engine_fingerprint(level),
            static_cast<std::uint64_t>(*settings.count("seed")),
            static_cast<int>(*settings.count("seeds")),
            static_cast<int>(*settings.count("tune-seeds"))};
  plan.trainers = make_trainers(study, *plan.catalogue);
  if (settings.has("focus"))
    plan.focus = index_of(plan.trainers, settings.text("focus"), settings.value("focus"));

  std::vector<Settings> tables;
  std::vector<std::vector<Trainer>> trainers;
  for (const ProblemTable& table : study.problems) {
    tables.push_back(table.settings);
    trainers.push_back(trainers_for(table, plan.trainers));
  }
  auto problems = read_problems(tables);
  // The command line can make problems equal, as --hidden does to a grid of sizes. Each runs once.
  std::set<std::pair<std::string, std::string>> names;
  plan.problems.reserve(problems.size());
  for (std::size_t index = 0; index < problems.size(); ++index) {
    if (names.emplace(problems[index].dataset, problems[index].network).second)
      plan_entries(plan, plan.problems.emplace_back(std::move(problems[index])), trainers[index]);
    else if (!study.problems[index].trainers.empty())
      study.problems[index].trainers[0].name.refuse(
          "its problem repeats an earlier one; use two labels instead");
  }
  return plan;
}

void choose_winners(Plan& plan, const Store& store) {
  for (auto& entries : plan.entries) {
    for (PlannedEntry& entry : entries) {
      std::vector<Trainer> trials;
      std::vector<std::vector<Run>> runs;
      for (const Setup& trial : entry.trials) {
        trials.push_back(trial.trainer);
        runs.push_back(store.runs(trial.key, plan.tuning_seeds));
      }
      const auto complete = [&](const std::vector<Run>& some) {
        return std::ssize(some) == plan.tuning_seeds;
      };
      if (trials.empty() || !std::ranges::all_of(runs, complete)) continue;
      const Problem& problem = *entry.trials[0].problem;
      entry.tuning = judge_trials(trials, runs, problem.metric, problem.overview.patterns[Part::train]);
      entry.setup = make_setup(problem, trials[entry.tuning->winner], false, plan.master_seed, plan.engine);
    }
  }
}

Outline outline_of(const Plan& plan) {
  Outline outline{.results = {.title = plan.settings.text("title"),
                              .note = plan.settings.text("note"),
                              .trainers = labels_of(plan.trainers),
                              .focus = plan.focus,
                              .seeds = plan.seeds,
                              .study = to_toml(written(plan, false))},
                  .save_weights = plan.settings.flag("save-weights")};
  std::string content = std::to_string(plan.seeds);
  for (std::size_t index = 0; index < plan.problems.size(); ++index) {
    const Problem& problem = plan.problems[index];
    const data::Overview& overview = problem.overview;
    ProblemResults& results = outline.results.problems.emplace_back(ProblemResults{
        problem.dataset, problem.network, overview.account, overview.task == data::Task::classify,
        overview.redrawn, overview.patterns, problem.metric, problem.run.stop});
    content += name_of(problem.metric);
    auto& setups = outline.setups.emplace_back();
    for (const PlannedEntry& entry : plan.entries[index]) {
      results.entries.push_back({setups.size(), entry.setup ? parameters(entry.setup->trainer) : "",
                                 problem.run.architecture.weight_count(), entry.tuning});
      setups.push_back(entry.setup ? entry.setup->key : "");
      content += entry.trainer.label + (entry.trials.empty() ? setups.back() : entry.trials.back().key);
    }
  }
  outline.identity = hash_of(content);
  if (plan.tuned() && is_settled(outline)) outline.tuned_study = to_toml(tuned_study(plan));
  return outline;
}

}  // namespace slalom
