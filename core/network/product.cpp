// The register-blocked matrix products, dense and sparse.
#include <algorithm>
#include <utility>

#include "core/network/kernels.hpp"
#include "core/network/simd.hpp"

namespace slalom::engine {
namespace {

// A block of sums fills three quarters of the registers; the operands need the rest.
constexpr unsigned most_sums = vector_bytes == 64 ? 24 : 12;
constexpr unsigned longest_side = 8;
constexpr unsigned widest(unsigned height) {
  return height > 6 ? 1 : std::min(most_sums / height, height == 1 ? longest_side : 4);
}

// A block with fewer than eight sums waits on the multiply-add's latency, so few vectors get other heights.
constexpr unsigned tallest(unsigned vectors) {
  if (vectors == 1) return longest_side;
  return most_sums == 12 && vectors % 2 == 1 && vectors < 12 ? 4 : 6;
}

template <class Real, size_t Height, size_t Width>
[[gnu::always_inline]] inline void multiply_block(const Product<Real>& product, size_t row, size_t column) {
  Vec<Real> sums[Height][Width];
  const auto each = [&](auto body) __attribute__((always_inline)) {
    unrolled<Height * Width>([&](size_t at) { body(sums[at / Width][at % Width], at / Width, at % Width); });
  };
  const Rows<Real> out = product.out.from(row, column);
  // A ragged end is blended with a vector that overlaps its neighbour.
  const size_t last = product.finish == Finish::blend
                          ? std::min(Width * lanes<Real>, product.columns - column) - lanes<Real>
                          : (Width - 1) * lanes<Real>;
  const auto place = [last](size_t v) { return v + 1 == Width ? last : v * lanes<Real>; };
  if (product.finish == Finish::bias) {
    each([&](auto& sum, size_t r, size_t) { sum = product.biases[row + r]; });
  } else {
    each([](auto& sum, size_t, size_t) { sum = Real{0}; });
  }
  if (product.finish >= Finish::add)
    unrolled<Height>([&](size_t r) { __builtin_prefetch(out[r] + Width * lanes<Real> - 1); });

  const size_t across = product.left.row_stride;
  const Real* left = product.left.data + row * across;
  const Real* right = product.right.data + column;
  const auto step = [&](const Real* from) __attribute__((always_inline)) {
    // The block's shorter side stays in registers, while the longer passes through.
    if constexpr (Height < Width) {
      Vec<Real> scalars[Height];
      unrolled<Height>([&](size_t r) { scalars[r] = left[r * across]; });
      unrolled<Width>([&](size_t v) {
        const Vec<Real> vector = Height == 1 ? load(from + place(v)) : load_once(from + place(v));
        unrolled<Height>([&](size_t r) { sums[r][v] = xsimd::fma(scalars[r], vector, sums[r][v]); });
      });
    } else {
      Vec<Real> vectors[Width];
      unrolled<Width>([&](size_t v) { vectors[v] = load_once(from + place(v)); });
      each([&](auto& sum, size_t r, size_t v) {
        sum = xsimd::fma(Vec<Real>(left[r * across]), vectors[v], sum);
      });
    }
    left += product.left.depth_stride;
  };
  size_t at = 0;
  if (product.right_order == nullptr) {
    do step(right + at * product.right.stride);
    while (++at != product.depth);
  } else {
    do step(right + product.right_order[at] * product.right.stride);
    while (++at != product.depth);
  }

  if (product.finish == Finish::add) {
    each([&](auto& sum, size_t r, size_t v) { sum += load(out[r] + place(v)); });
  } else if (product.finish == Finish::times) {
    each([&](auto& sum, size_t r, size_t v) { sum *= load(out[r] + place(v)); });
  } else if (product.finish == Finish::blend) {
    const auto keep = static_cast<Real>(product.blend.keep), scale = static_cast<Real>(product.blend.scale);
    each([&](auto& sum, size_t, size_t) { sum *= scale; });
    if (keep != 0)
      each([&](auto& sum, size_t r, size_t v) {
        sum = xsimd::fma(Vec<Real>(keep), load(out[r] + place(v)), sum);
      });
  }
  each([&](auto& sum, size_t r, size_t v) { store(out[r] + place(v), sum); });
}

// Calls visit(std::integral_constant) for a value from 1 to Most.
template <unsigned Most, class Visit>
[[gnu::always_inline]] inline void with_constant(unsigned value, Visit visit) {
  if constexpr (Most > 1) {
    if (value < Most) return with_constant<Most - 1>(value, visit);
  }
  visit(std::integral_constant<unsigned, Most>());
}

// Blocks of one size along one side of the product.
struct Run {
  unsigned first, blocks;
};

// Cuts `count` into as few blocks as can be, whose sizes differ by at most one: a thin block is slow.
// The larger come last, so the last two of `count` share a block. Calls visit(run, size).
template <class Visit>
[[gnu::always_inline]] inline void cut_evenly(unsigned count, unsigned largest, Visit visit) {
  if (count <= largest) return visit(Run{0, 1}, count);
  const unsigned blocks = (count + largest - 1) / largest, size = count / blocks, larger = count % blocks;
  visit(Run{0, blocks - larger}, size);
  if (larger != 0) visit(Run{(blocks - larger) * size, larger}, size + 1);
}

// The larger operand is in the outer loop, so it is read once while the smaller stays in cache.
template <class Real, size_t Height, size_t Width>
[[gnu::noinline]] void multiply_blocks(const Product<Real>& given, Run rows, Run vectors) {
  const Product<Real> product = given;  // which no store can alias
  constexpr size_t width = Width * lanes<Real>;
  const size_t first_row = rows.first, end_row = first_row + rows.blocks * Height;
  const size_t first_column = vectors.first * lanes<Real>, end_column = first_column + vectors.blocks * width;
  if (product.rows >= product.columns || product.depth < 16) {
    for (size_t row = first_row; row < end_row; row += Height)
      for (size_t column = first_column; column < end_column; column += width)
        multiply_block<Real, Height, Width>(product, row, column);
    return;
  }
  // Rows of `right` that lie far apart are beyond the hardware's foresight, so each block fetches a share
  // of the next panel.
  const size_t share = product.right_order == nullptr && product.right.stride * sizeof(Real) > 8 * line_bytes
                           ? divide_up(product.depth, rows.blocks)
                           : 0;
  for (size_t column = first_column; column < end_column; column += width) {
    size_t fetched = 0;
    for (size_t row = first_row; row < end_row; row += Height) {
      for (const size_t end = std::min(fetched + share, product.depth); fetched < end; ++fetched)
        prefetch(product.right[fetched] + column + width + line_bytes / sizeof(Real) - 1, width);
      if (product.upcoming != nullptr) product.upcoming->fetch(1);
      multiply_block<Real, Height, Width>(product, row, column);
    }
  }
}

// Few sums would wait on the multiply-add's latency, so they take two entries at a step, with a set for each.
template <class Real, size_t Height, size_t Width>
[[gnu::noinline]] void multiply_lists(Lists<Real, Height> left, Input<Real> right, Rows<Real> out) {
  constexpr size_t sets = Height * Width <= 4 ? 2 : 1;
  for (const List<Height>& list : left.lists) {
    Vec<Real> sums[sets][Height * Width];
    const auto add = [&](size_t set, const Entry<Real, Height>& entry, Real share)
        __attribute__((always_inline)) {
      const Real* from = right[entry.index];
      unrolled<Width>([&](size_t v) {
        const Vec<Real> shared =
            Height == 1 ? load(from + v * lanes<Real>) : load_once(from + v * lanes<Real>);
        unrolled<Height>([&](size_t r) {
          Vec<Real>& sum = sums[set][r * Width + v];
          sum = xsimd::fma(Vec<Real>(share * entry.values[r]), shared, sum);
        });
      });
    };
    unrolled<sets * Height * Width>([&](size_t at) { sums[at % sets][at / sets] = Real{0}; });
    Real* to[Height];
    unrolled<Height>([&](size_t r) { prefetch(to[r] = out[list.rows[r]], Width * lanes<Real>); });
    const Entry<Real, Height>*entry = left.entries + list.first, *end = entry + list.length;
    if constexpr (sets == 2) {  // a branch on an odd length would be mispredicted
      add(0, *entry, static_cast<Real>(list.length % 2));
      entry += list.length % 2;
    }
    for (; entry != end; entry += sets) unrolled<sets>([&](size_t set) { add(set, entry[set], 1); });
    unrolled<Height * Width>([&](size_t at) {
      Real* place = to[at / Width] + at % Width * lanes<Real>;
      store(place, load(place) + (sets == 1 ? sums[0][at] : sums[0][at] + sums[sets - 1][at]));
    });
  }
}

}  // namespace

template <class Real>
void multiply(const Product<Real>& product) {
  const auto count = static_cast<unsigned>(divide_up(product.columns, lanes<Real>));
  cut_evenly(product.rows, tallest(count), [&](Run rows, unsigned size) {
    with_constant<longest_side>(size, [&](auto height) {
      constexpr unsigned most = widest(decltype(height)::value);
      cut_evenly(count, most, [&](Run vectors, unsigned length) {
        with_constant<most>(length, [&](auto width) {
          multiply_blocks<Real, decltype(height)::value, decltype(width)::value>(product, rows, vectors);
        });
      });
    });
  });
}

template <class Real, size_t Height>
void multiply_sparse(Lists<Real, Height> left, Input<Real> right, Rows<Real> out, size_t columns) {
  constexpr unsigned most = longest_side / Height;
  cut_evenly(divide_up(columns, lanes<Real>), most, [&](Run vectors, unsigned size) {
    for (size_t block = 0; block < vectors.blocks; ++block) {
      const size_t column = (vectors.first + block * size) * lanes<Real>;
      with_constant<most>(size, [&](auto width) {
        multiply_lists<Real, Height, decltype(width)::value>(left, right.from(0, column),
                                                             out.from(0, column));
      });
    }
  });
}

template void multiply(const Product<float>&);
template void multiply(const Product<double>&);
template void multiply_sparse(Lists<float, 1>, Input<float>, Rows<float>, size_t);
template void multiply_sparse(Lists<float, 2>, Input<float>, Rows<float>, size_t);
template void multiply_sparse(Lists<double, 1>, Input<double>, Rows<double>, size_t);
template void multiply_sparse(Lists<double, 2>, Input<double>, Rows<double>, size_t);

}  // namespace slalom::engine
