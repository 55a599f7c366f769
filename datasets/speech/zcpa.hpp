// ZCPA-style speech features: zero crossings with peak amplitudes. docs/data.md gives the recipe.
#pragma once

#include <array>
#include <span>

namespace slalom::data {

inline constexpr int zcpa_rate = 11025;
inline constexpr std::size_t zcpa_frames = 64, zcpa_bins = 16;

// One frame after another, from 0 to 1.
using Features = std::array<float, zcpa_frames * zcpa_bins>;

// Of one spoken word, sampled at zcpa_rate. Silence gives zeros.
Features zcpa(std::span<const float> samples);

}  // namespace slalom::data
