// The vector type of this instruction-set level.
#pragma once

#include <array>
#include <numeric>
#include <xsimd/xsimd.hpp>

#include "core/network/tile.hpp"

namespace slalom::engine {

template <class Real>
using Vec = xsimd::batch<Real>;
static_assert(Vec<float>::size == lanes<float>);

template <class Real>
Vec<Real> load(const Real* from) {
  return Vec<Real>::load_unaligned(from);
}

// For a vector that is used more than once. Left alone, g++ loads it again for each use.
template <class Real>
Vec<Real> load_once(const Real* from) {
  typename Vec<Real>::register_type numbers = load(from);
#ifdef __aarch64__
  asm("" : "+w"(numbers));
#else
  asm("" : "+x"(numbers));
#endif
  return numbers;
}

template <class Real>
void store(Real* to, Vec<Real> numbers) {
  numbers.store_unaligned(to);
}

// True in the first `count` lanes.
template <class Real>
auto first_lanes(size_t count) {
  static constexpr std::array<Real, 16> indices{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return load(indices.data()) < Vec<Real>(static_cast<Real>(static_cast<int>(count)));
}

template <class Real>
std::array<Real, lanes<Real>> unpack(Vec<Real> numbers) {
  std::array<Real, lanes<Real>> each;
  store(each.data(), numbers);
  return each;
}

template <class Real>
double sum_in_double(Vec<Real> numbers) {
  const auto each = unpack(numbers);
  return std::reduce(each.begin(), each.end(), 0.0, [](double a, double b) { return a + b; });
}

// Calls body(0) ... body(Count - 1) in line, so that an array of vectors stays in registers.
template <size_t Count, class Body>
[[gnu::always_inline]] inline void unrolled(Body body) {
#pragma GCC unroll 32
  for (size_t index = 0; index < Count; ++index) body(index);
}

}  // namespace slalom::engine
