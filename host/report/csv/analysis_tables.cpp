#include <fmt/format.h>

#include "core/support/wording.hpp"
#include "host/analysis/tuning.hpp"
#include "host/analysis/work.hpp"
#include "host/report/csv/csv_file.hpp"
#include "host/report/csv/csv_tables.hpp"

namespace slalom {
namespace {

void estimate_columns(CsvRows& csv, const std::string& name, const Estimate& estimate) {
  csv(name, estimate.value);
  csv(name + "_low", estimate.low);
  csv(name + "_high", estimate.high);
}

constexpr std::array<std::pair<const char*, Ranking Overall::*>, 3> rankings{
    {{"", &Overall::score}, {"speed_", &Overall::speed}, {"held_out_", &Overall::held_out}}};

// "1 2": the groups that hold the trainer.
std::string groups_with(const Ranking& ranking, std::size_t trainer) {
  std::vector<std::string> numbers;
  for (std::size_t index = 0; index < ranking.groups.size(); ++index)
    if (std::ranges::count(ranking.groups[index], trainer) > 0) numbers.push_back(std::to_string(index + 1));
  return joined(numbers, " ");
}

// One trainer on one problem.
struct SummaryRow {
  RowNames names;
  const Entry& entry;
  const ProblemAnalysis& analysis;
  const std::optional<Overall>& overall;

  const Standing& standing() const { return analysis.standings[entry.trainer]; }

  Estimate median(std::optional<Metric> metric, std::optional<Cost> cost) const {
    const Measure* measure = analysis.find(metric, cost);
    return measure != nullptr ? measure->medians[entry.trainer] : Estimate{};
  }

  void budget_column(CsvRows& csv, Cost cost) const {
    const Measure* measure = analysis.find(analysis.metric, cost);
    csv(fmt::format("equal_{}", name_of(cost)), measure != nullptr ? measure->budget : no_value);
  }

  void equal_column(CsvRows& csv, Metric metric, Cost cost) const {
    csv(name_of(Measure{metric, cost}), median(metric, cost).value);
  }

  void speed_columns(CsvRows& csv) const {
    csv("goal", standing().level);
    csv("reached", standing().reached);
    csv("success_rate", 1.0 * standing().reached / standing().runs);
    csv("timed_together", analysis.timed_together);
    for (const Cost cost : costs) {
      estimate_columns(csv, name_of(Measure{.cost = cost}), median({}, cost));
      csv(fmt::format("expected_{}", name_of(cost)), standing().expected[static_cast<std::size_t>(cost)]);
    }
  }

  void overall_columns(CsvRows& csv) const {
    for (const auto& [name, member] : rankings) {
      const std::string prefix = name;
      csv(prefix + "mean_rank", overall ? (*overall.*member).mean_ranks[entry.trainer] : no_value);
      csv(prefix + "friedman_p", overall ? (*overall.*member).friedman_p : no_value);
    }
    csv("targets_reached",
        overall ? overall->targets[static_cast<std::size_t>(Cost::work)].share_at(entry.trainer, infinity)
                : no_value);
  }

  void first_columns(CsvRows& csv) const {
    names.entry(csv);
    csv("rank", standing().runs == 0 ? no_value : standing().rank);
    csv("metric", name_of(analysis.metric));
    csv("runs", standing().runs);
    csv("ok", standing().ok);
    csv("tuned", entry.tuned());
    csv("at_edge", joined(options_at_edge(entry), " "));
    csv("parameters", parameters_of(entry));
    for (const Metric metric : first_metrics) estimate_columns(csv, name_of(metric), median(metric, {}));
    speed_columns(csv);
    for (const Cost cost : {Cost::epochs, Cost::work}) {
      budget_column(csv, cost);
      for (const Metric metric : first_metrics) equal_column(csv, metric, cost);
    }
    for (const Metric metric : first_metrics) csv("guess_" + name_of(metric), analysis.guess[metric]);
    for (const Part part : parts) {
      csv(name_of(rmse_of(part)), median(rmse_of(part), {}).value);
      csv("guess_" + name_of(rmse_of(part)), analysis.guess[rmse_of(part)]);
    }
    overall_columns(csv);
  }

  void later_columns(CsvRows& csv) const {
    const Measure* speed = analysis.find({}, analysis.speed_cost());
    csv("speed_rank", speed != nullptr && standing().runs > 0 ? speed->keys[entry.trainer][0] + 1 : no_value);
    for (const Cost cost : costs)
      csv(fmt::format("{}_ratio", name_of(cost)), standing().ratio[static_cast<std::size_t>(cost)]);
    csv("work_overhead", work_overhead(entry));
    csv("work_understated", work_understates(entry));
    budget_column(csv, Cost::seconds);
    for (const Metric metric : first_metrics) equal_column(csv, metric, Cost::seconds);
    for (const Metric metric : later_metrics) {
      if (!metric.info().ranks) continue;
      estimate_columns(csv, name_of(metric), median(metric, {}));
      for (const Cost cost : costs) equal_column(csv, metric, cost);
      csv("guess_" + name_of(metric), analysis.guess[metric]);
    }
    for (const auto& [name, member] : rankings) {
      const std::string prefix = name;
      estimate_columns(csv, prefix + "overall_ratio",
                       overall ? (*overall.*member).ratios[entry.trainer] : Estimate{});
      csv(prefix + "groups", overall ? groups_with(*overall.*member, entry.trainer) : "");
    }
  }
};

void summary_columns(CsvRows& csv, const SummaryRow& row) {
  row.first_columns(csv);
  row.later_columns(csv);
}

// What a pair's row says of one of its trainers.
struct Side {
  std::string_view label;
  bool tuned, work_understated;
};

std::vector<Side> sides_on(const Results& results, std::span<const ProblemResults> problems) {
  std::vector<Side> sides;
  for (const std::string& label : results.trainers) sides.push_back({label});
  for (const ProblemResults& problem : problems)
    for (const Entry& entry : problem.entries) {
      sides[entry.trainer].tuned |= entry.tuned();
      sides[entry.trainer].work_understated |= work_understates(entry);
    }
  return sides;
}

// A row without a dataset is across problems, which are then its samples.
void pair_columns(CsvRows& csv, const RowNames& names, std::string_view metric, Method method,
                  const Pair& pair, const Side& first, const Side& second) {
  constexpr std::array<std::string_view, 4> tests{"wilcoxon", "wilcoxon", "nadeau-bengio",
                                                  "seeds-and-blocks"};
  names.problem(csv);
  csv("metric", metric);
  csv("first", first.label);
  csv("second", second.label);
  csv("p", pair.p);
  csv("winner", !pair.winner ? "" : pair.winner == pair.first ? first.label : second.label);
  csv("raw_p", pair.raw_p);
  csv("test", tests[static_cast<std::size_t>(method)]);
  csv("seeds", names.dataset.empty() ? "" : std::to_string(pair.seeds));
  estimate_columns(csv, "difference", pair.difference);
  csv("ratio", pair.ratio);
  csv("improvement", pair.improvement);
  csv("tuned", first.tuned || second.tuned);
  csv("work_understated", first.work_understated || second.work_understated);
  csv("ratio_low", pair.ratio_low);
  csv("ratio_high", pair.ratio_high);
  csv("problems", names.dataset.empty() ? std::to_string(pair.seeds) : "");
}

void verdict_columns(CsvRows& csv, const RowNames& names, std::string_view question, const Ruling& ruling,
                     const std::vector<std::string>& labels) {
  names.problem(csv);
  csv("question", question);
  csv("winner", ruling.winner ? labels[*ruling.winner] : "");
  csv("leader", ruling.leader ? labels[*ruling.leader] : "");
  csv("measure", ruling.measure);
  csv("level", ruling.level);
  csv("text", ruling.text);
}

}  // namespace

void write_analysis_tables(const Results& results, const Analysis& analysis,
                           const std::filesystem::path& folder) {
  const std::vector<std::string>& labels = results.trainers;
  CsvFile summary(folder / "summary.csv", summary_columns,
                  SummaryRow{{}, Entry{}, ProblemAnalysis{.standings = {Standing{}}}, std::nullopt});
  CsvFile pairs(folder / "pairs.csv", pair_columns, RowNames{}, "", Method{}, Pair{}, Side{}, Side{});
  CsvFile verdicts(folder / "verdicts.csv", verdict_columns, RowNames{}, "", Ruling{}, labels);
  const auto add_verdict = [&](const RowNames& names, const Verdict& verdict) {
    verdicts.add(names, "speed", verdict.speed, labels);
    verdicts.add(names, "generalisation", verdict.generalisation, labels);
  };
  const auto add_pairs = [&](const RowNames& names, const std::string& metric, Method method,
                             const std::vector<Pair>& listed, const std::vector<Side>& sides) {
    for (const Pair& pair : listed)
      pairs.add(names, metric, method, pair, sides[pair.first], sides[pair.second]);
  };

  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    const ProblemResults& problem = results.problems[index];
    const RowNames names{problem.dataset, problem.network};
    for (const Entry& entry : problem.entries)
      summary.add(SummaryRow{{problem.dataset, problem.network, labels[entry.trainer]},
                             entry,
                             analysis.problems[index],
                             analysis.overall});
    const std::vector<Side> sides = sides_on(results, {&problem, 1});
    for (const Measure& measure : analysis.problems[index].measures)
      add_pairs(names, name_of(measure), measure.rules.method, measure.pairs, sides);
    add_verdict(names, analysis.verdicts[index]);
  }
  if (const std::optional<Overall>& overall = analysis.overall) {
    const std::vector<Side> sides = sides_on(results, results.problems);
    add_pairs({}, "score", Method::ratios, overall->score.pairs, sides);
    add_pairs({}, name_of(Measure{.cost = overall->speed_cost}), Method::ratios, overall->speed.pairs, sides);
    add_pairs({}, "held_out", Method::ratios, overall->held_out.pairs, sides);
  }
  if (results.problems.size() > 1) add_verdict({}, analysis.verdict);
  summary.commit();
  pairs.commit();
  verdicts.commit();
}

}  // namespace slalom
