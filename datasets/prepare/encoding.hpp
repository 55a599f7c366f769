// From a frame's values to a network's numbers.
#pragma once

#include "datasets/prepare/clusters.hpp"
#include "datasets/prepare/scaling.hpp"

namespace slalom::data {

// The rows that a network has learnt from, in this run and in those that it started from.
struct History {
  std::vector<Key> trained, validated;
};

struct Encoding {
  std::shared_ptr<const Schema> schema;
  Scaling inputs, targets;  // classes have no scaling
  double low = 0, high = 1;
  std::optional<History> history;  // unknown for models of format 1, and for those that started from one
};

Encoding fit_encoding(std::shared_ptr<const Schema> schema, const Frame& frame, std::span<const Row> rows,
                      Scale scale, double low, double high);

// Leaves out whatever the destination has no memory for.
void encode(const Encoding& encoding, const Frame& frame, std::span<const Row> rows, Precision precision,
            const Destination& destination);

}  // namespace slalom::data
