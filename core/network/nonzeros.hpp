// The layout of the index that index_nonzeros builds. Each input is its column's base plus a deviation, and
// each pattern lists its deviations that are not zero. Where the data is small, PairedLists follow.
#pragma once

#include "core/network/lists.hpp"
#include "core/network/tile.hpp"

namespace slalom::engine {

template <class Real>
class Nonzeros {
 public:
  // The index starts with this. Its arrays follow, at these offsets in bytes.
  struct Header {
    std::size_t bases, starts, entries;
    std::size_t pair_starts, pair_lists, pair_entries, pair_count;
    bool has_bases;  // some are not zero
  };

  explicit Nonzeros(std::span<const std::byte> index) : index_(index) {}

  bool empty() const { return index_.empty(); }
  bool has_bases() const { return header().has_bases; }
  const Real* bases() const { return at<Real>(header().bases); }
  const std::size_t* starts() const { return at<std::size_t>(header().starts); }
  const Entry<Real>* entries() const { return at<Entry<Real>>(header().entries); }

  std::span<const Entry<Real>> of(std::size_t pattern) const {
    return {entries() + starts()[pattern], entries() + starts()[pattern + 1]};
  }

  std::size_t pair_count() const { return header().pair_count; }  // entries, in both directions
  Lists<Real, 2> pairs(Tile tile, Listed listed) const {
    const std::size_t* start = at<std::size_t>(header().pair_starts) + 2 * tile.first / tile_patterns +
                               static_cast<std::size_t>(listed);
    return {{at<List<2>>(header().pair_lists) + start[0], start[1] - start[0]},
            at<Entry<Real, 2>>(header().pair_entries)};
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
