#include "host/analysis/analysis.hpp"

#include <fmt/core.h>

#include <set>

#include "host/analysis/power.hpp"
#include "host/analysis/wording.hpp"

namespace slalom {
namespace {

// Pairs grow with the square of the trainers. Past this, testing all would take longer than the runs did.
bool can_test_all_pairs(const Results& results) {
  const std::size_t pairs = pair_count(results.trainers.size(), false) * results.problems.size();
  return results.focus || pairs * std::max(results.seeds, 50) <= 1'000'000;
}

std::string edge_note(const Results& results) {
  std::vector<std::string> cases;
  for (std::size_t trainer = 0; trainer < results.trainers.size(); ++trainer) {
    std::set<std::string> options;
    for (const ProblemResults& problem : results.problems)
      for (const std::string& option : options_at_edge(problem.entries[trainer])) options.insert(option);
    if (!options.empty())
      cases.push_back(
          fmt::format("{} ({})", results.trainers[trainer], first_few({options.begin(), options.end()}, 8)));
  }
  if (cases.empty()) return "";
  return fmt::format("A best trial lies at the edge of its search range for {}; a wider range may do better.",
                     first_few(cases, 12));
}

std::vector<std::string> notes_on(const Results& results, const std::vector<ProblemAnalysis>& problems) {
  std::size_t runs = 0, ok = 0;
  for (const ProblemAnalysis& problem : problems)
    for (const Standing& standing : problem.standings) {
      runs += standing.runs;
      ok += standing.ok;
    }
  const std::size_t planned = results.seeds * results.trainers.size() * problems.size();
  const std::size_t pairs = pair_count(results.trainers.size(), results.focus.has_value());
  std::vector<std::string> notes;
  if (runs < planned)
    notes.push_back(
        fmt::format("The study is unfinished: {} of {} runs are done. The tables count only those, and the "
                    "verdict may change.",
                    runs, planned));
  notes.push_back(tuning_note(results.problems));
  std::vector<std::string> untuned;
  for (const ProblemResults& problem : results.problems)
    for (const Entry& entry : problem.entries)
      if (entry.tuning && !entry.tuned())
        untuned.push_back(fmt::format("{} on {}", results.trainers[entry.trainer], problem.dataset));
  if (!untuned.empty())
    notes.push_back(
        fmt::format("Every trial failed for {}, so the defaults raced there.", first_few(untuned)));
  if (std::string edge = edge_note(results); !edge.empty()) notes.push_back(std::move(edge));
  if (ok < runs)
    notes.push_back(fmt::format("{} of {} failed; a failed run counts as worse than any other.", runs - ok,
                                counted(runs, "run")));
  if (results.seeds < seeds_needed(pairs))
    notes.push_back(fmt::format("Separating {} of trainers takes --seeds {} or more.", counted(pairs, "pair"),
                                seeds_needed(pairs)));
  if (!std::ranges::all_of(problems, &ProblemAnalysis::timed_together))
    notes.emplace_back(
        "Some runs were timed apart, so speed is judged on work, and no scores under a time limit are "
        "paired; "
        "--retime times them together.");
  if (results.focus)
    notes.push_back(
        fmt::format("Only {} is tested against the others (--focus).", results.trainers[*results.focus]));
  if (!can_test_all_pairs(results))
    notes.emplace_back(
        "There are too many pairs to test all: each leader is tested against the others, with the correction "
        "for all pairs.");
  return notes;
}

}  // namespace

Analysis analyse(const Results& results) {
  Analysis analysis;
  for (const ProblemResults& problem : results.problems)
    analysis.problems.push_back(analyse_problem(results, problem, can_test_all_pairs(results)));
  analysis.overall = analyse_overall(results, analysis.problems);
  analysis.verdict = results.problems.size() == 1
                         ? problem_verdict(results, results.problems.front(), analysis.problems.front())
                         : overall_verdict(results, analysis.overall);
  analysis.notes = notes_on(results, analysis.problems);
  return analysis;
}

std::size_t most_trials(std::span<const ProblemResults> problems) {
  std::size_t trials = 0;
  for (const ProblemResults& problem : problems)
    for (const Entry& entry : problem.entries)
      if (entry.tuning) trials = std::max(trials, entry.tuning->trials.size());
  return trials;
}

std::string tuning_note(std::span<const ProblemResults> problems) {
  for (const ProblemResults& problem : problems)
    if (std::ranges::any_of(problem.entries, &Entry::awaits_tuning)) return "Tuning has not finished.";
  const std::size_t trials = most_trials(problems);
  bool all = true;
  for (const ProblemResults& problem : problems)
    all &= std::ranges::all_of(problem.entries, [&](const Entry& entry) {
      return entry.tuning ? entry.tuning->trials.size() == trials : entry.runs.empty();
    });
  if (trials == 0) return "Trainers were not tuned: they ran with their defaults or the options given.";
  return fmt::format("Trainers were tuned, with {} each{}.", counted(trials, "trial"),
                     all ? "" : ", where they had options left to search");
}

std::vector<std::string> options_at_edge(const Entry& entry) {
  std::vector<std::string> names;
  if (!entry.tuning) return names;
  for (const SearchedOption& option : entry.tuning->options)
    if (option.winner_at_edge) names.push_back(option.name);
  return names;
}

}  // namespace slalom
