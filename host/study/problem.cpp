#include "host/study/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "datasets/model.hpp"
#include "host/study/network.hpp"
#include "host/workers/installation.hpp"

namespace slalom {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t default_epochs = 300;

std::vector<double> read_numbers(const Value& value, char separator, std::string_view rule) {
  std::vector<double> numbers;
  for (const std::string& piece : split(value.text, separator)) {
    const auto number = parse_number(piece);
    if (!number) value.refuse(rule);
    numbers.push_back(*number);
  }
  return numbers;
}

PerPart<double> read_split(const Value& value) {
  constexpr auto rule = "give the percentages for training, validation and test, such as 70/15/15 or 80/0/20";
  const auto shares = read_numbers(value, '/', rule);
  if (shares.size() != 3 || shares[0] <= 0 || std::ranges::min(shares) < 0) value.refuse(rule);
  if (std::abs(shares[0] + shares[1] + shares[2] - 100) > 0.02) value.refuse("the three must add up to 100");
  return {{shares[0], shares[1], shares[2]}};
}

std::pair<double, double> read_levels(const Settings& settings) {
  if (!settings.has("levels")) {
    const Activation output = read_output(with_network_defaults(settings));
    return std::isfinite(output.high) ? std::pair(output.low, output.high) : std::pair(0.0, 1.0);
  }
  constexpr auto rule = "give two numbers, the lower first, such as -0.8,0.8";
  const Value value = settings.value("levels");
  const auto levels = read_numbers(value, ',', rule);
  if (levels.size() != 2 || levels[0] >= levels[1]) value.refuse(rule);
  if (settings.choice<Loss>("loss") == Loss::cross_entropy && (levels[0] != 0 || levels[1] != 1))
    value.refuse("cross-entropy needs the levels 0,1; leave them unset, or use the mse loss");
  return {levels[0], levels[1]};
}

Metric read_metric(const Settings& settings) {
  const bool entropy = settings.choice<Loss>("loss") == Loss::cross_entropy;
  return metric_named(settings.text("metric")).value_or(entropy ? loss_of(Part::train) : mse_of(Part::train));
}

StopRules read_stop_rules(const Settings& settings) {
  StopRules stop{settings.count("epochs"), settings.number("work"),      settings.number("seconds"),
                 settings.number("goal"),  settings.number("tolerance"), settings.count("patience")};
  if (!stop.epochs && !stop.work && !stop.seconds) stop.epochs = default_epochs;
  return stop;
}

void check_against_data(Problem& problem, const Settings& settings) {
  const bool classify = problem.info.task == data::Task::classify;
  const Part part = problem.metric.part;
  if (!classify && problem.metric.info().of_classes)
    settings.value("metric").refuse(fmt::format("{} is a regression, which has no wrong classes; use {}",
                                                problem.dataset, name_of(mse_of(part))));
  if (problem.info.patterns[part] == 0)
    settings.value("metric").refuse(fmt::format(
        "{} has no {} part; give it one with --split, or use train_mse", problem.dataset, name_of(part)));
  const Activation output = problem.run.architecture.layers.back().activation;
  if (!classify && output.function == Function::softmax)
    throw InputError(
        fmt::format("{} is a regression, and softmax and cross-entropy are for classes; use the mse "
                    "loss with a linear output, or --task classify",
                    problem.dataset));

  problem.warnings = problem.info.warnings;
  if (!classify && std::isfinite(output.low) && problem.info.scale <= data::Scale::shared)
    problem.warnings.push_back(fmt::format(
        "the output {} cannot reach all standardised targets of {}; use --output linear, or see --scale",
        to_string(output), problem.dataset));
  if (classify && (problem.preparation.low < output.low || problem.preparation.high > output.high))
    problem.warnings.push_back(fmt::format("the output {} cannot reach the levels {},{}; see --levels",
                                           to_string(output), problem.preparation.low,
                                           problem.preparation.high));
}

// The last step stays as it is written, as a link's name may say more than its target's.
fs::path full_path(const fs::path& path) {
  if (path == data::standard_input) return path;
  if (is_directory(path)) return canonical(path);
  return canonical(absolute(path).parent_path()) / path.filename();
}

// What study.toml records. Running it must prepare the same numbers, from any folder.
Settings resolved_settings(const Problem& problem, const Settings& given) {
  Settings settings;
  for (const CommandOption& option : all_options())
    if (option.of_problem() && (given.has(option.name) || !option.preset.empty()))
      settings.set(option.name, given.values(option.name));
  const auto make_absolute = [&](std::string_view name) {
    if (const auto path = given.path(name)) settings.set(name, full_path(*path).string());
  };
  make_absolute("test");
  make_absolute("validation");
  if (data::find_builtin(given.text("data")) == nullptr) make_absolute("data");
  if (starts_from_file(given)) make_absolute("init");

  if (const auto& split = problem.info.split)
    settings.set("split", fmt::format("{}/{}/{}", (*split)[Part::train], (*split)[Part::validation],
                                      (*split)[Part::test]));
  settings.set("metric", name_of(problem.metric));
  settings.set_choice("task", problem.info.task);
  settings.set_choice("scale", problem.info.scale);
  if (problem.info.task == data::Task::classify)
    settings.set("levels", fmt::format("{},{}", problem.preparation.low, problem.preparation.high));
  if (problem.preparation.needs_validation) settings.set("hold-out", "true");
  if (const auto epochs = problem.run.stop.epochs) settings.set("epochs", std::to_string(*epochs));
  return settings;
}

// Problems that differ only in their network or stop rules share their data.
class Shelf {
 public:
  std::shared_ptr<const data::Dataset> load(const Settings& settings) {
    const data::Source source = read_source(settings);
    const Value data = settings.value("data");
    std::error_code error;
    if (!data.origin.starts_with("--") && data::find_builtin(source.data) == nullptr &&
        (data.text.find_first_of("./") != std::string::npos) && !fs::exists(source.data, error) && !error)
      data.refuse(
          fmt::format("there is no {}. Put the data there, or name your copy with --data PATH", source.data));
    const auto known = std::ranges::find(datasets_, source, &Entry::first);
    if (known != datasets_.end()) return known->second;
    return datasets_.emplace_back(source, data::load(source, shared_folder() / "data")).second;
  }

 private:
  using Entry = std::pair<data::Source, std::shared_ptr<const data::Dataset>>;
  std::vector<Entry> datasets_;
};

std::string short_name(const Value& data) {
  if (data::find_builtin(data.text) != nullptr) return data.text;
  return data.text == data::standard_input ? "stdin" : full_path(data.path()).filename().string();
}

Problem read_problem(const Settings& given, Shelf& shelf) {
  const Settings settings = with_network_defaults(given);
  // Wrong options are refused before a large file is read.
  read_architecture(settings, 1, 1);
  Problem problem{.preparation = read_preparation(settings),
                  .precision = *settings.choice<Precision>("precision"),
                  .metric = read_metric(settings)};
  problem.data = shelf.load(settings);
  problem.dataset = short_name(settings.value("data"));
  problem.info = data::info_of(*problem.data, problem.preparation);

  RunSettings& run = problem.run;
  run.architecture = read_architecture(settings, problem.info.inputs, problem.info.outputs);
  run.initialisation = read_initialisation(settings, run.architecture);
  run.stop = read_stop_rules(settings);
  run.every = settings.count("every");
  run.random_state = static_cast<std::uint64_t>(*settings.count("seed"));
  run.keep_weights = settings.flag("save-weights");
  run.memory = static_cast<std::size_t>(*settings.count("memory")) << 20U;
  problem.network = run.architecture.sizes();
  check_against_data(problem, settings);
  problem.settings = resolved_settings(problem, settings);
  return problem;
}

// Adds to the names of problems that would share one the options in which they differ.
void tell_apart(const std::vector<Problem*>& namesakes) {
  const auto differ_in = [&](std::string_view name) {
    return std::ranges::any_of(namesakes, [&](const Problem* problem) {
      return problem->settings.texts(name) != namesakes[0]->settings.texts(name);
    });
  };
  for (const CommandOption& option : all_options()) {
    if (!option.of_problem() || !differ_in(option.name)) continue;
    for (Problem* problem : namesakes) {
      const std::string spelt = joined(problem->settings.texts(option.name), ",");
      if (option.name == "data")
        problem->dataset = spelt;
      else if (!spelt.empty())
        problem->network += fmt::format(" {}={}", option.name, spelt);
    }
  }
}

char read_separator(const Value& value) {
  const std::string word = folded(value.text);
  if (word == "tab" || word == "\\t") return '\t';
  if (word == "space") return ' ';
  if (value.text.size() != 1 || value.text[0] == '"' ||
      std::ispunct(static_cast<unsigned char>(value.text[0])) == 0)
    value.refuse("give one punctuation mark, such as ; or |, or the word tab or space");
  return value.text[0];
}

}  // namespace

data::FileOptions read_file_options(const Settings& settings) {
  data::FileOptions options{.encoding = settings.text("encoding"),
                            .sheet = settings.text("sheet"),
                            .letter_case = settings.choice<data::Case>("case"),
                            .missing = settings.texts("missing"),
                            .categorical = settings.texts("categorical")};
  if (settings.has("separator")) options.separator = read_separator(settings.value("separator"));
  if (settings.has("decimal")) options.decimal_mark = settings.text("decimal") == "comma" ? ',' : '.';
  if (settings.has("header")) options.header = settings.text("header") == "yes";
  if (settings.has("dates")) options.day_first = settings.text("dates") == "day-first";
  if (settings.has("skip")) options.skip = settings.count("skip");
  return options;
}

data::Source read_source(const Settings& settings) {
  const Value data = settings.value("data");
  // A bare word that is no file keeps its spelling, so that the nearest built-in can be suggested.
  std::error_code error;
  const bool is_name = data::find_builtin(data.text) != nullptr ||
                       (data.text.find_first_of("./") == std::string::npos && !exists(data.path(), error) &&
                        !fs::exists(data.text, error));
  return {is_name ? data.text : data.path().string(),
          settings.path("validation"),
          settings.path("test"),
          settings.texts("target"),
          settings.texts("ignore"),
          settings.choice<data::Task>("task"),
          settings.texts("keep"),
          settings.text("group"),
          read_file_options(settings)};
}

data::Preparation read_preparation(const Settings& settings) {
  data::Preparation preparation{.ordered = settings.flag("ordered"),
                                .scale = settings.choice<data::Scale>("scale")};
  if (settings.has("split")) preparation.split = read_split(settings.value("split"));
  std::tie(preparation.low, preparation.high) = read_levels(settings);
  const Part judged = read_metric(settings).part;
  preparation.needs_validation = settings.flag("hold-out") || settings.has("patience") ||
                                 judged == Part::validation ||
                                 (judged == Part::test && settings.count("tune") > 0);
  if (starts_from_file(settings)) {
    preparation.start_file = settings.value("init").path().string();
    preparation.start = data::read_start(preparation.start_file);
  }
  return preparation;
}

std::vector<Problem> read_problems(const std::vector<Settings>& all) {
  Shelf shelf;
  std::vector<Problem> problems;
  problems.reserve(all.size());
  std::map<std::pair<std::string, std::string>, std::vector<Problem*>> by_name;
  for (const Settings& settings : all) {
    Problem& problem = problems.emplace_back(read_problem(settings, shelf));
    by_name[{problem.dataset, problem.network}].push_back(&problem);
  }
  for (const auto& [name, namesakes] : by_name) tell_apart(namesakes);
  return problems;
}

}  // namespace slalom
