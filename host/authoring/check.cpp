#include "host/authoring/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/authoring/exercise.hpp"
#include "host/workers/python.hpp"

namespace slalom {
namespace {

// Ends a check with anything but a pass.
struct Objection {
  Finding::Verdict verdict;
  std::string detail;
};

double mse_at(const Point& point) { return point.scores[mse_of(Part::train)]; }

bool same_results(const RunResult& first, const RunResult& second) {
  return first.outcome.status == second.outcome.status && first.outcome.weights == second.outcome.weights &&
         std::ranges::equal(first.curve, second.curve, {}, mse_at, mse_at);
}

class Suite {
 public:
  Suite(const std::string& level, const TrainerInfo& trainer) : level_(level), trainer_(trainer) {}

  void declaration() const {
    if (trainer_.summary.empty())
      throw Objection{Finding::failed, is_python(trainer_.file)
                                           ? "it has no summary; give the class a docstring"
                                           : "it has no summary; give SLALOM_TRAINER a line on what it does"};
    for (const OptionSpec& option : trainer_.options)
      if (option.help.empty())
        throw Objection{
            Finding::failed,
            fmt::format("the option '{}' has no help; say in a few words what it is", option.name)};
    if (std::ranges::none_of(trainer_.options,
                             [](const OptionSpec& option) { return option.search.has_value(); }) &&
        std::ranges::any_of(trainer_.options, &OptionSpec::is_number))
      throw Objection{Finding::noted,
                      "no option has a search range, so --tune will tune its rivals and not it; "
                      "add .search(low, high) or .search_log(low, high)"};
  }

  void runs() const { run({{}}, "run it under a debugger with slalom run --debug"); }

  void learns_in_f64() const { learns(Precision::f64, "check the sign of the update, and the defaults"); }
  void learns_in_f32() const {
    learns(Precision::f32, "if it learns in f64, look for constants that are too small for a float");
  }

  void precisions_agree() const {
    const auto results = run({{.epochs = 2}, {.precision = Precision::f32, .epochs = 2}}, use_real);
    if (results[0].curve.empty() || results[1].curve.empty()) throw declined(results[0]);
    const double wide = mse_at(results[0].curve.back()), narrow = mse_at(results[1].curve.back());
    if (std::abs(wide - narrow) > 0.05 * mse_at(results[0].curve.front()))
      throw Objection{Finding::failed,
                      fmt::format("after 2 epochs the MSE is {:.3g} in f64 but {:.3g} in f32; {}", wide,
                                  narrow, use_real)};
  }

  void odd_shapes() const {
    stays_finite(
        {{.sizes = {1, 1}, .patterns = 1},
         {.sizes = {5, 3}},
         {.sizes = {1, 1, 1}, .patterns = 2},
         {.sizes = {3, 1, 2, 1, 4}},
         {.sizes = {7, 17, 5, 3}, .patterns = 67},
         {.sizes = {19, 9, 1}, .patterns = 3}},
        "take every size from net.size(), net.layers() and net.layer(), and guard divisions by zero");
  }

  void variations() const {
    run({{.batch = 1}, {.batch = 32}}, "if it cannot work on minibatches, declare slalom::full_batch");
    run({{.classes = true}}, "if it needs the squared error, declare slalom::squared_error");
    run({{.adaptive_gain = true}}, "if it cannot adapt slopes, declare slalom::fixed_slopes");
    run({{.l2 = 0.01}}, "if it cannot take a penalty, call net.decline() when net.l2() is not 0");
  }

  // Tuning and users can reach these values. Diverging there is a result, but crashing is not.
  void option_ranges() const {
    std::vector<Exercise> exercises;
    for (std::size_t index = 0; index < trainer_.options.size(); ++index) {
      const OptionSpec& option = trainer_.options[index];
      std::vector<double> values{option.bounds.low, option.bounds.high, 0, 1};
      if (option.search) values.insert(values.end(), {option.search->low, option.search->high});
      for (std::size_t choice = 2; choice < option.choices.size(); ++choice)
        values.push_back(static_cast<double>(choice));
      for (const double value : values)
        if (option.accepts(value)) exercises.push_back({.option = {{index, value}}});
    }
    run(exercises, "handle that value, or narrow the option's range with .above(), .at_least() and the like");
  }

  void zero_gradient() const {
    stays_finite({{.solved = true}},
                 "the gradient is 0 there, so guard each division by it, by its norm or by a change in it");
  }

  void repeatable() const {
    if (!repeats())
      throw Objection{Finding::failed,
                      "two runs with one seed, each in a new process, gave different weights; draw random "
                      "numbers from net.random(), use no clock, and set every vector before reading it"};
  }

  void keeps_nothing() const {
    if (!repeats()) throw Objection{Finding::skipped, "it is not repeatable"};
    constexpr auto remedy =
        "keep all state in members and none in static or global variables, use net.random() and not rand(), "
        "and set every vector before reading it";
    for (const Precision precision : {Precision::f64, Precision::f32}) {
      const Exercise usual{.precision = precision};
      const Exercise other{.sizes = {2, 4, 3, 1}, .precision = precision, .seed = 2};
      const RunResult alone = run({usual}, remedy).front();
      const auto later = run({other, usual, usual}, remedy);
      if (!same_results(alone, later[1]) || !same_results(alone, later[2]))
        throw Objection{
            Finding::failed,
            fmt::format("a run gave other weights after another run in the same process; {}", remedy)};
    }
  }

  // The least of three runs, since other programs can only slow one down.
  void pays_its_way() const {
    if (is_python(trainer_.file))
      throw Objection{Finding::skipped, "in Python, time shows the interpreter more than the arithmetic"};
    const Exercise exercise{{48, 32, 8}, 1024, Precision::f32, 12, trainer_.batch};
    double overhead = HUGE_VAL;
    for (const RunResult& result :
         run({exercise, exercise, exercise}, "run it under a debugger with slalom run --debug")) {
      const Outcome& outcome = result.outcome;
      if (failed(outcome.status))
        throw Objection{Finding::skipped, "on a larger network, " + outcome.message};
      overhead = std::min(overhead, outcome.final.seconds / (outcome.final.work * outcome.plain_pace));
    }
    if (overhead > far_out_pace)
      throw Objection{
          Finding::noted,
          fmt::format("on {}, a unit of its work takes {:.0f} times as long as a plain trainer's, so "
                      "--work would favour it; leave products to net.multiply(), and count other "
                      "arithmetic with net.charge()",
                      to_string(trainer_, exercise), overhead)};
  }

 private:
  static constexpr auto use_real = "write Real where you now have float or double arrays";

  static Objection declined(const RunResult& result) {
    return {Finding::noted, "it declined the problem: " + result.outcome.message};
  }

  Objection fault(const Exercise& exercise, const std::string& what, std::string_view remedy) const {
    return {Finding::failed, fmt::format("on {}: {}; {}", to_string(trainer_, exercise), what, remedy)};
  }

  // In one new worker. No run may crash.
  std::vector<RunResult> run(const std::vector<Exercise>& exercises, std::string_view remedy) const {
    std::vector<Job> jobs;
    jobs.reserve(exercises.size());
    for (const Exercise& exercise : exercises) jobs.push_back(job_for(trainer_, exercise));
    std::vector<RunResult> results = run_in_turn(level_, std::move(jobs));
    for (std::size_t index = 0; index < results.size(); ++index)
      if (const Outcome& outcome = results[index].outcome; outcome.status == Status::crashed)
        throw fault(exercises[index], outcome.message, remedy);
    return results;
  }

  // Each run gets a new worker, so that a fault is never an earlier run's.
  void stays_finite(const std::vector<Exercise>& exercises, std::string_view remedy) const {
    for (Exercise exercise : exercises) {
      for (const Precision precision : {Precision::f64, Precision::f32}) {
        exercise.precision = precision;
        if (const Outcome outcome = run({exercise}, remedy).front().outcome;
            outcome.status == Status::diverged)
          throw fault(exercise, outcome.message, remedy);
      }
    }
  }

  void learns(Precision precision, std::string_view remedy) const {
    for (const Exercise& exercise :
         {Exercise{{3, 7, 2}, 33, precision, 300}, {{1, 6, 5, 1}, 40, precision, 300}}) {
      const RunResult result = run({exercise}, remedy).front();
      if (result.outcome.status == Status::declined) throw declined(result);
      if (failed(result.outcome.status)) throw fault(exercise, result.outcome.message, remedy);
      const double first = mse_at(result.curve.front()), last = mse_at(result.outcome.final);
      if (last > first / 2)
        throw fault(exercise,
                    fmt::format("in {} epochs the MSE went from {:.3g} to {:.3g}, and should at least halve",
                                result.outcome.final.epoch, first, last),
                    remedy);
    }
  }

  bool repeats() const {
    constexpr auto remedy = "it ran before, so look for memory that is read before it is set";
    return same_results(run({{}}, remedy).front(), run({{}}, remedy).front());
  }

  const std::string& level_;
  const TrainerInfo& trainer_;
};

}  // namespace

bool check_trainer(const std::string& level, const TrainerInfo& trainer,
                   const std::function<void(const Finding&)>& report) {
  const Suite suite(level, trainer);
  bool all_passed = true;
  const auto perform = [&](const char* name, void (Suite::*check)() const) {
    Finding finding{name, Finding::passed};
    try {
      (suite.*check)();
    } catch (const Objection& objection) {
      finding = {name, objection.verdict, objection.detail};
    }
    report(finding);
    all_passed = all_passed && finding.verdict != Finding::failed;
    return finding.verdict != Finding::failed;
  };
  perform("declares itself", &Suite::declaration);
  if (!perform("runs", &Suite::runs)) return false;  // every other check would say the same
  perform("learns in f64", &Suite::learns_in_f64);
  perform("learns in f32", &Suite::learns_in_f32);
  perform("agrees across precisions", &Suite::precisions_agree);
  perform("takes odd shapes", &Suite::odd_shapes);
  perform("takes or declines each variation", &Suite::variations);
  perform("takes its options' ranges", &Suite::option_ranges);
  perform("survives a zero gradient", &Suite::zero_gradient);
  perform("is repeatable", &Suite::repeatable);
  perform("keeps nothing between runs", &Suite::keeps_nothing);
  perform("counts its arithmetic as work", &Suite::pays_its_way);
  return all_passed;
}

}  // namespace slalom
