#include "host/analysis/statistics.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

#include "host/analysis/power.hpp"

namespace slalom {
namespace {

using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

constexpr std::size_t most_for_exact_test = 50;

int sign_of(double value) { return (value > 0) - (value < 0); }

double order_statistic(std::span<double> values, std::size_t index) {
  std::nth_element(values.begin(), values.begin() + index, values.end());
  return values[index];
}

// The largest k for which the k-th values from each end enclose the median with 95% confidence.
std::size_t interval_depth(std::size_t count) {
  const auto n = static_cast<double>(count);
  double log_chance = -n * std::log(2.0), tail = 0;
  for (std::size_t depth = 0;; ++depth) {
    tail += std::exp(log_chance);
    if (2 * tail > significance) return depth;
    log_chance += std::log((n - depth) / (depth + 1));
  }
}

// The chance that ranks, each counted on the toss of a coin, add up to at most `limit`.
double exact_tail(const std::vector<double>& ranks, double limit) {
  std::vector<double> ways(std::lround(2 * limit) + 1);  // in half ranks, which ties produce
  ways[0] = 1;
  for (const double rank : ranks) {
    const std::size_t step = std::lround(2 * rank);
    for (std::size_t sum = ways.size() - 1; sum >= step; --sum) ways[sum] += ways[sum - step];
  }
  return std::ldexp(std::accumulate(ways.begin(), ways.end(), 0.0), -static_cast<int>(ranks.size()));
}

}  // namespace

double quantile(std::span<double> values, double share) {
  if (values.empty()) return no_value;
  const double position = share * static_cast<double>(values.size() - 1);
  const auto index = static_cast<std::size_t>(position);
  const double below = order_statistic(values, index), fraction = position - index;
  if (fraction == 0) return below;
  const double above = *std::min_element(values.begin() + index + 1, values.end());
  if (below == above) return below;
  return below == -infinity && above == infinity ? 0 : (1 - fraction) * below + fraction * above;
}

Estimate mean_with_error(std::span<const double> values) {
  const auto n = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double error = std::sqrt(squares / (n - 1) / n);
  return {mean, mean - error, mean + error};
}

Estimate median_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  const double median = quantile(values, 0.5);
  const std::size_t depth = interval_depth(values.size());
  if (depth == 0) return {median};
  return {median, order_statistic(values, depth - 1), order_statistic(values, values.size() - depth)};
}

Test signed_rank_test(const std::vector<double>& differences) {
  std::vector<double> sizes;
  for (const double difference : differences)
    if (difference != 0) sizes.push_back(std::abs(difference));
  const std::vector<double> ranks = ranks_of(sizes);
  double positive = 0, negative = 0, squares = 0;
  auto rank = ranks.begin();
  for (const double difference : differences) {
    if (difference == 0) continue;
    (difference > 0 ? positive : negative) += *rank;
    squares += *rank * *rank;
    ++rank;
  }
  const double p = ranks.size() <= most_for_exact_test
                       ? 2 * exact_tail(ranks, std::min(positive, negative))
                       : std::erfc(std::abs(positive - negative) / std::sqrt(2 * squares));
  return {median_of(differences), std::min(p, 1.0), sign_of(positive - negative)};
}

Test corrected_t_test(std::vector<double> differences, double overlap) {
  double largest = 0;
  for (const double difference : differences)
    if (std::isfinite(difference)) largest = std::max(largest, std::abs(difference));
  for (double& difference : differences)
    if (std::isinf(difference)) difference = std::copysign(largest > 0 ? largest : 1, difference);
  const auto n = static_cast<double>(differences.size());
  const Estimate mean = mean_with_error(differences);
  const double error = (mean.high - mean.value) * std::sqrt(1 + n * overlap);
  Test test{{mean.value}, 1, sign_of(mean.value)};
  if (error > 1e-9 * std::abs(mean.value)) {
    const boost::math::students_t_distribution<double, InDouble> t(n - 1);
    const double reach = error * boost::math::quantile(t, 1 - significance / 2);
    test.difference = {mean.value, mean.value - reach, mean.value + reach};
    test.p = 2 * boost::math::cdf(t, -std::abs(mean.value) / error);
  } else if (test.sign != 0) {
    // Counts of wrong classes often differ by the same amount on a few seeds. That is no certainty.
    test.p = std::pow(0.5, n - 1);
  }
  if (largest == 0 && test.sign != 0) test.difference = {test.sign * infinity};
  return test;
}

std::vector<double> holm(const std::vector<double>& p, std::size_t family) {
  std::vector<std::size_t> order(p.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return p[index]; });
  std::vector<double> adjusted(p.size());
  double highest = 0;
  for (const std::size_t index : order) {
    highest = std::max(highest, p[index] * static_cast<double>(family--));
    adjusted[index] = std::min(highest, 1.0);
  }
  return adjusted;
}

double friedman_p(const std::vector<std::vector<double>>& ranks) {
  if (ranks.size() < 2) return no_value;
  const auto trainers = static_cast<double>(ranks.front().size());
  double between = 0, total = 0;
  for (std::size_t trainer = 0; trainer < ranks.front().size(); ++trainer) {
    double sum = 0;
    for (const std::vector<double>& row : ranks) {
      const double deviation = row[trainer] - (trainers + 1) / 2;
      sum += deviation;
      total += deviation * deviation;
    }
    between += sum * sum;
  }
  if (total == 0) return 1;
  return boost::math::gamma_q((trainers - 1) / 2, (trainers - 1) * between / total / 2, InDouble());
}

}  // namespace slalom
