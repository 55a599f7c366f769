// What all trainers share for a seed: the initial weights and the order of the patterns.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/support/seed.hpp"
#include "core/training/settings.hpp"

namespace slalom::engine {

// A hashed counter. Unlike the Mersenne twister it costs nothing to seed, which a short run would notice.
class Random {
 public:
  using result_type = std::uint64_t;
  explicit Random(std::uint64_t seed) : seed_(seed) {}
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()() { return derive_seed(seed_, drawn_++); }

 private:
  std::uint64_t seed_, drawn_ = 0;
};

// Depends on the seed and the layer sizes alone.
std::vector<double> initial_weights(const Architecture& architecture, const Initialisation& initialisation,
                                    std::uint64_t seed);

void shuffle(std::span<std::uint32_t> order, Random& random);

}  // namespace slalom::engine
