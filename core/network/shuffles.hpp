// Steps across a vector's lanes, on the compiler's own portable vectors: xsimd has no transposition, and in
// version 8 its haddp returns AVX-512 floats in the wrong order.
//
// Shuffles within a 16-byte piece of a vector are the cheap kind, so most of these stay within pieces.
#pragma once

#include <bit>
#include <cstring>
#include <utility>

#include "core/network/simd.hpp"

namespace slalom::engine {

template <class Real, size_t Bytes>
struct Native {
  typedef Real Type __attribute__((vector_size(Bytes)));  // NOLINT(modernize-use-using): needs a typedef
};

template <class Real>
constexpr size_t piece = 16 / sizeof(Real);

// Pieces from rows 0, piece, 2 piece ...
template <class Real, size_t... Lane>
[[gnu::always_inline]] inline auto load_pieces(const Real* const* rows, size_t column,
                                               std::index_sequence<Lane...>) {
  constexpr size_t count = sizeof...(Lane);
  if constexpr (count == piece<Real>) {
    typename Native<Real, 16>::Type numbers;
    std::memcpy(&numbers, *rows + column, sizeof numbers);
    return numbers;
  } else {
    constexpr auto half = std::make_index_sequence<count / 2>();
    return __builtin_shufflevector(load_pieces(rows, column, half),
                                   load_pieces(rows + count / 2, column, half), Lane...);
  }
}

// Interleaves the low or high halves of each piece of two vectors.
template <size_t Piece, size_t Half, class Type, size_t... Lane>
Type zip(Type a, Type b, std::index_sequence<Lane...>) {
  return __builtin_shufflevector(
      a, b, (Lane % 2 * sizeof...(Lane) + Lane / Piece * Piece + Half * Piece / 2 + Lane % Piece / 2)...);
}

// `lanes` rows by `piece` columns.
template <class Real>
[[gnu::always_inline]] inline void transpose_block(const Real* const* rows, size_t column, Rows<Real> to) {
  constexpr size_t side = piece<Real>;
  constexpr auto all = std::make_index_sequence<lanes<Real>>();
  typename Native<Real, vector_bytes>::Type block[side], zipped[side];
  unrolled<side>([&](size_t row) { block[row] = load_pieces(rows + row, column, all); });
  unrolled<side / 2>([&](size_t) {
    unrolled<side / 2>([&](size_t row) {
      zipped[2 * row] = zip<side, 0>(block[row], block[row + side / 2], all);
      zipped[2 * row + 1] = zip<side, 1>(block[row], block[row + side / 2], all);
    });
    unrolled<side>([&](size_t row) { block[row] = zipped[row]; });
  });
  unrolled<side>([&](size_t row) { std::memcpy(to[column + row], &block[row], vector_bytes); });
}

// The even or the odd pieces of two vectors.
template <size_t Piece, size_t Odd, class Type, size_t... Lane>
Type unzip_pieces(Type a, Type b, std::index_sequence<Lane...>) {
  return __builtin_shufflevector(a, b, ((Lane / Piece * 2 + Odd) * Piece + Lane % Piece)...);
}

// Lane k of the result is the sum of the lanes of vectors[k].
template <class Real>
[[gnu::always_inline]] inline Vec<Real> sum_each(const Vec<Real>* vectors) {
  using Type = typename Native<Real, vector_bytes>::Type;
  constexpr size_t side = piece<Real>, pieces = lanes<Real> / side;
  constexpr auto all = std::make_index_sequence<lanes<Real>>();
  const auto fold = [&](Type a, Type b) { return zip<side, 0>(a, b, all) + zip<side, 1>(a, b, all); };
  Type sums[pieces];
  unrolled<pieces>([&](size_t group) {
    const auto at = [&](size_t row) { return std::bit_cast<Type>(vectors[group * side + row]); };
    sums[group] = side == 2 ? fold(at(0), at(1)) : fold(fold(at(0), at(side / 2)), fold(at(1), at(side - 1)));
  });
  for (size_t count = pieces / 2; count > 0; count /= 2)
    for (size_t k = 0; k < count; ++k)
      sums[k] = unzip_pieces<side, 0>(sums[2 * k], sums[2 * k + 1], all) +
                unzip_pieces<side, 1>(sums[2 * k], sums[2 * k + 1], all);
  return std::bit_cast<Vec<Real>>(sums[0]);
}

}  // namespace slalom::engine
