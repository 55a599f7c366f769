// What the user asks to have done with a dataset, and where the result goes.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/network/patterns.hpp"
#include "core/training/outcome.hpp"

namespace slalom::data {

enum class Scale : std::uint8_t { standard, sparse, shared, range, none };
inline constexpr std::array<std::string_view, 5> scale_names{"standard", "sparse", "shared", "range", "none"};

// The encoding, filling of gaps and scaling that were fitted on a training part.
struct Encoding;

// How to split and scale it.
struct Preparation {
  std::optional<PerPart<double>> split;  // percentages that add up to 100, for data that names no parts
  bool ordered = false;
  bool needs_validation = false;  // if there is no such part, carve it from the training part
  std::optional<Scale> scale;
  double low = 0, high = 1;               // the levels that code a class
  std::shared_ptr<const Encoding> start;  // of the saved network that training starts from, if any
  std::string start_file;
};

// Memory for one part, sized from the info and laid out as Patterns describes.
struct Destination {
  void* inputs;
  void* targets;
  std::int32_t* classes;                       // null for regression
  std::vector<std::byte>* nonzeros = nullptr;  // for the inputs of a sparse part, if `inputs` is null
};

}  // namespace slalom::data
