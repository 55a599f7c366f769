// A sparse matrix, as the kernels read it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace slalom::engine {

// One column's values in each of a list's rows.
template <class Real, std::size_t Height = 1>
struct Entry {
  std::uint32_t index;
  std::array<Real, Height> values;
};

// The entries of one row, or of two with similar nonzeros, so that what the product loads is used twice.
template <std::size_t Height = 1>
struct List {
  std::size_t first;  // among the entries
  std::uint32_t length;
  std::array<std::uint32_t, Height> rows;
};

template <class Real, std::size_t Height = 1>
struct Lists {
  std::span<const List<Height>> lists;
  const Entry<Real, Height>* entries;
};

// The first layer's forward product needs a tile's nonzeros by pattern, and its gradient needs them by input.
enum class Listed : std::uint8_t { by_pattern, by_input };

}  // namespace slalom::engine
