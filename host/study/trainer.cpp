#include "host/study/trainer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/text.hpp"
#include "core/support/wording.hpp"

namespace slalom {
namespace {

// On the declared scale where the range allows it. Else a range of a decade or more is logarithmic.
SearchRange read_range(const OptionSpec& option, const Value& value, std::size_t dots) {
  const auto end = [&](const std::string& text) {
    return option.number_of(checked(option, {text, value.origin}));
  };
  SearchRange range{end(value.text.substr(0, dots)), end(value.text.substr(dots + 2))};
  if (range.low >= range.high) value.refuse("a range is LOW..HIGH, with the lower end first");
  if (option.search) range.scale = option.search->scale;
  if (!option.search || !range.fits_scale())
    range.scale =
        range.low > 0 && range.high >= 10 * range.low ? SearchRange::logarithmic : SearchRange::linear;
  return range;
}

void read_option(TrainerOption& option, const Value& value) {
  option.given = true;
  option.search.reset();
  if (const auto dots = value.text.find(".."); dots != std::string::npos && option.spec->is_number())
    option.search = read_range(*option.spec, value, dots);
  else
    option.value = checked(*option.spec, value);
}

TrainerOption* option_named(Trainer& trainer, const std::string& key) {
  const auto option =
      std::ranges::find(trainer.options, key, [](const TrainerOption& own) { return own.spec->name; });
  return option == trainer.options.end() ? nullptr : &*option;
}

// betas=(0.9,0.99) sets the options betas-1 and betas-2.
void read_tuple(Trainer& trainer, const std::string& key, const Value& value) {
  std::vector<TrainerOption*> members;
  while (TrainerOption* member = option_named(trainer, fmt::format("{}-{}", key, members.size() + 1)))
    members.push_back(member);
  std::string_view list = value.text;
  if (list.starts_with('(') && list.ends_with(')')) list = list.substr(1, list.size() - 2);
  const auto texts = split(list, ',');
  if (texts.size() != members.size())
    value.refuse(fmt::format("it must be {} in parentheses, with commas", counted(members.size(), "value")));
  for (std::size_t index = 0; index < members.size(); ++index)
    read_option(*members[index], {texts[index], value.origin});
}

[[noreturn]] void refuse_key(const Trainer& trainer, const std::string& key, const TrainerRequest& request,
                             const Value& value) {
  std::vector<std::string> known;
  known.reserve(trainer.options.size() + 1);
  for (const TrainerOption& option : trainer.options) known.push_back(option.spec->name);
  known.emplace_back("label");
  std::string message = unknown_name(fmt::format("{} option", trainer.plugin->name), key, known);
  if (find_option(key) != nullptr)
    message = fmt::format(
        "'{}' is the same for all trainers; {}", key,
        request.name.origin.starts_with("--") ? "give it as --" + key : "put it above the first [[table]]");
  throw InputError(fmt::format("{}: {}", value.origin.substr(0, value.origin.rfind(": " + key)), message));
}

// A method's usual name, such as SGD, is often a word in the summary of the trainer that does it.
std::string unknown_trainer(const std::string& name, const Catalogue& catalogue) {
  std::vector<std::string> names, summed_up;
  for (const TrainerInfo& trainer : catalogue.trainers) {
    names.push_back(trainer.name);
    std::string words = folded(trainer.summary);
    std::ranges::replace_if(
        words, [](char letter) { return std::string_view("(),:;").find(letter) != std::string_view::npos; },
        ' ');
    if (std::ranges::count(split(words, ' '), folded(name)) > 0) summed_up.push_back(trainer.name);
  }
  for (const auto& script : catalogue.scripts) names.push_back(script.stem());
  if (summed_up.size() != 1) return unknown_name("trainer", name, names);
  return fmt::format("unknown trainer '{}'; did you mean '{}'?", name, summed_up.front());
}

}  // namespace

const OptionSpec& batch_option() {
  // Smaller batches cost far more time than their work suggests.
  static const OptionSpec option{.name = "batch",
                                 .type = OptionSpec::integer,
                                 .help = "patterns for each update",
                                 .preset = "full",
                                 .bounds = {1},
                                 .limit = 1e15,
                                 .choices = {"full"},
                                 .search = SearchRange{8, HUGE_VAL, SearchRange::logarithmic}};
  return option;
}

const OptionSpec& adaptive_slope_option() {
  static const OptionSpec option{"adaptive-slope", OptionSpec::flag, "learn a slope for each unit", "false"};
  return option;
}

std::string TrainerOption::range_text() const {
  return search ? fmt::format("{}..{}", spec->text_of(search->low), spec->text_of(search->high)) : value;
}

void Trainer::configure(RunSettings& settings) const {
  for (const TrainerOption& option : options) {
    const double number = option.number();
    if (option.spec == &batch_option()) {
      settings.batch = std::isfinite(number) ? static_cast<std::size_t>(number) : 0;
    } else if (option.spec == &adaptive_slope_option()) {
      settings.adaptive_gain = number != 0;
    } else {
      settings.options.push_back(number);
      settings.option_texts.push_back(option.value);
    }
  }
}

Trainer default_trainer(const TrainerInfo& plugin) {
  Trainer trainer{plugin.name, &plugin};
  for (const OptionSpec& option : plugin.options)
    trainer.options.push_back({&option, option.preset, option.search});
  const OptionSpec& batch = batch_option();
  const bool fixed = plugin.fixed_batch || (plugin.needs & SLALOM_FULL_BATCH) != 0;
  trainer.options.push_back({&batch, plugin.batch == 0 ? batch.preset : std::to_string(plugin.batch),
                             fixed ? std::nullopt : batch.search});
  trainer.options.push_back({&adaptive_slope_option(), adaptive_slope_option().preset});
  return trainer;
}

std::string source_of(const TrainerRequest& request, const Catalogue& catalogue) {
  const Value& name = request.name;
  if (!names_plugin_file(request))
    return source_of(name.text.ends_with(".py") ? name.path().string() : name.text, catalogue);
  for (const TrainerInfo& trainer : catalogue.trainers)
    if (std::error_code absent; equivalent(name.path(), trainer.file, absent)) return trainer.file;
  name.refuse("that is no usable plugin; build it, and try it with slalom check");
}

Trainer make_trainer(const TrainerRequest& request, const Catalogue& catalogue) {
  const auto plugin =
      std::ranges::find(catalogue.trainers, source_of(request, catalogue), &TrainerInfo::file);
  if (plugin == catalogue.trainers.end()) {
    throw InputError(fmt::format(
        "{}: {}\nFor a trainer of your own, give its .so or .py file, or name its folder with --plugins.",
        request.name.origin, unknown_trainer(request.name.text, catalogue)));
  }
  if (trim(request.label).empty()) request.name.refuse("its label is empty; give one, or leave the key out");
  Trainer trainer = default_trainer(*plugin);
  trainer.label = request.label;
  return with_options(trainer, request);
}

Trainer with_options(Trainer trainer, const TrainerRequest& request) {
  for (const auto& [key, value] : request.options) {
    if (TrainerOption* option = option_named(trainer, key))
      read_option(*option, value);
    else if (option_named(trainer, key + "-1") != nullptr)
      read_tuple(trainer, key, value);
    else
      refuse_key(trainer, key, request, value);
  }
  return trainer;
}

std::string parameters(const Trainer& trainer) {
  std::vector<std::string> pairs;
  for (const TrainerOption& option : trainer.options) {
    const bool usual = option.spec == &adaptive_slope_option() ||
                       (option.spec == &batch_option() && trainer.plugin->batch == 0);
    if (!usual || option.value != option.spec->preset)
      pairs.push_back(option.spec->name + "=" + option.value);
  }
  return joined(pairs, ",");
}

std::vector<std::pair<std::string, Value>> options_in(const std::string& parameters) {
  std::vector<std::pair<std::string, Value>> options;
  for (const std::string& piece : split(parameters, ',')) {
    const std::size_t equals = piece.find('=');
    if (equals != std::string::npos && is_plain_name(piece.substr(0, equals)))
      options.emplace_back(piece.substr(0, equals), Value{piece.substr(equals + 1)});
    else if (!options.empty())
      options.back().second.text += "," + piece;  // the comma was inside a text
  }
  return options;
}

}  // namespace slalom
