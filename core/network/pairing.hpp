// Lists that serve two rows each. They take long to make, so they are for a part that passes whole.
#pragma once

#include "core/network/lists.hpp"
#include "core/network/tile.hpp"

namespace slalom::engine {

// For each tile, its lists by pattern and then those by input.
template <class Real>
struct PairedLists {
  std::vector<size_t> starts;  // where each of those begins among the lists, and the last one's end
  std::vector<List<2>> lists;
  std::vector<Entry<Real, 2>> entries;
};

// Lists the deviations from the bases. Gives nothing if that takes over `most_bytes`.
template <class Real>
PairedLists<Real> pair_lists(Rows<const Real> data, size_t patterns, const std::vector<Real>& bases,
                             size_t most_bytes);

}  // namespace slalom::engine
