// The engine's products. They read and write whole vectors, so rows must reach a multiple of `lanes`.
#pragma once

#include <cstdint>

#include "core/network/lists.hpp"
#include "core/network/tile.hpp"

namespace slalom::engine {

// The columns that a product takes at once. It reads `right` fastest if that is no wider.
template <class Real>
inline constexpr size_t widest_panel = (vector_bytes == 64 ? 4 : 2) * lanes<Real>;

// The dot products that are taken at once.
template <class Real>
inline constexpr size_t dot_group = std::max<size_t>(lanes<Real>, 8);

// out = keep * out + scale * sum; with keep = 0, `out` is not read.
struct Blend {
  double keep = 0, scale = 1;
};

template <class Real>
void blend(const Real* sum, size_t count, Blend how, Real* out) {
  const auto keep = static_cast<Real>(how.keep), scale = static_cast<Real>(how.scale);
  if (keep == 0) {
    for (size_t at = 0; at < count; ++at) out[at] = scale * sum[at];
  } else {
    for (size_t at = 0; at < count; ++at) out[at] = keep * out[at] + scale * sum[at];
  }
}

// What becomes of a sum of products.
enum class Finish : std::uint8_t {
  set,    // out = sum
  bias,   // out = sum + the row's bias
  times,  // out *= sum
  add,    // out += sum
  blend,  // as Blend says; it touches nothing past `columns`, which is at least `lanes`
};

// The operand that is read one number at a time, and so may lie either way round.
template <class Real>
struct Scalars {
  const Real* data;
  size_t row_stride, depth_stride;
};

// out (rows by columns) from left (rows by depth) times right (depth by columns).
template <class Real>
struct Product {
  Scalars<Real> left;
  Rows<const Real> right;
  Rows<Real> out;
  size_t rows, depth, columns;
  Finish finish = Finish::set;
  const Real* biases = nullptr;
  Blend blend;
  const std::uint32_t* right_order = nullptr;  // which rows of `right` to take, if not the first
  Upcoming<Real>* upcoming = nullptr;
};

template <class Real>
void multiply(const Product<Real>& product);

// Each list's rows of `out` gain its values times the rows of `right` that it names. No list is empty.
template <class Real, size_t Height>
void multiply_sparse(Lists<Real, Height> left, Input<Real> right, Rows<Real> out, size_t columns);

// out[row] += the sum of the row's first `length` numbers, a tile's at most. Zeros must follow them.
template <class Real>
void add_sums(Input<Real> rows, size_t count, size_t length, Real* out);

// out[row] += one . many[row], for `count` rows. Reads nothing past `length`.
template <class Real>
void add_dots(const Real* one, Input<Real> many, size_t count, size_t length, Real* out);
// out[row][column] += left[row] . right[column], likewise; `length` is at least `lanes`.
template <class Real>
void add_dots(Input<Real> left, size_t rows, const Real* const* right, size_t columns, size_t length,
              Rows<Real> out);

// Blends factors[row] * along into out[row]. Touches nothing past `length`.
template <class Real>
void add_outer(const Real* factors, const Real* along, size_t count, size_t length, Blend how,
               Rows<Real> out);

// to[column][row] = from[row][column]. Reads nothing past `columns`. The last row fills the last vector.
template <class Real>
void transpose(const Real* const* from, size_t rows, size_t columns, Rows<Real> to);
template <class Real>
void transpose(Input<Real> from, size_t rows, size_t columns, Rows<Real> to);

}  // namespace slalom::engine
