// A list of structures that hold only doubles, without the columns that are NaN throughout. Most scores do
// not apply to any one problem, and a large study has millions of points.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "core/training/outcome.hpp"

namespace slalom {

template <class Item>
class Packed {
 public:
  static constexpr std::size_t all_columns = sizeof(Item) / sizeof(double);

  Packed() { places_.fill(absent); }

  Packed(const std::vector<Item>& items) : Packed() {
    for (std::size_t column = 0; column < all_columns; ++column) {
      const auto empty = [&](const Item& item) { return std::isnan(std::bit_cast<Numbers>(item)[column]); };
      if (!std::ranges::all_of(items, empty)) places_[column] = static_cast<std::uint8_t>(width_++);
    }
    size_ = width_ == 0 ? 0 : items.size();
    numbers_.reserve(size_ * width_);
    for (const Item& item : items)
      for (std::size_t column = 0; const double number : std::bit_cast<Numbers>(item))
        if (has(column++)) numbers_.push_back(number);
  }

  // Row after row of these columns. One that an Item lacks is passed over.
  Packed(const std::vector<std::size_t>& columns, std::vector<double> numbers) : Packed() {
    numbers_ = std::move(numbers);
    width_ = columns.size();
    size_ = numbers_.size() / width_;
    for (std::size_t place = 0; place < std::min<std::size_t>(width_, absent); ++place)
      if (columns[place] < all_columns) places_[columns[place]] = static_cast<std::uint8_t>(place);
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool has(std::size_t column) const { return places_[column] != absent; }

  double at(std::size_t row, std::size_t column) const {
    return has(column) ? numbers_[row * width_ + places_[column]] : no_value;
  }

  Item operator[](std::size_t row) const {
    Numbers numbers;
    for (std::size_t column = 0; column < all_columns; ++column) numbers[column] = at(row, column);
    return std::bit_cast<Item>(numbers);
  }

  std::vector<Item> unpacked() const {
    std::vector<Item> items(size_);
    for (std::size_t row = 0; row < size_; ++row) items[row] = (*this)[row];
    return items;
  }

 private:
  using Numbers = std::array<double, all_columns>;
  static constexpr std::uint8_t absent = 255;

  std::array<std::uint8_t, all_columns> places_;  // of each column within a row
  std::size_t width_ = 0, size_ = 0;
  std::vector<double> numbers_;
};

// A run's learning curve.
struct Curve : Packed<Point> {
  using Packed::Packed;

  double epoch(std::size_t point) const { return at(point, 0); }
  double seconds(std::size_t point) const { return at(point, 1); }
  double work(std::size_t point) const { return at(point, 2); }
  double score(std::size_t point, Metric metric) const { return at(point, 3 + metric.index()); }

  // The first of the points before `end` that has the lowest score.
  std::size_t lowest(Metric metric, std::size_t end) const {
    std::size_t best = 0;
    for (std::size_t point = 1; point < end; ++point)
      if (score(point, metric) < score(best, metric)) best = point;
    return best;
  }
};

}  // namespace slalom
