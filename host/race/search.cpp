#include "host/race/search.hpp"

#include <fmt/format.h>

#include <boost/random/sobol.hpp>

#include "core/support/hash.hpp"
#include "core/support/random.hpp"
#include "core/support/text.hpp"

namespace slalom {
namespace {

// Owen's (1995) nested scrambling: each binary digit is flipped on a coin that depends on the digits before
// it. The points stay as evenly spread as they were, and each is uniform.
double scrambled(std::uint32_t point, std::uint64_t random_state) {
  constexpr unsigned digits = 32;
  const std::uint64_t marked = point | std::uint64_t{1} << digits;
  std::uint64_t flips = 0;
  for (unsigned digit = 0; digit < digits; ++digit)
    flips |= (derive_state(random_state, marked >> (digit + 1)) & 1U) << digit;
  return std::ldexp(static_cast<double>(point ^ flips), -static_cast<int>(digits));
}

double with_digits(double value, int digits) {
  return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

// Three digits are as fine as a search can tell, and are pleasant to read.
double neat(double value, SearchRange::Scale scale) {
  return scale == SearchRange::memory ? with_digits(1 - with_digits(1 - value, 3), 14)
                                      : with_digits(value, 3);
}

}  // namespace

Search::Search(Trainer trainer, std::size_t patterns, std::size_t trials)
    : trainer_(std::move(trainer)), patterns_(static_cast<double>(patterns)) {
  for (std::size_t index = 0; index < trainer_.options.size(); ++index) {
    const TrainerOption& option = trainer_.options[index];
    if (!option.search) continue;
    SearchRange range = *option.search;
    if (option.spec == &batch_option()) {
      if (!option.given && patterns < 64) range.low = 1;
      range.high = std::min(range.high, patterns_);
    }
    if (range.low < range.high)
      axes_.push_back({index, range, 0, extend_hash(0, std::as_bytes(std::span(option.spec->name)))});
    else if (option.given)
      trainer_.options[index].value = option.spec->text_of(range.low);
  }
  if (axes_.empty() || trials < 2) return;
  // By name, so that the order in which a plugin declares its options changes no trial.
  const auto name = [&](const Axis& axis) { return trainer_.options[axis.option].spec->name; };
  for (Axis& axis : axes_)
    axis.dimension =
        std::ranges::count_if(axes_, [&](const Axis& other) { return name(other) < name(axis); });
  points_.resize(axes_.size());  // the sequence starts at the origin, which Boost leaves out
  for (boost::random::sobol sequence(axes_.size()); points_.size() < (trials - 1) * axes_.size();)
    points_.push_back(sequence() >> 32U);
}

Trainer Search::trial(std::uint64_t random_state, std::size_t index) const {
  Trainer trial = trainer_;
  for (const Axis& axis : axes_) {
    TrainerOption& option = trial.options[axis.option];
    if (index > 0) {
      const std::uint32_t point = points_[(index - 1) * axes_.size() + axis.dimension];
      option.value = value_at(axis, scrambled(point, derive_state(random_state, axis.salt)));
    } else if (const double preset = number_in(axis, trial);
               option.given && (preset < axis.range.low || preset > axis.range.high)) {
      option.value = value_at(axis, 0.5);  // no trial leaves a range that the user gave
    }
  }
  return trial;
}

std::string Search::value_at(const Axis& axis, double position) const {
  const OptionSpec& option = *trainer_.options[axis.option].spec;
  const auto [low, high, scale] = axis.range;
  if (&option == &batch_option()) {  // each doubling of the smallest, and the largest, are equally likely
    const double choices = std::ceil(std::log2(high / low)) + 1;
    const double size = std::min(low * std::exp2(std::floor(position * choices)), high);
    return option.text_of(size < patterns_ ? size : HUGE_VAL);
  }
  const double value = option.type == OptionSpec::real ? neat(axis.range.value_at(position), scale)
                       : scale == SearchRange::linear  ? std::floor(std::lerp(low, high + 1, position))
                                                       : std::round(axis.range.value_at(position));
  return option.text_of(std::clamp(value, low, high));
}

double Search::number_in(const Axis& axis, const Trainer& trial) const {
  const TrainerOption& option = trial.options[axis.option];
  return option.spec == &batch_option() ? std::min(option.number(), patterns_) : option.number();
}

std::vector<SearchedOption> Search::options() const {
  std::vector<SearchedOption> options;
  for (const Axis& axis : axes_) {
    const OptionSpec& option = *trainer_.options[axis.option].spec;
    const double most = &option == &batch_option() ? patterns_ : option.bounds.high;
    options.push_back({option.name, axis.range, option.is_number() && axis.range.low > option.bounds.low,
                       option.is_number() && axis.range.high < most});
  }
  return options;
}

std::vector<double> Search::point_of(const Trainer& trial) const {
  std::vector<double> point;
  point.reserve(axes_.size());
  for (const Axis& axis : axes_) point.push_back(number_in(axis, trial));
  return point;
}

std::optional<Metric> tuning_metric(Metric metric, const StopRules& stop) {
  if (metric.part == Part::train) return stop.goal || stop.tolerance ? std::nullopt : std::optional(metric);
  return Metric{Part::validation, metric.score};
}

Merit merit_of(std::span<const Run> runs, std::optional<Metric> metric) {
  Merit sum{};
  for (const Run& run : runs) {
    if (failed(run.status)) return {no_value, no_value};
    sum.score += metric ? run.final.scores[*metric] : run.status == Status::goal ? run.final.work : HUGE_VAL;
    sum.loss += run.final.scores[loss_of(metric ? metric->part : Part::train)];
  }
  const auto count = static_cast<double>(runs.size());
  return {sum.score / count, sum.loss / count};
}

std::size_t best_of(std::span<const Merit> merits) {
  std::size_t best = 0;
  for (std::size_t index = 1; index < merits.size(); ++index)
    if (!std::isnan(merits[index].score) && (std::isnan(merits[best].score) || merits[index] < merits[best]))
      best = index;
  return best;
}

}  // namespace slalom
