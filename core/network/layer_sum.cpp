#include "core/network/layer_sum.hpp"

#include <algorithm>

namespace slalom::engine {

// Rough cycles per tile. Dot products pay for summing across lanes; the product pays for padding the
// inputs, for too few sums to fill its pipeline, and perhaps for a transposition.
template <class Real>
auto LayerSum<Real>::fastest(size_t inputs, size_t units, bool given_by_pattern) -> Method {
  constexpr size_t vectors = tile_patterns / lanes<Real>, group = dot_group<Real>;
  const auto dots = [](size_t ones, size_t many) {
    return ones * divide_up(many, group) * (vectors + 6) * group * 9 / 16;
  };
  const size_t sums = units * divide_up(inputs, lanes<Real>);
  const size_t product = tile_patterns * std::max<size_t>(sums, 8) * (inputs <= lanes<Real> ? 3 : 2) / 4 +
                         (given_by_pattern ? 0 : inputs * vectors * 3 / 2);
  const size_t per_unit = dots(units, inputs), per_input = dots(inputs, units);
  if (product <= std::min(per_unit, per_input)) return Method::along_inputs;
  return per_unit <= per_input ? Method::dots_per_unit : Method::dots_per_input;
}

template <class Real>
LayerSum<Real>::LayerSum(size_t inputs, size_t units, Method method)
    : inputs_(inputs),
      units_(units),
      method_(method),
      links_(method == Method::dots_per_input ? Grid<Real>(inputs, units) : Grid<Real>(units, inputs)),
      biases_(round_up(units, lanes<Real>)) {}

template <class Real>
void LayerSum<Real>::clear() {
  fresh_ = true;
  direct_out_ = nullptr;
  if (method_ != Method::along_inputs) links_.zero();
  std::ranges::fill(biases_, Real{0});
}

template <class Real>
void LayerSum<Real>::expect_write(Blend how, Real* out) {
  if (method_ != Method::along_inputs || inputs_ < lanes<Real>) return;
  direct_how_ = how;
  direct_out_ = out;
}

template <class Real>
void LayerSum<Real>::add(Rows<const Real> signal, const LayerInputs<Real>& inputs, size_t patterns) {
  const size_t length = round_up(patterns, lanes<Real>);
  if (method_ == Method::along_inputs) {
    if (inputs.in_panels) direct_out_ = nullptr;
    const Rows<Real> out = direct_out_ != nullptr ? Rows<Real>{direct_out_, inputs_} : links_.rows();
    const Finish finish = direct_out_ != nullptr ? Finish::blend : fresh_ ? Finish::set : Finish::add;
    const size_t step = inputs.in_panels ? widest_panel<Real> : inputs_;
    for (size_t first = 0; first < inputs_; first += step)
      multiply<Real>({{signal.data, signal.stride, 1},
                      inputs.by_pattern.from(0, first * tile_patterns),
                      out.from(0, first),
                      units_,
                      patterns,
                      std::min(step, inputs_ - first),
                      finish,
                      nullptr,
                      direct_how_,
                      inputs.order,
                      inputs.upcoming});
  } else if (method_ == Method::dots_per_unit) {
    for (size_t unit = 0; unit < units_; ++unit)
      add_dots(signal[unit], inputs.by_input, inputs_, length, links_[unit]);
  } else {
    for (size_t input = 0; input < inputs_; ++input)
      add_dots(inputs.by_input[input], signal, units_, length, links_[input]);
  }
  add_sums(signal, units_, patterns, biases_.data());
  fresh_ = false;
}

template <class Real>
void LayerSum<Real>::write(Blend how, Real* out) {
  if (method_ == Method::dots_per_input) {
    const auto keep = static_cast<Real>(how.keep), scale = static_cast<Real>(how.scale);
    for (size_t unit = 0; unit < units_; ++unit) {
      Real* row = out + unit * inputs_;
      for (size_t input = 0; input < inputs_; ++input)
        row[input] = scale * links_[input][unit] + (keep == 0 ? 0 : keep * row[input]);
    }
  } else if (direct_out_ == nullptr) {
    for (size_t unit = 0; unit < units_; ++unit) blend(links_[unit], inputs_, how, out + unit * inputs_);
  }
  blend(biases_.data(), units_, how, out + units_ * inputs_);
}

template class LayerSum<float>;
template class LayerSum<double>;

}  // namespace slalom::engine
