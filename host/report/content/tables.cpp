#include "host/report/content/tables.hpp"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <map>

#include "core/support/wording.hpp"
#include "host/analysis/titles.hpp"
#include "host/report/content/captions.hpp"

namespace slalom::report {
namespace {

Cell share_cell(std::size_t count, std::size_t total, Tone if_short) {
  return {fmt::format("{}/{}", count, total), count < total ? if_short : Tone::plain};
}

void add_medians(Table& table, Column column, const ProblemAnalysis& analysis, const Measure& measure,
                 const std::string& other = "") {
  add_column(
      table, std::move(column), [&](std::size_t trainer) { return median_cell(analysis, measure, trainer); },
      other);
}

void add_scores(Table& table, const ProblemView& view, Metric metric) {
  const ProblemAnalysis& analysis = view.analysis;
  const Measure& measure = analysis.fair_score(metric);
  const std::string group = title_of(measure);
  const auto text = [&](double score) { return score_text(metric, score); };
  add_medians(table, {group, "median"}, analysis, measure, text(analysis.guess[metric]));
  if (std::ranges::any_of(measure.medians, [](const Estimate& median) { return std::isfinite(median.low); }))
    add_column(table, {group, "95% interval"},
               [&](std::size_t trainer) { return interval_cell(measure.medians[trainer], text); });
  if (const Metric rmse = rmse_of(metric.part); view.has(rmse) && !analysis.overshot)
    add_medians(table, {group, "RMSE"}, analysis, analysis.final_score(rmse), text(analysis.guess[rmse]));
}

// The same scores at the other costs, and where the runs ended if some overshot.
void add_other_costs(Table& table, const ProblemView& view) {
  for (const std::optional<Cost> cost : {std::optional<Cost>(), {Cost::epochs}, {Cost::work}})
    for (const Metric metric : view.main_metrics())
      if (const Measure* measure = view.analysis.find(metric, cost);
          measure != nullptr && cost != view.analysis.overshot)
        add_medians(table,
                    {cost ? fmt::format("at equal {} ({})", name_of(*cost), cost_text(*cost, measure->budget))
                          : "at the end",
                     title_of(metric)},
                    view.analysis, *measure);
}

std::string column_for(Cost cost) { return cost == Cost::seconds ? "time" : std::string(name_of(cost)); }

void add_reached(Table& table, const std::string& group, const ProblemAnalysis& analysis) {
  add_column(table, {group, "reached"}, [&](std::size_t trainer) {
    return share_cell(analysis.standings[trainer].reached, analysis.standings[trainer].runs, Tone::faint);
  });
}

void add_costs_to_goal(Table& table, const ProblemView& view) {
  const ProblemAnalysis& analysis = view.analysis;
  const StopRules& stop = view.problem.stop;
  const std::string group = stop.goal && !stop.tolerance
                                ? fmt::format("to {} {}", title_of(view.problem.loss), *stop.goal)
                                : "to the goal";
  add_reached(table, group, analysis);
  for (const Cost cost : comparable_costs(analysis.speed_cost()))
    add_medians(table, {group, column_for(cost)}, analysis, analysis.to_goal(cost));
  add_column(table, {group, "expected"}, [&](std::size_t trainer) {
    const double expected =
        analysis.standings[trainer].expected[static_cast<std::size_t>(analysis.speed_cost())];
    return std::isfinite(expected) ? Cell{cost_text(analysis.speed_cost(), expected)}
                                   : Cell{"-", Tone::faint};
  });
}

// Each row has a level of its own, so only ratios can be read down a column.
void add_cost_ratios(Table& table, const ProblemView& view) {
  const ProblemAnalysis& analysis = view.analysis;
  if (!view.verdict.speed.leader || view.results.trainers.size() == 1) return;
  const std::string group = "cost over the leader's";
  add_column(table, {group, "to level"},
             [&](std::size_t trainer) { return Cell{number_text(analysis.standings[trainer].level)}; });
  add_reached(table, group, analysis);
  for (const Cost cost : comparable_costs(analysis.speed_cost()))
    add_column(table, {group, column_for(cost)}, [&](std::size_t trainer) {
      const Standing& own = analysis.standings[trainer];
      const double ratio = own.ratio[static_cast<std::size_t>(cost)];
      if (2 * own.reached > own.runs && std::isfinite(ratio))
        return Cell{number_text(ratio),
                    trainer == analysis.to_goal(cost).champion ? Tone::strong : Tone::plain};
      const bool bounded = ratio > 1 && std::isfinite(ratio);
      return Cell{bounded ? "> " + number_text(ratio) : std::isinf(ratio) ? "missed" : "-", Tone::faint};
    });
}

std::string ranked_caption(const ProblemView& view) {
  const ProblemAnalysis& analysis = view.analysis;
  const std::string_view cost = analysis.timed_together ? "time" : "work";
  std::string caption =
      fmt::format("Medians over {}, ranked by {}.{}{} ", seeds_text(view.results, {&view.problem, 1}),
                  analysis.ranked_by_work ? "work to the goal" : title_of(analysis.ranking()),
                  note_on_budget({&view.problem, 1}), note_on_validation({&view.problem, 1}));
  if (view.problem.loss.score == Score::loss) caption += "The loss is the cross-entropy, in nats. ";
  if (analysis.overshot) caption += "Some runs overshot the budget, so all are read where it ran out. ";
  if (analysis.goal_given)
    caption += fmt::format(
        "The goal is {}; the expected {} charges the runs that fall short.{} ", goal_text(view.problem), cost,
        std::ranges::count(analysis.to_goal(Cost::work).medians, infinity, &Estimate::value) > 0
            ? note_on_misses
            : "");
  else if (const auto leader = view.verdict.speed.leader; leader && view.results.trainers.size() > 1)
    caption += fmt::format(
        "On each seed, a trainer's cost is set against that of {}, the leader on {}, at the lowest {} that "
        "both reach. ",
        view.results.trainers[*leader], cost, title_of(view.problem.loss));
  caption += "Work is in full-batch gradients." + view.caveat(Cost::work);
  if (!view.problem.classify) caption += " RMSE is in the data's own units.";
  return caption;
}

}  // namespace

Cell median_cell(const ProblemAnalysis& analysis, const Measure& measure, std::size_t trainer) {
  return {median_text(analysis, measure, trainer), trainer == measure.champion ? Tone::strong
                                                   : std::isfinite(measure.medians[trainer].value)
                                                       ? Tone::plain
                                                       : Tone::faint};
}

Table ranked_table(const ProblemView& view, std::size_t most_rows) {
  const std::vector<Standing>& standings = view.analysis.standings;
  Table table = trainer_rows(view.results.trainers, best(view.analysis.order, most_rows));
  table.rows.push_back({std::nullopt, {{"guessing", Tone::faint}}});
  add_ranks(table, [&](std::size_t trainer) {
    return standings[trainer].ok == 0 ? "-" : std::to_string(standings[trainer].rank);
  });
  add_column(table, {"", "runs ok"}, [&](std::size_t trainer) {
    return share_cell(standings[trainer].ok, standings[trainer].runs, Tone::bad);
  });
  if (!view.any_score()) {
    table.rows.pop_back();
    return table;
  }
  for (const Metric metric : view.main_metrics()) add_scores(table, view, metric);
  add_other_costs(table, view);
  (view.analysis.goal_given ? add_costs_to_goal : add_cost_ratios)(table, view);
  table.caption = ranked_caption(view) + note_on_rest(view.results, most_rows);
  return table;
}

Table failure_table(const Results& results, std::size_t most_rows) {
  Table table{{{"", "trainer", false},
               {"", "problem", false},
               {"", "status", false},
               {"", "seeds", false},
               {"", "reason", false}}};
  for (const ProblemResults& problem : results.problems)
    for (const Entry& entry : problem.entries) {
      std::map<std::pair<Status, std::string>, std::vector<std::string>> seeds;
      for (const Run& run : entry.runs)
        if (failed(run.status)) seeds[{run.status, run.message}].push_back(std::to_string(run.seed));
      for (const auto& [cause, list] : seeds) {
        if (table.rows.size() == most_rows) {
          table.caption = "The other failures are in runs.csv.";
          return table;
        }
        const bool all = list.size() == entry.runs.size() && list.size() > 1;
        table.rows.push_back({entry.trainer,
                              {{results.trainers[entry.trainer]},
                               {title_of(problem)},
                               {std::string(name_of(cause.first))},
                               {all ? fmt::format("all {}", list.size()) : first_few(list, 6)},
                               {cut_to(cause.second, 1000)}}});
      }
    }
  return table;
}

}  // namespace slalom::report
