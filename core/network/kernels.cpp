// The kernels for thin operands, and transposition.
#include "core/network/kernels.hpp"

#include <algorithm>
#include <functional>

#include "core/network/shuffles.hpp"

namespace slalom::engine {
namespace {

// Pointers to Count rows from `first`; the last row stands in for those past it.
template <size_t Count, class Source>
[[gnu::always_inline]] inline auto row_group(Source from, size_t first, size_t rows) {
  std::array<std::decay_t<decltype(from[0])>, Count> group;
  if (first + Count <= rows) {
    unrolled<Count>([&](size_t row) { group[row] = from[first + row]; });
  } else {
    unrolled<Count>([&](size_t row) { group[row] = from[std::min(first + row, rows - 1)]; });
  }
  return group;
}

template <class Real, class Source>
void transpose_any(Source from, size_t rows, size_t columns, Rows<Real> to) {
  for (size_t first = 0; first < rows; first += lanes<Real>, to = to.from(0, lanes<Real>)) {
    const auto group = row_group<lanes<Real>>(from, first, rows);
    if (columns < piece<Real>) {
      for (size_t column = 0; column < columns; ++column)
        unrolled<lanes<Real>>([&](size_t row) { to[column][row] = group[row][column]; });
    } else {
      const size_t last = columns - piece<Real>;
      for (size_t column = 0; column < columns; column += piece<Real>)
        transpose_block(group.data(), std::min(column, last), to);
    }
  }
}

// The dot products of Height rows of `left` with up to Width rows of `right`. A ragged end is done with one
// vector that overlaps its neighbour, so `length` is at least `lanes`.
template <size_t Height, size_t Width, class Real, class Source>
void add_dot_block(Input<Real> left, Source right, size_t count, size_t length, Rows<Real> out) {
  constexpr size_t slots = round_up(Height * Width, lanes<Real>);
  const auto rows = row_group<Width>(right, 0, count);
  Vec<Real> sums[slots];
  unrolled<slots>([&](size_t slot) { sums[slot] = Real{0}; });
  const auto add = [&](size_t at, auto keep) __attribute__((always_inline)) {
    Vec<Real> factors[Height];
    unrolled<Height>([&](size_t r) { factors[r] = keep(load(left[r] + at)); });
    unrolled<Width>([&](size_t column) {
      const Vec<Real> shared = Height == 1 ? load(rows[column] + at) : load_once(rows[column] + at);
      unrolled<Height>([&](size_t r) {
        sums[r * Width + column] = xsimd::fma(factors[r], shared, sums[r * Width + column]);
      });
    });
  };
  const Vec<Real> zero(Real{0});
  const size_t last = length - lanes<Real>;
  size_t at = 0;
  for (; at <= last; at += lanes<Real>) add(at, std::identity());
  if (at < length)
    add(last, [&](Vec<Real> factor) { return xsimd::select(first_lanes<Real>(at - last), zero, factor); });

  alignas(vector_bytes) Real dots[slots];
  unrolled<slots / lanes<Real>>(
      [&](size_t v) { store(dots + v * lanes<Real>, sum_each(sums + v * lanes<Real>)); });
  constexpr size_t step = std::min(Width, lanes<Real>);
  using Piece = typename Native<Real, step * sizeof(Real)>::Type;
  unrolled<Height * Width / step>([&](size_t part) {
    const size_t first = part * step % Width;
    if (first >= count) return;
    Real* to = out[part * step / Width] + first;
    Piece old, more, index;
    std::memcpy(&old, to, sizeof old);
    std::memcpy(&more, dots + part * step, sizeof more);
    unrolled<step>([&](size_t lane) { index[lane] = lane; });
    old = index < static_cast<Real>(static_cast<int>(count - first)) ? old + more : old;
    std::memcpy(to, &old, sizeof old);
  });
}

template <class Real, class Combine>
void update_rows(const Real* factors, Real scale, const Real* along, size_t count, size_t length,
                 Rows<Real> out, Combine combine) {
  const size_t last = length - lanes<Real>;
  for (size_t row = 0; row < count; ++row) {
    const Vec<Real> factor(scale * factors[row]);
    Real* to = out[row];
    const Vec<Real> end = combine(factor, load(along + last), to + last);
#pragma GCC unroll 2
    for (size_t at = 0; at < last; at += lanes<Real>)
      store(to + at, combine(factor, load(along + at), to + at));
    store(to + last, end);
  }
}

}  // namespace

template <class Real>
void add_dots(const Real* one, Input<Real> many, size_t count, size_t length, Real* out) {
  if (length < lanes<Real>) {
    for (size_t row = 0; row < count; ++row)
      out[row] = std::inner_product(one, one + length, many[row], out[row]);
    return;
  }
  constexpr size_t group = dot_group<Real>;
  for (size_t first = 0; first < count; first += group) {
    const size_t rest = count - first;
    if (rest <= 4) return add_dot_block<1, 4, Real>({one}, many.from(first, 0), rest, length, {out + first});
    add_dot_block<1, group, Real>({one}, many.from(first, 0), rest, length, {out + first});
  }
}

template <class Real>
void add_dots(Input<Real> left, size_t rows, const Real* const* right, size_t columns, size_t length,
              Rows<Real> out) {
  constexpr size_t group = dot_group<Real>;
  for (size_t first = 0; first < columns; first += group) {
    for (size_t half = first; half < std::min(first + group, columns); half += group / 2)
      for (size_t row = 0; row + 1 < rows; row += 2)
        add_dot_block<2, group / 2>(left.from(row, 0), right + half, columns - half, length,
                                    out.from(row, half));
    if (rows % 2 == 1)
      add_dot_block<1, group>(left.from(rows - 1, 0), right + first, columns - first, length,
                              out.from(rows - 1, first));
  }
}

template <class Real>
void add_sums(Input<Real> rows, size_t count, size_t length, Real* out) {
  alignas(line_bytes) static constexpr auto ones = [] {
    std::array<Real, tile_patterns> numbers{};
    numbers.fill(1);
    return numbers;
  }();
  add_dots(ones.data(), rows, count, round_up(length, lanes<Real>), out);
}

template <class Real>
void add_outer(const Real* factors, const Real* along, size_t count, size_t length, Blend how,
               Rows<Real> out) {
  const auto keep = static_cast<Real>(how.keep), scale = static_cast<Real>(how.scale);
  if (length < lanes<Real>) {
    for (size_t at = 0; at < length; ++at)
      for (size_t row = 0; row < count; ++row)
        out[row][at] = scale * along[at] * factors[row] + (keep == 0 ? 0 : keep * out[row][at]);
  } else if (keep == 0) {
    update_rows(factors, scale, along, count, length, out, [](auto a, auto b, Real*) { return a * b; });
  } else {
    update_rows(factors, scale, along, count, length, out,
                [keep](auto a, auto b, Real* old) { return xsimd::fma(a, b, load(old) * keep); });
  }
}

template <class Real>
void transpose(const Real* const* from, size_t rows, size_t columns, Rows<Real> to) {
  transpose_any(from, rows, columns, to);
}

template <class Real>
void transpose(Input<Real> from, size_t rows, size_t columns, Rows<Real> to) {
  transpose_any(from, rows, columns, to);
}

template void add_dots(const float*, Input<float>, size_t, size_t, float*);
template void add_dots(const double*, Input<double>, size_t, size_t, double*);
template void add_dots(Input<float>, size_t, const float* const*, size_t, size_t, Rows<float>);
template void add_dots(Input<double>, size_t, const double* const*, size_t, size_t, Rows<double>);
template void add_sums(Input<float>, size_t, size_t, float*);
template void add_sums(Input<double>, size_t, size_t, double*);
template void add_outer(const float*, const float*, size_t, size_t, Blend, Rows<float>);
template void add_outer(const double*, const double*, size_t, size_t, Blend, Rows<double>);
template void transpose(const float* const*, size_t, size_t, Rows<float>);
template void transpose(const double* const*, size_t, size_t, Rows<double>);
template void transpose(Input<float>, size_t, size_t, Rows<float>);
template void transpose(Input<double>, size_t, size_t, Rows<double>);

}  // namespace slalom::engine
