#include "host/analysis/work.hpp"

#include <fmt/format.h>

#include "core/support/wording.hpp"
#include "host/analysis/statistics.hpp"

namespace slalom {
namespace {

double overhead_beyond(const Entry& entry, double allowance) {
  std::vector<double> overheads;
  overheads.reserve(entry.runs.size());
  for (const Run& run : entry.runs)
    if (run.final.work > 0)
      overheads.push_back((run.final.seconds - allowance) / (run.final.work * run.plain_pace));
  return median_of(overheads).value;
}

}  // namespace

double work_overhead(const Entry& entry) { return overhead_beyond(entry, 0); }

bool work_understates(const Entry& entry) {
  constexpr double start_up = 100e-6;  // seconds that any trainer may need for its memory
  return !entry.in_python && overhead_beyond(entry, start_up) > far_out_pace;
}

std::string work_caveat(const Results& results, std::span<const ProblemResults> problems) {
  std::vector<std::string> cases;
  for (std::size_t trainer = 0; trainer < results.trainers.size(); ++trainer) {
    double worst = 0;
    for (const ProblemResults& problem : problems)
      if (const Entry& entry = problem.entries[trainer]; work_understates(entry))
        worst = std::max(worst, work_overhead(entry));
    if (worst > 0)
      cases.push_back(fmt::format("{} ({}{:.0f} times)", results.trainers[trainer],
                                  problems.size() > 1 ? "up to " : "", worst));
  }
  if (cases.empty()) return "";
  return fmt::format(
      " Work understates the cost of {}: each unit takes far longer than the batch size explains.",
      first_few(cases, 8));
}

}  // namespace slalom
