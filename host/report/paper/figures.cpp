#include "host/report/paper/figures.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cmath>

#include "host/analysis/wording.hpp"
#include "host/report/charts.hpp"
#include "host/report/output_file.hpp"
#include "host/report/paper/gnuplot.hpp"
#include "host/report/paper/markup.hpp"
#include "host/report/tables.hpp"
#include "host/report/text.hpp"

namespace slalom::report {
namespace {

using NamedCharts = std::vector<std::pair<std::string, Chart>>;

// Only letters, digits and hyphens, which are safe in scripts and in \includegraphics.
std::string folder_name(std::size_t index, const ProblemResults& problem) {
  std::string name = fmt::format("{}-", index + 1);
  for (const unsigned char letter : cut_to(title_of(problem), 60))
    if (letter < 128 && std::isalnum(letter) != 0)
      name += static_cast<char>(letter);
    else if (!name.ends_with('-'))
      name += '-';
  return name.erase(name.find_last_not_of('-') + 1);
}

NamedCharts problem_charts(const ProblemView& view) {
  NamedCharts charts;
  if (!view.any_score()) return charts;
  const Part held_out = part_of(view.analysis.held_out.value_or(Metric::train_mse));
  for (std::size_t index = 0; index < metric_names.size(); ++index) {
    const auto metric = static_cast<Metric>(index);
    const bool wanted =
        part_of(metric) == Part::train || part_of(metric) == held_out || metric == view.analysis.metric;
    if (!wanted || !has_metric(view.problem, metric)) continue;
    const LearningCurves curves(view, metric);
    for (const Cost cost : comparable_costs(view.analysis.speed_cost()))
      charts.emplace_back(fmt::format("{}-{}", name_of(metric), name_of(cost)),
                          curves.chart(cost, Centre::median));
    charts.emplace_back(fmt::format("{}-epochs-mean", name_of(metric)),
                        curves.chart(Cost::epochs, Centre::mean));
  }
  for (const Metric metric : view.main_metrics())
    charts.emplace_back(fmt::format("{}-seeds", name_of(metric)), spread_chart(view, metric));
  return charts;
}

NamedCharts overall_charts(const Results& results, const Overall& overall) {
  NamedCharts charts;
  for (const Cost cost : comparable_costs(overall.speed_cost)) {
    charts.emplace_back(fmt::format("profile-{}", name_of(cost)), performance_chart(results, overall, cost));
    charts.emplace_back(fmt::format("targets-{}", name_of(cost)), targets_chart(results, overall, cost));
  }
  return charts;
}

// A figure or a table may be seen alone, so each names its subject and says whether trainers were tuned.
void write_folder(const std::filesystem::path& folder, const NamedCharts& charts, Table table,
                  const std::string& subject, std::span<const ProblemResults> problems, FigureFormat format) {
  std::filesystem::create_directories(folder);
  std::vector<std::string> names;
  for (auto [name, chart] : charts) {
    chart.title =
        fmt::format("{} ({})", cut_to(subject, 60), most_trials(problems) > 0 ? "tuned" : "not tuned");
    write_gnuplot_script(chart, folder, name, format);
    names.push_back(name);
  }
  run_gnuplot(folder, names);
  // Gnuplot does not notice a full disk; writing the tables after it does.
  table.caption =
      fmt::format("{}. {} Bold beats every other trainer. {}", subject, table.caption, tuning_note(problems));
  write_file(folder / "table.tex", latex_table(table));
  write_file(folder / "table.md", markdown_table(table));
}

}  // namespace

void write_figures(const Results& results, const Analysis& analysis, const std::filesystem::path& folder,
                   FigureFormat format) {
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    const ProblemView view(results, analysis, index);
    write_folder(results.problems.size() == 1 ? folder : folder / folder_name(index, view.problem),
                 problem_charts(view), ranked_table(view), title_of(view.problem), {&view.problem, 1},
                 format);
  }
  if (const std::optional<Overall>& overall = analysis.overall)
    write_folder(folder, overall_charts(results, *overall), overall_table(results, *overall),
                 counted(overall->score.problems, "problem"), results.problems, format);
}

}  // namespace slalom::report
