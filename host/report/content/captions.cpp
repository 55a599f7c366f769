#include "host/report/content/captions.hpp"

#include <fmt/format.h>

#include "core/support/wording.hpp"
#include "host/analysis/work.hpp"

namespace slalom::report {

std::string budget_text(const StopRules& stop) {
  std::vector<std::string> budgets;
  if (stop.epochs) budgets.push_back(counted(*stop.epochs, "epoch"));
  if (stop.work) budgets.push_back(fmt::format("a work of {}", *stop.work));
  if (stop.seconds) budgets.push_back(fmt::format("{} s", *stop.seconds));
  return joined(budgets, " or ");
}

bool share_a_budget(Problems problems) {
  return std::ranges::all_of(problems, [&](const ProblemResults& problem) {
    return budget_text(problem.stop) == budget_text(problems.front().stop);
  });
}

std::string note_on_budget(Problems problems) {
  std::vector<std::string> budgets;
  for (const ProblemResults& problem : problems)
    if (std::string own = budget_text(problem.stop); std::ranges::count(budgets, own) == 0)
      budgets.push_back(std::move(own));
  return fmt::format(
      fmt::runtime(budgets.size() == 1 ? " A run's budget is {}." : " The problems' budgets are {}."),
      first_few(budgets));
}

std::string note_on_rest(const Results& results, std::size_t most_rows) {
  return results.trainers.size() > most_rows ? " The other trainers are in summary.csv." : "";
}

std::string note_on_validation(Problems problems) {
  const auto count = std::ranges::count_if(
      problems, [](const ProblemResults& problem) { return problem.patterns[Part::validation] > 0; });
  if (count == 0) return "";
  return fmt::format(
      " {} scores are taken at each run's lowest validation {}, not where its curve ends.",
      count == std::ssize(problems) ? "Held-out" : "Where there is a validation part, held-out",
      std::ranges::count(problems, mse_of(Part::train), &ProblemResults::loss) == std::ssize(problems)
          ? "MSE"
          : "loss");
}

std::string note_on_work(const Results& results, bool shown) {
  const bool budget = std::ranges::any_of(
      results.problems, [](const ProblemResults& problem) { return problem.stop.work.has_value(); });
  return shown || budget ? work_caveat(results, results.problems) : "";
}

std::string seeds_text(const Results& results, Problems problems) {
  for (const ProblemResults& problem : problems)
    for (const Entry& entry : problem.entries)
      if (std::ssize(entry.runs) < results.seeds)
        return fmt::format("the runs finished so far (of {})", counted(results.seeds, "seed"));
  return counted(results.seeds, "seed");
}

}  // namespace slalom::report
