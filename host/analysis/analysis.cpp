#include "host/analysis/analysis.hpp"

#include <fmt/format.h>

#include <set>

#include "host/analysis/titles.hpp"
#include "host/analysis/tuning.hpp"

namespace slalom {
namespace {

// Pairs grow with the square of the trainers. Past this, testing all would take longer than the runs did.
bool can_test_all_pairs(const Results& results) {
  const std::size_t pairs =
      results.trainers.size() * (results.trainers.size() - 1) / 2 * results.problems.size();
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
  return fmt::format(
      "Most seeds' winners lie at the edge of the search range for {}; a wider one, as NAME=LOW..HIGH, may "
      "do better.",
      first_few(cases, 12));
}

// Plain error hides a class where it looks good, while the classes' mean error is far higher.
std::string imbalance_note(const Results& results, const std::vector<ProblemAnalysis>& problems) {
  std::set<std::string> datasets;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const ProblemAnalysis& analysis = problems[index];
    const Metric judged = analysis.held_out.value_or(analysis.metric),
                 balanced{judged.part, Score::balanced_error};
    const Measure *plain = analysis.find(error_of(judged.part), {}), *by_class = analysis.find(balanced, {});
    if (judged == balanced || plain == nullptr || by_class == nullptr) continue;
    const bool by_guessing = analysis.guess[balanced] > 4 * analysis.guess[error_of(judged.part)];
    if (by_guessing || by_class->medians[plain->leader].value > plain->medians[plain->leader].value + 0.1)
      datasets.insert(results.problems[index].dataset);
  }
  if (datasets.empty()) return "";
  return fmt::format(
      "The classes of {} are so imbalanced that plain error hides the rare ones; --metric "
      "test_balanced_error counts each class alike.",
      first_few({datasets.begin(), datasets.end()}));
}

// "10 of ebp and 2 of dbd"
std::string failures_by_trainer(const Results& results, const std::vector<ProblemAnalysis>& problems) {
  std::vector<std::string> cases;
  for (std::size_t trainer = 0; trainer < results.trainers.size(); ++trainer) {
    std::size_t count = 0;
    for (const ProblemAnalysis& problem : problems)
      count += problem.standings[trainer].runs - problem.standings[trainer].ok;
    if (count > 0) cases.push_back(fmt::format("{} of {}", count, results.trainers[trainer]));
  }
  return first_few(cases, 8);
}

bool lacks_blocks(const ProblemAnalysis& analysis) {
  return analysis.held_out && analysis.has_test() &&
         analysis.final_score(*analysis.held_out).rules.method == Method::differences &&
         std::ranges::max(analysis.standings, {}, &Standing::ok).ok > 0;
}

std::vector<std::string> notes_on(const Results& results, const std::vector<ProblemAnalysis>& problems) {
  std::size_t runs = 0, ok = 0;
  for (const ProblemAnalysis& problem : problems)
    for (const Standing& standing : problem.standings) {
      runs += standing.runs;
      ok += standing.ok;
    }
  const std::size_t planned = results.seeds * results.trainers.size() * problems.size();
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
      if (entry.tuning && !entry.tuning->seeds.empty() && !entry.tuned())
        untuned.push_back(fmt::format("{} on {}", results.trainers[entry.trainer], problem.dataset));
  if (!untuned.empty())
    notes.push_back(
        fmt::format("Every trial failed for {}, so the defaults raced there.", first_few(untuned)));
  if (std::string edge = edge_note(results); !edge.empty()) notes.push_back(std::move(edge));
  if (ok < runs)
    notes.push_back(fmt::format("{} of {} failed: {}. A failed run counts as worse than any other.",
                                runs - ok, counted(runs, "run"), failures_by_trainer(results, problems)));
  if (results.trainers.size() > 1 && results.seeds < seeds_needed)
    notes.push_back(
        fmt::format("Separating trainers on one problem takes --seeds {} or more.", seeds_needed));
  if (std::string hidden = imbalance_note(results, problems); !hidden.empty())
    notes.push_back(std::move(hidden));
  if (std::ranges::any_of(problems, lacks_blocks))
    notes.emplace_back(
        "Version 0.1.0 kept no scores for blocks of the held-out patterns, so the tests leave out their "
        "sampling error; run the study again to include it.");
  if (!std::ranges::all_of(problems, &ProblemAnalysis::timed_together))
    notes.emplace_back(
        "Some runs were timed apart, so speed is judged on work, and no scores under a time limit are "
        "paired; "
        "--retime times them together.");
  if (results.focus)
    notes.push_back(
        fmt::format("Only the pairs of {} are listed (--focus).", results.trainers[*results.focus]));
  if (!can_test_all_pairs(results))
    notes.emplace_back(
        "There are too many pairs to test all: each leader is tested against the others, with the correction "
        "for all pairs.");
  return notes;
}

}  // namespace

Analysis analyse(const Results& results) {
  Analysis analysis;
  for (const ProblemResults& problem : results.problems) {
    analysis.problems.push_back(analyse_problem(results, problem, can_test_all_pairs(results)));
    analysis.verdicts.push_back(problem_verdict(results, problem, analysis.problems.back()));
  }
  analysis.overall = analyse_overall(results, analysis.problems, can_test_all_pairs(results));
  analysis.verdict =
      results.problems.size() == 1 ? analysis.verdicts.front() : overall_verdict(results, analysis.overall);
  analysis.notes = notes_on(results, analysis.problems);
  return analysis;
}

}  // namespace slalom
