#include "core/network/feed.hpp"

#include "core/network/kernels.hpp"

namespace slalom::engine {
namespace {

// Skipping pays when the listed products, with their padding and their indices, are clearly fewer.
template <class Real>
Nonzeros<Real> nonzeros_worth_using(const Patterns& patterns, const Layer& layer) {
  const Nonzeros<Real> nonzeros(patterns.nonzeros);
  const size_t per_entry = std::max(round_up(layer.units, lanes<Real>), 2 * lanes<Real>);
  if (!nonzeros.empty() &&
      8 * nonzeros.entries() * per_entry < 7 * patterns.count * layer.inputs * layer.units)
    return nonzeros;
  return Nonzeros<Real>({});
}

}  // namespace

template <class Real>
Feed<Real>::Feed(const Architecture& architecture, const Patterns& patterns, bool reused)
    : batch_(patterns, architecture.inputs(), architecture.outputs()),
      inputs_(architecture.inputs()),
      units_(architecture.layers.front().units),
      nonzeros_(nonzeros_worth_using<Real>(patterns, architecture.layers.front())) {
  using Sum = LayerSum<Real>;
  sums_.emplace_back(inputs_, units_, Sum::fastest(inputs_, units_, true));
  if (sparse()) sums_.emplace_back(inputs_, units_, Sum::Method::sparse);
  if (reused && !sparse()) {
    if (inputs_ < 16 * lanes<Real>) {
      batch_.keep_inputs();
    } else if (!few_units()) {
      batch_.keep_panels();
    }
  }
  if (reused) batch_.keep_targets();
  if (sparse() || (!batch_.inputs_kept() && !batch_.panels_kept() && !few_units() && inputs_ > units_ &&
                   patterns.count > 4 * units_)) {
    const size_t panel = sparse() ? widest_sparse_panel<Real> : widest_panel<Real>;
    for (size_t first = 0; first < units_; first += panel) {
      const size_t units = std::min(panel, units_ - first);
      panels_.push_back({first, units, Grid<Real>(inputs_, units)});
    }
    start_nets_.resize(round_up(units_, lanes<Real>));
    turned_nets_ = Grid<Real>(tile_patterns, units_);
  }
}

template <class Real>
void Feed<Real>::use(const Real* weights) {
  links_ = {weights, inputs_};
  if (!along_units()) return;
  for (Panel& panel : panels_)
    transpose<Real>(links_.from(panel.first, 0), panel.units, inputs_, panel.links.rows());
  std::copy_n(links_[units_], units_, start_nets_.begin());
  if (sparse()) add_dots(nonzeros_.bases(), links_, units_, inputs_, start_nets_.data());
}

template <class Real>
void Feed<Real>::multiply(Tile tile, Rows<Real> nets) {
  const Real* biases = links_[units_];
  if (along_units()) {
    multiply_along_units(tile, nets);
  } else if (few_units() && !batch_.inputs_kept()) {
    for (size_t unit = 0; unit < units_; ++unit)
      std::fill_n(nets[unit], round_up(tile.count, lanes<Real>), biases[unit]);
    add_dots<Real>(links_, units_, batch_.input_rows(tile).data(), tile.count, inputs_, nets);
  } else {
    const auto take = [&](Rows<const Real> right, size_t first, size_t count) {
      engine::multiply<Real>({{links_.data, inputs_, 1},
                              right,
                              nets.from(0, first),
                              units_,
                              inputs_,
                              count,
                              Finish::bias,
                              biases});
    };
    if (!batch_.panels_kept()) return take(batch_.by_input(tile), 0, tile.count);
    for (size_t first = 0; first < tile.count; first += widest_panel<Real>)
      take(batch_.input_panel(tile.first + first), first, std::min(widest_panel<Real>, tile.count - first));
  }
}

template <class Real>
void Feed<Real>::multiply_along_units(Tile tile, Rows<Real> nets) {
  for (size_t pattern = 0; pattern < tile.count; ++pattern)
    blend(start_nets_.data(), start_nets_.size(), {}, turned_nets_[pattern]);
  for (const Panel& panel : panels_) {
    const Rows<const Real> links = panel.links.rows();
    const Rows<Real> out = turned_nets_.rows().from(0, panel.first);
    if (sparse()) {
      multiply_sparse<Real>(nonzeros_.lists(tile, Listed::by_pattern), links, out, panel.units);
    } else {
      const Scalars<Real> patterns{batch_.input_row(tile.first), inputs_, 1};
      engine::multiply<Real>({patterns, links, out, tile.count, inputs_, panel.units, Finish::add});
    }
  }
  transpose<Real>(turned_nets_.rows(), tile.count, units_, nets);
}

template <class Real>
void Feed<Real>::accumulate(Tile tile, Rows<const Real> signal) {
  if (sparse())
    return sum().add(signal, nonzeros_.lists(tile, Listed::by_input), nonzeros_.bases(), tile.count);
  Upcoming<Real> upcoming = batch_.after(tile);
  LayerInputs<Real> inputs =
      sum().wants_by_pattern() ? batch_.by_pattern(tile) : LayerInputs<Real>{batch_.by_input(tile)};
  inputs.upcoming = &upcoming;
  sum().add(signal, inputs, tile.count);
}

template class Feed<float>;
template class Feed<double>;

}  // namespace slalom::engine
