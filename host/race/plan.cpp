#include "host/race/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/support/hash.hpp"
#include "core/support/text.hpp"
#include "host/race/keys.hpp"
#include "host/race/limits.hpp"
#include "host/race/written.hpp"
#include "host/workers/python.hpp"

namespace slalom {
namespace {

bool run_alike(const Trainer& first, const Trainer& second, bool tuned) {
  const auto text = [&](const TrainerOption& option) {
    return tuned || option.given ? option.range_text() : option.value;
  };
  return first.plugin == second.plugin && std::ranges::equal(first.options, second.options, {}, text, text);
}

// To add a trainer that is there already does nothing, so a folder's own study.toml takes the same --add
// twice.
std::vector<Trainer> make_trainers(const Study& study, const Catalogue& catalogue) {
  std::vector<Trainer> trainers;
  for (const TrainerRequest& request : study.trainers) {
    Trainer trainer = make_trainer(request, catalogue);
    const auto namesake = std::ranges::find(trainers, request.label, &Trainer::label);
    if (namesake == trainers.end())
      trainers.push_back(std::move(trainer));
    else if (request.name.origin != "--add" ||
             !run_alike(*namesake, trainer, study.settings.count("tune") > 0))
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

Shard read_shard(const Settings& settings) {
  if (!settings.has("shard")) return {};
  const Value value = settings.value("shard");
  const auto pieces = split(value.text, '/');
  const double index = parse_number(pieces[0]).value_or(0), count = parse_number(pieces.back()).value_or(0);
  if (pieces.size() != 2 || index < 1 || index > count || count > 1e9 ||
      std::floor(index) + std::floor(count) != index + count)
    value.refuse("write I/N with I from 1 to N, such as 2/8");
  return {static_cast<std::size_t>(index) - 1, static_cast<std::size_t>(count)};
}

void refuse_ranges(const Trainer& trainer) {
  for (const TrainerOption& option : trainer.options)
    if (option.given && option.search)
      refuse("{} has a range for {}, which only tuning searches; add --tune N, or give one value",
             trainer.label, option.spec->name);
}

void plan_entries(Plan& plan, const Problem& problem, const std::vector<Trainer>& trainers,
                  const std::string& code) {
  const std::string key = problem_key(code, problem);
  auto& entries = plan.entries.emplace_back();
  for (const Trainer& trainer : trainers) {
    if (plan.tuned()) {
      const Search search(trainer, problem.info.patterns[Part::train], *plan.settings.count("tune"));
      entries.push_back({&problem, trainer, search, key,
                         tuned_key(key, trainer, problem.metric, search.trials(), plan.starts)});
    } else {
      refuse_ranges(trainer);
      entries.push_back({&problem, trainer, std::nullopt, key, run_key(key, trainer, 0)});
    }
  }
}

}  // namespace

Plan make_plan(const Study& study, Catalogue catalogue, const std::string& level) {
  const Settings& settings = study.settings;
  check_number_of_runs(study);
  for (const TrainerRequest& request : study.trainers)
    import_trainer(level, source_of(request, catalogue), catalogue);
  Plan plan{settings,
            std::make_unique<const Catalogue>(std::move(catalogue)),
            level,
            static_cast<int>(*settings.count("seeds")),
            static_cast<int>(*settings.count("tune-seeds")),
            read_shard(settings)};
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
  const std::string code = code_key(level);
  // The command line can make problems equal, as --hidden does to a grid of sizes. Each runs once.
  std::set<std::pair<std::string, std::string>> names;
  plan.problems.reserve(problems.size());
  for (std::size_t index = 0; index < problems.size(); ++index) {
    if (names.emplace(problems[index].dataset, problems[index].network).second)
      plan_entries(plan, plan.problems.emplace_back(std::move(problems[index])), trainers[index], code);
    else if (!study.problems[index].trainers.empty())
      study.problems[index].trainers[0].name.refuse(
          "its problem repeats an earlier one; use two labels instead");
  }
  return plan;
}

StudyRecord record_of(const Plan& plan) {
  StudyRecord record{.results = {.title = plan.settings.text("title"),
                                 .note = plan.settings.text("note"),
                                 .trainers = labels_of(plan.trainers),
                                 .focus = plan.focus,
                                 .seeds = plan.seeds,
                                 .study = resolved_study(plan)},
                     .save_weights = plan.settings.flag("save-weights"),
                     .memory = plan.problems.front().run.memory};
  std::string content = std::to_string(plan.seeds);
  for (std::size_t index = 0; index < plan.problems.size(); ++index) {
    const Problem& problem = plan.problems[index];
    const Architecture& architecture = problem.run.architecture;
    ProblemResults& results = record.results.problems.emplace_back(ProblemResults{
        problem.dataset, problem.network, problem.info.account, problem.info.task == data::Task::classify,
        problem.info.redrawn, problem.info.patterns, problem.metric, problem.run.stop,
        architecture.loss == Loss::mse ? mse_of(Part::train) : loss_of(Part::train)});
    content += name_of(problem.metric);
    for (const PlannedEntry& planned : plan.entries[index]) {
      Entry& entry =
          results.entries.emplace_back(Entry{.trainer = results.entries.size(),
                                             .parameters = parameters(planned.trainer),
                                             .weights = architecture.weight_count(),
                                             .key = planned.key,
                                             .in_python = is_python(planned.trainer.plugin->file)});
      content += planned.trainer.label + planned.key;
      if (!planned.search) continue;
      entry.tuning = {tuning_metric(problem.metric, problem.run.stop), planned.search->options(),
                      planned.search->trials()};
      entry.tuning_key = planned.key;
    }
  }
  record.identity = hash_of(content);
  return record;
}

}  // namespace slalom
