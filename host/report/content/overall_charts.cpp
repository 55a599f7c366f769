#include <fmt/format.h>

#include <cmath>

#include "host/analysis/titles.hpp"
#include "host/analysis/trials.hpp"
#include "host/analysis/tuning.hpp"
#include "host/report/content/charts.hpp"
#include "host/report/content/dots.hpp"
#include "host/report/content/table.hpp"

namespace slalom::report {
namespace {

std::string caveat(const Results& results, Cost cost) {
  return cost == Cost::work ? work_caveat(results, results.problems) : "";
}

Chart profile_chart(Chart chart, const Results& results, std::vector<std::size_t> trainers,
                    const Profile& profile) {
  std::ranges::sort(trainers);
  chart.x.logarithmic = true;
  chart.y = {chart.y.title, false, "%", 0, 100};
  for (const std::size_t trainer : trainers) {
    Series& series =
        chart.series.emplace_back(Series{results.trainers[trainer], trainer, Mark::steps, profile.levels});
    for (const double share : profile.shares[trainer]) series.y.push_back(100 * share);
  }
  return chart;
}

std::string groups_caption(const Ranking& ranking) {
  const std::string problems = counted(ranking.problems, "problem");
  if (ranking.groups.empty())
    return fmt::format("Over {}. Each trainer can be told from the next.", problems);
  return fmt::format(
      "Over {}. A grey bar joins trainers that cannot be told apart, by Wilcoxon's test with Holm's "
      "correction{}; a clear winner stands alone.",
      problems,
      can_part_trainers(ranking) ? ""
                                 : fmt::format(", which needs more {}s to part any", sample_noun(ranking)));
}

// A row for each of the best trainers, with a spot at `x(trainer)`.
void add_spots(Chart& chart, const Results& results, const Ranking& ranking, const auto& x,
               const auto& name) {
  for (const std::size_t trainer : best(ranking.order, most_grouped)) {
    const std::string& label = results.trainers[trainer];
    const double row = add_row(chart, cut_to(label, longest_row_label), trainer);
    chart.series.push_back({label, trainer, Mark::spot, {x(trainer)}, {row}, {}, {}, {name(trainer)}});
  }
}

}  // namespace

// Demšar's (2006) diagram, with a row for each trainer and then one for each group.
Chart ranks_chart(const OverallView& view, const Question& question) {
  const Ranking& ranking = *question.ranking;
  const std::vector<double>& ranks = ranking.mean_ranks;
  Chart chart{"Mean rank by " + question.title,
              groups_caption(ranking) + question.caveat,
              {.title = fmt::format("mean rank by {} (1 is best)", question.title), .quantity = "rank"}};
  add_spots(
      chart, view.results, ranking, [&](std::size_t trainer) { return ranks[trainer]; },
      [&](std::size_t trainer) { return fmt::format("mean rank {:.2f}", ranks[trainer]); });
  std::vector<Series> bars, guides;
  for (const Series& spot : chart.series)
    guides.push_back({spot.label, spot.trainer, Mark::guide, spot.x, spot.y});
  for (const std::vector<std::size_t>& group : ranking.groups) {
    const std::string label = fmt::format("group {}", bars.size() + 1);
    const double row = add_row(chart, label, std::nullopt);
    bars.push_back({label, std::nullopt, Mark::bar, {ranks[group.front()], ranks[group.back()]}, {row, row}});
    for (const std::size_t trainer : group) {
      Series& guide = *std::ranges::find(guides, trainer, &Series::trainer);
      guide.x.push_back(ranks[trainer]);
      guide.y.push_back(row);
    }
  }
  chart.series.insert(chart.series.begin(), guides.begin(), guides.end());
  chart.series.insert(chart.series.begin(), bars.begin(), bars.end());
  return chart;
}

Chart ratios_chart(const OverallView& view, const Question& question) {
  const Ranking& ranking = *question.ranking;
  const std::string title = fmt::format("{} over that of {}", question.title,
                                        cut_to(view.results.trainers[ranking.leader], widest_label));
  Chart chart{
      capitalised(title),
      fmt::format("The median ratio over {}{}. Lower is better.{}",
                  counted(ranking.samples, sample_noun(ranking)),
                  ranking.samples < seeds_needed ? "" : ", and a bar for its 95% interval", question.caveat),
      {.title = title, .logarithmic = true, .infinite = "infinite", .quantity = "ratio"}};
  for (double row = 0; const std::size_t trainer : best(ranking.order, most_grouped)) {
    if (const Estimate& ratio = ranking.ratios[trainer]; std::isfinite(ratio.low))
      chart.series.push_back(
          {view.results.trainers[trainer], trainer, Mark::bar, {ratio.low, ratio.high}, {row, row}});
    ++row;
  }
  add_spots(
      chart, view.results, ranking, [&](std::size_t trainer) { return ranking.ratios[trainer].value; },
      [&](std::size_t trainer) {
        const Estimate& ratio = ranking.ratios[trainer];
        return ratio_text(ratio.value) +
               (std::isnan(ratio.low) ? "" : fmt::format(" ({})", interval_cell(ratio, ratio_text).text));
      });
  return chart;
}

std::optional<Chart> ranks_by_trials_chart(const OverallView& view) {
  const std::size_t most = most_trials(view.results.problems);
  if (most < 2) return std::nullopt;
  const std::vector<double> counts = trial_counts(most);
  const Samples ranks = mean_ranks_by_trials(view.results, view.analysis.problems, counts);
  if (ranks.empty()) return std::nullopt;
  Chart chart{
      "What more tuning buys",
      "On each problem, trainers are ranked by the best score that is expected of this many trials: the "
      "defaults, and others drawn at random.",
      {.title = "tuning trials", .whole = true},
      {"mean rank (1 is best)"}};
  std::vector<std::size_t> trainers = best(view.overall.score.order, most_charted);
  std::ranges::sort(trainers);
  for (const std::size_t trainer : trainers)
    chart.series.push_back({view.results.trainers[trainer], trainer, Mark::line, counts, ranks[trainer]});
  return chart;
}

Chart performance_chart(const OverallView& view, Cost cost) {
  const Chart chart{"Performance profile",
                    "Share of problems and seeds on which a trainer is within this factor of every rival, "
                    "each at a level that both reach." +
                        caveat(view.results, cost),
                    {fmt::format("{} over the quickest rival's", name_of(cost))},
                    {"runs"}};
  return profile_chart(chart, view.results, best(view.overall.score.order, most_charted),
                       view.overall.performance[static_cast<std::size_t>(cost)]);
}

Chart targets_chart(const OverallView& view, Cost cost, std::size_t most) {
  const Chart chart{"Targets reached",
                    "Share of (run, target) pairs reached within the budget that all trainers had; each "
                    "problem has ten training losses, from easy to hard." +
                        caveat(view.results, cost),
                    cost_axis(cost),
                    {"targets reached"}};
  return profile_chart(chart, view.results, best(view.overall.score.order, most),
                       view.overall.targets[static_cast<std::size_t>(cost)]);
}

}  // namespace slalom::report
