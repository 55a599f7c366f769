#include "host/analysis/pairs.hpp"

#include <cmath>

#include "host/analysis/power.hpp"

namespace slalom {
namespace {

bool timed_apart(const Samples* timings, std::size_t first, std::size_t second, std::size_t seed) {
  return timings != nullptr && std::islessgreater((*timings)[first][seed], (*timings)[second][seed]);
}

// The winner stands until the corrected p is known.
Pair compare(const Samples& samples, std::size_t first, std::size_t second, const PairRules& rules) {
  const auto clears = [&](double better, double worse) {
    return better * rules.margin.factor + rules.margin.amount < worse;
  };
  std::vector<double> differences, log_ratios;
  std::size_t better = 0, worse = 0, clearly_better = 0, clearly_worse = 0;
  for (std::size_t seed = 0; seed < samples[first].size(); ++seed) {
    const double a = samples[first][seed], b = samples[second][seed];
    if (std::isnan(a) || std::isnan(b) || timed_apart(rules.timings, first, second, seed)) continue;
    differences.push_back(a == b ? 0 : a - b);
    log_ratios.push_back(a == b ? 0 : std::log(a / b));
    better += a < b;
    worse += a > b;
    clearly_better += clears(a, b);
    clearly_worse += clears(b, a);
  }
  const std::size_t seeds = differences.size();
  if (seeds == 0) return {first, second, 0, {}, no_value, no_value, 1, 1};
  const Test test =
      rules.overlap ? corrected_t_test(differences, *rules.overlap) : signed_rank_test(differences);
  const double improvement = static_cast<double>(seeds + better - worse) / static_cast<double>(2 * seeds);
  Pair pair{first, second, seeds, test.difference, std::exp(quantile(log_ratios, 0.5)), improvement, test.p};
  if (test.sign < 0 && 2 * clearly_better > better + worse) pair.winner = first;
  if (test.sign > 0 && 2 * clearly_worse > better + worse) pair.winner = second;
  return pair;
}

}  // namespace

std::vector<Pair> compare_pairs(const Samples& samples, const PairRules& rules) {
  const auto pivot = rules.focus ? rules.focus : rules.only;
  std::vector<Pair> pairs;
  for (std::size_t trainer = 0; trainer < samples.size(); ++trainer) {
    if (pivot && trainer != *pivot) pairs.push_back(compare(samples, *pivot, trainer, rules));
    for (std::size_t rival = trainer + 1; !pivot && rival < samples.size(); ++rival)
      pairs.push_back(compare(samples, trainer, rival, rules));
  }
  std::vector<double> p(pairs.size());
  std::ranges::transform(pairs, p.begin(), &Pair::raw_p);
  p = holm(p, pair_count(samples.size(), rules.focus.has_value()));
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    pairs[index].p = p[index];
    if (p[index] > significance) pairs[index].winner.reset();
  }
  return pairs;
}

std::optional<std::size_t> champion_of(const std::vector<Pair>& pairs, std::size_t trainers) {
  std::vector<std::size_t> wins(trainers);
  for (const Pair& pair : pairs)
    if (pair.winner && ++wins[*pair.winner] == trainers - 1) return pair.winner;
  return std::nullopt;
}

std::vector<Pair> pairs_of(const std::vector<Pair>& pairs, std::size_t trainer) {
  std::vector<Pair> own;
  for (Pair pair : pairs) {
    if (pair.second == trainer) {
      std::swap(pair.first, pair.second);
      pair.difference = {-pair.difference.value, -pair.difference.high, -pair.difference.low};
      pair.ratio = 1 / pair.ratio;
      pair.improvement = 1 - pair.improvement;
    }
    if (pair.first == trainer) own.push_back(pair);
  }
  return own;
}

}  // namespace slalom
