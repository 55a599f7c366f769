#include "core/network/layer_sum.hpp"

#include <algorithm>
#include <array>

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
      links_(transposed() ? Grid<Real>(inputs, units) : Grid<Real>(units, inputs)),
      turned_signal_(method == Method::sparse ? tile_patterns : 0, units),
      biases_(round_up(units, lanes<Real>)) {}

template <class Real>
void LayerSum<Real>::clear() {
  fresh_ = true;
  direct_inputs_ = 0;
  if (method_ != Method::along_inputs) links_.zero();
  std::ranges::fill(biases_, Real{0});
}

template <class Real>
void LayerSum<Real>::expect_write(Blend how, Real* out) {
  if (method_ != Method::along_inputs) return;
  direct_inputs_ = inputs_ % lanes<Real> == 0 ? inputs_ : inputs_ / widest_panel<Real> * widest_panel<Real>;
  direct_how_ = how;
  direct_out_ = out;
}

template <class Real>
void LayerSum<Real>::add(Rows<const Real> signal, const LayerInputs<Real>& inputs, size_t patterns) {
  const size_t length = round_up(patterns, lanes<Real>);
  if (method_ == Method::along_inputs) {
    const auto take = [&](size_t first, size_t end, Rows<Real> out, Finish finish) {
      const size_t step = inputs.in_panels ? widest_panel<Real> : inputs_;
      for (; first < end; first += step) {
        const Rows<const Real> right =
            inputs.by_pattern.from(0, inputs.in_panels ? first * tile_patterns : first);
        multiply<Real>({{signal.data, signal.stride, 1},
                        right,
                        out.from(0, first),
                        units_,
                        patterns,
                        std::min(step, end - first),
                        finish,
                        nullptr,
                        direct_how_,
                        inputs.order,
                        inputs.upcoming});
      }
    };
    take(0, direct_inputs_, {direct_out_, inputs_}, Finish::blend);
    take(direct_inputs_, inputs_, links_.rows(), fresh_ ? Finish::set : Finish::add);
  } else if (method_ == Method::dots_per_unit) {
    for (size_t unit = 0; unit < units_; ++unit)
      add_dots(signal[unit], inputs.by_input, inputs_, length, links_[unit]);
  } else {
    for (size_t input = 0; input < inputs_; ++input)
      add_dots(inputs.by_input[input], signal, units_, length, links_[input]);
  }
  add_biases(signal, patterns);
}

template <class Real>
void LayerSum<Real>::add(Rows<const Real> signal, const Lists<Real>& deviations, const Real* bases,
                         size_t patterns) {
  transpose<Real>(signal, units_, patterns, turned_signal_.rows());
  multiply_sparse<Real>(deviations, turned_signal_.rows(), links_.rows(), units_);
  bases_ = bases;
  add_biases(signal, patterns);
}

template <class Real>
void LayerSum<Real>::add_biases(Rows<const Real> signal, size_t patterns) {
  alignas(line_bytes) static constexpr auto ones = [] {
    std::array<Real, tile_patterns> numbers{};
    numbers.fill(1);
    return numbers;
  }();
  add_dots(ones.data(), signal, units_, round_up(patterns, lanes<Real>), biases_.data());
  fresh_ = false;
}

template <class Real>
void LayerSum<Real>::write(Blend how, Real* out) {
  if (transposed()) {
    if (bases_ != nullptr) add_outer(bases_, biases_.data(), inputs_, units_, {1, 1}, links_.rows());
    const auto keep = static_cast<Real>(how.keep), scale = static_cast<Real>(how.scale);
    for (size_t unit = 0; unit < units_; ++unit) {
      Real* row = out + unit * inputs_;
      for (size_t input = 0; input < inputs_; ++input)
        row[input] = scale * links_[input][unit] + (keep == 0 ? 0 : keep * row[input]);
    }
  } else if (direct_inputs_ < inputs_) {
    for (size_t unit = 0; unit < units_; ++unit)
      blend(links_[unit] + direct_inputs_, inputs_ - direct_inputs_, how,
            out + unit * inputs_ + direct_inputs_);
  }
  blend(biases_.data(), units_, how, out + units_ * inputs_);
}

template class LayerSum<float>;
template class LayerSum<double>;

}  // namespace slalom::engine
