#include "host/study/network.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "datasets/dataset.hpp"
#include "datasets/model.hpp"

namespace slalom {
namespace {

constexpr std::size_t most_hidden_layers = 100, most_units = 1'000'000, most_weights = 100'000'000;

std::vector<std::size_t> read_hidden(const Settings& settings) {
  const Value hidden = settings.value("hidden");
  if (folded(hidden.text) == "none") return {};
  std::vector<std::size_t> sizes;
  for (const std::string& piece : split(hidden.text, ',')) {
    const double units = parse_number(piece).value_or(0);
    if (units < 1 || units != std::floor(units))
      hidden.refuse("give each layer's units, such as 30 or 30,20, or none for no hidden layer");
    if (units > most_units) hidden.refuse(fmt::format("the limit is {} units in a layer", most_units));
    sizes.push_back(static_cast<std::size_t>(units));
  }
  if (sizes.size() > most_hidden_layers)
    hidden.refuse(fmt::format("the limit is {} layers", most_hidden_layers));
  return sizes;
}

// Commas part both layers and an activation's options: "tansig:low=0,high=1,arctan" is two layers.
std::vector<Activation> parse_activations(const std::string& text) {
  std::vector<std::string> specs;
  for (const std::string& piece : split(text, ',')) {
    if (!specs.empty() && piece.find('=') < piece.find(':'))
      specs.back() += "," + piece;
    else
      specs.push_back(piece);
  }
  std::vector<Activation> activations;
  for (const std::string& spec : specs)
    if (activations.emplace_back(parse_activation(spec)).function == Function::softmax)
      throw InputError("softmax is for the output layer only; give it to output");
  return activations;
}

}  // namespace

Settings with_network_defaults(Settings settings) {
  if (settings.choice<Loss>("loss") == Loss::cross_entropy) {
    const Function output = read_output(settings).function;
    if (output != Function::linear && output != Function::softmax)
      settings.value("output").refuse(
          "cross-entropy needs softmax; leave the output unset, or use the mse loss");
    settings.set("output", "softmax");
  }
  if (const data::Builtin* builtin = data::find_builtin(settings.text("data"))) {
    for (const auto& [name, text] : {std::pair{"hidden", builtin->hidden},
                                     {"activation", builtin->activation},
                                     {"output", builtin->output}})
      if (!settings.has(name) && !text.empty()) settings.set(name, text);
  }
  return settings;
}

Activation read_output(const Settings& settings) {
  return parsed(settings.value("output"), parse_activation);
}

Architecture read_architecture(const Settings& settings, std::size_t inputs, std::size_t outputs) {
  const auto hidden = read_hidden(settings);
  const auto activations = parsed(settings.value("activation"), parse_activations);
  if (activations.size() != 1 && activations.size() != hidden.size())
    settings.value("activation")
        .refuse(
            fmt::format("give one name, or one for each hidden layer, of which there are {}", hidden.size()));

  Architecture architecture{{},
                            *settings.choice<Loss>("loss"),
                            *settings.choice<Reduction>("reduction"),
                            settings.number("l2").value_or(0)};
  for (std::size_t layer = 0; layer < hidden.size(); ++layer)
    architecture.layers.push_back(
        {std::exchange(inputs, hidden[layer]), hidden[layer], activations[layer % activations.size()]});
  architecture.layers.push_back({inputs, outputs, read_output(settings)});
  if (architecture.weight_count() > most_weights)
    settings.value("hidden").refuse(fmt::format(
        "that makes over {} weights, which is the limit; use fewer units", grouped(most_weights)));
  return architecture;
}

bool starts_from_file(const Settings& settings) { return folded(settings.text("init")).ends_with(".npz"); }

Initialisation read_initialisation(const Settings& settings, const Architecture& architecture) {
  const Value init = settings.value("init");
  if (starts_from_file(settings)) return {{}, data::read_initial_weights(init.path(), architecture)};
  const auto pieces = split(folded(init.text), ':');
  if (pieces.size() == 1 && pieces[0] == "glorot") return {};
  if (pieces.size() == 1 && pieces[0] == "he") return {.he = true};
  const auto range = pieces.size() == 2 && pieces[0] == "uniform" ? parse_number(pieces[1]) : std::nullopt;
  if (!range || *range < 0)
    init.refuse("write glorot, he, uniform:R with R at least 0, or the name of an .npz file");
  return {range, {}};
}

}  // namespace slalom
