// What a run yields.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace slalom {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

enum class Part : std::uint8_t { train, validation, test };
inline constexpr std::array parts{Part::train, Part::validation, Part::test};
inline constexpr std::array<std::string_view, 3> part_names{"train", "validation", "test"};

// One value for each part.
template <class Value>
struct PerPart : std::array<Value, 3> {
  Value& operator[](Part part) { return this->data()[static_cast<std::size_t>(part)]; }
  const Value& operator[](Part part) const { return this->data()[static_cast<std::size_t>(part)]; }
};

enum class Metric : std::uint8_t {
  train_mse,
  validation_mse,
  test_mse,
  train_error,
  validation_error,
  test_error
};
inline constexpr std::array<std::string_view, 6> metric_names{
    "train_mse", "validation_mse", "test_mse", "train_error", "validation_error", "test_error"};

constexpr Metric mse_of(Part part) { return static_cast<Metric>(part); }
constexpr Metric error_of(Part part) { return static_cast<Metric>(static_cast<int>(part) + 3); }
constexpr Part part_of(Metric metric) { return static_cast<Part>(static_cast<int>(metric) % 3); }
constexpr std::string_view name_of(Metric metric) { return metric_names[static_cast<std::size_t>(metric)]; }
constexpr std::string_view name_of(Part part) { return part_names[static_cast<std::size_t>(part)]; }

// A score that does not apply is NaN.
struct Scores {
  std::array<double, 6> values{no_value, no_value, no_value, no_value, no_value, no_value};
  double& operator[](Metric metric) { return values[static_cast<std::size_t>(metric)]; }
  double operator[](Metric metric) const { return values[static_cast<std::size_t>(metric)]; }
};

// The weights after `epoch` epochs: what they cost, and how good they are.
struct Point {
  std::int64_t epoch = 0;
  double seconds = 0, work = 0;
  Scores scores;
};

// `goal` covers the tolerance too. `timeout` is a spent budget of seconds.
enum class Status : std::uint8_t {
  epochs,
  work,
  goal,
  patience,
  converged,
  timeout,
  diverged,
  declined,
  crashed
};
inline constexpr std::array<std::string_view, 9> status_names{
    "epochs", "work", "goal", "patience", "converged", "timeout", "diverged", "declined", "crashed"};

constexpr std::string_view name_of(Status status) { return status_names[static_cast<std::size_t>(status)]; }
constexpr bool failed(Status status) { return status >= Status::diverged; }

struct Outcome {
  Status status = Status::crashed;
  std::string message;
  // The run's whole cost and last training scores. Validation and test scores are those of the kept
  // weights: at the lowest validation MSE, else the last. A failed run has no scores.
  Point final;
  PerPart<double> rmse{{no_value, no_value, no_value}};  // like the scores, in the targets' own units
  std::vector<double> weights;  // the kept ones, if asked for; adaptive slopes are multiplied in
};

// A value that the trainer recorded, at each point of the curve; NaN until it first does.
struct Recording {
  std::string name;
  std::vector<float> values;
};

}  // namespace slalom
