#include "core/training/score.hpp"

#include <array>
#include <cmath>

#include "core/training/outcome.hpp"

namespace slalom::engine {
namespace {

template <class Real, class Visit>
void for_each_output_tile(const Network<Real>& network, Feed<Real>& feed, const Real* weights, Visit visit) {
  feed.batch().select({});
  feed.use(weights);
  for_each_tile(feed.batch().count(), [&](Tile tile) {
    feed.multiply(tile, network.scratch()[0].nets);
    network.forward(weights, network.scratch(), tile.count);
    visit(tile, network.scratch().back().values);
  });
}

// The first of the highest outputs is the answer.
template <class Real>
size_t count_wrong(Rows<Real> outputs, size_t units, const std::int32_t* classes, size_t patterns) {
  std::array<Real, tile_patterns> highest, answer{};
  std::copy_n(outputs[0], patterns, highest.begin());
  for (size_t unit = 1; unit < units; ++unit) {
    const auto candidate = static_cast<Real>(unit);
    for (size_t at = 0; at < patterns; ++at) {
      const Real value = outputs[unit][at], best = highest[at], before = answer[at];
      answer[at] = value > best ? candidate : before;
      highest[at] = value > best ? value : best;
    }
  }
  size_t wrong = 0;
  for (size_t at = 0; at < patterns; ++at)
    wrong += static_cast<std::int32_t>(answer[at]) != classes[at] ? 1 : 0;
  return wrong;
}

}  // namespace

template <class Real>
Score score(const Network<Real>& network, Feed<Real>& feed, const Real* weights,
            std::span<const double> units) {
  const size_t count = network.architecture().outputs();
  const std::int32_t* classes = feed.batch().patterns().classes;
  double squares = 0, own_squares = 0, worst = 0;
  size_t wrong = 0;
  for_each_output_tile(network, feed, weights, [&](Tile tile, Rows<Real> values) {
    const Rows<const Real> targets = feed.batch().targets(tile);
    for (size_t unit = 0; unit < count; ++unit) {
      double sum = 0, most = 0;
#pragma omp simd reduction(+ : sum) reduction(max : most)
      for (size_t at = 0; at < tile.count; ++at) {
        const double error = values[unit][at] - targets[unit][at], square = error * error;
        sum += square;
        most = square > most ? square : most;
      }
      squares += sum;
      worst = std::max(worst, most);
      if (!units.empty()) own_squares += sum * units[unit] * units[unit];
    }
    if (classes != nullptr) wrong += count_wrong(values, count, classes + tile.first, tile.count);
  });
  const auto patterns = static_cast<double>(feed.batch().count()),
             numbers = patterns * static_cast<double>(count);
  return {squares / numbers, classes != nullptr ? static_cast<double>(wrong) / patterns : no_value,
          units.empty() ? no_value : std::sqrt(own_squares / numbers), std::sqrt(worst)};
}

template <class Real>
std::vector<double> outputs(const Network<Real>& network, Feed<Real>& feed, const Real* weights) {
  std::vector<double> all;
  all.reserve(feed.batch().patterns().count * network.architecture().outputs());
  for_each_output_tile(network, feed, weights, [&](Tile tile, Rows<Real> values) {
    for (size_t pattern = 0; pattern < tile.count; ++pattern)
      for (size_t unit = 0; unit < network.architecture().outputs(); ++unit)
        all.push_back(values[unit][pattern]);
  });
  return all;
}

template Score score(const Network<float>&, Feed<float>&, const float*, std::span<const double>);
template Score score(const Network<double>&, Feed<double>&, const double*, std::span<const double>);
template std::vector<double> outputs(const Network<float>&, Feed<float>&, const float*);
template std::vector<double> outputs(const Network<double>&, Feed<double>&, const double*);

}  // namespace slalom::engine
