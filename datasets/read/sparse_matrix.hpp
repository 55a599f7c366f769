// A matrix of compressed sparse rows, in the arrays that scipy.sparse.save_npz writes.
#pragma once

#include "datasets/read/npy.hpp"

namespace slalom::data {

bool is_sparse_matrix(const Arrays& arrays);

// Its columns are x1, x2 ... Throws InputError.
Table sparse_matrix_table(const Arrays& arrays, const std::string& origin);

}  // namespace slalom::data
