#pragma once

#include <cstdint>

namespace slalom {

// What a run draws random numbers for. Each purpose has its own stream, so none disturbs another.
enum class Stream : std::uint64_t { weights = 1, batches, trainer, split };

// The seed of an independent branch: two rounds of SplitMix64's finaliser.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t branch) {
  const auto mix = [](std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  };
  return mix(mix(seed + 0x9e3779b97f4a7c15U) + branch);
}

constexpr std::uint64_t derive_seed(std::uint64_t seed, Stream stream) {
  return derive_seed(seed, static_cast<std::uint64_t>(stream));
}

}  // namespace slalom
