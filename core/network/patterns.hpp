// Prepared data as the engine reads it: views of memory that someone else owns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace slalom {

enum class Precision : std::uint8_t { f32, f64 };

constexpr std::size_t bytes_per_number(Precision precision) { return precision == Precision::f32 ? 4 : 8; }

// One part of the data. Numbers are float or double, as the precision says, one pattern after another.
// Arrays that start on a multiple of 64 bytes are the fastest to read.
struct Patterns {
  std::size_t count = 0;
  const void* inputs = nullptr;  // may stay null if `nonzeros` has them
  const void* targets = nullptr;
  const std::int32_t* classes = nullptr;  // the right output, or -1 if none is; null for regression
  std::span<const std::byte> nonzeros;    // from index_nonzeros; may be left empty
  // Each pattern's block, from 0, if these are held-out patterns that are the same on every seed.
  std::span<const std::uint8_t> blocks;
};

// Inputs of which most equal their column's base: a scaled zero, in practice. Each pattern lists how its
// others deviate from theirs. Bases are folded into the biases, so a column that seldom has its base needs
// the base 0, or that would cancel digits.
template <class Real>
struct SparseRows {
  std::vector<Real> bases;             // one for each input
  std::vector<std::size_t> starts{0};  // where each pattern's entries begin, and the last one's end
  std::vector<std::uint32_t> indices;  // rising within a pattern
  std::vector<Real> deviations;
};

// An index that lets the first layer skip the bases. It holds no pointers, so processes can share it.
template <class Real>
std::vector<std::byte> index_nonzeros(const SparseRows<Real>& rows);

// The same, with each column's commonest value as its base. Empty when too few inputs could be skipped.
std::vector<std::byte> index_nonzeros(const Patterns& patterns, std::size_t inputs, Precision precision);

}  // namespace slalom
