#include "host/study/trainer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/support/text.hpp"
#include "datasets/wording.hpp"

namespace slalom {
namespace {

bool is_batch(const OptionInfo& option) { return &option == host_options().data(); }

double read_value(const OptionInfo& option, const Value& value) {
  const std::string word = data::folded(value.text);
  if (is_batch(option) && word == "full") return 0;
  auto number = parse_number(word);
  if (option.type == SLALOM_FLAG && (word == "true" || word == "false")) number = word == "true" ? 1 : 0;
  if (!number || !option.accepts(*number))
    value.refuse(fmt::format("it must be {}{}", option.rule(), is_batch(option) ? ", or full" : ""));
  return *number + 0.0;  // no negative zero
}

[[noreturn]] void refuse_key(const Trainer& trainer, const std::string& key, const TrainerRequest& request,
                             const Value& value) {
  std::vector<std::string> known;
  for (std::size_t index = 0; index < trainer.values.size(); ++index)
    known.push_back(trainer.option(index).name);
  known.emplace_back("label");
  std::string message = unknown_name(fmt::format("{} option", trainer.plugin->name), key, known);
  if (find_option(key) != nullptr)
    message = fmt::format(
        "'{}' is the same for all trainers; {}", key,
        request.name.origin.starts_with("--") ? "give it as --" + key : "put it above the first [[table]]");
  throw InputError(fmt::format("{}: {}", value.origin.substr(0, value.origin.rfind(": " + key)), message));
}

}  // namespace

const std::vector<OptionInfo>& host_options() {
  static const std::vector<OptionInfo> options{
      {.name = "batch",
       .help = "patterns for each update, or full",
       .type = SLALOM_INTEGER,
       .low = 1,
       .high = HUGE_VAL},
      {.name = "adaptive-slope", .help = "learn a slope for each unit", .type = SLALOM_FLAG, .high = 1}};
  return options;
}

std::string value_text(const OptionInfo& option, double value) {
  if (option.type == SLALOM_FLAG) return value != 0 ? "true" : "false";
  return is_batch(option) && value == 0 ? "full" : fmt::format("{}", value);
}

const OptionInfo& Trainer::option(std::size_t index) const {
  return index < batch_index() ? plugin->options[index] : host_options()[index - batch_index()];
}

Trainer make_trainer(const TrainerRequest& request, const Catalogue& catalogue) {
  const auto plugin = std::ranges::find(catalogue.trainers, request.name.text, &TrainerInfo::name);
  if (plugin == catalogue.trainers.end()) {
    std::vector<std::string> names(catalogue.trainers.size());
    std::ranges::transform(catalogue.trainers, names.begin(), &TrainerInfo::name);
    throw InputError(fmt::format("{}: {}\nFor a trainer of your own, name its folder with --plugins.",
                                 request.name.origin, unknown_name("trainer", request.name.text, names)));
  }
  if (trim(request.label).empty()) request.name.refuse("its label is empty; give one, or leave the key out");
  const std::size_t count = plugin->options.size() + host_options().size();
  Trainer trainer{request.label, &*plugin, {}, std::vector<bool>(count)};
  for (std::size_t index = 0; index < count; ++index) trainer.values.push_back(trainer.option(index).value);
  return with_options(trainer, request);
}

Trainer with_options(Trainer trainer, const TrainerRequest& request) {
  for (const auto& [key, value] : request.options) {
    std::size_t index = 0;
    while (index < trainer.values.size() && trainer.option(index).name != key) ++index;
    if (index == trainer.values.size()) refuse_key(trainer, key, request, value);
    trainer.values[index] = read_value(trainer.option(index), value);
    trainer.given[index] = true;
  }
  return trainer;
}

std::string parameters(const Trainer& trainer) {
  std::string text;
  for (std::size_t index = 0; index < trainer.values.size(); ++index)
    if (index < trainer.batch_index() || trainer.values[index] != 0)
      text += fmt::format("{}{}={}", text.empty() ? "" : ",", trainer.option(index).name,
                          value_text(trainer.option(index), trainer.values[index]));
  return text;
}

TrainerRequest request_for(const Trainer& trainer, const std::vector<bool>& chosen) {
  TrainerRequest request{{trainer.plugin->name}, trainer.label};
  for (std::size_t index = 0; index < chosen.size(); ++index)
    if (chosen[index])
      request.options.emplace_back(trainer.option(index).name,
                                   Value{value_text(trainer.option(index), trainer.values[index])});
  return request;
}

}  // namespace slalom
