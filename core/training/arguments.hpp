// Checks of the vectors and matrices that a trainer passes to the host.
#pragma once

#include <fmt/format.h>
#include <slalom/abi.h>

#include <stdexcept>

#include "core/network/tile.hpp"

namespace slalom::engine {

struct Misuse : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class Real>
Real* checked(slalom_vector vector, size_t size, const char* what) {
  if (vector.size != size || vector.data == nullptr)
    throw Misuse(fmt::format("wrong size: {} has {} numbers, and needs {}", what, vector.size, size));
  return static_cast<Real*>(vector.data);
}

// The boundary's columns are the engine's rows.
template <class Real>
Rows<Real> checked(slalom_matrix matrix, size_t rows, size_t columns, const char* what) {
  if (matrix.rows != rows || matrix.columns != columns)
    throw Misuse(fmt::format("wrong size: {} is {} by {}, and must be {} by {}", what, matrix.rows,
                             matrix.columns, rows, columns));
  if (rows * columns == 0 || matrix.data == nullptr || matrix.stride < rows)
    throw Misuse(fmt::format("wrong size: {} is empty, or its stride is less than its rows", what));
  return {static_cast<Real*>(matrix.data), matrix.stride};
}

}  // namespace slalom::engine
