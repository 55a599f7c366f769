#include "tests/host/analysis/races.hpp"

#include <cmath>

namespace slalom::test {
namespace {

Scores scores_of(double loss) {
  Scores scores;
  scores[mse_of(Part::train)] = scores[error_of(Part::test)] = loss;
  scores[mse_of(Part::test)] = 2 * loss;
  scores[error_of(Part::train)] = loss / 2;
  return scores;
}

}  // namespace

Run run_of(const std::vector<double>& losses, double pace, Status status) {
  Run run{.status = status, .message = failed(status) ? "it went wrong" : "", .guess = scores_of(0.9)};
  std::vector<Point> points;
  for (const double loss : losses) {
    const auto epoch = static_cast<double>(points.size());
    points.push_back({epoch, epoch * pace / 1000, epoch * pace, scores_of(loss)});
  }
  run.curve = points;
  if (!points.empty()) run.final = points.back();
  if (failed(status)) run.final.scores = {};
  if (!failed(status)) run.blocks.assign(4, run.final.scores);
  return run;
}

Run descent(double factor, int seed, double pace) {
  std::vector<double> losses;
  for (int epoch = 0; epoch <= 20; ++epoch)
    losses.push_back(std::pow(factor + 0.002 * std::sin(seed), epoch));
  return run_of(losses, pace);
}

void add_problem(Results& results, const std::string& dataset, const MakeRun& make) {
  ProblemResults problem{dataset, "4-8-3",       {"made up"},         true,
                         false,   {{70, 0, 30}}, mse_of(Part::train), {20}};
  for (std::size_t trainer = 0; trainer < results.trainers.size(); ++trainer) {
    problem.entries.push_back({trainer, "rate=0.1,momentum=0", 67});
    for (int seed = 1; seed <= results.seeds; ++seed) {
      problem.entries.back().runs.push_back(make(trainer, seed));
      problem.entries.back().runs.back().seed = seed;
    }
  }
  results.problems.push_back(std::move(problem));
}

Tuning tuning_of(const std::string& option, const std::vector<std::vector<double>>& scores) {
  const std::vector<double> rates{0.1, 0.25, 1};
  Tuning tuning{
      mse_of(Part::train), {{option, {0.01, 1, SearchRange::logarithmic}, true, true}}, rates.size()};
  for (const std::vector<double>& own : scores) {
    SeedTuning& seed = tuning.seeds.emplace_back(SeedTuning{static_cast<int>(tuning.seeds.size()) + 1});
    for (std::size_t trial = 0; trial < rates.size(); ++trial) {
      seed.trials.push_back({"rate=" + std::to_string(rates[trial]), {rates[trial]}, own.at(trial)});
      if (own[trial] < own[seed.winner]) seed.winner = trial;
    }
  }
  return tuning;
}

Results race(const std::vector<std::string>& trainers, int seeds, const MakeRun& make) {
  Results results{
      .trainers = trainers, .seeds = seeds, .study = "seeds = 10\n", .command = "slalom run study.toml"};
  add_problem(results, "flowers", make);
  return results;
}

Results clear_race(const std::vector<std::string>& trainers, int seeds) {
  return race(trainers, seeds, [&](std::size_t trainer, int seed) {
    return descent(0.7 + 0.25 * static_cast<double>(trainer) / static_cast<double>(trainers.size()), seed);
  });
}

}  // namespace slalom::test
