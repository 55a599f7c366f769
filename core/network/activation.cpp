#include "core/network/activation.hpp"

#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>
#include <utility>

#include "core/network/simd.hpp"

namespace slalom::engine {
namespace {

// Takes the nearest whole number k from `exponent`, and returns 2^(k + Shift), or 0 just below the normal
// range.
template <int Shift, class Real>
[[gnu::always_inline]] inline Vec<Real> split_power(Vec<Real>& exponent) {
  using Bits = xsimd::batch<std::conditional_t<sizeof(Real) == 4, std::int32_t, std::int64_t>>;
  using Limits = std::numeric_limits<Real>;
  constexpr int fraction_bits = Limits::digits - 1;
  // Adding this rounds to an integer, and leaves the power's exponent in the low bits.
  constexpr Real rounder =
      3 * static_cast<Real>(std::int64_t{1} << (fraction_bits - 1)) + Limits::max_exponent - 1 + Shift;
  const Vec<Real> rounded = exponent + rounder;
  exponent -= rounded - rounder;
  return std::bit_cast<Vec<Real>>(std::bit_cast<Bits>(rounded) << fraction_bits);
}

// The hyperbolic tangent family: f = tanh(gain x / 2), stretched to middle + reach * f.
template <class Real>
struct Sigmoid {
  Real gain, middle, reach;
};

// tanh(x / 2) = (e^x - 1) / (e^x + 1), to a few units in the last place, with one division.
// With e^x = 2^(k + r), 2^r is the Pade approximant (even + odd) / (even - odd), of order 3 or 6.
// The chain of steps is long, so each is taken for Count vectors before the next.
template <size_t Count, class Real>
[[gnu::always_inline]] inline void sigmoid_vectors(Sigmoid<Real> shape, const Real* nets, Real* values,
                                                   Real* derivatives) {
  using V = Vec<Real>;
  constexpr double ln2 = std::numbers::ln2, square = ln2 * ln2;
  const auto constant = [](double value) { return V(static_cast<Real>(value)); };

  V r[Count], growth[Count], even[Count], odd[Count];
  const auto each = [](auto step) __attribute__((always_inline)) { unrolled<Count>(step); };
  each([&](size_t v) { r[v] = load(nets + v * lanes<Real>) * (shape.gain * std::numbers::log2e_v<Real>); });
  each([&](size_t v) { r[v] = xsimd::max(constant(-60), xsimd::min(constant(60), r[v])); });
  each([&](size_t v) { growth[v] = split_power<-1, Real>(r[v]); });
  each([&](size_t v) {
    growth[v] -= Real{0.5};  // (2^k - 1) / 2
    const V r2 = r[v] * r[v];
    if constexpr (sizeof(Real) == 4) {
      even[v] = r2 + constant(10 / square);
      odd[v] = r[v] * xsimd::fma(r2, constant(ln2 / 12), constant(5 / ln2));
    } else {
      even[v] = xsimd::fma(r2, xsimd::fma(r2, r2 + 840 / square, V(75600 / (square * square))),
                           V(665280 / (square * square * square)));
      odd[v] = r[v] * xsimd::fma(r2, xsimd::fma(r2, V(42 / ln2), V(10080 / (square * ln2))),
                                 V(332640 / (square * square * ln2)));
    }
  });
  each([&](size_t v) {
    const V both = even[v] + odd[v];
    r[v] = xsimd::fma(growth[v], both, odd[v]) / xsimd::fma(growth[v], both, even[v]);
  });
  const V steepest(shape.gain * shape.reach / 2);
  each([&](size_t v) {
    store(values + v * lanes<Real>, xsimd::fma(V(shape.reach), r[v], V(shape.middle)));
    store(derivatives + v * lanes<Real>, steepest * xsimd::fnma(r[v], r[v], constant(1)));
  });
}

// Calls map(count, nets, values, derivatives) for a constant count of vectors: `Group`, or else 1.
template <size_t Group, class Real, class Map>
[[gnu::flatten]] void map_groups(LayerTile<Real> tile, size_t rows, size_t columns, Map map) {
  const size_t length = round_up(columns, lanes<Real>);
  for (size_t row = 0; row < rows; ++row) {
    const Real* nets = tile.nets[row];
    Real *values = tile.values[row], *derivatives = tile.derivatives[row];
    size_t at = 0;
    for (; at + Group * lanes<Real> <= length; at += Group * lanes<Real>)
      map(std::integral_constant<size_t, Group>(), nets + at, values + at, derivatives + at);
    for (; Group > 1 && at < length; at += lanes<Real>)
      map(std::integral_constant<size_t, 1>(), nets + at, values + at, derivatives + at);
  }
}

// `function` maps nets to a pair of values and derivatives.
template <class Real, class Function>
void map_tile(LayerTile<Real> tile, size_t rows, size_t columns, Function function) {
  map_groups<1>(tile, rows, columns, [function](auto, const Real* nets, Real* values, Real* derivatives) {
    const auto [value, derivative] = function(load(nets));
    store(values, value);
    store(derivatives, derivative);
  });
}

// x times the standard normal distribution's share below x. For floats, the share above |x| is formula
// 26.2.17 of Abramowitz and Stegun (1964), which is within 7.5e-8. As in the sigmoid, each step is taken for
// Count vectors before the next.
template <size_t Count, class Real>
[[gnu::always_inline]] inline void gelu_vectors(const Real* nets, Real* values, Real* derivatives) {
  using V = Vec<Real>;
  V net[Count], bell[Count], tail[Count];
  const auto each = [](auto step) __attribute__((always_inline)) { unrolled<Count>(step); };
  each([&](size_t v) { net[v] = load(nets + v * lanes<Real>); });
  if constexpr (sizeof(Real) == 8) {
    each([&](size_t v) { bell[v] = xsimd::exp(-0.5 * net[v] * net[v]); });
    each([&](size_t v) { tail[v] = xsimd::erfc(xsimd::abs(net[v]) / std::numbers::sqrt2) / 2; });
  } else {
    constexpr float ln2 = std::numbers::ln2_v<float>;
    V t[Count], r[Count], power[Count];
    each([&](size_t v) { t[v] = 1.F / xsimd::fma(xsimd::abs(net[v]), V(0.2316419F), V(1)); });
    each([&](size_t v) { r[v] = xsimd::max(V(-127), net[v] * net[v] * (-0.5F / ln2)); });
    each([&](size_t v) { power[v] = split_power<0, Real>(r[v]), bell[v] = 1.F / 720, r[v] *= ln2; });
    for (const float term : {1.F / 120, 1.F / 24, 1.F / 6, 0.5F, 1.F, 1.F})
      each([&](size_t v) { bell[v] = xsimd::fma(bell[v], r[v], V(term)); });
    each([&](size_t v) { bell[v] *= power[v], tail[v] = 0.5307027145F; });
    for (const float term : {-0.7265760135F, 0.7107068705F, -0.142248368F, 0.127414796F})
      each([&](size_t v) { tail[v] = xsimd::fma(tail[v], t[v], V(term)); });
    each([&](size_t v) { tail[v] = tail[v] * t[v] * bell[v]; });
  }
  each([&](size_t v) {
    constexpr Real peak = std::numbers::inv_sqrtpi / std::numbers::sqrt2;
    const V share = xsimd::select(net[v] > V(Real{0}), Real{1} - tail[v], tail[v]);
    store(values + v * lanes<Real>, net[v] * share);
    store(derivatives + v * lanes<Real>, xsimd::fma(peak * bell[v], net[v], share));
  });
}

template <class Real>
void softmax(LayerTile<Real> tile, size_t rows, size_t columns) {
  for (size_t at = 0; at < columns; at += lanes<Real>) {
    Vec<Real> highest = load(tile.nets[0] + at), total(Real{0});
    for (size_t row = 1; row < rows; ++row) highest = xsimd::max(highest, load(tile.nets[row] + at));
    for (size_t row = 0; row < rows; ++row) {
      const Vec<Real> power = xsimd::exp(load(tile.nets[row] + at) - highest);
      store(tile.values[row] + at, power);
      total += power;
    }
    const Vec<Real> share = Real{1} / total;
    for (size_t row = 0; row < rows; ++row) {
      const Vec<Real> value = load(tile.values[row] + at) * share;
      store(tile.values[row] + at, value);
      store(tile.derivatives[row] + at, value - value * value);
    }
  }
}

// The logarithm of a tiny share comes from the nets: log p = (net - highest net) + log (highest p).
template <class Real>
double cross_entropy(LayerTile<Real> tile, Input<Real> targets, size_t rows, size_t patterns,
                     Rows<Real> signal) {
  const Vec<Real> zero(Real{0});
  Vec<Real> loss = zero;
  for (size_t at = 0; at < patterns; at += lanes<Real>) {
    const auto present = first_lanes<Real>(patterns - at);
    Vec<Real> highest_net = load(tile.nets[0] + at), highest = zero, mass = zero, sum = zero;
    for (size_t row = 0; row < rows; ++row) {
      highest_net = xsimd::max(highest_net, load(tile.nets[row] + at));
      highest = xsimd::max(highest, load(tile.values[row] + at));
      mass += load(targets[row] + at);
    }
    for (size_t row = 0; row < rows; ++row) {
      const Vec<Real> target = load(targets[row] + at);
      sum += target * (highest_net - load(tile.nets[row] + at));
      store(signal[row] + at, xsimd::select(present, load(tile.values[row] + at) * mass - target, zero));
    }
    loss += xsimd::select(present, sum - mass * xsimd::log(highest), zero);
  }
  return sum_in_double(loss);
}

}  // namespace

template <class Real>
void activate(const Activation& activation, const LayerTile<Real>& tile, size_t rows, size_t columns) {
  using V = Vec<Real>;
  using Pair = std::pair<V, V>;
  const auto map = [&](auto function) { map_tile(tile, rows, columns, function); };
  const V zero(Real{0}), one(Real{1});
  const auto low = static_cast<Real>(activation.low), high = static_cast<Real>(activation.high);
  // A function with values in (-1, 1) is stretched to middle + reach * f.
  const Real middle = (high + low) / 2, reach = (high - low) / 2;

  switch (activation.function) {
    case Function::linear:
      return map([=](V net) { return Pair{net, one}; });
    case Function::tansig:
    case Function::logsig:
    case Function::tanh: {
      const Sigmoid<Real> shape{activation.function == Function::tanh ? Real{2} : Real{1}, middle, reach};
      return map_groups<4>(tile, rows, columns, [shape](auto count, auto... places) {
        sigmoid_vectors<count()>(shape, places...);
      });
    }
    case Function::arctan: {
      const V factor(reach * 2 / std::numbers::pi_v<Real>);
      return map([=](V net) {
        return Pair{xsimd::fma(factor, xsimd::atan(net), V(middle)), factor / xsimd::fma(net, net, one)};
      });
    }
    case Function::log:
      return map([=](V net) {
        const V size = xsimd::abs(net);
        return Pair{xsimd::copysign(xsimd::log1p(size), net), one / (one + size)};
      });
    case Function::gaussian:
      return map([=](V net) {
        const V bell = (high - low) * xsimd::exp(-net * net);
        return Pair{low + bell, Real{-2} * net * bell};
      });
    case Function::softsign:
      return map([=](V net) {
        const V shrink = one / (one + xsimd::abs(net));
        return Pair{middle + reach * net * shrink, reach * shrink * shrink};
      });
    case Function::relu:
      return map([=](V net) { return Pair{xsimd::max(zero, net), xsimd::select(net > zero, one, zero)}; });
    case Function::gelu:
      return map_groups<(sizeof(Real) == 4 ? 4 : 1)>(
          tile, rows, columns, [](auto count, auto... places) { gelu_vectors<count()>(places...); });
    case Function::silu:
      return map([=](V net) {
        const V share = one / (one + xsimd::exp(-net)), value = net * share;
        return Pair{value, xsimd::fma(value, one - share, share)};
      });
    case Function::softmax:
      return softmax(tile, rows, columns);
  }
}

template <class Real>
void pull_back(const Layer& layer, const LayerTile<Real>& tile, size_t patterns, Rows<Real> signal) {
  const bool coupled = layer.activation.function == Function::softmax;
  const Rows<Real> factors = coupled ? tile.values : tile.derivatives;
  for (size_t at = 0; at < patterns; at += lanes<Real>) {
    Vec<Real> mean(Real{0});
    if (coupled)
      for (size_t row = 0; row < layer.units; ++row) mean += load(signal[row] + at) * load(factors[row] + at);
    for (size_t row = 0; row < layer.units; ++row)
      store(signal[row] + at, (load(signal[row] + at) - mean) * load(factors[row] + at));
  }
}

template <class Real>
double squared_error(Input<Real> values, Input<Real> targets, Input<Real> derivatives, size_t rows,
                     size_t columns, Rows<Real> signal) {
  Vec<Real> total(Real{0});
  for (size_t at = 0; at < columns; at += lanes<Real>) {
    const auto present = first_lanes<Real>(columns - at);
    Vec<Real> squares(Real{0});
    for (size_t row = 0; row < rows; ++row) {
      const Vec<Real> error =
          xsimd::select(present, load(values[row] + at) - load(targets[row] + at), Vec<Real>(Real{0}));
      squares = xsimd::fma(error, error, squares);
      store(signal[row] + at, derivatives.data == nullptr ? error : error * load(derivatives[row] + at));
    }
    total += squares;
  }
  return sum_in_double(total) / 2;
}

template <class Real>
double start_signal(const Architecture& architecture, const LayerTile<Real>& outputs, Input<Real> targets,
                    size_t patterns, Rows<Real> signal) {
  const Layer& layer = architecture.layers.back();
  if (architecture.loss == Loss::cross_entropy)
    return cross_entropy(outputs, targets, layer.units, patterns, signal);
  if (layer.activation.function != Function::softmax)
    return squared_error<Real>(outputs.values, targets, outputs.derivatives, layer.units, patterns, signal);
  const double loss = squared_error<Real>(outputs.values, targets, {}, layer.units, patterns, signal);
  pull_back(layer, outputs, patterns, signal);
  return loss;
}

template double squared_error(Input<float>, Input<float>, Input<float>, size_t, size_t, Rows<float>);
template double squared_error(Input<double>, Input<double>, Input<double>, size_t, size_t, Rows<double>);
template void activate(const Activation&, const LayerTile<float>&, size_t, size_t);
template void activate(const Activation&, const LayerTile<double>&, size_t, size_t);
template void pull_back(const Layer&, const LayerTile<float>&, size_t, Rows<float>);
template void pull_back(const Layer&, const LayerTile<double>&, size_t, Rows<double>);
template double start_signal(const Architecture&, const LayerTile<float>&, Input<float>, size_t, Rows<float>);
template double start_signal(const Architecture&, const LayerTile<double>&, Input<double>, size_t,
                             Rows<double>);

}  // namespace slalom::engine
