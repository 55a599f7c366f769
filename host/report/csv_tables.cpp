#include "host/report/csv_tables.hpp"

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

}  // namespace

void write_runs(const Results& results, const std::filesystem::path& file) {
  CsvFile table(file, "dataset,network,trainer,seed,status,epochs," + point_columns +
                          ",parameters,message,weights,tuned,train_rmse,validation_rmse,test_rmse");
  for (const ProblemResults& problem : results.problems)
    for (const Entry& entry : problem.entries) {
      const std::string names = entry_fields(results, problem, entry);
      for (const Run& run : entry.runs) {
        table.fields(names) << run.seed << name_of(run.status) << run.final << entry.parameters << run.message
                            << entry.weights << (entry.tuning ? "true" : "false");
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

}  // namespace slalom
