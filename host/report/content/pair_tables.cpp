#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/support/wording.hpp"
#include "host/analysis/titles.hpp"
#include "host/report/content/captions.hpp"
#include "host/report/content/tables.hpp"

namespace slalom::report {
namespace {

std::string test_caption(const ProblemView& view, const Measure& measure, std::string_view correction) {
  constexpr std::array methods{
      "Median difference, and Wilcoxon's signed-rank test",
      "Median difference in what the two spend to reach one level, and Wilcoxon's signed-rank test of the "
      "ratios",
      "Mean difference, and Nadeau and Bengio's corrected t-test",
      "Mean difference, and a t-test over the seeds and over blocks of the held-out patterns"};
  return fmt::format(
      "{}; {}. Better is the share of seeds won.{}{}",
      methods[static_cast<std::size_t>(measure.rules.method)], correction,
      measure.rules.margin.factor > 1 ? " A winner on time must also be 10% faster on most seeds." : "",
      view.caveat(measure.cost));
}

Tone tone_of(const Pair& pair) {
  return !pair.winner ? Tone::faint : pair.winner == pair.first ? Tone::good : Tone::bad;
}

const std::vector<Column> pair_columns{{"", "difference"}, {"", "95% interval"}, {"", "better"}, {"", "p"}};

void add_pair_cells(Row& row, const Measure& measure, const Pair& pair) {
  const auto text = [&](double value) {
    return std::isinf(value) ? fmt::format("{:+}", value)
                             : fmt::format("{}{}", value > 0 ? "+" : "", value_text(measure, value));
  };
  row.cells.insert(row.cells.end(), {{text(pair.difference.value)},
                                     interval_cell(pair.difference, text),
                                     {percent_text(pair.improvement)},
                                     {p_text(pair.p), tone_of(pair)}});
}

// A trainer against each of the best, where `text` words a pair.
Table matrix_of(const Results& results, const std::vector<std::size_t>& order, const std::vector<Pair>& pairs,
                const std::string& heading, const auto& text) {
  const std::vector<std::size_t> trainers = best(order, most_charted);
  std::map<std::pair<std::size_t, std::size_t>, Cell> cells;
  for (const std::size_t trainer : trainers)
    for (const Pair& pair : pairs_of(pairs, trainer))
      cells[{trainer, pair.second}] = {text(pair), tone_of(pair)};
  Table table = trainer_rows(results.trainers, trainers);
  for (const std::size_t rival : trainers)
    add_column(table, {heading, results.trainers[rival]}, [&](std::size_t trainer) {
      return cells[{trainer, rival}];
    });
  return table;
}

// A row for each pair, with the better ranked trainer first. `columns` are what `fill` adds to a row.
Table list_of(const Results& results, const std::vector<std::size_t>& order, const std::vector<Pair>& pairs,
              const std::string& heading, const std::vector<Column>& columns, const auto& fill) {
  Table table{{{"", "pair", false}}};
  for (const Column& column : columns) table.columns.push_back({heading, column.title});
  const std::vector<std::size_t> places = order_of(order);
  for (const std::size_t trainer : best(order, most_charted)) {
    std::vector<Pair> own = pairs_of(pairs, trainer);
    std::ranges::sort(own, {}, [&](const Pair& pair) { return places[pair.second]; });
    for (const Pair& pair : own) {
      if (places[pair.second] < places[trainer] || table.rows.size() == usual_rows) continue;
      const std::string both =
          fmt::format("{} vs {}", results.trainers[trainer], results.trainers[pair.second]);
      fill(table.rows.emplace_back(Row{trainer, {{both}}}), pair);
    }
  }
  if (table.rows.size() < pairs.size()) table.caption = " The other pairs are in pairs.csv.";
  return table;
}

std::string correction_text(const Results& results) {
  return fmt::format("Holm's correction for {}",
                     results.focus ? "the pairs of " + results.trainers[*results.focus] : "all pairs");
}

std::string note_on_arrows(const Results& results) {
  return fmt::format(
      " An arrow marks a win or loss that is clear after {}. The verdict needs only the leader's pairs, "
      "uncorrected.",
      correction_text(results));
}

}  // namespace

Table pair_matrix(const ProblemView& view, const Measure& measure) {
  Table table = matrix_of(view.results, view.analysis.order, measure.pairs,
                          fmt::format("seeds won on {}, against", title_of(measure)),
                          [](const Pair& pair) { return percent_text(pair.improvement); });
  table.caption =
      "The share of seeds on which the row's trainer is better than the column's; a tie counts half." +
      note_on_arrows(view.results) + view.caveat(measure.cost);
  return table;
}

Table pair_matrix(const OverallView& view, const Question& question) {
  Table table =
      matrix_of(view.results, question.ranking->order, question.ranking->pairs,
                question.title + ", over that of", [](const Pair& pair) { return ratio_text(pair.ratio); });
  table.caption = "The row's over the column's, as the median over the problems; below 1 favours the row." +
                  note_on_arrows(view.results) + question.caveat;
  return table;
}

Table pair_table(const ProblemView& view, const Measure& measure) {
  Table table = list_of(view.results, view.analysis.order, measure.pairs, title_of(measure), pair_columns,
                        [&](Row& row, const Pair& pair) { add_pair_cells(row, measure, pair); });
  table.caption.insert(0, test_caption(view, measure, "p has " + correction_text(view.results)));
  return table;
}

Table pair_table(const OverallView& view, const Question& question) {
  const Ranking& ranking = *question.ranking;
  const auto fill = [](Row& row, const Pair& pair) {
    row.cells.insert(row.cells.end(),
                     {{ratio_text(pair.ratio)},
                      interval_cell({pair.ratio, pair.ratio_low, pair.ratio_high}, ratio_text),
                      {percent_text(pair.improvement)},
                      {p_text(pair.p), tone_of(pair)}});
  };
  Table table = list_of(view.results, ranking.order, ranking.pairs, question.title,
                        {{"", "ratio"}, {"", "95% interval"}, {"", "better"}, {"", "p"}}, fill);
  table.caption.insert(
      0,
      fmt::format("The first trainer's over the second's, as the median over {}, and Wilcoxon's signed-rank "
                  "test; p has {}. Better is the share of them won; one on which most seeds decide "
                  "nothing is left out.{}{}{}",
                  counted(ranking.samples, sample_noun(ranking)), correction_text(view.results),
                  question.ranking == &view.overall.speed && view.overall.speed_cost == Cost::seconds
                      ? " A winner on time must also be 10% faster on most problems."
                      : "",
                  note_on_budget(view.results.problems), question.caveat));
  return table;
}

Table rivals_table(const ProblemView& view, const Measure& measure, std::size_t trainer) {
  Table table{
      {{"", "against", false}}, 0, {}, test_caption(view, measure, "p is uncorrected, as in the verdict")};
  table.columns.insert(table.columns.end(), pair_columns.begin(), pair_columns.end());
  const DuelOf duel = duels_of(view.problem, view.analysis.speed, measure);
  for (const std::size_t rival : best(view.analysis.order, most_charted + 1)) {
    if (rival == trainer) continue;
    Pair pair = test_pair(trainer, rival, duel(trainer, rival), measure.rules);
    pair.winner = pair.ahead;
    table.rows.push_back({rival, {{view.results.trainers[rival]}}});
    add_pair_cells(table.rows.back(), measure, pair);
  }
  return table;
}

}  // namespace slalom::report
