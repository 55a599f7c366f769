// The layout of the index that index_nonzeros builds.
//
// Each input is its column's base plus a deviation, and most deviations are zero. Per tile, the others
// are listed twice: by pattern for the forward product, and by input for the gradient. A list serves
// two rows with similar nonzeros, so that what the product loads is used twice.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/network/tile.hpp"

namespace slalom::engine {

// Lists are padded with zeros to a multiple of this, and sorted by length so that branches are foreseen.
inline constexpr std::size_t list_step = 2;

struct List {
  std::uint16_t rows[2], length;
};

// The entries of one list follow those of the one before. Each has an index, and a value for either row.
template <class Real>
struct Lists {
  std::span<const List> lists;
  const Real* values;
  const std::uint16_t* indices;
};

enum class Listed : std::uint8_t { by_pattern, by_input };

template <class Real>
class Nonzeros {
 public:
  // The index starts with this, and its arrays follow at these offsets in bytes.
  struct Header {
    std::size_t entries, bases, starts, lists, values, indices;
  };
  // Where the lists of one tile and direction begin.
  struct Start {
    std::size_t list, entry;
  };

  explicit Nonzeros(std::span<const std::byte> index) : index_(index) {}

  bool empty() const { return index_.empty(); }
  std::size_t entries() const { return header().entries; }  // of both directions
  const Real* bases() const { return at<Real>(header().bases); }

  Lists<Real> lists(Tile tile, Listed listed) const {
    const Start* start =
        at<Start>(header().starts) + 2 * tile.first / tile_patterns + static_cast<std::size_t>(listed);
    return {{at<List>(header().lists) + start->list, start[1].list - start->list},
            at<Real>(header().values) + 2 * start->entry,
            at<std::uint16_t>(header().indices) + start->entry};
  }

 private:
  template <class Type>
  const Type* at(std::size_t offset) const {
    return reinterpret_cast<const Type*>(index_.data() + offset);
  }
  const Header& header() const { return *at<Header>(0); }

  std::span<const std::byte> index_;
};

}  // namespace slalom::engine
