#include "host/analysis/ranking.hpp"

#include <cmath>
#include <map>

namespace slalom {
namespace {

using Sample = std::vector<const Placing*>;

std::vector<Sample> samples_among(const std::vector<Placing>& placings) {
  std::vector<Sample> samples;
  std::map<std::string_view, Sample> by_dataset;
  for (const Placing& placing : placings)
    (placing.held_out.empty() ? samples.emplace_back() : by_dataset[placing.held_out]).push_back(&placing);
  for (auto& [dataset, sample] : by_dataset) samples.push_back(std::move(sample));
  return samples;
}

void add_mean_ranks(Ranking& ranking, std::size_t trainers, const std::vector<Sample>& samples) {
  std::vector<std::vector<double>> ranks;
  std::vector<double> sums(trainers);
  for (const Sample& sample : samples) {
    std::vector<double> own(trainers);
    for (const Placing* placing : sample)
      std::ranges::transform(own, ranks_of(placing->keys), own.begin(), std::plus());
    std::ranges::transform(sums, own, sums.begin(), std::plus());
    ranks.push_back(ranks_of(own));
  }
  for (const double sum : sums) ranking.mean_ranks.push_back(sum / static_cast<double>(ranking.problems));
  ranking.order = order_of(sums);
  ranking.friedman_p = friedman_p(ranks);
}

Duel duel_across(const std::vector<Sample>& samples, std::size_t first, std::size_t second) {
  Duel duel;
  for (const Sample& sample : samples) {
    Duel within;
    for (const Placing* placing : sample)
      if (const double ratio = placing->duel(first, second).ratio(); !std::isnan(ratio))
        within.rounds.push_back({ratio, 1});
    if (const double ratio = within.ratio(); !std::isnan(ratio)) duel.rounds.push_back({ratio, 1});
  }
  return duel;
}

// Each pair's duel is worked out once, whichever way round it is asked for.
DuelOf duels_across(const std::vector<Sample>& samples) {
  return [&samples, known = std::map<std::pair<std::size_t, std::size_t>, Duel>()](
             std::size_t first, std::size_t second) mutable {
    const auto [place, added] = known.try_emplace(std::minmax(first, second));
    if (added) place->second = duel_across(samples, place->first.first, place->first.second);
    Duel duel = place->second;
    if (first > second)
      for (Duel::Round& round : duel.rounds) std::swap(round.first, round.second);
    return duel;
  };
}

std::vector<std::vector<std::size_t>> groups_in(const Ranking& ranking, const DuelOf& duel,
                                                const PairRules& rules) {
  const std::vector<std::size_t>& order = ranking.order;
  const std::size_t count = std::min(order.size(), most_grouped);
  const auto by_place = [&](std::size_t first, std::size_t second) {
    return duel(order[first], order[second]);
  };
  // For each place, where a group that ends there can start.
  std::vector<std::size_t> starts(count);
  for (const Pair& pair : list_pairs(count, by_place, rules, std::nullopt))
    if (pair.winner || order[pair.first] == ranking.champion || order[pair.second] == ranking.champion)
      for (std::size_t place = pair.second; place < count; ++place)
        starts[place] = std::max(starts[place], pair.first + 1);
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t last = 0; last < count; ++last)
    if (starts[last] < last && (last + 1 == count || starts[last + 1] > starts[last]))
      groups.emplace_back(order.data() + starts[last], order.data() + last + 1);
  return groups;
}

}  // namespace

bool can_part_trainers(const Ranking& ranking) {
  const auto count = static_cast<double>(std::min(ranking.order.size(), most_grouped));
  return count * (count - 1) / std::exp2(ranking.samples) <= significance;
}

Ranking rank_placings(const Results& results, const std::vector<Placing>& placings, bool all_pairs,
                      Margin margin) {
  const std::size_t trainers = results.trainers.size();
  const std::vector<Sample> samples = samples_among(placings);
  Ranking ranking{.problems = placings.size(),
                  .samples = samples.size(),
                  .wins = std::vector<std::size_t>(trainers),
                  .ratios = std::vector<Estimate>(trainers)};
  add_mean_ranks(ranking, trainers, samples);
  if (placings.empty()) return ranking;

  const PairRules rules{.method = Method::ratios, .margin = margin};
  const DuelOf across = duels_across(samples);
  for (const Placing& placing : placings)
    if (placing.champion && ++ranking.wins[*placing.champion] == placings.size())
      ranking.champion = placing.champion;
  if (!ranking.champion) ranking.champion = champion_of(trainers, across, rules);
  ranking.leader = ranking.champion.value_or(ranking.order.front());

  ranking.pairs = list_pairs(trainers, across, rules, results.focus,
                             all_pairs ? std::nullopt : std::optional(ranking.leader));
  for (Pair& pair : ranking.pairs) pair.difference = {};
  ranking.ratios[ranking.leader] = {1};
  for (const Pair& pair : rivals_of(ranking.leader, trainers, across, rules)) {
    ranking.ratios[pair.second] = {1 / pair.ratio, 1 / pair.ratio_high, 1 / pair.ratio_low};
    if (pair.ahead != ranking.leader) ranking.unbeaten.push_back(pair.second);
  }
  ranking.groups = groups_in(ranking, across, rules);
  return ranking;
}

}  // namespace slalom
