#include <fmt/format.h>

#include <cmath>

#include "host/analysis/titles.hpp"
#include "host/report/content/captions.hpp"
#include "host/report/content/tables.hpp"

namespace slalom::report {
namespace {

Table overall_rows(const OverallView& view, std::size_t most_rows) {
  Table table = trainer_rows(view.results.trainers, best(view.overall.score.order, most_rows));
  const std::vector<double>& ranks = view.overall.score.mean_ranks;
  add_ranks(table, [&](std::size_t trainer) {
    return std::to_string(1 +
                          std::ranges::count_if(ranks, [&](double rank) { return rank < ranks[trainer]; }));
  });
  return table;
}

void add_mean_ranks(Table& table, const std::string& group, const Ranking& ranking) {
  const auto cell = [&](std::size_t trainer) {
    return Cell{fmt::format("{:.2f}", ranking.mean_ranks[trainer]),
                trainer == ranking.champion ? Tone::strong : Tone::plain};
  };
  add_column(table, {group, "rank"}, cell, p_text(ranking.friedman_p));
}

void add_effects(Table& table, const Question& question) {
  const Ranking& ranking = *question.ranking;
  add_mean_ranks(table, question.title, ranking);
  add_column(table, {question.title, "ratio"},
             [&](std::size_t trainer) { return Cell{ratio_text(ranking.ratios[trainer].value)}; });
  if (ranking.samples >= seeds_needed)
    add_column(table, {question.title, "95% interval"},
               [&](std::size_t trainer) { return interval_cell(ranking.ratios[trainer], ratio_text); });
}

std::string effects_caption(const OverallView& view) {
  return fmt::format(
      "Ranks over {} and {}, where 1 is best. A ratio is the trainer's over the leader's, as the median over "
      "the problems; it is inf if the trainer failed or fell short, or the leader scored 0.",
      counted(view.overall.score.problems, "problem"), seeds_text(view.results, view.results.problems));
}

Table problem_rows(const Results& results, std::size_t most_rows) {
  Table table{{{"", "problem", false}}};
  for (std::size_t index = 0; index < std::min(results.problems.size(), most_rows); ++index)
    table.rows.push_back({std::nullopt, {{title_of(results.problems[index])}}, index});
  return table;
}

// Returns the trainers that got a column.
std::vector<std::size_t> add_trainer_columns(Table& table, const OverallView& view) {
  std::vector<std::size_t> trainers = best(view.overall.score.order, most_charted);
  for (const std::size_t trainer : trainers) table.columns.push_back({"", view.results.trainers[trainer]});
  return trainers;
}

}  // namespace

Table overall_table(const OverallView& view, std::size_t most_rows) {
  const Overall& overall = view.overall;
  Table table = overall_rows(view, most_rows);
  table.rows.push_back({std::nullopt, {{}, {"Friedman's p", Tone::faint}}});
  for (const Question& question : view.questions) add_effects(table, question);
  const auto cost = static_cast<std::size_t>(overall.speed_cost);
  const auto add_share = [&](const std::string& title, const Profile& profile, double level) {
    add_column(table, {"share of runs", title},
               [&](std::size_t trainer) { return Cell{percent_text(profile.share_at(trainer, level))}; });
  };
  add_share("quickest", overall.performance[cost], 1);
  add_share("get there", overall.performance[cost], infinity);
  add_share("targets", overall.targets[cost], infinity);
  const Results& results = view.results;
  table.caption = fmt::format(
      "{}{} Trainers are listed by each problem's own score; speed is compared pair by pair, at a level that "
      "both reach.{} A small p says that the ranks differ. Quickest is the share of runs that no rival "
      "beats, "
      "and get there that of runs that neither fail nor fall short of a rival's level. Targets is the share "
      "reached of ten training losses for each problem, within the {} that all trainers had.{}{}",
      effects_caption(view), note_on_budget(results.problems), note_on_validation(results.problems),
      name_of(overall.speed_cost), note_on_work(results, overall.speed_cost == Cost::work),
      note_on_rest(results, most_rows));
  return table;
}

Table brief_overall_table(const OverallView& view, std::size_t most_rows) {
  Table table = overall_rows(view, most_rows);
  const auto questions = std::span(view.questions).last(2);
  if (questions.size() < view.questions.size()) add_mean_ranks(table, "score", view.overall.score);
  for (const Question& question : questions) add_effects(table, question);
  table.caption = effects_caption(view) + note_on_rest(view.results, most_rows);
  return table;
}

Table winners_table(const Results& results, const Analysis& analysis) {
  Table table = problem_rows(results, usual_rows);
  table.columns.insert(table.columns.end(), {{"best median", "trainer"},
                                             {"best median", "score"},
                                             {"clear winner on", "speed"},
                                             {"clear winner on", "held-out"}});
  const auto named = [&](const Ruling& ruling) {
    return ruling.winner ? Cell{results.trainers[*ruling.winner]} : Cell{"-", Tone::faint};
  };
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    const ProblemView view(results, analysis, index);
    const Measure& measure = view.analysis.ranking();
    const std::size_t first = view.analysis.order.front();
    const auto tied = std::ranges::count(view.analysis.standings, 1U, &Standing::rank);
    const Cell best_trainer = !view.any_score() ? Cell{"-", Tone::faint}
                              : tied > 1        ? Cell{fmt::format("{} tie", tied), Tone::faint}
                                                : Cell{results.trainers[first]};
    std::vector<Cell>& cells = table.rows[index].cells;
    cells.insert(cells.end(), {best_trainer, median_cell(view.analysis, measure, first),
                               named(view.verdict.speed), named(view.verdict.generalisation)});
  }
  return table;
}

Table ranks_table(const OverallView& view) {
  Table table = problem_rows(view.results, usual_rows);
  table.caption = "Each trainer's place in each problem's table.";
  for (const std::size_t trainer : add_trainer_columns(table, view))
    for (std::size_t index = 0; index < table.rows.size(); ++index) {
      const Standing& standing = view.analysis.problems[index].standings[trainer];
      table.rows[index].cells.push_back(
          standing.ok == 0
              ? Cell{standing.runs == 0 ? "-" : "failed", Tone::faint}
              : Cell{std::to_string(standing.rank), standing.rank == 1 ? Tone::strong : Tone::plain});
    }
  return table;
}

Table scores_table(const OverallView& overall) {
  const Results& results = overall.results;
  Table table{{{"", "problem", false}, {"", "score", false}}, 1};
  const std::vector<std::size_t> trainers = add_trainer_columns(table, overall);
  const bool one_budget = share_a_budget(results.problems);
  bool any_by_work = false;
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    const ProblemView view(results, overall.analysis, index);
    std::string title = title_of(view.problem);
    if (!one_budget) title += fmt::format(" ({})", budget_text(view.problem.stop));
    if (const auto cost = view.analysis.overshot) title += fmt::format(", at equal {}", name_of(*cost));
    for (const Metric metric : view.main_metrics()) {
      const bool first = metric == view.analysis.metric, by_work = first && view.analysis.ranked_by_work;
      const Measure& measure = first ? view.analysis.ranking() : view.analysis.fair_score(metric);
      Row& row = table.rows.emplace_back(
          Row{std::nullopt, {{first ? title : ""}, {by_work ? "work to the goal" : title_of(metric)}}});
      for (const std::size_t trainer : trainers)
        row.cells.push_back(median_cell(view.analysis, measure, trainer));
      any_by_work |= by_work;
    }
  }
  table.caption = fmt::format(
      "Each problem's medians over {}; lower is better.{}{}{}{}", seeds_text(results, results.problems),
      one_budget ? note_on_budget(results.problems) : " Each problem's budget is in brackets.",
      note_on_validation(results.problems), any_by_work ? note_on_misses : "",
      note_on_work(results, any_by_work) + note_on_rest(results, most_charted));
  return table;
}

}  // namespace slalom::report
