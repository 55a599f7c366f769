#include "core/training/run.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/training/batches.hpp"
#include "core/training/boundary.hpp"
#include "core/training/clock.hpp"
#include "core/training/pace.hpp"
#include "core/training/scorer.hpp"

namespace slalom {
namespace engine {
namespace {

// A run that ends this far above where it began has diverged, even if nothing has overflowed yet.
constexpr double hopeless_growth = 1e6;

// 1, 2 ... 10, 12, 15, 20, 25, 30, 40 ... 100, 120 ...: round numbers, about even on a log axis.
bool is_round(std::int64_t epoch) {
  while (epoch >= 100 && epoch % 10 == 0) epoch /= 10;
  return epoch < 10 || epoch == 12 || epoch == 15 || epoch == 25 || (epoch < 100 && epoch % 10 == 0);
}

bool uses_minibatches(const RunSettings& settings, const Split& split) {
  return settings.batch != 0 && settings.batch < split.parts[Part::train].count;
}

std::optional<std::string> unmet_need(const slalom_trainer& trainer, const RunSettings& settings,
                                      const Split& split) {
  const auto needs = [&](slalom_need need) { return (trainer.needs & need) != 0; };
  if (needs(SLALOM_FULL_BATCH) && uses_minibatches(settings, split)) return "it needs the full batch";
  if (needs(SLALOM_SQUARED_ERROR) && settings.architecture.loss != Loss::mse)
    return "it needs the squared error";
  if (needs(SLALOM_FIXED_SLOPES) && settings.adaptive_gain) return "it cannot adapt slopes";
  return std::nullopt;
}

template <class Real>
bool all_finite(std::span<const Real> numbers) {
  int faults = 0;
  for (const Real number : numbers) faults |= std::abs(number) <= std::numeric_limits<Real>::max() ? 0 : 1;
  return faults == 0;
}

template <class Real>
class Runner {
 public:
  Runner(const slalom_trainer& trainer, const RunSettings& settings, const Split& split,
         const Observer& observer)
      : settings_(settings),
        stop_(settings.stop),
        observer_(observer),
        objective_(settings, split.parts[Part::train]),
        trainer_(trainer, settings, objective_, observer.heartbeat),
        batches_(split.parts[Part::train].count, uses_minibatches(settings, split) ? settings.batch : 0,
                 derive_state(settings.random_state, Stream::batches)) {
    for (const Part part : parts) {
      if (split.parts[part].count == 0 || (part == Part::test && settings.trial)) continue;
      Feed<Real>& feed = part == Part::train
                             ? objective_.feed()
                             : held_out_[part].emplace(settings.architecture, split.parts[part], false);
      scorers_[part].emplace(objective_.network(), feed, part, split.target_units);
    }
  }

  Outcome run() {
    std::optional<Ending> ending = judge();
    first_loss_ = loss(Part::train);
    if (!ending) {
      if (observer_.warm_up != nullptr) trainer_.warm_up(observer_.warm_up, settings_.options);
      clock_.start();
      trainer_.create(settings_.options);
      measure_progress();
      clock_.stop();
      ending = trainer_.ending();
    }
    while (!ending) {
      train_until_judged();
      ending = judge();
    }
    return finish(*ending);
  }

 private:
  double epochs() const { return batches_.epochs_done(); }

  // Training pauses inside an epoch only for a score, or for good.
  bool on_curve() const {
    if (batches_.inside_epoch()) return true;
    return settings_.every ? batches_.epoch() % *settings_.every == 0 : is_round(batches_.epoch());
  }

  // The clock runs on across epochs that nothing needs to look at.
  void train_until_judged() {
    const bool watched = stop_.goal || stop_.tolerance || stop_.patience || stop_.seconds;
    clock_.start();
    do train_epoch();
    while (!watched && !on_curve() && !trainer_.ending() && !spent_budget() && weights_are_finite());
    clock_.stop();
    scores_ = {};
  }

  // Or a part of one: in a run of few epochs, a score is due after each twentieth of the budget.
  void train_epoch() {
    const bool early = !settings_.every && epochs() < 10;
    const double pause = early ? std::min(scored_progress_ + (0.05 - 1e-9), 1.0) : 1;
    do {
      const Order batch = batches_.take();
      trainer_.step(batches_.epoch(), progress_, batch, batches_.following());
      measure_progress();
    } while (batches_.inside_epoch() && progress_ < pause && !trainer_.ending());
  }

  // The largest share of any budget. The clock must be running.
  void measure_progress() {
    progress_ = stop_.epochs ? epochs() / static_cast<double>(*stop_.epochs) : 0;
    if (stop_.work) progress_ = std::max(progress_, objective_.work() / *stop_.work);
    if (stop_.seconds) progress_ = std::max(progress_, clock_.seconds_so_far() / *stop_.seconds);
  }

  bool weights_are_finite() { return all_finite<Real>(objective_.parameters()); }

  std::optional<Status> spent_budget() const {
    if (stop_.epochs && epochs() >= static_cast<double>(*stop_.epochs)) return Status::epochs;
    if (stop_.work && objective_.work() >= *stop_.work) return Status::work;
    if (stop_.seconds && clock_.seconds() >= *stop_.seconds) return Status::timeout;
    return std::nullopt;
  }

  // Scores the present weights where something depends on it, and says whether the run ends here.
  std::optional<Ending> judge() {
    if (trainer_.ending() && failed(trainer_.ending()->status)) return trainer_.ending();
    if (!weights_are_finite())
      return Ending{Status::diverged,
                    fmt::format("a weight is infinite or NaN after epoch {}", batches_.epoch())};
    const bool validating = stop_.patience && (on_curve() || !settings_.every);
    if (validating) keep_if_best();
    std::optional<Ending> ending = met_rule(validating);
    if (!ending && !on_curve()) return std::nullopt;
    scored_progress_ = progress_;
    keep_if_best();
    if (!ending && settings_.trial) return std::nullopt;

    const double now = loss(Part::train);
    const std::string_view name = settings_.architecture.loss == Loss::mse ? "MSE" : "loss";
    if (!std::isfinite(now))
      return Ending{Status::diverged,
                    fmt::format("the training {} overflowed by epoch {}", name, batches_.epoch())};
    if (observer_.on_point && !settings_.trial) observer_.on_point(point(), trainer_.recorded());
    if (ending && epochs() > 0 && now > hopeless_growth * std::max(first_loss_, 1.0))
      return Ending{Status::diverged,
                    fmt::format("the training {} grew from {:.3g} to {:.3g}", name, first_loss_, now)};
    return ending;
  }

  std::optional<Ending> met_rule(bool validating) {
    if (stop_.goal && loss(Part::train) <= *stop_.goal) return Ending{Status::goal};
    if (stop_.tolerance && std::isfinite(loss(Part::train)) && score(Part::train).worst <= *stop_.tolerance)
      return Ending{Status::goal};
    if (trainer_.ending()) return trainer_.ending();
    if (validating && best_ && epochs() - best_->epoch >= static_cast<double>(*stop_.patience))
      return Ending{Status::patience};
    if (const auto budget = spent_budget()) return Ending{*budget};
    if (!stop_.epochs && !stop_.seconds && epochs() >= 1000 && objective_.work() < 1e-3 * epochs())
      return Ending{Status::converged, "its epochs do no work, so the budget would never be spent"};
    return std::nullopt;
  }

  Scored score(Part part, const Real* weights) const {
    return scorers_[part] ? scorers_[part]->score(weights) : Scored{};
  }

  const Scored& score(Part part) {
    if (!scores_[part]) scores_[part] = score(part, objective_.scored_weights());
    return *scores_[part];
  }

  double loss(Part part) { return score(part).scores[loss_of(part)]; }

  void keep_if_best() {
    if (!(loss(Part::validation) < (best_ ? best_->validation.scores[loss_of(Part::validation)] : HUGE_VAL)))
      return;
    best_ = Best{epochs(), score(Part::validation)};
    const Real* weights = objective_.scored_weights();
    kept_weights_.assign(weights, weights + settings_.architecture.weight_count());
  }

  Point cost() const { return {epochs(), clock_.seconds(), objective_.work()}; }

  Point point() {
    Point point = cost();
    for (const Part part : parts) point.scores.copy(part, score(part).scores);
    return point;
  }

  Outcome finish(const Ending& ending) {
    if (failed(ending.status)) return {ending.status, ending.message, cost()};
    const Real* kept = best_ ? kept_weights_.data() : objective_.scored_weights();
    if (best_ && best_->epoch != epochs()) {
      scores_[Part::validation] = best_->validation;
      scores_[Part::test] = score(Part::test, kept);
    }
    Outcome outcome{ending.status, ending.message, point()};
    if (settings_.trial) return outcome;
    if (settings_.keep_weights) outcome.weights.assign(kept, kept + settings_.architecture.weight_count());
    for (const auto& scorer : scorers_)
      if (scorer) scorer->score_blocks(kept, outcome.final.scores, outcome.blocks);
    outcome.plain_pace = plain_pace(objective_, batches_.order(), settings_.batch);
    return outcome;
  }

  struct Best {
    double epoch;
    Scored validation;
  };

  const RunSettings& settings_;
  const StopRules& stop_;
  const Observer& observer_;
  Objective<Real> objective_;
  Boundary<Real> trainer_;
  PerPart<std::optional<Feed<Real>>> held_out_;
  PerPart<std::optional<Scorer<Real>>> scorers_;
  Batches batches_;
  Stopwatch clock_{observer_.all_threads};
  double progress_ = 0;         // the share of the budget that is spent
  double scored_progress_ = 0;  // that share at the last score
  double first_loss_ = 0;
  PerPart<std::optional<Scored>> scores_;  // of the present weights, as far as they were needed
  std::optional<Best> best_;
  Buffer<Real> kept_weights_;
};

template <class Real>
std::vector<double> apply_in(const Architecture& architecture, std::span<const double> weights,
                             const Patterns& patterns) {
  const Buffer<Real> rounded(weights.begin(), weights.end());
  const Network<Real> network(architecture);
  Feed<Real> feed(architecture, patterns, false);
  return outputs(network, feed, rounded.data());
}

}  // namespace
}  // namespace engine

Outcome train(const slalom_trainer& trainer, const RunSettings& settings, const Split& split,
              const Observer& observer) {
  if (const auto reason = engine::unmet_need(trainer, settings, split)) return {Status::declined, *reason};
  if (split.precision == Precision::f32)
    return engine::Runner<float>(trainer, settings, split, observer).run();
  return engine::Runner<double>(trainer, settings, split, observer).run();
}

std::vector<double> apply(const Architecture& architecture, std::span<const double> weights,
                          const Patterns& patterns, Precision precision) {
  if (precision == Precision::f32) return engine::apply_in<float>(architecture, weights, patterns);
  return engine::apply_in<double>(architecture, weights, patterns);
}

}  // namespace slalom
