#include "host/report/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/support/error.hpp"
#include "host/report/csv_tables.hpp"

namespace slalom {
namespace {

double median_score(const Entry& entry, Metric metric) {
  std::vector<double> scores;
  for (const Run& run : entry.runs)
    scores.push_back(failed(run.status) ? INFINITY : run.final.scores[metric]);
  if (scores.empty()) return INFINITY;
  std::ranges::sort(scores);
  return (scores[(scores.size() - 1) / 2] + scores[scores.size() / 2]) / 2;
}

}  // namespace

void check_figures_can_be_drawn() {
  if (std::system("gnuplot --version >/dev/null 2>&1") != 0)
    throw InputError("--figures needs gnuplot; on Debian or Ubuntu: sudo apt-get install gnuplot-nox");
}

std::string write_report(const Results& results, const ReportOptions& options) {
  write_runs(results, options.folder / "runs.csv");
  write_curves(results, options.folder / "curves.csv");
  std::string summary;
  for (const ProblemResults& problem : results.problems) {
    std::vector<std::pair<double, std::size_t>> ranking;
    for (const Entry& entry : problem.entries)
      ranking.emplace_back(median_score(entry, problem.metric), entry.trainer);
    std::ranges::sort(ranking);
    summary += fmt::format("{} {}: median {}\n", problem.dataset, problem.network, name_of(problem.metric));
    for (const auto& [score, trainer] : ranking)
      summary += fmt::format("  {:<30} {:.4g}\n", results.trainers[trainer], score);
  }
  return summary;
}

}  // namespace slalom
