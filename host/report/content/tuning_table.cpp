#include <fmt/format.h>

#include "host/analysis/titles.hpp"
#include "host/analysis/tuning.hpp"
#include "host/report/content/tables.hpp"

namespace slalom::report {
namespace {

// "rate = 0.02 (0.004 to 0.05)": the typical winner's value, and the span of all the seeds' winners.
std::string winners_text(const Entry& entry, const Tuning& tuning) {
  std::vector<std::string> options;
  const Trial* typical = typical_winner(entry);
  for (std::size_t index = 0; index < tuning.options.size(); ++index) {
    const auto value = [&](const SeedTuning& seed) { return seed.chosen().point[index]; };
    const auto [lowest, highest] = std::ranges::minmax_element(tuning.seeds, {}, value);
    options.push_back(fmt::format("{} = {:.6g}", tuning.options[index].name, typical->point[index]));
    if (value(*lowest) < value(*highest))
      options.back() += fmt::format(" ({:.6g} to {:.6g})", value(*lowest), value(*highest));
  }
  return joined(options);
}

}  // namespace

Table tuning_table(const ProblemView& view) {
  Table table{{{"", "trainer", false},
               {"", "trials"},
               {"", "defaults"},
               {"", "best"},
               {"", "chosen options", false},
               {"", "at the edge", false}}};
  for (const std::size_t trainer : best(view.analysis.order, usual_rows)) {
    const Entry& entry = view.problem.entries[trainer];
    if (!entry.tuning || entry.tuning->seeds.empty()) continue;
    const Tuning& tuning = *entry.tuning;
    const Measure measure = measure_of(tuning);
    std::vector<double> defaults, winners;
    for (const SeedTuning& seed : tuning.seeds) {
      defaults.push_back(std::fmin(seed.trials.front().score, infinity));
      winners.push_back(std::fmin(seed.chosen().score, infinity));
    }
    table.rows.push_back({trainer,
                          {{view.results.trainers[trainer]},
                           {std::to_string(tuning.trials)},
                           {value_text(measure, quantile(defaults, 0.5))},
                           {value_text(measure, quantile(winners, 0.5))},
                           {winners_text(entry, tuning)},
                           {first_few(options_at_edge(entry)), Tone::bad}}});
    table.caption =
        fmt::format("Trials are scored by {}. {}", title_of(measure),
                    tuning.once() ? "The best then ran on fresh seeds, which give all other results."
                                  : "Each seed has its own trials, and its winner is that seed's run. Scores "
                                    "are medians over the seeds. The options are the most typical "
                                    "winner's, with the span of all winners in brackets.");
  }
  return table;
}

}  // namespace slalom::report
