#include "host/report/content/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace slalom::report {
namespace {

std::vector<double> linear_ticks(double low, double high, bool whole) {
  const double rough = std::max((high - low) / 7, whole ? 1.0 : 0.0);
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  double step = decade;
  for (const double multiple : {2, 5, 10})
    if (step < rough) step = multiple * decade;
  std::vector<double> ticks;
  for (auto count = std::llround(std::ceil(low / step - 1e-9)); count * step <= high + step * 1e-9; ++count)
    ticks.push_back(count * step);
  return ticks;
}

std::vector<double> ticks_between(double low, double high, const Axis& axis) {
  const double decades = axis.logarithmic ? std::log10(high) - std::log10(low) : 0;
  if (decades < 0.8) return linear_ticks(low, high, axis.whole);
  const int stride = static_cast<int>(decades / 8) + 1;
  std::vector<double> ticks;
  for (int exponent = std::floor(std::log10(low)); exponent <= std::log10(high); ++exponent)
    for (const double multiple : {1, 2, 5}) {
      const double tick = multiple * std::pow(10, exponent);
      if (tick >= low && tick <= high && exponent % stride == 0 && (multiple == 1 || decades < 2.8))
        ticks.push_back(tick);
    }
  return ticks;
}

bool takes(const Lane& lane, double value) { return value >= lane.from && value <= lane.to; }

std::vector<Lane> lanes_for(const Axis& axis, const std::vector<double>& values) {
  std::vector<Lane> lanes{{std::nextafter(axis.ceiling, infinity), std::nextafter(infinity, 0), "off scale"},
                          {infinity, infinity, axis.infinite}};
  if (axis.logarithmic) lanes.push_back({0, 0, "0" + axis.suffix});
  std::erase_if(lanes, [&](const Lane& lane) {
    return std::ranges::none_of(values, [&](double value) { return takes(lane, value); });
  });
  return lanes;
}

// `margin` is left free beyond the values, and `lane_width` parts the lanes. Both are shares of the range.
Scale scale_of(const Axis& axis, const std::vector<double>& values, double margin, double lane_width) {
  const auto forward = [&](double value) { return axis.logarithmic ? std::log10(value) : value; };
  const auto back = [&](double value) { return axis.logarithmic ? std::pow(10, value) : value; };
  double low = infinity, high = -infinity;
  for (const double value : values)
    if (std::isfinite(forward(value)) && value <= axis.ceiling) {
      low = std::min(low, forward(value));
      high = std::max(high, forward(value));
    }
  const bool empty = low > high;
  const bool fixed_low = std::isfinite(forward(axis.low)), fixed_high = std::isfinite(forward(axis.high));
  if (empty) low = high = 0;
  if (fixed_low) low = forward(axis.low);
  if (fixed_high) high = forward(axis.high);
  const bool flat = high - low <= 1e-4 * std::abs(high);
  const double room = flat ? std::max(0.1 * std::abs(high), high == 0 ? 1.0 : 0.0) : margin * (high - low);
  low -= fixed_low ? 0 : room;
  high += fixed_high && !flat ? 0 : room;

  Scale scale{axis.logarithmic, back(low), back(high), {}, lanes_for(axis, values)};
  for (const Category& category : axis.categories)
    scale.ticks.emplace_back(scale.ticks.size(), category.label);
  if (axis.categories.empty() && !empty)
    for (const double tick : ticks_between(scale.low, scale.high, axis))
      scale.ticks.emplace_back(tick, fmt::format("{:g}{}", tick, axis.suffix));
  const double step = lane_width * (high - low);
  for (Lane& lane : scale.lanes) {
    lane.at = back(lane.to == 0 ? low -= step : high += step);
    scale.ticks.emplace_back(lane.at, lane.label);
    (lane.to == 0 ? scale.low : scale.high) = back(lane.to == 0 ? low - step / 3 : high + step / 3);
  }
  return scale;
}

}  // namespace

double Scale::place(double value) const {
  for (const Lane& lane : lanes)
    if (takes(lane, value)) return lane.at;
  return std::isfinite(value) && (value > 0 || !logarithmic) ? value : no_value;
}

double Scale::position(double value) const {
  const double at = place(value);
  return logarithmic ? std::log(at / low) / std::log(high / low) : (at - low) / (high - low);
}

// On a logarithmic axis of cost, a line begins with its first epoch.
Scale x_scale(const Chart& chart) {
  std::vector<double> values;
  for (const Series& series : chart.series)
    for (const double x : series.x)
      if (x > 0 || !chart.x.logarithmic || !series.is_line()) values.push_back(x);
  return scale_of(chart.x, values, chart.y.categories.empty() ? 0 : 0.03, 0.13);
}

Scale y_scale(const Chart& chart) {
  const Scale x = x_scale(chart);
  std::vector<double> values, settled;
  for (const Series& series : chart.series)
    for (const std::vector<double>* heights : {&series.y, &series.low, &series.high})
      for (std::size_t index = 0; index < heights->size(); ++index) {
        const double position = x.position(series.x[index]), height = (*heights)[index];
        if (position >= -1e-9) values.push_back(height);
        if (series.trainer && (position >= 0.05 || std::isinf(height))) settled.push_back(height);
      }
  const bool skip =
      chart.y.skips_start && std::ranges::any_of(settled, [](double y) { return std::isnormal(y); });
  return scale_of(chart.y, skip ? settled : values, 0.03, 0.1);
}

}  // namespace slalom::report
