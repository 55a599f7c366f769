// From a name or a file to the numbers that a network trains on.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/network/patterns.hpp"
#include "datasets/builtins.hpp"
#include "datasets/prepare/preparation.hpp"
#include "datasets/table/source.hpp"

namespace slalom::data {

// A dataset as it was read, before any split.
struct Dataset;

// Throws InputError. `shipped` is the folder with the built-in datasets' files.
std::shared_ptr<const Dataset> load(const Source& source, const std::filesystem::path& shipped);

// All that is the same for every seed.
struct DataInfo {
  Task task;
  Scale scale;
  std::size_t inputs, outputs;
  PerPart<std::size_t> patterns;         // if rows must stay together, each seed's are only near these
  bool redrawn;                          // each seed has its own split
  std::string fingerprint;               // a hash of the prepared numbers and their names, but for the seed
  std::vector<std::string> account;      // a few lines on how the data was read, with every guess
  std::vector<std::string> warnings;     // to be said before training
  std::optional<PerPart<double>> split;  // the percentages, if they held anything out
  PerPart<std::optional<double>> nonzeros;  // of a sparse part: how many inputs a pattern lists, on average
};

// What the prepared parts take.
double split_bytes(const DataInfo& info, Precision precision);

// Throws InputError if the data cannot be prepared this way. After that, `prepare` cannot fail.
DataInfo info_of(const Dataset& dataset, const Preparation& preparation);

// The sizes of the parts for this run's seed.
PerPart<std::size_t> part_sizes(const Dataset& dataset, const Preparation& preparation,
                                std::uint64_t random_state);

struct Prepared {
  std::shared_ptr<const Encoding> encoding;
  std::vector<double> target_units;  // regression: what 1 on each output is in the data's units
  // Of always answering the training mean, or the commonest class. For classes, the loss is the
  // cross-entropy.
  Scores guess;
  PerPart<std::vector<std::uint8_t>> blocks;  // as in Patterns
};

// Splits for this run's seed, and writes the parts.
Prepared prepare(const Dataset& dataset, const Preparation& preparation, std::uint64_t random_state,
                 Precision precision, const PerPart<Destination>& destinations);

}  // namespace slalom::data
