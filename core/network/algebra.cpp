#include "core/network/algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "core/network/kernels.hpp"

namespace slalom::engine {
namespace {

template <class Real>
using Dense = Eigen::Matrix<std::remove_const_t<Real>, Eigen::Dynamic, Eigen::Dynamic>;

// Each row is a column. Eigen's sums depend on alignment, so it works on copies of these.
template <class Real>
auto as_columns(Rows<Real> rows, size_t count, size_t length) {
  using Target = std::conditional_t<std::is_const_v<Real>, const Dense<Real>, Dense<Real>>;
  return Eigen::Map<Target, 0, Eigen::OuterStride<>>(rows.data, static_cast<Eigen::Index>(length),
                                                     static_cast<Eigen::Index>(count),
                                                     static_cast<Eigen::Index>(rows.stride));
}

enum class Sweep : std::uint8_t { down, up };

// Substitution for `count` rows of a triangular system, from `first`. The unknowns' rows hold whole vectors.
// Halving leaves nearly all the arithmetic to large products.
template <class Real>
void substitute(Scalars<Real> triangle, Sweep sweep, size_t first, size_t count, Rows<Real> unknowns) {
  const auto [data, down, across] = triangle;
  if (count == 1)
    return blend(unknowns[first], unknowns.stride, {0, 1 / data[first * (down + across)]}, unknowns[first]);
  const size_t early = count / 2, late = count - early;
  const size_t known = sweep == Sweep::down ? first : first + late,
               rest = sweep == Sweep::down ? first + early : first;
  substitute(triangle, sweep, known, early, unknowns);
  multiply<Real>({.left = {data + rest * down + known * across, down, across},
                  .right = unknowns.from(known, 0),
                  .out = unknowns.from(rest, 0),
                  .rows = late,
                  .depth = early,
                  .columns = unknowns.stride,
                  .finish = Finish::blend,
                  .blend = {1, -1}});
  substitute(triangle, sweep, rest, late, unknowns);
}

}  // namespace

template <class Real>
void multiply_plain(Input<Real> left, Input<Real> right, size_t rows, size_t depth, size_t columns,
                    Rows<Real> out, Buffer<Real>& spare) {
  const Scalars<Real> scalars{left.data, left.stride, 1};
  if (columns < lanes<Real>) {
    spare.resize(std::max(spare.size(), (depth + rows) * lanes<Real>));
    const Rows<Real> padded{spare.data(), lanes<Real>}, product = padded.from(depth, 0);
    copy_padded(right, depth, columns, padded);
    multiply<Real>({scalars, padded, product, rows, depth, columns});
    for (size_t row = 0; row < rows; ++row) copy_part(product[row], columns, out[row]);
    return;
  }
  // A tile's columns of `right` stay in cache. The last tile takes in a rest that is under a vector.
  for (size_t first = 0, count = 0; first < columns; first += count) {
    count = columns - first < tile_patterns + lanes<Real> ? columns - first : tile_patterns;
    multiply<Real>({scalars, right.from(0, first), out.from(0, first), rows, depth, count, Finish::blend});
  }
}

template <class Real>
bool solve_damped(Input<Real> matrix, size_t size, double damping, Input<Real> right, size_t count,
                  Rows<Real> out) {
  Dense<Real> damped = as_columns(matrix, size, size);
  damped.diagonal().array() += static_cast<Real>(damping);
  const Eigen::LLT<Eigen::Ref<Dense<Real>>> factors(damped);
  if (factors.info() != Eigen::Success) return false;
  const size_t padded = count == 1 ? 1 : round_up(count, lanes<Real>);
  Dense<Real> solution = Dense<Real>::Zero(padded, size);  // a row for each right-hand side
  solution.topRows(count) = as_columns(right, count, size).transpose();
  if (count == 1) {
    factors.solveInPlace(Eigen::Map<Eigen::Vector<Real, Eigen::Dynamic>>(solution.data(), size));
  } else {
    const Rows<Real> unknowns{solution.data(), padded};
    substitute<Real>({damped.data(), 1, size}, Sweep::down, 0, size, unknowns);
    substitute<Real>({damped.data(), size, 1}, Sweep::up, 0, size, unknowns);
  }
  as_columns(out, count, size) = solution.topRows(count).transpose();
  return solution.allFinite();
}

// Always in double: the solver takes long to compile, and little of its time is in vectors.
template <class Real>
bool decompose(Input<Real> matrix, size_t size, Real* values, Rows<Real> vectors) {
  const Dense<double> wide = as_columns(matrix, size, size).template cast<double>();
  if (!wide.allFinite()) return false;
  const Eigen::SelfAdjointEigenSolver<Dense<double>> solver(wide);
  if (solver.info() != Eigen::Success) return false;
  std::copy_n(solver.eigenvalues().data(), size, values);
  as_columns(vectors, size, size) = solver.eigenvectors().cast<Real>();
  return true;
}

template void multiply_plain(Input<float>, Input<float>, size_t, size_t, size_t, Rows<float>, Buffer<float>&);
template bool solve_damped(Input<float>, size_t, double, Input<float>, size_t, Rows<float>);
template bool decompose(Input<float>, size_t, float*, Rows<float>);
template void multiply_plain(Input<double>, Input<double>, size_t, size_t, size_t, Rows<double>,
                             Buffer<double>&);
template bool solve_damped(Input<double>, size_t, double, Input<double>, size_t, Rows<double>);
template bool decompose(Input<double>, size_t, double*, Rows<double>);

}  // namespace slalom::engine
