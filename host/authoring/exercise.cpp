#include "host/authoring/exercise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace slalom {
namespace {

Architecture architecture_of(const Exercise& exercise) {
  Architecture architecture{.loss = exercise.classes ? Loss::cross_entropy : Loss::mse, .l2 = exercise.l2};
  for (std::size_t layer = 1; layer < exercise.sizes.size(); ++layer)
    architecture.layers.push_back(
        {exercise.sizes[layer - 1], exercise.sizes[layer], unstretched(Function::tansig)});
  architecture.layers.back().activation =
      unstretched(exercise.classes ? Function::softmax : Function::linear);
  return architecture;
}

// Inputs are scattered over (-1, 1), and each target is a gentle curve along one of them.
void fill(const Exercise& exercise, const data::Destination& destination) {
  const auto store = [&](void* array, std::size_t first, const std::vector<double>& numbers) {
    if (exercise.precision == Precision::f64) std::ranges::copy(numbers, static_cast<double*>(array) + first);
    if (exercise.precision == Precision::f32) std::ranges::copy(numbers, static_cast<float*>(array) + first);
  };
  std::vector<double> inputs(exercise.sizes.front()), targets(exercise.sizes.back());
  double drawn = 0;
  for (std::size_t pattern = 0; pattern < exercise.patterns; ++pattern) {
    for (double& input : inputs) input = std::sin(std::pow(++drawn, 2));
    for (std::size_t output = 0; output < targets.size(); ++output)
      targets[output] = exercise.solved ? 0 : std::sin(1.5 * inputs[output % inputs.size()]);
    if (exercise.classes) {
      const auto winner = std::ranges::max_element(targets) - targets.begin();
      std::ranges::fill(targets, 0);
      targets[winner] = 1;
      destination.classes[pattern] = static_cast<std::int32_t>(winner);
    }
    store(destination.inputs, pattern * inputs.size(), inputs);
    store(destination.targets, pattern * targets.size(), targets);
  }
}

}  // namespace

Job job_for(const TrainerInfo& trainer, const Exercise& exercise) {
  RunSettings settings{.architecture = architecture_of(exercise),
                       .stop = {.epochs = exercise.epochs},
                       .random_state = exercise.seed,
                       .batch = exercise.batch,
                       .adaptive_gain = exercise.adaptive_gain,
                       .every = 1,
                       .keep_weights = true};
  if (exercise.solved) settings.initialisation.weights.resize(settings.architecture.weight_count());
  for (const OptionSpec& option : trainer.options) {
    settings.options.push_back(option.number_of(option.preset));
    settings.option_texts.push_back(option.preset);
  }
  if (exercise.option) {
    const auto [index, value] = *exercise.option;
    settings.options[index] = value;
    settings.option_texts[index] = trainer.options[index].text_of(value);
  }

  const data::DataInfo sizes{.task = exercise.classes ? data::Task::classify : data::Task::regress,
                             .inputs = exercise.sizes.front(),
                             .outputs = exercise.sizes.back(),
                             .patterns = {{exercise.patterns, 0, 0}}};
  auto split = share_split(sizes, exercise.precision, [&](const PerPart<data::Destination>& destinations) {
    fill(exercise, destinations[Part::train]);
    return data::Prepared{};
  });
  return {0, &trainer, std::move(split), std::move(settings)};
}

std::string to_string(const TrainerInfo& trainer, const Exercise& exercise) {
  std::string text =
      fmt::format("{}, {} pattern{}, {}", architecture_of(exercise).sizes(), exercise.patterns,
                  exercise.patterns == 1 ? "" : "s", exercise.precision == Precision::f32 ? "f32" : "f64");
  if (exercise.classes) text += ", cross-entropy";
  if (exercise.batch != 0) text += fmt::format(", batch={}", exercise.batch);
  if (exercise.adaptive_gain) text += ", adaptive-slope=true";
  if (exercise.l2 != 0) text += fmt::format(", --l2 {}", exercise.l2);
  if (exercise.option) {
    const OptionSpec& option = trainer.options[exercise.option->first];
    text += fmt::format(", {}={}", option.name, option.text_of(exercise.option->second));
  }
  return text;
}

}  // namespace slalom
