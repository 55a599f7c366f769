#include "host/report/csv_tables.hpp"

#include <fmt/core.h>

#include "host/report/csv.hpp"

namespace slalom {
namespace {

const std::string point_columns =
    "seconds,work,train_mse,validation_mse,test_mse,train_error,validation_error,test_error";

CsvFile& operator<<(CsvFile& table, const Point& point) {
  table << point.epoch << point.seconds << point.work;
  for (const double score : point.scores.values) table << score;
  return table;
}

std::string entry_fields(const Results& results, const ProblemResults& problem, const Entry& entry) {
  return csv_field(problem.dataset) + ',' + csv_field(problem.network) + ',' +
         csv_field(results.trainers[entry.trainer]);
}

std::string_view truth(bool value) { return value ? "true" : "false"; }

CsvFile& operator<<(CsvFile& table, const Estimate& estimate) {
  return table << estimate.value << estimate.low << estimate.high;
}

std::string summary_header() {
  std::string header = "dataset,network,trainer,rank,metric,runs,ok,tuned,at_edge,parameters";
  const auto add_estimate = [&](std::string_view name) {
    header += fmt::format(",{0},{0}_low,{0}_high", name);
  };
  for (const std::string_view name : metric_names) add_estimate(name);
  header += ",goal,reached,success_rate,timed_together";
  for (const Cost cost : costs) {
    add_estimate(fmt::format("{}_to_goal", name_of(cost)));
    header += fmt::format(",expected_{}", name_of(cost));
  }
  for (const Cost cost : {Cost::epochs, Cost::work}) {
    header += fmt::format(",equal_{}", name_of(cost));
    for (const std::string_view name : metric_names)
      header += fmt::format(",{}_at_equal_{}", name, name_of(cost));
  }
  for (const std::string_view name : metric_names) header += fmt::format(",guess_{}", name);
  for (const std::string_view name : part_names) header += fmt::format(",{0}_rmse,guess_{0}_rmse", name);
  return header +
         ",mean_rank,friedman_p,speed_mean_rank,speed_friedman_p,held_out_mean_rank,held_out_friedman_p,"
         "targets_reached";
}

void add_problem_fields(CsvFile& table, const ProblemAnalysis& analysis, const Entry& entry) {
  const Standing& standing = analysis.standings[entry.trainer];
  const auto median = [&](std::size_t metric, std::optional<Cost> cost) {
    const Measure* measure = analysis.find(static_cast<Metric>(metric), cost);
    return measure != nullptr ? measure->medians[entry.trainer] : Estimate{};
  };
  std::string at_edge;
  for (const std::string& option : options_at_edge(entry))
    at_edge.append(at_edge.empty() ? "" : " ").append(option);
  table << (standing.runs == 0 ? no_value : standing.rank) << name_of(analysis.metric) << standing.runs
        << standing.ok << truth(entry.tuned()) << at_edge << entry.parameters;
  for (std::size_t metric = 0; metric < metric_names.size(); ++metric) table << median(metric, std::nullopt);
  table << analysis.goal << standing.reached << 1.0 * standing.reached / standing.runs
        << truth(analysis.timed_together);
  for (const Cost cost : costs)
    table << analysis.to_goal(cost).medians[entry.trainer]
          << standing.expected[static_cast<std::size_t>(cost)];
  for (const Cost cost : {Cost::epochs, Cost::work}) {
    const Measure* measure = analysis.find(Metric::train_mse, cost);
    table << (measure != nullptr ? measure->budget : no_value);
    for (std::size_t metric = 0; metric < metric_names.size(); ++metric) table << median(metric, cost).value;
  }
  for (const double guess : analysis.guess.values) table << guess;
  for (const Part part : parts) table << standing.rmse[part] << analysis.guess_rmse[part];
}

void add_overall_fields(CsvFile& table, const std::optional<Overall>& overall, std::size_t trainer) {
  if (!overall) {
    table.fields(",,,,,,");
    return;
  }
  for (const Ranking* ranking : {&overall->score, &overall->speed, &overall->held_out})
    table << ranking->mean_ranks[trainer] << ranking->friedman_p;
  const std::vector<double>& shares = overall->targets[static_cast<std::size_t>(Cost::work)].shares[trainer];
  table << (shares.empty() ? 0.0 : shares.back());
}

}  // namespace

void write_runs(const Results& results, const std::filesystem::path& file) {
  CsvFile table(file, "dataset,network,trainer,seed,status,epochs," + point_columns +
                          ",parameters,message,weights,tuned,train_rmse,validation_rmse,test_rmse");
  for (const ProblemResults& problem : results.problems)
    for (const Entry& entry : problem.entries) {
      const std::string names = entry_fields(results, problem, entry);
      for (const Run& run : entry.runs) {
        table.fields(names) << run.seed << name_of(run.status) << run.final << entry.parameters << run.message
                            << entry.weights << truth(entry.tuned());
        for (const double rmse : run.rmse) table << rmse;
        table.end_row();
      }
    }
  table.commit();
}

void write_curves(const Results& results, const std::filesystem::path& file) {
  CsvFile table(file, "dataset,network,trainer,seed,epoch," + point_columns);
  for (const ProblemResults& problem : results.problems)
    for (const Entry& entry : problem.entries) {
      const std::string names = entry_fields(results, problem, entry) + ',';
      for (const Run& run : entry.runs) {
        const std::string opening = names + std::to_string(run.seed);
        for (const Point& point : run.curve) (table.fields(opening) << point).end_row();
      }
    }
  table.commit();
}

void write_summary(const Results& results, const Analysis& analysis, const std::filesystem::path& file) {
  CsvFile table(file, summary_header());
  for (std::size_t index = 0; index < results.problems.size(); ++index)
    for (const Entry& entry : results.problems[index].entries) {
      table.fields(entry_fields(results, results.problems[index], entry));
      add_problem_fields(table, analysis.problems[index], entry);
      add_overall_fields(table, analysis.overall, entry.trainer);
      table.end_row();
    }
  table.commit();
}

void write_pairs(const Results& results, const Analysis& analysis, const std::filesystem::path& file) {
  CsvFile table(file,
                "dataset,network,metric,first,second,p,winner,raw_p,test,seeds,difference,difference_low,"
                "difference_high,ratio,improvement,tuned");
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    const ProblemResults& problem = results.problems[index];
    for (const Measure& measure : analysis.problems[index].measures) {
      const std::string opening =
          fmt::format("{},{},{}", csv_field(problem.dataset), csv_field(problem.network), name_of(measure));
      for (const Pair& pair : measure.pairs) {
        table.fields(opening) << results.trainers[pair.first] << results.trainers[pair.second] << pair.p
                              << (pair.winner ? results.trainers[*pair.winner] : "") << pair.raw_p
                              << (measure.corrected ? "nadeau-bengio" : "wilcoxon") << pair.seeds
                              << pair.difference << pair.ratio << pair.improvement
                              << truth(problem.entries[pair.first].tuned() ||
                                       problem.entries[pair.second].tuned());
        table.end_row();
      }
    }
  }
  table.commit();
}

}  // namespace slalom
