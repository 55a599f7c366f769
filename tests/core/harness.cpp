#include "tests/core/harness.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/support/text.hpp"

namespace slalom::test {
namespace {

template <class Real>
std::vector<std::byte> list_deviations(const Sample& sample) {
  SparseRows<Real> rows{{sample.bases.begin(), sample.bases.end()}};
  for (std::size_t at = 0; at < sample.inputs.size(); rows.starts.push_back(rows.indices.size())) {
    for (std::uint32_t input = 0; input < sample.bases.size(); ++input, ++at) {
      if (sample.inputs[at] == sample.bases[input]) continue;
      rows.indices.push_back(input);
      rows.deviations.push_back(static_cast<Real>(sample.inputs[at] - sample.bases[input]));
    }
  }
  return index_nonzeros(rows);
}

}  // namespace

const slalom_trainer& plugin(const std::string& name) {
  void* library = dlopen((SLALOM_PLUGIN_DIR "/" + name + ".so").c_str(), RTLD_NOW);
  if (library == nullptr) library = dlopen((SLALOM_TRIAL_DIR "/" + name + ".so").c_str(), RTLD_NOW);
  if (library == nullptr) throw std::runtime_error(dlerror());
  return *reinterpret_cast<decltype(&slalom_entry)>(dlsym(library, "slalom_entry"))();
}

std::vector<double> options(const slalom_trainer& trainer, const std::map<std::string, double>& given) {
  std::vector<double> values;
  std::size_t used = 0;
  for (const slalom_option& option : std::span(trainer.options, trainer.option_count)) {
    used += given.count(option.name);
    values.push_back(given.contains(option.name) ? given.at(option.name) : option.value);
  }
  if (used != given.size()) throw std::runtime_error("an option is not the trainer's");
  return values;
}

const slalom_trainer& configure(RunSettings& settings, const std::string& spec) {
  const Spec parsed = parse_spec(spec);
  const slalom_trainer& trainer = plugin(parsed.name);
  std::map<std::string, double> given;
  for (const auto& [key, value] : parsed.options) {
    given[key] = parse_number(value).value_or(no_value);
    for (const slalom_option& option : std::span(trainer.options, trainer.option_count)) {
      if (option.name != key || option.type != SLALOM_CHOICE) continue;
      const auto choices = split(option.choices, '|');
      given[key] = static_cast<double>(std::ranges::find(choices, value) - choices.begin());
    }
  }
  settings.options = options(trainer, given);
  return trainer;
}

Architecture network(const std::vector<std::size_t>& sizes, const std::vector<std::string>& activations) {
  Architecture architecture;
  for (std::size_t layer = 0; layer + 1 < sizes.size(); ++layer)
    architecture.layers.push_back({sizes[layer], sizes[layer + 1], parse_activation(activations.at(layer))});
  return architecture;
}

std::vector<double> wobble(std::size_t count, double phase, double scale) {
  std::vector<double> numbers(count);
  for (std::size_t k = 0; k < count; ++k)
    numbers[k] = scale * std::sin(phase + static_cast<double>(k * k) / 7);
  return numbers;
}

Sample sample(const Architecture& architecture, std::size_t count) {
  return {count, wobble(count * architecture.inputs(), 1), wobble(count * architecture.outputs(), 2)};
}

RunSettings settings(const Architecture& architecture, std::int64_t epochs) {
  return {.architecture = architecture,
          .initialisation = {.weights = wobble(architecture.weight_count(), 3, 0.5)},
          .stop = {.epochs = epochs},
          .every = 1,
          .keep_weights = true};
}

Trained train(const slalom_trainer& trainer, const RunSettings& settings, const PerPart<Sample>& data,
              Precision precision) {
  std::vector<std::vector<float>> floats;
  const auto numbers = [&](const std::vector<double>& doubles) -> const void* {
    if (precision == Precision::f64) return doubles.data();
    return floats.emplace_back(doubles.begin(), doubles.end()).data();
  };
  Split split{precision};
  PerPart<std::vector<std::byte>> nonzeros;
  for (const Part part : parts) {
    const Sample& from = data[part];
    split.parts[part] = {from.count, numbers(from.inputs), numbers(from.targets),
                         from.classes.empty() ? nullptr : from.classes.data()};
    nonzeros[part] = index_nonzeros(split.parts[part], settings.architecture.inputs(), precision);
    if (!from.bases.empty()) {
      nonzeros[part] =
          precision == Precision::f64 ? list_deviations<double>(from) : list_deviations<float>(from);
      split.parts[part].inputs = nullptr;
    }
    split.parts[part].nonzeros = nonzeros[part];
  }
  Trained trained;
  const auto keep = [&](const Point& point, std::span<const Recorded> recorded) {
    trained.curve.push_back(point);
    trained.recorded.emplace_back(recorded.begin(), recorded.end());
  };
  RunSettings complete = settings;
  if (complete.options.empty()) complete.options = options(trainer);
  trained.outcome = slalom::train(trainer, complete, split, {keep});
  return trained;
}

slalom_trainer scripted(std::function<void(slalom_net&)> step) {
  static std::function<void(slalom_net&)> script;
  script = std::move(step);
  return {.abi_version = SLALOM_ABI_VERSION,
          .name = "scripted",
          .create = [](slalom_net*, const double*) -> void* { return nullptr; },
          .step = [](void*, slalom_net* net) { script(*net); },
          .destroy = [](void*) {}};
}

}  // namespace slalom::test
