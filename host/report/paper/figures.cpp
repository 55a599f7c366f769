#include "host/report/paper/figures.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>
#include <map>

#include "core/support/wording.hpp"
#include "host/analysis/titles.hpp"
#include "host/analysis/tuning.hpp"
#include "host/report/content/charts.hpp"
#include "host/report/content/tables.hpp"
#include "host/report/paper/gnuplot.hpp"
#include "host/report/paper/markup.hpp"
#include "host/system/output_file.hpp"

namespace slalom::report {
namespace {

using NamedCharts = std::vector<std::pair<std::string, Chart>>;

// Only letters, digits and hyphens, which are safe in scripts and in \includegraphics.
std::string plain_name(const ProblemResults& problem) {
  std::string name;
  for (const unsigned char letter : cut_to(title_of(problem), 60))
    if (letter < 128 && std::isalnum(letter) != 0)
      name += static_cast<char>(letter);
    else if (!name.empty() && !name.ends_with('-'))
      name += '-';
  return name.erase(name.find_last_not_of('-') + 1);
}

// A name does not depend on the problem's place in the study, unless another problem would share it.
std::vector<std::string> problem_names(const Results& results) {
  std::vector<std::string> names(results.problems.size());
  std::ranges::transform(results.problems, names.begin(), plain_name);
  std::map<std::string, int> uses;
  for (const std::string& name : names) ++uses[name];
  for (std::size_t index = 0; index < names.size(); ++index)
    if (uses[names[index]] > 1) names[index] += fmt::format("_{}", index + 1);
  return names;
}

NamedCharts problem_charts(const ProblemView& view) {
  NamedCharts charts;
  if (!view.any_score()) return charts;
  const Part held_out = view.analysis.held_out.value_or(view.problem.loss).part;
  for (const Metric metric : all_metrics) {
    const bool shown =
        metric.part == Part::train || metric.part == held_out || metric == view.analysis.metric;
    const bool drawn =
        metric.score == Score::mse || std::ranges::count(view.curve_scores(), metric.score) > 0;
    if (!shown || !drawn || !view.has(metric)) continue;
    for (const Cost cost : comparable_costs(view.analysis.speed_cost())) {
      const LearningCurves curves(view, metric, cost);
      charts.emplace_back(fmt::format("{}-{}", name_of(metric), name_of(cost)), curves.chart(Centre::median));
      if (cost == Cost::epochs)
        charts.emplace_back(fmt::format("{}-epochs-mean", name_of(metric)), curves.chart(Centre::mean));
    }
  }
  for (const Metric metric : view.main_metrics())
    charts.emplace_back(fmt::format("{}-seeds", name_of(metric)), spread_chart(view, metric));
  if (const std::optional<Chart> chart = expected_best_chart(view)) charts.emplace_back("tuning", *chart);
  return charts;
}

NamedCharts overall_charts(const OverallView& view) {
  NamedCharts charts;
  for (const Question& question : view.questions) {
    charts.emplace_back("ranks-" + question.name, ranks_chart(view, question));
    charts.emplace_back("ratios-" + question.name, ratios_chart(view, question));
  }
  for (const Cost cost : comparable_costs(view.overall.speed_cost)) {
    charts.emplace_back(fmt::format("profile-{}", name_of(cost)), performance_chart(view, cost));
    charts.emplace_back(fmt::format("targets-{}", name_of(cost)), targets_chart(view, cost));
  }
  if (const std::optional<Chart> chart = ranks_by_trials_chart(view)) charts.emplace_back("tuning", *chart);
  return charts;
}

// The verdict's rule, which tests the leader against all others whatever the focus.
constexpr const char* note_on_bold = " Bold beats each other trainer in a paired test at 5%.";

// A figure or a table may be seen alone, so each names its subject and says whether trainers were tuned.
struct Folder {
  std::filesystem::path path;
  std::span<const ProblemResults> problems;
  std::vector<std::filesystem::path>& written;

  void draw(const NamedCharts& charts, const std::string& subject, FigureFormat format) const {
    std::filesystem::create_directories(path);
    std::vector<std::string> names;
    for (auto [name, chart] : charts) {
      chart.title =
          fmt::format("{} ({})", cut_to(subject, 60), most_trials(problems) > 0 ? "tuned" : "not tuned");
      write_gnuplot_script(chart, path, name, format);
      names.push_back(name);
      for (const char* extension : {".gp", ".dat", format == FigureFormat::svg ? ".svg" : ".pdf"})
        written.push_back(path / (name + extension));
    }
    run_gnuplot(path, names);
  }

  // Gnuplot does not notice a full disk; writing the tables after it does.
  void tabulate(Table table, const std::string& name, const std::string& label) const {
    const auto has_bold = [](const Row& row) {
      return std::ranges::count(row.cells, Tone::strong, &Cell::tone) > 0;
    };
    if (std::ranges::any_of(table.rows, has_bold)) table.caption += note_on_bold;
    table.caption += " " + tuning_note(problems);
    write_file(written.emplace_back(path / (name + ".tex")), latex_table(table, label));
    write_file(written.emplace_back(path / (name + ".md")), markdown_table(table));
  }
};

}  // namespace

std::vector<std::filesystem::path> write_figures(const Results& results, const Analysis& analysis,
                                                 const std::filesystem::path& folder, FigureFormat format) {
  std::vector<std::filesystem::path> written;
  const std::vector<std::string> names = problem_names(results);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const ProblemView view(results, analysis, index);
    const Folder own{names.size() == 1 ? folder : folder / names[index], {&view.problem, 1}, written};
    own.draw(problem_charts(view), title_of(view.problem), format);
    Table table = ranked_table(view);
    table.caption = fmt::format("{}. {}", title_of(view.problem), table.caption);
    own.tabulate(table, "table", names[index]);
  }
  if (const std::optional<Overall>& overall = analysis.overall) {
    const Folder across{folder, results.problems, written};
    const OverallView view(results, analysis, *overall);
    across.draw(overall_charts(view), counted(overall->score.problems, "problem"), format);
    across.tabulate(overall_table(view), "table", "ranks");
    across.tabulate(scores_table(view), "scores", "scores");
    for (const Question& question : view.questions)
      if (const std::string name = "pairs-" + question.name; !question.ranking->pairs.empty())
        across.tabulate(pair_table(view, question), name, name);
  }
  return written;
}

}  // namespace slalom::report
