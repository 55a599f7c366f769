#include "datasets/builtins.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numbers>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "datasets/read/readers.hpp"

namespace slalom::data {
namespace {

struct Parameter {
  std::string name;
  int value, low, high;
};

using Arguments = std::map<std::string, int>;

struct Recipe {
  Builtin builtin;
  std::string file, target;
  Reading (*generate)(const Arguments&) = nullptr;
  std::vector<Parameter> parameters;
  std::optional<Task> task;
};

// Each pattern is its inputs, then its class.
Reading truth_table(std::vector<double> numbers, std::size_t inputs) {
  Reading reading{.format = "generated", .complete = true, .outputs = 1, .task = Task::classify};
  reading.tables[Part::train] = matrix_table("the generated data", std::move(numbers), inputs, 1);
  return reading;
}

Reading parity(const Arguments& arguments) {
  const int bits = arguments.at("bits");
  std::vector<double> numbers;
  for (unsigned pattern = 0; pattern < 1U << bits; ++pattern) {
    for (int bit = bits; bit-- > 0;) numbers.push_back((pattern >> bit) & 1U);
    numbers.push_back(std::popcount(pattern) % 2);
  }
  return truth_table(std::move(numbers), bits);
}

Reading exclusive_or(const Arguments&) { return parity({{"bits", 2}}); }

Reading encoder(const Arguments& arguments) {
  const int size = arguments.at("size");
  std::vector<double> numbers;
  for (int pattern = 0; pattern < size; ++pattern) {
    for (int input = 0; input < size; ++input) numbers.push_back(input == pattern ? 1 : 0);
    numbers.push_back(pattern);
  }
  return truth_table(std::move(numbers), size);
}

// Lang and Witbrock's spirals: 32 points a turn, from a radius of 6.5 inwards to 0.5.
Reading two_spirals(const Arguments& arguments) {
  const int steps_per_turn = 32 * arguments.at("density"), steps = steps_per_turn * arguments.at("turns");
  std::vector<double> numbers;
  for (int step = 0; step <= steps; ++step) {
    const double angle = 2 * std::numbers::pi * step / steps_per_turn, radius = 6.5 - 6.0 * step / steps;
    const double x = radius * std::sin(angle), y = radius * std::cos(angle);
    numbers.insert(numbers.end(), {x, y, 1, -x, -y, 0});
  }
  return truth_table(std::move(numbers), 2);
}

// The test points lie halfway between the training points.
Reading sine(const Arguments& arguments) {
  const int points = arguments.at("points"), frequency = arguments.at("frequency");
  const auto sample = [&](double first, int count) {
    std::vector<double> numbers;
    for (int i = 0; i < count; ++i) {
      const double x = -2 + 4 * (first + i) / (points - 1);
      numbers.insert(numbers.end(), {x, std::sin(frequency * x)});
    }
    return matrix_table("the generated data", std::move(numbers), 1, 1);
  };
  Reading reading{.format = "generated", .divided = true, .outputs = 1, .task = Task::regress};
  reading.tables[Part::train] = sample(0, points);
  reading.tables[Part::test] = sample(0.5, points - 1);
  return reading;
}

Recipe shipped_file(const std::string& file, const char* summary, const char* credit, const char* hidden,
                    const char* target = "") {
  return {{file.substr(0, file.find('.')), summary, "", credit, hidden, "tansig", "linear"}, file, target};
}

Recipe uci_table(const std::string& name, Task task, const std::string& summary, const std::string& credit) {
  return {.builtin = {name, summary + (task == Task::regress ? " (regression)" : ""), "", credit + " (UCI)",
                      "16", "tansig", "linear"},
          .file = "suite/" + name + ".csv.gz",
          .task = task};
}

Recipe generator(const char* name, decltype(Recipe::generate) generate, std::vector<Parameter> parameters,
                 const char* summary, const char* credit, const char* hidden, const char* output = "linear") {
  std::vector<std::string> defaults;
  defaults.reserve(parameters.size());
  for (const auto& parameter : parameters)
    defaults.push_back(fmt::format("{}={}", parameter.name, parameter.value));
  return {{name, summary, joined(defaults, ","), credit, hidden, "tansig", output},
          "",
          "",
          generate,
          std::move(parameters)};
}

const std::vector<Recipe>& recipes() {
  static const std::vector<Recipe> all{
      shipped_file("digits.npz", "5,000 handwritten digits of 12x12 pixels",
                   "LeCun, Cortes and Burges (MNIST)", "30"),
      shipped_file("iris.csv", "150 flowers of 3 species, by 4 measurements", "Fisher", "8"),
      shipped_file("wine.csv", "178 wines of 3 cultivars, by 13 analyses", "Forina and others", "8"),
      shipped_file("breast-cancer.csv", "569 tumours, benign or malignant, by 30 features",
                   "Wolberg, Street and Mangasarian", "8"),
      shipped_file("diabetes.csv", "442 patients' progression after a year (regression)",
                   "Efron, Hastie, Johnstone and Tibshirani", "4"),
      shipped_file("penguins.csv", "344 penguins of 3 species, with text columns and gaps",
                   "Horst, Hill and Gorman; Palmer Station LTER", "8", "species"),
      uci_table("banknote", Task::classify, "1,372 banknotes, genuine or forged", "Lohweg"),
      uci_table("credit-approval", Task::classify, "690 credit applications, granted or not", "Quinlan"),
      uci_table("dermatology", Task::classify, "366 patients with 6 skin diseases", "Ilter and Güvenir"),
      uci_table("glass", Task::classify, "214 splinters of 6 kinds of glass", "German"),
      uci_table("heart-cleveland", Task::classify, "303 patients, with or without heart disease",
                "Janosi and others"),
      uci_table("house-votes", Task::classify, "435 voting records of 2 parties",
                "Congressional Quarterly Almanac"),
      uci_table("ionosphere", Task::classify, "351 radar returns, good or bad", "Sigillito and others"),
      uci_table("page-blocks", Task::classify, "5,473 blocks of 5 kinds on printed pages", "Malerba"),
      uci_table("satimage", Task::classify, "6,435 satellite patches of 6 kinds of ground", "Srinivasan"),
      uci_table("segment", Task::classify, "2,310 patches of 7 outdoor surfaces",
                "Vision Group, University of Massachusetts"),
      uci_table("sonar", Task::classify, "208 echoes from rock or metal", "Sejnowski and Gorman"),
      uci_table("soybean", Task::classify, "683 soybean plants with 19 diseases", "Michalski and Chilausky"),
      uci_table("spambase", Task::classify, "4,601 e-mails, spam or not", "Hopkins and others"),
      uci_table("vehicle", Task::classify, "846 silhouettes of 4 vehicles", "Mowforth and Shepherd"),
      uci_table("yeast", Task::classify, "1,484 proteins at 10 sites in the cell", "Nakai"),
      uci_table("abalone", Task::regress, "4,177 abalones' rings", "Nash and others"),
      uci_table("airfoil", Task::regress, "1,503 noise levels of airfoils", "Brooks and others"),
      uci_table("auto-mpg", Task::regress, "398 cars' miles per gallon", "Quinlan"),
      uci_table("bike-sharing", Task::regress, "731 days' bicycle rentals", "Fanaee-T and Gama"),
      uci_table("concrete", Task::regress, "1,030 strengths of concrete", "Yeh"),
      uci_table("fish-toxicity", Task::regress, "908 chemicals' toxicity to fish", "Ballabio and others"),
      uci_table("power-plant", Task::regress, "4,784 hours' output of a power plant", "Tüfekci and Kaya"),
      uci_table("real-estate", Task::regress, "414 house prices", "Yeh"),
      uci_table("yacht", Task::regress, "308 hulls' resistance", "Gerritsma and others"),
      generator("xor", exclusive_or, {}, "exclusive or of two bits", "", "4"),
      generator("parity", parity, {{"bits", 4, 2, 20}}, "whether an odd number of bits is set", "", "16"),
      generator("encoder", encoder, {{"size", 10, 2, 1000}}, "pass one of N inputs through a narrow layer",
                "Fahlman 1988", "5", "logsig"),
      generator("two-spirals", two_spirals, {{"turns", 3, 1, 100}, {"density", 1, 1, 100}},
                "tell two interlocked spirals apart", "Lang and Witbrock 1988", "20,20"),
      generator("sine", sine, {{"points", 200, 2, 1'000'000}, {"frequency", 2, 1, 1000}},
                "approximate sin(frequency x) from -2 to 2", "", "10")};
  return all;
}

const Recipe* find_recipe(std::string_view data) {
  const auto name = trim(data.substr(0, data.find(':')));
  const auto found = std::ranges::find(
      recipes(), name, [](const Recipe& recipe) -> std::string_view { return recipe.builtin.name; });
  return found == recipes().end() ? nullptr : &*found;
}

Arguments arguments_of(const Recipe& recipe, const Spec& spec) {
  Arguments arguments;
  std::vector<std::string> names;
  for (const auto& parameter : recipe.parameters) {
    arguments[parameter.name] = parameter.value;
    names.push_back(parameter.name);
  }
  for (const auto& [key, text] : spec.options) {
    const auto parameter = std::ranges::find(recipe.parameters, key, &Parameter::name);
    if (parameter == recipe.parameters.end()) refuse("{}: {}", spec.name, unknown_name("option", key, names));
    const double value = parse_number(text).value_or(no_value);
    if (!is_whole(value) || value < parameter->low || value > parameter->high)
      refuse("{}: {} is {}, but must be a whole number from {} to {}", spec.name, key, in_quotes(text),
             parameter->low, grouped(parameter->high));
    arguments[key] = static_cast<int>(value);
  }
  return arguments;
}

Reading read_builtin(const std::string& data, const std::filesystem::path& shipped, const Guide& guide) {
  const Recipe& recipe = *find_recipe(data);
  const auto arguments = arguments_of(recipe, parse_spec(data));
  if (recipe.generate) {
    auto reading = recipe.generate(arguments);
    overrule(reading, guide);
    return reading;
  }
  auto reading = read_path(shipped / recipe.file, guide);
  reading.format = "built-in";
  reading.target = recipe.target;
  if (recipe.task) reading.task = recipe.task;
  return reading;
}

}  // namespace

const std::vector<Builtin>& builtins() {
  static const auto all = [] {
    std::vector<Builtin> list;
    for (const auto& recipe : recipes()) list.push_back(recipe.builtin);
    return list;
  }();
  return all;
}

const Builtin* find_builtin(const std::string& data) {
  const Recipe* recipe = find_recipe(data);
  return recipe ? &recipe->builtin : nullptr;
}

Reading read_data(const std::string& data, const std::filesystem::path& shipped, const Guide& guide) {
  if (find_builtin(data)) return read_builtin(data, shipped, guide);
  std::error_code unreadable;
  if (data != standard_input && data.find_first_of("./") == std::string::npos &&
      !std::filesystem::exists(data, unreadable)) {
    std::vector<std::string> names;
    for (const auto& builtin : builtins()) names.push_back(builtin.name);
    refuse("there is no such file, and it is an {}",
           unknown_name("dataset", data.substr(0, data.find(':')), names));
  }
  return read_path(data, guide);
}

}  // namespace slalom::data
