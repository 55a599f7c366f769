#include "core/network/feed.hpp"

#include "core/network/kernels.hpp"

namespace slalom::engine {

template <class Real>
Feed<Real>::Feed(const Architecture& architecture, const Patterns& patterns, bool reused)
    : batch_(patterns, architecture.inputs(), architecture.outputs()),
      inputs_(architecture.inputs()),
      units_(architecture.layers.front().units) {
  if (reused) batch_.keep_targets();
  if (!patterns.nonzeros.empty()) sparse_.emplace(batch_, inputs_, units_);
  if (sparse()) return;
  if (reused && inputs_ < 16 * lanes<Real>) {
    batch_.keep_inputs();
  } else if (reused && !few_units()) {
    batch_.keep_panels();
  }
  if (!batch_.inputs_kept() && !batch_.panels_kept() && !few_units() && inputs_ > units_ &&
      patterns.count > 4 * units_)
    turned_.emplace(inputs_, units_, widest_panel<Real>);
}

template <class Real>
void Feed<Real>::use(const Real* weights) {
  if (sparse()) return sparse_->use(weights);
  links_ = {weights, inputs_};
  if (along_units()) turned_->use(links_, links_[units_]);
}

template <class Real>
void Feed<Real>::multiply(Tile tile, Rows<Real> nets) {
  if (sparse()) return sparse_->multiply(tile, nets);
  const Real* biases = links_[units_];
  if (along_units()) {
    const Scalars<Real> patterns{batch_.input_row(tile.first), inputs_, 1};
    turned_->multiply(tile.count, nets, [&](auto links, size_t units, auto out) {
      engine::multiply<Real>({patterns, links, out, tile.count, inputs_, units, Finish::add});
    });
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
void Feed<Real>::clear() {
  if (sparse()) return sparse_->clear();
  if (!sum_) sum_.emplace(inputs_, units_, LayerSum<Real>::fastest(inputs_, units_, true));
  sum_->clear();
}

template <class Real>
void Feed<Real>::expect_write(Blend how, Real* out) {
  if (!sparse()) sum_->expect_write(how, out);
}

template <class Real>
void Feed<Real>::accumulate(Tile tile, Rows<const Real> signal) {
  if (sparse()) return sparse_->accumulate(tile, signal);
  Upcoming<Real> upcoming = batch_.after(tile);
  LayerInputs<Real> inputs =
      sum_->wants_by_pattern() ? batch_.by_pattern(tile) : LayerInputs<Real>{batch_.by_input(tile)};
  inputs.upcoming = &upcoming;
  sum_->add(signal, inputs, tile.count);
}

template <class Real>
void Feed<Real>::write(Blend how, Real* out) {
  if (sparse()) return sparse_->write(how, out);
  sum_->write(how, out);
}

template class Feed<float>;
template class Feed<double>;

}  // namespace slalom::engine
