#include "core/network/sparse_feed.hpp"

#include <utility>

namespace slalom::engine {

template <class Real>
SparseFeed<Real>::SparseFeed(const Batch<Real>& batch, size_t inputs, size_t units)
    : batch_(batch),
      nonzeros_(batch.patterns().nonzeros),
      inputs_(inputs),
      units_(units),
      entries_per_pattern_(static_cast<double>(nonzeros_.starts()[batch.patterns().count]) /
                           static_cast<double>(batch.patterns().count)),
      biases_(round_up(units, lanes<Real>)),
      bias_sums_(biases_) {}

template <class Real>
double SparseFeed<Real>::turned_cycles() const {
  const auto patterns = static_cast<double>(batch_.count());
  const auto vectors = static_cast<double>(divide_up(units_, lanes<Real>));
  const double products = paired()
                              ? 1.2 * std::max(vectors, 2.0) * static_cast<double>(nonzeros_.pair_count())
                              : (2.4 * std::max(vectors, 2.0) + 3) * patterns * entries_per_pattern_;
  return products + 10 * vectors * (static_cast<double>(inputs_) + patterns);
}

template <class Real>
double SparseFeed<Real>::scattered_cycles() const {
  return static_cast<double>(units_) * (4 * static_cast<double>(batch_.count()) * (entries_per_pattern_ + 4) +
                                        3 * static_cast<double>(inputs_) / lanes<Real>);
}

template <class Real>
bool SparseFeed<Real>::suits() const {
  const auto dense_cycles = static_cast<double>((batch_.count() + 2) * inputs_ * units_) * 1.2 / lanes<Real>;
  return !batch_.has_rows() || std::min(turned_cycles(), scattered_cycles()) < dense_cycles;
}

template <class Real>
void SparseFeed<Real>::use(const Real* weights) {
  links_ = {weights, inputs_};
  std::copy_n(links_[units_], units_, biases_.begin());
  if (nonzeros_.has_bases()) add_dots(nonzeros_.bases(), links_, units_, inputs_, biases_.data());
  if (scattered()) return;
  if (!turned_) turned_.emplace(inputs_, units_, 2 * line_bytes / sizeof(Real));
  turned_->use(links_, biases_.data());
}

template <class Real>
Lists<Real> SparseFeed<Real>::by_pattern(Tile tile) {
  by_pattern_.resize(tile.count);
  size_t count = 0;
  for (std::uint32_t pattern = 0; pattern < tile.count; ++pattern) {
    const auto entries = batch_.nonzeros(tile.first + pattern);
    by_pattern_[count] = {static_cast<size_t>(entries.data() - nonzeros_.entries()),
                          static_cast<std::uint32_t>(entries.size()),
                          {pattern}};
    count += entries.empty() ? 0 : 1;
  }
  return {{by_pattern_.data(), count}, nonzeros_.entries()};
}

// An input gets room for a whole tile when it is first met, so one sweep is enough. The room is an odd
// number of cache lines, as in a Grid.
template <class Real>
Lists<Real> SparseFeed<Real>::by_input(Tile tile) {
  constexpr size_t room = tile_patterns + line_bytes / sizeof(Entry<Real>);
  size_t count = 0;
  for (size_t pattern = 0; pattern < tile.count; ++pattern)
    count += batch_.nonzeros(tile.first + pattern).size();
  input_entries_.resize(std::max(input_entries_.size(), std::min(count, inputs_) * room));
  by_input_.clear();
  ends_.resize(inputs_);
  const Order next = batch_.after(tile).indices;
  for (std::uint32_t pattern = 0; pattern < tile.count; ++pattern) {
    if (pattern < next.size())
      prefetch(nonzeros_.of(next[pattern]).data(), nonzeros_.of(next[pattern]).size());
    for (const auto [input, values] : batch_.nonzeros(tile.first + pattern)) {
      Entry<Real>*& end = ends_[input];
      if (end == nullptr) [[unlikely]] {
        end = &input_entries_[by_input_.size() * room];
        by_input_.push_back({by_input_.size() * room, 0, {input}});
      }
      *end++ = {pattern, values};
    }
  }
  for (List<>& list : by_input_)
    list.length =
        static_cast<std::uint32_t>(std::exchange(ends_[list.rows[0]], nullptr) - &input_entries_[list.first]);
  return {by_input_, input_entries_.data()};
}

template <class Real>
void SparseFeed<Real>::multiply(Tile tile, Rows<Real> nets) {
  const auto take = [&](auto lists) {
    turned_->multiply(tile.count, nets,
                      [&](auto links, size_t units, auto out) { multiply_sparse(lists, links, out, units); });
  };
  if (!scattered())
    return paired() ? take(nonzeros_.pairs(tile, Listed::by_pattern)) : take(by_pattern(tile));
  const auto [lists, entries] = by_pattern(tile);
  for (size_t unit = 0; unit < units_; ++unit) {
    std::fill_n(nets[unit], round_up(tile.count, lanes<Real>), biases_[unit]);
    for (const List<>& list : lists) {
      Real sum = 0;
      for (const auto [input, values] : std::span(entries + list.first, list.length))
        sum += values[0] * links_[unit][input];
      nets[unit][list.rows[0]] += sum;
    }
  }
}

// The links' sums are zero already: writing leaves them so.
template <class Real>
void SparseFeed<Real>::clear() {
  std::ranges::fill(bias_sums_, Real{0});
  if (scattered()) {
    signals_.resize(units_ * batch_.count());
  } else if (link_sums_.empty()) {
    link_sums_ = Grid<Real>(inputs_, units_);
    turned_signal_ = Grid<Real>(tile_patterns, units_);
    turned_sums_ = Grid<Real>(units_);
  }
}

template <class Real>
void SparseFeed<Real>::accumulate(Tile tile, Rows<const Real> signal) {
  add_sums(signal, units_, tile.count, bias_sums_.data());
  if (scattered()) {
    for (size_t unit = 0; unit < units_; ++unit)
      std::copy_n(signal[unit], tile.count, &signals_[unit * batch_.count() + tile.first]);
  } else {
    transpose<Real>(signal, units_, tile.count, turned_signal_.rows());
    const auto take = [&](auto lists) {
      multiply_sparse(lists, turned_signal_.rows(), link_sums_.rows(), units_);
    };
    paired() ? take(nonzeros_.pairs(tile, Listed::by_input)) : take(by_input(tile));
  }
}

template <class Real>
void SparseFeed<Real>::write_turned(Blend how, Rows<Real> out) {
  const auto keep = static_cast<Real>(how.keep), scale = static_cast<Real>(how.scale);
  for_each_tile(inputs_, [&](Tile inputs) {
    transpose<Real>(link_sums_.rows().from(inputs.first, 0), inputs.count, units_, turned_sums_.rows());
    std::fill(link_sums_[inputs.first], link_sums_[inputs.first + inputs.count], Real{0});
    const Real* bases = nonzeros_.bases() + inputs.first;
    for (size_t unit = 0; unit < units_; ++unit) {
      const Real *sums = turned_sums_[unit], bias = bias_sums_[unit];
      Real* to = out[unit] + inputs.first;
#pragma omp simd
      for (size_t at = 0; at < inputs.count; ++at)
        to[at] = scale * (sums[at] + bias * bases[at]) + (keep == 0 ? 0 : keep * to[at]);
    }
  });
}

// Without bases, a step of plain gradient descent touches only the weights of the nonzeros.
template <class Real>
void SparseFeed<Real>::write_scattered(Blend how, Rows<Real> out) {
  for (size_t unit = 0; unit < units_; ++unit) {
    Real* to = out[unit];
    if (nonzeros_.has_bases() || how.keep != 1)
      blend(nonzeros_.bases(), inputs_, {how.keep, how.scale * bias_sums_[unit]}, to);
    for (size_t pattern = 0; pattern < batch_.count(); ++pattern) {
      const Real signal = static_cast<Real>(how.scale) * signals_[unit * batch_.count() + pattern];
      for (const auto [input, values] : batch_.nonzeros(pattern)) to[input] += signal * values[0];
    }
  }
}

template <class Real>
void SparseFeed<Real>::write(Blend how, Real* out) {
  if (scattered()) {
    write_scattered(how, {out, inputs_});
  } else {
    write_turned(how, {out, inputs_});
  }
  blend(bias_sums_.data(), units_, how, out + units_ * inputs_);
}

template class SparseFeed<float>;
template class SparseFeed<double>;

}  // namespace slalom::engine
