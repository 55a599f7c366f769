#include "host/report/page/page.hpp"

#include <fmt/format.h>

#include "host/analysis/titles.hpp"
#include "host/report/content/assets.hpp"
#include "host/report/content/captions.hpp"
#include "host/report/content/tables.hpp"
#include "host/report/page/sections.hpp"

namespace slalom::report {
namespace {

using namespace html;

Html legend(const Results& results, const std::set<std::size_t>& trainers) {
  Html buttons;
  for (const std::size_t trainer : trainers)
    buttons += element("button", swatch(trainer) + text(results.trainers[trainer]),
                       {{"data-trainer", std::to_string(trainer)},
                        {"aria-pressed", "true"},
                        {"title", "Show or hide in every chart"}});
  if (buttons.markup.empty()) return {};
  return element("div", buttons,
                 {{"class", "legend"}, {"role", "group"}, {"aria-label", "Trainers in the charts"}});
}

// The legend stays in view above the charts.
Html under_legend(const Html& lines, const Html& charts) {
  if (lines.markup.empty()) return charts;
  const Html hint =
      paragraph("Point at a chart, or reach it with Tab and use the arrow keys, to read its values.", "hint");
  return element("div", block("toolbar", lines) + hint + charts);
}

// The page's parts that have one subject. In print, it and the trainers' lines head each sheet of paper.
Html chapter(const std::string& subject, const Results& results, const std::set<std::size_t>& trainers,
             const Html& content) {
  Html head = paragraph(subject, "subject");
  for (const std::size_t trainer : trainers)
    head += element("span", swatch(trainer) + text(results.trainers[trainer]),
                    {{"data-trainer", std::to_string(trainer)}});
  return block("chapter", block("running", head) + block("content", content));
}

Html opening(const Results& results, const Analysis& analysis) {
  std::vector<std::string> notes = analysis.notes;
  if (results.trainers.size() > most_charted)
    notes.push_back(fmt::format("Charts show the best {} trainers.", most_charted));
  std::vector<Finding> answers;
  if (every_run_failed(results)) {
    answers.push_back({"Every run failed: what to try next", joined(what_to_try(results), " ")});
  } else {
    answers = answers_on(results, analysis);
  }
  return answer_cards(answers) + list(notes, "notes");
}

Html one_problem(const Results& results, const Analysis& analysis, ChartStore& store) {
  const ProblemView view(results, analysis, 0);
  const Html sections = problem_sections(view, "0", Detail::full, store);
  const std::set<std::size_t> trainers = store.take_trainers();
  return chapter(title_of(view.problem), results, trainers,
                 opening(results, analysis) + section("Ranking", ranking_of(view)) +
                     under_legend(legend(results, trainers), sections));
}

// All problems get the same detail: in full if the page then has room for them.
Detail detail_for(const Results& results, const Analysis& analysis) {
  ChartStore store;
  std::size_t bytes = 0;
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    bytes += problem_sections({results, analysis, index}, "", Detail::full, store).markup.size();
    if (bytes + store.bytes() > most_page_bytes * 4 / 5) return Detail::brief;
  }
  return Detail::full;
}

// Links lead only to the problems that the page has.
Html problem_index(const Results& results, const Analysis& analysis, std::size_t shown, Detail detail) {
  std::vector<Table> tables{winners_table(results, analysis)};
  if (analysis.overall) tables.push_back(ranks_table({results, analysis, *analysis.overall}));
  for (Table& listed : tables)
    for (Row& row : listed.rows)
      if (row.problem >= shown) row.problem.reset();
  std::string& caption = tables.front().caption;
  if (shown < results.problems.size())
    caption =
        fmt::format("The first {} problems are shown in detail; summary.csv and pairs.csv have all. ", shown);
  if (detail == Detail::brief)
    caption += "To keep the page small, each problem has only its main charts; a study of fewer has all.";
  return section(
      "The problems",
      table(tables.front(), "ranks") +
          (tables.size() > 1 ? details("Every trainer's place", table(tables.back(), "ranks")) : Html{}));
}

Html many_problems(const Results& results, const Analysis& analysis, ChartStore& store) {
  Html ranking, across;
  if (analysis.overall) {
    const OverallView view(results, analysis, *analysis.overall);
    ranking = section("Ranking", table(overall_table(view), "ranked"));
    across = overall_sections(view, store);
  }
  const std::set<std::size_t> overall_trainers = store.take_trainers();

  const Detail detail = detail_for(results, analysis);
  Choice problem{"problem", "Problem"};
  Html problems;
  std::set<std::size_t> charted;
  for (std::size_t index = 0;
       index < results.problems.size() && problems.markup.size() + store.bytes() < most_page_bytes; ++index) {
    const ProblemView view(results, analysis, index);
    const std::string& title = problem.options.emplace_back(title_of(view.problem));
    const Html content = section(title, answer_cards(answers_on(view)) + ranking_of(view)) +
                         problem_sections(view, std::to_string(index), detail, store);
    const std::set<std::size_t> trainers = store.take_trainers();
    charted.insert(trainers.begin(), trainers.end());
    problems += problem.when(index, element("div", chapter(title, results, trainers, content),
                                            {{"class", "problem"}, {"id", problem_id(index)}}));
  }
  const Html back = element("a", text("overall result"), {{"href", "#top"}});
  return chapter("Across " + counted(results.problems.size(), "problem"), results, overall_trainers,
                 opening(results, analysis) + ranking +
                     under_legend(legend(results, overall_trainers), across) +
                     problem_index(results, analysis, problem.options.size(), detail)) +
         element("div", block("toolbar", problem.control() + legend(results, charted) + back) + problems);
}

std::string subtitle(const Results& results) {
  return fmt::format("{} on {}, {}.{}", counted(results.trainers.size(), "trainer"),
                     results.problems.size() == 1 ? title_of(results.problems.front())
                                                  : counted(results.problems.size(), "problem"),
                     counted(results.seeds, "seed"), note_on_budget(results.problems));
}

}  // namespace

std::string report_page(const Results& results, const Analysis& analysis) {
  const std::string title = !results.title.empty() ? results.title
                            : results.problems.size() == 1
                                ? fmt::format("A race on {}", results.problems.front().dataset)
                                : fmt::format("A race on {}", counted(results.problems.size(), "problem"));
  ChartStore store;
  const Html body = (results.problems.size() == 1 ? one_problem : many_problems)(results, analysis, store) +
                    chapter(title, results, {}, appendix(results));
  return fmt::format(
      fmt::runtime(assets::page), fmt::arg("title", text(title).markup),
      fmt::arg("introduction",
               (paragraph(subtitle(results), "subtitle") + paragraph(results.note, "note")).markup),
      fmt::arg("body", body.markup), fmt::arg("charts", store.json()), fmt::arg("style", assets::style),
      fmt::arg("chart_library", assets::chart_library), fmt::arg("script", assets::script));
}

}  // namespace slalom::report
