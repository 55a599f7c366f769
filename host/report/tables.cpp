#include "host/report/tables.hpp"

#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <map>

#include "host/analysis/wording.hpp"
#include "host/report/text.hpp"

namespace slalom::report {
namespace {

void add_ranks(Table& table, const std::function<std::string(std::size_t)>& rank) {
  table.columns.insert(table.columns.begin(), {"", "#"});
  for (Row& row : table.rows)
    row.cells.insert(row.cells.begin(), {row.trainer ? rank(*row.trainer) : "", Tone::faint});
  ++table.label_column;
}

Cell share_cell(std::size_t count, std::size_t total, Tone if_short) {
  return {fmt::format("{}/{}", count, total), count < total ? if_short : Tone::plain};
}

Cell median_cell(const Measure& measure, std::size_t trainer) {
  const double median = measure.medians[trainer].value;
  return {value_text(measure, median), trainer == measure.champion ? Tone::strong
                                       : std::isfinite(median)     ? Tone::plain
                                                                   : Tone::faint};
}

void add_medians(Table& table, Column column, const Measure& measure, const std::string& other = "") {
  add_column(
      table, std::move(column), [&](std::size_t trainer) { return median_cell(measure, trainer); }, other);
}

void add_scores(Table& table, const ProblemView& view, Metric metric) {
  const ProblemAnalysis& analysis = view.analysis;
  const Measure& measure = analysis.final_score(metric);
  const std::string group = title_of(metric);
  const auto text = [&](double score) { return score_text(metric, score); };
  add_medians(table, {group, "median"}, measure, text(analysis.guess[metric]));
  if (std::ranges::any_of(measure.medians, [](const Estimate& median) { return std::isfinite(median.low); }))
    add_column(table, {group, "95% interval"},
               [&](std::size_t trainer) { return interval_cell(measure.medians[trainer], text); });
  if (view.problem.classify) return;
  const Part part = part_of(metric);
  add_column(
      table, {group, "RMSE"},
      [&](std::size_t trainer) { return Cell{text(analysis.standings[trainer].rmse[part])}; },
      text(analysis.guess_rmse[part]));
}

void add_equal_costs(Table& table, const ProblemView& view) {
  for (const Cost cost : {Cost::epochs, Cost::work})
    for (const Metric metric : view.main_metrics())
      if (const Measure* measure = view.analysis.find(metric, cost))
        add_medians(table,
                    {fmt::format("at equal {} ({})", name_of(cost), cost_text(cost, measure->budget)),
                     title_of(metric)},
                    *measure);
}

void add_speed(Table& table, const ProblemView& view) {
  const ProblemAnalysis& analysis = view.analysis;
  const std::string group = view.problem.stop.tolerance || std::isnan(analysis.goal)
                                ? "to the goal"
                                : fmt::format("to training MSE {}", analysis.goal);
  add_column(table, {group, "reached"}, [&](std::size_t trainer) {
    return share_cell(analysis.standings[trainer].reached, analysis.standings[trainer].runs, Tone::faint);
  });
  for (const Cost cost : comparable_costs(analysis.speed_cost()))
    add_medians(table, {group, cost == Cost::seconds ? "time" : std::string(name_of(cost))},
                analysis.to_goal(cost));
  add_column(table, {group, "expected"}, [&](std::size_t trainer) {
    const double expected =
        analysis.standings[trainer].expected[static_cast<std::size_t>(analysis.speed_cost())];
    return Cell{cost_text(analysis.speed_cost(), expected),
                std::isfinite(expected) ? Tone::plain : Tone::faint};
  });
}

std::string note_on_rest(const Results& results, std::size_t most_rows) {
  return results.trainers.size() > most_rows ? " The other trainers are in summary.csv." : "";
}

std::string note_on_validation(std::span<const ProblemResults> problems) {
  const auto count = std::ranges::count_if(
      problems, [](const ProblemResults& problem) { return problem.patterns[Part::validation] > 0; });
  if (count == 0) return "";
  return fmt::format(
      " {} scores are taken at each run's lowest validation MSE, not where its curve ends.",
      count == std::ssize(problems) ? "Held-out" : "Where there is a validation part, held-out");
}

std::string seeds_text(const Results& results, std::span<const ProblemResults> problems) {
  for (const ProblemResults& problem : problems)
    for (const Entry& entry : problem.entries)
      if (std::ssize(entry.runs) < results.seeds)
        return fmt::format("the runs finished so far (of {})", counted(results.seeds, "seed"));
  return counted(results.seeds, "seed");
}

constexpr const char* note_on_misses =
    " A median reads missed unless more than half the runs reach the goal.";

std::string ranked_caption(const ProblemView& view) {
  const ProblemAnalysis& analysis = view.analysis;
  std::string caption = fmt::format(
      "Medians over {}, ranked by {}.{} {} Work is in full-batch gradients; the expected {} charges the "
      "runs that miss.",
      seeds_text(view.results, {&view.problem, 1}),
      analysis.ranked_by_work ? "work to the goal" : title_of(analysis.metric),
      note_on_validation({&view.problem, 1}),
      analysis.goal_given ? fmt::format("The goal is {}.", goal_text(view.problem, analysis))
                          : "No goal was given, so it is what half of all runs reach.",
      analysis.timed_together ? "time" : "work");
  if (std::ranges::count(analysis.to_goal(Cost::work).medians, infinity, &Estimate::value) > 0)
    caption += note_on_misses;
  if (!view.problem.classify) caption += " RMSE is in the data's own units.";
  return caption;
}

void add_ranking(Table& table, const std::string& title, const Ranking& ranking) {
  if (ranking.problems == 0) return;
  const auto cell = [&](std::size_t trainer) {
    return Cell{fmt::format("{:.2f}", ranking.mean_ranks[trainer]),
                trainer == ranking.champion ? Tone::strong : Tone::plain};
  };
  add_column(table, {"mean rank", title}, cell, p_text(ranking.friedman_p));
}

// The share at the highest level that is at most `level`.
double share_at(const Profile& profile, std::size_t trainer, double level) {
  const auto count = std::ranges::upper_bound(profile.levels, level) - profile.levels.begin();
  return count == 0 ? 0 : profile.shares[trainer][count - 1];
}

}  // namespace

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
  add_equal_costs(table, view);
  add_speed(table, view);
  table.caption = ranked_caption(view) + note_on_rest(view.results, most_rows);
  return table;
}

Table tuning_table(const ProblemView& view) {
  Table table{{{"", "trainer", false},
               {"", "trials"},
               {"", "defaults"},
               {"", "best"},
               {"", "chosen options", false},
               {"", "at the edge", false}}};
  for (const std::size_t trainer : best(view.analysis.order, usual_rows)) {
    const Entry& entry = view.problem.entries[trainer];
    if (!entry.tuning || entry.tuning->trials.empty()) continue;
    const Tuning& tuning = *entry.tuning;
    const auto score = [&](std::size_t trial) {
      return score_text(tuning.metric, std::fmin(tuning.trials[trial].score, infinity));
    };
    std::string chosen;
    for (std::size_t index = 0; index < tuning.options.size(); ++index)
      chosen += fmt::format("{}{} = {:.4g}", index == 0 ? "" : ", ", tuning.options[index].name,
                            tuning.trials[tuning.winner].values[index]);
    table.rows.push_back({trainer,
                          {{view.results.trainers[trainer]},
                           {std::to_string(tuning.trials.size())},
                           {score(0)},
                           {score(tuning.winner)},
                           {chosen},
                           {first_few(options_at_edge(entry)), Tone::bad}}});
    table.caption = fmt::format(
        "Trials are scored by {}. The best then ran on fresh seeds, which give all other results.",
        title_of(tuning.metric));
  }
  return table;
}

Table overall_table(const Results& results, const Overall& overall, std::size_t most_rows) {
  Table table = trainer_rows(results.trainers, best(overall.order, most_rows));
  table.rows.push_back({std::nullopt, {{"Friedman's p", Tone::faint}}});
  const std::vector<double>& ranks = overall.score.mean_ranks;
  add_ranks(table, [&](std::size_t trainer) {
    return std::to_string(1 +
                          std::ranges::count_if(ranks, [&](double rank) { return rank < ranks[trainer]; }));
  });
  add_ranking(table, "score", overall.score);
  add_ranking(table, "speed", overall.speed);
  add_ranking(table, "held-out", overall.held_out);
  const auto cost = static_cast<std::size_t>(overall.speed_cost);
  const auto add_share = [&](const std::string& title, const Profile& profile, double level) {
    add_column(table, {"share of runs", title},
               [&](std::size_t trainer) { return Cell{percent_text(share_at(profile, trainer, level))}; });
  };
  add_share("quickest", overall.performance[cost], 1);
  add_share("reach goal", overall.performance[cost], infinity);
  add_column(table, {"", "targets"}, [&](std::size_t trainer) {
    return Cell{percent_text(share_at(overall.targets[cost], trainer, infinity))};
  });
  table.caption = fmt::format(
      "Ranks over {} and {}, where 1 is best: by each problem's own score, by {} to its goal, and by its "
      "held-out score.{} A small p says that the ranks differ. Quickest need not sum to 100%: on a seed, all "
      "may miss the goal, or several tie. Targets is the share reached of ten training MSEs for each "
      "problem.",
      counted(overall.score.problems, "problem"), seeds_text(results, results.problems),
      name_of(overall.speed_cost), note_on_validation(results.problems));
  table.caption += note_on_rest(results, most_rows);
  return table;
}

Table ranks_table(const Results& results, const Analysis& analysis, const Overall& overall) {
  Table table{{{"", "problem", false}}, 0, {}, "Each trainer's place in each problem's table."};
  const std::vector<std::size_t> trainers = best(overall.order, most_charted);
  for (const std::size_t trainer : trainers)
    table.columns.push_back({"", cut_to(results.trainers[trainer], widest_label)});
  for (std::size_t index = 0; index < std::min(results.problems.size(), usual_rows); ++index) {
    Row& row = table.rows.emplace_back(Row{std::nullopt, {{title_of(results.problems[index])}}});
    for (const std::size_t trainer : trainers) {
      const Standing& standing = analysis.problems[index].standings[trainer];
      row.cells.push_back(standing.ok == 0 ? Cell{standing.runs == 0 ? "-" : "failed", Tone::faint}
                                           : Cell{std::to_string(standing.rank),
                                                  standing.rank == 1 ? Tone::strong : Tone::plain});
    }
  }
  return table;
}

Table scores_table(const Results& results, const Analysis& analysis, const Overall& overall) {
  Table table{{{"", "problem", false}, {"", "score", false}}, 1};
  const std::vector<std::size_t> trainers = best(overall.order, most_charted);
  for (const std::size_t trainer : trainers)
    table.columns.push_back({"", cut_to(results.trainers[trainer], widest_label)});
  bool any_by_work = false;
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    const ProblemView view(results, analysis, index);
    for (const Metric metric : view.main_metrics()) {
      const bool first = metric == view.analysis.metric, by_work = first && view.analysis.ranked_by_work;
      const Measure& measure =
          by_work ? view.analysis.to_goal(Cost::work) : view.analysis.final_score(metric);
      Row& row = table.rows.emplace_back(
          Row{std::nullopt, {{first ? title_of(view.problem) : ""}, {title_of(measure)}}});
      for (const std::size_t trainer : trainers) row.cells.push_back(median_cell(measure, trainer));
      any_by_work |= by_work;
    }
  }
  table.caption = fmt::format("Each problem's medians over {}; lower is better.{}{}{}",
                              seeds_text(results, results.problems), note_on_validation(results.problems),
                              any_by_work ? note_on_misses : "", note_on_rest(results, most_charted));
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
