#include "core/network/algebra.hpp"

#include <Eigen/Cholesky>

#include "core/network/kernels.hpp"

namespace slalom::engine {

template <class Real>
void multiply_plain(Input<Real> left, Input<Real> right, size_t rows, size_t depth, size_t columns,
                    Rows<Real> out) {
  const bool ragged = columns % lanes<Real> != 0;
  Grid<Real> spare_right(ragged ? depth : 0), spare_out(ragged ? rows : 0);
  for_each_tile(columns, [&](Tile tile) {
    write_tile(out, rows, tile, spare_out.rows(), [&](Rows<Real> part) {
      multiply<Real>({{left.data, left.stride, 1},
                      read_tile(right, depth, tile, spare_right.rows()),
                      part,
                      rows,
                      depth,
                      tile.count});
    });
  });
}

template <class Real>
bool solve_damped(Input<Real> matrix, size_t size, double damping, const Real* right, Real* out) {
  using Matrix = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic>;
  using Vector = Eigen::Matrix<Real, Eigen::Dynamic, 1>;
  const auto side = static_cast<Eigen::Index>(size);
  Matrix damped = Eigen::Map<const Matrix, 0, Eigen::OuterStride<>>(matrix.data, side, side,
                                                                    static_cast<Eigen::Index>(matrix.stride));
  damped.diagonal().array() += static_cast<Real>(damping);
  const Eigen::LLT<Eigen::Ref<Matrix>> factors(damped);
  if (factors.info() != Eigen::Success) return false;
  // Eigen's sums depend on alignment, so they run on its own vector and not on the caller's.
  Vector solution = Eigen::Map<const Vector>(right, side);
  factors.solveInPlace(solution);
  std::copy_n(solution.data(), size, out);
  return solution.allFinite();
}

template void multiply_plain(Input<float>, Input<float>, size_t, size_t, size_t, Rows<float>);
template void multiply_plain(Input<double>, Input<double>, size_t, size_t, size_t, Rows<double>);
template bool solve_damped(Input<float>, size_t, double, const float*, float*);
template bool solve_damped(Input<double>, size_t, double, const double*, double*);

}  // namespace slalom::engine
