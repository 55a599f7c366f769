#include "core/training/objective.hpp"

#include "core/network/gains.hpp"
#include "core/network/gauss_newton.hpp"
#include "core/network/penalty.hpp"
#include "core/training/start.hpp"

namespace slalom::engine {
namespace {

size_t backward_cost(const Architecture& architecture) {
  size_t cost = architecture.weight_count();
  for (size_t index = 1; index < architecture.layers.size(); ++index)
    cost += architecture.layers[index].units * architecture.layers[index].inputs;
  return cost;
}

}  // namespace

template <class Real>
Objective<Real>::Objective(const RunSettings& settings, const Patterns& patterns)
    : network_(settings.architecture),
      feed_(settings.architecture, patterns, settings.batch == 0 || settings.batch >= patterns.count),
      online_(network_),
      weight_count_(settings.architecture.weight_count()),
      size_(weight_count_ + (settings.adaptive_gain ? unit_count(settings.architecture) : 0)),
      backward_cost_(backward_cost(settings.architecture)),
      budget_(settings.stop.work),
      work_unit_(static_cast<double>(patterns.count * (weight_count_ + backward_cost_))),
      parameters_(size_ + lanes<Real>, 1),
      plain_(weight_count_ + lanes<Real>),
      gradient_(size_),
      penalty_seen_(settings.architecture.l2 == 0) {
  const auto weights = initial_weights(settings.architecture, settings.initialisation, settings.random_state);
  std::copy_n(weights.begin(), weight_count_, parameters_.begin());
}

// A budget is checked between steps, so such a trainer would get many times what the others do.
template <class Real>
void Objective<Real>::count(double multiply_adds) {
  if (budget_ && multiply_adds > std::max(*budget_, 1.0) * work_unit_)
    throw OverBudget{multiply_adds / work_unit_, *budget_};
  multiply_adds_ += multiply_adds;
}

template <class Real>
const Real* Objective<Real>::plain(const Real* parameters) {
  if (!adaptive()) return parameters;
  fold_gains(network_.architecture(), parameters, plain_.data());
  return plain_.data();
}

template <class Real>
std::span<Real> Objective<Real>::scored_parameters() {
  if (scored_.empty()) scored_ = parameters_;
  return {scored_.data(), size_};
}

template <class Real>
double Objective<Real>::l2() {
  penalty_seen_ = true;
  return network_.architecture().l2;
}

template <class Real>
double Objective<Real>::gradient(const Real* parameters, Blend how, Real* out) {
  count(feed_.batch().count(), weight_count_ + backward_cost_);
  const auto pass = [&](const Real* weights, Blend into, Real* to) {
    if (!online_.suits(feed_.batch().count()) || feed_.sparse())
      return network_.gradient(feed_, weights, into, to);
    if (weights != parameters_.data() && weights != plain_.data()) {
      std::copy_n(weights, weight_count_, plain_.begin());
      weights = plain_.data();
    }
    return online_.gradient(feed_.batch(), weights, into, to);
  };
  if (l2() == 0 && !adaptive()) return pass(parameters, how, out);
  const Real* weights = plain(parameters);
  const double loss = pass(weights, {}, gradient_.data()) + penalty(network_.architecture(), weights);
  add_penalty_gradient(network_.architecture(), weights, gradient_.data());
  if (adaptive()) unfold_gains(network_.architecture(), parameters, gradient_.data());
  blend(gradient_.data(), size_, how, out);
  return loss;
}

template <class Real>
double Objective<Real>::full_gradient(const Real* parameters, Real* out) {
  const Selection<Real> whole(feed_.batch(), {});
  return gradient(parameters, {}, out);
}

// A released pass is used again, which keeps its memory warm.
template <class Real>
auto Objective<Real>::forward(const Real* parameters) -> KeptPass& {
  count(feed_.batch().count(), weight_count_);
  auto idle = std::ranges::find_if(passes_, [](const auto& kept) { return !kept->in_use; });
  if (idle == passes_.end())
    idle = passes_.insert(idle, std::make_unique<KeptPass>(KeptPass{{network_, feed_}}));
  KeptPass& kept = **idle;
  if (adaptive()) kept.parameters.assign(parameters, parameters + size_);
  kept.pass.forward(plain(parameters));
  kept.in_use = true;
  return kept;
}

template <class Real>
auto Objective<Real>::find_pass(const void* address) -> KeptPass* {
  for (const auto& kept : passes_)
    if (kept.get() == address && kept->in_use) return kept.get();
  return nullptr;
}

template <class Real>
double Objective<Real>::loss(KeptPass& kept) {
  return kept.pass.loss() + (l2() == 0 ? 0 : penalty(network_.architecture(), kept.pass.weights()));
}

template <class Real>
void Objective<Real>::propagate(KeptPass& kept, Rows<const Real> signal) {
  count(kept.pass.patterns(), backward_cost_ - weight_count_);
  kept.pass.propagate(signal);
}

template <class Real>
Rows<const Real> Objective<Real>::view(KeptPass& kept, View view, size_t layer) {
  if (view == View::signals && !kept.pass.has_signals()) propagate(kept);
  return kept.pass.view(view, layer);
}

template <class Real>
void Objective<Real>::gram(KeptPass& kept, View view, size_t layer, size_t side, Rows<Real> out) {
  if (view == View::signals && !kept.pass.has_signals()) propagate(kept);
  count(kept.pass.patterns(), side * (side + 1) / 2);
  kept.pass.gram(view, layer, out);
}

template <class Real>
void Objective<Real>::backward(KeptPass& kept, Real* gradient) {
  count(kept.pass.patterns(), kept.pass.has_signals() ? weight_count_ : backward_cost_);
  kept.pass.backward(gradient);
  if (l2() != 0) add_penalty_gradient(network_.architecture(), kept.pass.weights(), gradient);
  if (adaptive()) unfold_gains(network_.architecture(), kept.parameters.data(), gradient);
}

template <class Real>
void Objective<Real>::correlate(KeptPass& kept, size_t layer, Rows<const Real> signal, Real* direction) {
  count(kept.pass.patterns(), network_.layer(layer).weight_count());
  kept.pass.correlate(layer, signal, direction);
}

template <class Real>
void Objective<Real>::respond(KeptPass& kept, size_t layer, const Real* direction, Rows<Real> response) {
  count(kept.pass.patterns(), network_.layer(layer).weight_count());
  kept.pass.respond(layer, direction, response);
}

template <class Real>
void Objective<Real>::move(KeptPass& kept, const Real* weights, const Real* rates,
                           Rows<const Real> response) {
  const Layer& first = network_.layer(0);
  count(kept.pass.patterns(), weight_count_ - first.units * first.inputs);
  kept.pass.move(weights, rates, response);
}

template <class Real>
void Objective<Real>::gauss_newton(KeptPass& kept, Rows<Real> out) {
  count(kept.pass.patterns(), gauss_newton_cost(network_.architecture()));
  kept.pass.gauss_newton(out);
  for_penalised(network_.architecture(), [&](size_t first, size_t end) {
    for (size_t at = first; at < end; ++at) out[at][at] += static_cast<Real>(network_.architecture().l2);
  });
  if (!adaptive()) return;
  // The chain rule along the rows, and then, since the matrix is symmetric, along them again.
  const auto unfold_rows = [&](size_t rows) {
    for (size_t row = 0; row < rows; ++row)
      unfold_gains(network_.architecture(), kept.parameters.data(), out[row]);
  };
  unfold_rows(weight_count_);
  for (size_t row = 0; row < size_; ++row)
    for (size_t column = 0; column < std::min(row, weight_count_); ++column)
      std::swap(out[row][column], out[column][row]);
  unfold_rows(size_);
}

// The way up costs as much as the way down.
template <class Real>
void Objective<Real>::gauss_newton_product(KeptPass& kept, const Real* direction, Real* out) {
  count(kept.pass.patterns(), 2 * backward_cost_);
  kept.pass.gauss_newton_product(direction, gradient_.data());
  add_penalty_gradient(network_.architecture(), direction, gradient_.data());
  std::copy_n(gradient_.begin(), size_, out);
}

template class Objective<float>;
template class Objective<double>;

}  // namespace slalom::engine
