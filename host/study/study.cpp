#include "host/study/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "core/support/error.hpp"
#include "core/support/text.hpp"

namespace slalom {
namespace {

constexpr std::size_t most_grid_points = 10'000;
constexpr std::array default_line_up{"ebp", "bold-driver", "dbd", "quickprop", "oh-lee"};

std::vector<ProblemTable> expand(const ProblemTable& table) {
  std::vector<std::string> axes;
  std::vector<std::size_t> sizes;
  for (const CommandOption& option : all_options()) {
    if (!option.of_problem() || option.type == OptionSpec::columns || !table.settings.has(option.name))
      continue;
    axes.emplace_back(option.name);
    sizes.push_back(table.settings.values(option.name).size());
  }
  std::vector<ProblemTable> problems;
  for (const auto& point : grid_points(sizes)) {
    Settings& settings = problems.emplace_back(table).settings;
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
      settings.set(axes[axis], {table.settings.entries().at(axes[axis])[point[axis]]});
  }
  return problems;
}

// What --data does to a study's problems. It may be the folder that holds their files, or pick those that
// use it. Other data replaces theirs; or, if they have several, it gets the study's top-level settings.
std::vector<ProblemTable> problems_for(const Value& data, std::vector<ProblemTable> problems,
                                       const ProblemTable& top_level) {
  const auto data_of = [](const ProblemTable& problem) { return problem.settings.text("data"); };
  const auto in_folder = [&](const ProblemTable& problem) {
    std::error_code unreadable;
    const std::filesystem::path file = data_of(problem);
    return file.is_relative() && file.has_extension() && is_regular_file(data.path() / file, unreadable);
  };
  if (std::ranges::any_of(problems, in_folder)) {
    for (ProblemTable& problem : problems)
      problem.settings.set("data", {Value{data_of(problem), data.origin, data.path()}});
    return problems;
  }
  const auto users_of = [&](const std::string& name) { return std::ranges::count(problems, name, data_of); };
  if (users_of(data.text) > 0)
    std::erase_if(problems, [&](const ProblemTable& problem) { return data_of(problem) != data.text; });
  else if (users_of(data_of(problems.front())) < std::ssize(problems))
    problems = expand(top_level);
  for (ProblemTable& problem : problems) problem.settings.set("data", {data});
  return problems;
}

std::vector<TrainerRequest> trainers_of(const Study& study, const Settings& command_line) {
  if (!command_line.has("trainer") && !study.trainers.empty()) return study.trainers;
  std::vector<TrainerRequest> trainers;
  for (const Value& value : command_line.values("trainer")) trainers.push_back(parse_trainer(value));
  if (trainers.empty())
    for (const char* name : default_line_up) trainers.push_back(parse_trainer({name, "the default line-up"}));
  return trainers;
}

}  // namespace

TrainerRequest parse_trainer(const Value& value) {
  const Spec spec = parsed(value, parse_spec);
  TrainerRequest request{{spec.name, value.origin, value.folder}, std::string(trim(value.text))};
  for (const auto& [key, text] : spec.options) {
    if (key == "label")
      request.label = text;
    else
      request.options.emplace_back(key, Value{text, fmt::format("{} {}: {}", value.origin, spec.name, key)});
  }
  return request;
}

Study combine(const Study& study, const Settings& command_line) {
  Settings overrides = command_line;
  overrides.erase("data");
  overrides.erase("trainer");
  // The study's own trainers stay beside those that are added, and so must their plugins.
  for (const char* name : {"add", "plugins"})
    if (std::vector<Value> values = study.settings.values(name); command_line.has("add") && !values.empty()) {
      std::ranges::move(command_line.values(name), std::back_inserter(values));
      overrides.set(name, std::move(values));
    }
  Study combined{study.settings.overlaid(overrides), {}, trainers_of(study, command_line)};
  for (const Value& value : combined.settings.values("add"))
    combined.trainers.push_back(parse_trainer(value));
  combined.settings.erase("add");
  for (const TrainerRequest& request : combined.trainers)
    if (std::error_code absent; names_plugin_file(request) && exists(request.name.path(), absent))
      combined.settings.add(*find_option("plugins"), request.name);

  // The study's focus goes with the study's line-up.
  if (command_line.has("trainer") && !command_line.has("focus") &&
      std::ranges::count(combined.trainers, study.settings.text("focus"), &TrainerRequest::label) == 0)
    combined.settings.erase("focus");

  const ProblemTable top_level{combined.settings};
  std::vector<ProblemTable> problems =
      study.problems.empty() ? expand(top_level) : std::vector<ProblemTable>{};
  for (ProblemTable table : study.problems) {
    table.settings = study.settings.overlaid(table.settings).overlaid(overrides);
    if (command_line.has("trainer")) table.trainers.clear();
    std::ranges::move(expand(table), std::back_inserter(problems));
  }
  if (!command_line.has("data"))
    combined.problems = std::move(problems);
  else
    for (const Value& data : command_line.values("data"))
      std::ranges::move(problems_for(data, problems, top_level), std::back_inserter(combined.problems));
  return combined;
}

std::vector<std::vector<std::size_t>> grid_points(const std::vector<std::size_t>& sizes) {
  std::size_t count = 1;
  for (const std::size_t size : sizes) count = std::min(count * size, most_grid_points + 1);
  if (count > most_grid_points)
    throw InputError(fmt::format("a grid has more than {} points, the limit; shorten its lists, or use tune",
                                 most_grid_points));
  std::vector points(count, std::vector<std::size_t>(sizes.size()));
  for (std::size_t point = 0; point < count; ++point)
    for (std::size_t axis = sizes.size(), rest = point; axis-- > 0; rest /= sizes[axis])
      points[point][axis] = rest % sizes[axis];
  return points;
}

}  // namespace slalom
