#include "core/network/batch.hpp"

#include "core/network/kernels.hpp"

namespace slalom::engine {

template <class Real>
Batch<Real>::Batch(const Patterns& patterns, size_t inputs, size_t outputs)
    : patterns_(patterns),
      inputs_{static_cast<const Real*>(patterns.inputs), inputs},
      targets_{static_cast<const Real*>(patterns.targets), outputs},
      target_tile_(outputs) {}

template <class Real>
void Batch<Real>::keep_inputs() {
  kept_inputs_ = turn_all(inputs_);
}

template <class Real>
void Batch<Real>::keep_panels() {
  if (!small(inputs_)) return;
  constexpr size_t panel = widest_panel<Real>;
  const size_t width = inputs_.stride, padded = round_up(width, panel);
  input_panels_.resize(round_up(count(), panel) * width);
  pattern_panels_.resize(round_up(count(), tile_patterns) * padded);
  for (size_t first = 0; first < count(); first += panel)
    turn(inputs_, {first, std::min(panel, count() - first)}, {&input_panels_[first * width], panel});
  for_each_tile(count(), [&](Tile tile) {
    for (size_t pattern = 0; pattern < tile.count; ++pattern)
      for (size_t input = 0; input < width; input += panel)
        std::copy_n(input_row(tile.first + pattern) + input, std::min(panel, width - input),
                    &pattern_panels_[tile.first * padded + input * tile_patterns + pattern * panel]);
  });
}

template <class Real>
void Batch<Real>::keep_targets() {
  kept_targets_ = turn_all(targets_);
}

template <class Real>
std::array<const Real*, tile_patterns> Batch<Real>::rows(Rows<const Real> source, Tile tile) const {
  std::array<const Real*, tile_patterns> found;
  for (size_t pattern = 0; pattern < tile.count; ++pattern)
    found[pattern] = source[index(tile.first + pattern)];
  return found;
}

template <class Real>
Rows<const Real> Batch<Real>::turn(Rows<const Real> source, Tile tile, Rows<Real> to) const {
  transpose(rows(source, tile).data(), tile.count, source.stride, to);
  return to;
}

template <class Real>
std::vector<Grid<Real>> Batch<Real>::turn_all(Rows<const Real> source) const {
  std::vector<Grid<Real>> tiles;
  if (small(source))
    for_each_tile(count(), [&](Tile tile) { turn(source, tile, tiles.emplace_back(source.stride).rows()); });
  return tiles;
}

template <class Real>
Rows<const Real> Batch<Real>::copy(Tile tile) {
  if (input_rows_.empty()) input_rows_ = Grid<Real>(tile_patterns, inputs_.stride);
  for (size_t pattern = 0; pattern < tile.count; ++pattern) {
    Real* to = input_rows_[pattern];
    std::copy_n(has_rows() ? input_row(tile.first + pattern) : Nonzeros<Real>(patterns_.nonzeros).bases(),
                inputs_.stride, to);
    if (has_rows()) continue;
    for (const auto [input, deviation] : nonzeros(tile.first + pattern)) to[input] += deviation[0];
  }
  return input_rows_.rows();
}

template <class Real>
Rows<const Real> Batch<Real>::by_input(Tile tile) {
  if (inputs_kept()) return kept_inputs_[tile.first / tile_patterns].rows();
  if (input_tile_.empty()) input_tile_ = Grid<Real>(inputs_.stride);
  if (has_rows()) return turn(inputs_, tile, input_tile_.rows());
  transpose<Real>(copy(tile), tile.count, inputs_.stride, input_tile_.rows());
  return input_tile_.rows();
}

template <class Real>
LayerInputs<Real> Batch<Real>::by_pattern(Tile tile) {
  if (panels_kept()) {
    const Real* first = &pattern_panels_[tile.first * round_up(inputs_.stride, widest_panel<Real>)];
    return {.by_pattern = {first, widest_panel<Real>}, .in_panels = true};
  }
  // Rows are read in whole vectors, which must not pass the end of the data.
  const size_t last =
      whole() ? tile.first + tile.count - 1 : std::ranges::max(order_.subspan(tile.first, tile.count));
  if (!has_rows() || rows_collide<Real>(inputs_.stride) ||
      round_up(inputs_.stride, lanes<Real>) > (patterns_.count - last) * inputs_.stride)
    return {{}, copy(tile)};
  if (whole()) return {{}, inputs_.from(tile.first, 0)};
  return {{}, inputs_, &order_[tile.first]};
}

template <class Real>
Rows<const Real> Batch<Real>::targets(Tile tile) {
  if (whole() && !kept_targets_.empty()) return kept_targets_[tile.first / tile_patterns].rows();
  return turn(targets_, tile, target_tile_.rows());
}

template <class Real>
Upcoming<Real> Batch<Real>::after(Tile tile) const {
  constexpr size_t cached_bytes = size_t{256} << 10U;  // such data stays close by itself
  if (patterns_.count * (inputs_.stride + targets_.stride) * sizeof(Real) <= cached_bytes) return {};
  const size_t end = tile.first + tile.count;
  Order next = end < order_.size() ? order_.subspan(end) : following_;
  next = next.first(std::min(next.size(), tile_patterns));
  for (const std::uint32_t pattern : next) prefetch(targets_[pattern], targets_.stride);
  return {inputs_, next};
}

template class Batch<float>;
template class Batch<double>;

}  // namespace slalom::engine
