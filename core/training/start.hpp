#pragma once

#include <cstdint>
#include <vector>

#include "core/support/seed.hpp"
#include "core/training/settings.hpp"

namespace slalom::engine {

// Depends on the seed and the layer sizes alone.
std::vector<double> initial_weights(const Architecture& architecture, const Initialisation& initialisation,
                                    std::uint64_t seed);

}  // namespace slalom::engine
