// Linear algebra that trainers hand to the host, so that it is fast and counted.
#pragma once

#include "core/network/tile.hpp"

namespace slalom::engine {

// out (rows by columns) = left (rows by depth) times right (depth by columns), with no padding anywhere.
template <class Real>
void multiply_plain(Input<Real> left, Input<Real> right, size_t rows, size_t depth, size_t columns,
                    Rows<Real> out);

// Solves (matrix + damping I) out = right. False unless that is positive definite.
template <class Real>
bool solve_damped(Input<Real> matrix, size_t size, double damping, const Real* right, Real* out);

}  // namespace slalom::engine
