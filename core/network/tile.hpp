// The engine takes patterns through the network a tile at a time, while they are in cache. In a tile each
// unit has a row, and vectors run along the patterns, so no layer's width needs padding.
#pragma once

#include <algorithm>
#include <boost/align/aligned_allocator.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace slalom::engine {

using std::size_t;

#if defined(__AVX512F__)
inline constexpr size_t vector_bytes = 64;
#elif defined(__AVX__)
inline constexpr size_t vector_bytes = 32;
#else
inline constexpr size_t vector_bytes = 16;
#endif
inline constexpr size_t line_bytes = 64;
inline constexpr size_t tile_patterns = 64;

template <class Real>
inline constexpr size_t lanes = vector_bytes / sizeof(Real);

constexpr size_t divide_up(size_t count, size_t step) { return (count + step - 1) / step; }
constexpr size_t round_up(size_t count, size_t step) { return divide_up(count, step) * step; }

template <class Real>
using Buffer = std::vector<Real, boost::alignment::aligned_allocator<Real, line_bytes>>;

// Rows that are a multiple of 1 KiB apart fight over a few of the cache's sets.
template <class Real>
constexpr bool rows_collide(size_t stride) {
  return stride * sizeof(Real) % 1024 == 0;
}

// A view of rows of numbers.
template <class Real>
struct Rows {
  Real* data = nullptr;
  size_t stride = 0;

  Real* operator[](size_t row) const { return data + row * stride; }
  Rows from(size_t row, size_t column) const { return {data + row * stride + column, stride}; }
  operator Rows<const Real>() const { return {data, stride}; }
};

// A read-only argument, which takes no part in deducing Real.
template <class Real>
using Input = std::type_identity_t<Rows<const Real>>;

// Rows that own their numbers, which start as zero. A row holds whole vectors, and a long one takes an odd
// number of cache lines, so that a column spreads over all the cache's sets.
template <class Real>
class Grid {
 public:
  Grid() = default;
  explicit Grid(size_t rows, size_t columns = tile_patterns)
      : stride_(columns * sizeof(Real) <= 2 * line_bytes
                    ? round_up(columns, lanes<Real>)
                    : (divide_up(columns * sizeof(Real), line_bytes) | 1U) * line_bytes / sizeof(Real)),
        numbers_(rows * stride_) {}

  bool empty() const { return numbers_.empty(); }
  void zero() { std::fill(numbers_.begin(), numbers_.end(), Real{0}); }
  Rows<Real> rows() { return {numbers_.data(), stride_}; }
  Rows<const Real> rows() const { return {numbers_.data(), stride_}; }
  Real* operator[](size_t row) { return rows()[row]; }
  const Real* operator[](size_t row) const { return rows()[row]; }

 private:
  size_t stride_ = 0;
  Buffer<Real> numbers_;
};

template <class Real>
void prefetch(const Real* first, size_t count) {
  for (size_t at = 0; at < count; at += line_bytes / sizeof(Real)) __builtin_prefetch(first + at);
}

// Rows that will soon be needed. A product fetches them one at a time, behind its arithmetic.
template <class Real>
struct Upcoming {
  Rows<const Real> rows;
  std::span<const std::uint32_t> indices;

  void fetch(size_t count) {
    for (; count > 0 && !indices.empty(); --count, indices = indices.subspan(1))
      prefetch(rows[indices.front()], rows.stride);
  }
};

// Some consecutive patterns of a batch.
struct Tile {
  size_t first, count;
};

template <class Visit>
void for_each_tile(size_t patterns, Visit visit) {
  for (size_t first = 0; first < patterns; first += tile_patterns)
    visit(Tile{first, std::min(patterns - first, tile_patterns)});
}

// Copies fewer numbers than a vector holds. A call of memmove would take longer.
template <class Real>
void copy_part(const Real* from, size_t count, Real* to) {
#pragma GCC unroll 8
  for (size_t piece = lanes<Real> / 2; piece > 0; piece /= 2) {
    if ((count & piece) == 0) continue;
    std::memcpy(to, from, piece * sizeof(Real));
    from += piece;
    to += piece;
  }
}

// Copies the first `columns` of `count` rows, and fills their last vector with zeros.
template <class Real>
void copy_padded(Input<Real> from, size_t count, size_t columns, Rows<Real> to) {
  for (size_t row = 0; row < count; ++row) {
    std::fill_n(to[row] + round_up(columns, lanes<Real>) - lanes<Real>, lanes<Real>, Real{0});
    const size_t whole = columns - columns % lanes<Real>;
    std::copy_n(from[row], whole, to[row]);
    copy_part(from[row] + whole, columns - whole, to[row] + whole);
  }
}

// The tile's columns of `rows`, by way of `spare` with zeros after them if they end inside a vector.
template <class Real>
Rows<const Real> read_tile(Input<Real> rows, size_t count, Tile tile, Rows<Real> spare) {
  if (tile.count % lanes<Real> == 0) return rows.from(0, tile.first);
  copy_padded(rows.from(0, tile.first), count, tile.count, spare);
  return spare;
}

// Lets `write` fill the tile's columns of `rows`, by way of `spare` if they end inside a vector.
template <class Real, class Write>
void write_tile(Rows<Real> rows, size_t count, Tile tile, Rows<Real> spare, Write write) {
  if (tile.count % lanes<Real> == 0) return write(rows.from(0, tile.first));
  write(spare);
  for (size_t row = 0; row < count; ++row) std::copy_n(spare[row], tile.count, rows[row] + tile.first);
}

}  // namespace slalom::engine
