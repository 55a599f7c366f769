#include "core/network/architecture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/support/error.hpp"
#include "core/support/text.hpp"

namespace slalom {

const std::vector<std::string>& activation_names() {
  static const std::vector<std::string> names{"linear",   "tansig",   "tanh", "logsig", "arctan", "log",
                                              "gaussian", "softsign", "relu", "gelu",   "silu",   "softmax"};
  return names;
}

Activation unstretched(Function function) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  switch (function) {
    case Function::linear:
    case Function::log:
      return {function, -infinity, infinity};
    case Function::relu:
      return {function, 0, infinity};
    case Function::gelu:
      return {function, -0.16997120747990366, infinity};
    case Function::silu:
      return {function, -0.2784645427610738, infinity};
    case Function::logsig:
    case Function::gaussian:
    case Function::softmax:
      return {function, 0, 1};
    default:
      return {function, -1, 1};
  }
}

Activation parse_activation(std::string_view text) {
  const Spec spec = parse_spec(text);
  const auto& names = activation_names();
  const auto found = std::ranges::find(names, spec.name);
  if (found == names.end()) throw InputError(unknown_name("activation", spec.name, names));

  Activation activation = unstretched(static_cast<Function>(found - names.begin()));
  if (!spec.options.empty() && (std::isinf(activation.high) || activation.function == Function::softmax))
    throw InputError(
        fmt::format("activation '{}' takes no options; a sigmoid such as tansig does", spec.name));
  for (const auto& [key, value] : spec.options) {
    if (key != "low" && key != "high")
      throw InputError(unknown_name("activation option", key, {"low", "high"}));
    const auto number = parse_number(value);
    if (!number) throw InputError(fmt::format("{} in '{}' is '{}'; it must be a number", key, text, value));
    (key == "low" ? activation.low : activation.high) = *number;
  }
  if (activation.low >= activation.high)
    throw InputError(fmt::format("in '{}', low must be below high", text));
  return activation;
}

std::string to_string(const Activation& activation) {
  const auto& name = activation_names()[static_cast<std::size_t>(activation.function)];
  if (activation == unstretched(activation.function)) return name;
  return fmt::format("{}:low={},high={}", name, activation.low, activation.high);
}

std::size_t Architecture::offset(std::size_t layer) const {
  std::size_t count = 0;
  for (std::size_t below = 0; below < layer; ++below) count += layers[below].weight_count();
  return count;
}

std::string Architecture::sizes() const {
  std::string text = std::to_string(inputs());
  for (const Layer& layer : layers) text += fmt::format("-{}", layer.units);
  return text;
}

}  // namespace slalom
