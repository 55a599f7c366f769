// The register-blocked matrix products, dense and sparse.
#include <algorithm>
#include <utility>

#include "core/network/kernels.hpp"
#include "core/network/simd.hpp"

namespace slalom::engine {
namespace {

// A block of sums fills three quarters of the registers; the operands need the rest.
constexpr size_t most_sums = vector_bytes == 64 ? 24 : 12;
constexpr size_t tallest = 6;
constexpr size_t widest(size_t height) { return std::min<size_t>(most_sums / height, height == 1 ? 8 : 4); }

template <class Real, size_t Height, size_t Width>
[[gnu::always_inline]] inline void multiply_block(const Product<Real>& product, size_t row, size_t column) {
  Vec<Real> sums[Height][Width];
  const auto each = [&](auto body) __attribute__((always_inline)) {
    unrolled<Height * Width>([&](size_t at) { body(sums[at / Width][at % Width], at / Width, at % Width); });
  };
  each([](auto& sum, size_t, size_t) { sum = Real{0}; });

  const auto [first, row_stride, depth_stride] = product.left;
  const size_t across = row_stride, right_stride = product.right.stride;
  const Real* left = first + row * across;
  const Real* right = product.right.data + column;
  size_t remaining = product.depth;
  do {
    each([&](auto& sum, size_t r, size_t v) {
      sum = xsimd::fma(Vec<Real>(left[r * across]), load(right + v * lanes<Real>), sum);
    });
    left += depth_stride;
    right += right_stride;
  } while (--remaining != 0);

  const Rows<Real> out = product.out.from(row, column);
  const Real* biases = product.biases;
  const auto finish = [&](auto combine) __attribute__((always_inline)) {
    each([&](auto& sum, size_t r, size_t v) {
      Real* to = out[r] + v * lanes<Real>;
      store(to, combine(sum, to, r));
    });
  };
  switch (product.finish) {
    case Finish::set:
      return finish([](auto sum, Real*, size_t) { return sum; });
    case Finish::bias:
      return finish([&](auto sum, Real*, size_t r) { return sum + biases[row + r]; });
    case Finish::add:
      return finish([](auto sum, Real* to, size_t) { return sum + load(to); });
    case Finish::times:
      return finish([](auto sum, Real* to, size_t) { return sum * load(to); });
  }
}

// Blocks of one size along one side of the product.
struct Run {
  size_t first, blocks, size;
};

// Cuts `count` into as few blocks as can be, whose sizes differ by at most one: a thin block is slow.
std::array<Run, 2> cut_evenly(size_t count, size_t largest) {
  if (count <= largest) return {{{0, 1, count}, {count, 0, 0}}};
  const auto blocks = static_cast<unsigned>(divide_up(count, largest));
  const size_t size = static_cast<unsigned>(count) / blocks, larger = count - size * blocks;
  return {{{0, larger, size + 1}, {larger * (size + 1), blocks - larger, size}}};
}

// The larger operand is in the outer loop, so it is read once while the smaller stays in cache.
template <class Real, size_t Height, size_t Width>
void multiply_blocks(const Product<Real>& product, Run rows, Run vectors) {
  const bool rows_outside = product.rows >= product.columns;
  const size_t outer = rows_outside ? rows.blocks : vectors.blocks;
  const size_t inner = rows_outside ? vectors.blocks : rows.blocks;
  for (size_t i = 0; i < outer; ++i)
    for (size_t j = 0; j < inner; ++j)
      multiply_block<Real, Height, Width>(product, rows.first + (rows_outside ? i : j) * Height,
                                          (vectors.first + (rows_outside ? j : i) * Width) * lanes<Real>);
}

template <class Real, size_t... Index>
constexpr auto block_kernels(std::index_sequence<Index...>) {
  return std::array{&multiply_blocks<Real, Index / 8 + 1, std::min(Index % 8 + 1, widest(Index / 8 + 1))>...};
}

// Narrow rows get two sets of sums, to hide the latency of the multiply-add.
template <class Real, size_t Width>
void multiply_lists(const Lists<Real>& left, Input<Real> right, Rows<Real> out) {
  constexpr size_t sets = Width <= most_sums / 2 ? 2 : 1;
  const Real* values = left.values;
  const std::uint16_t* indices = left.indices;
  for (const List list : left.lists) {
    Real* to = out[list.row];
    Vec<Real> sums[sets][Width];
    unrolled<Width>([&](size_t v) {
      sums[sets - 1][v] = Real{0};
      sums[0][v] = load(to + v * lanes<Real>);
    });
    for (const Real* end = values + list.length; values != end; values += list_step, indices += list_step) {
      unrolled<list_step>([&](size_t entry) {
        const Vec<Real> value(values[entry]);
        const Real* from = right[indices[entry]];
        Vec<Real>* sum = sums[entry % sets];
        unrolled<Width>([&](size_t v) { sum[v] = xsimd::fma(value, load(from + v * lanes<Real>), sum[v]); });
      });
    }
    unrolled<Width>([&](size_t v) {
      store(to + v * lanes<Real>, sets == 1 ? sums[0][v] : sums[0][v] + sums[sets - 1][v]);
    });
  }
}

template <class Real, size_t... Index>
constexpr auto list_kernels(std::index_sequence<Index...>) {
  return std::array{&multiply_lists<Real, Index + 1>...};
}

}  // namespace

template <class Real>
void multiply(const Product<Real>& product) {
  static constexpr auto kernels = block_kernels<Real>(std::make_index_sequence<tallest * 8>());
  for (const Run rows : cut_evenly(product.rows, tallest)) {
    if (rows.blocks == 0) continue;
    for (const Run vectors : cut_evenly(divide_up(product.columns, lanes<Real>), widest(rows.size)))
      if (vectors.blocks != 0) kernels[(rows.size - 1) * 8 + vectors.size - 1](product, rows, vectors);
  }
}

template <class Real>
void multiply_sparse(const Lists<Real>& left, Input<Real> right, Rows<Real> out, size_t columns) {
  static constexpr auto kernels = list_kernels<Real>(std::make_index_sequence<8>());
  for (const Run vectors : cut_evenly(divide_up(columns, lanes<Real>), kernels.size())) {
    for (size_t block = 0; block < vectors.blocks; ++block) {
      const size_t column = (vectors.first + block * vectors.size) * lanes<Real>;
      kernels[vectors.size - 1](left, right.from(0, column), out.from(0, column));
    }
  }
}

template void multiply(const Product<float>&);
template void multiply(const Product<double>&);
template void multiply_sparse(const Lists<float>&, Input<float>, Rows<float>, size_t);
template void multiply_sparse(const Lists<double>&, Input<double>, Rows<double>, size_t);

}  // namespace slalom::engine
