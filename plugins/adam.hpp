// Adam's update, for `adam` and for `muon`'s biases.
#pragma once

#include <cmath>
#include <slalom/schedule.hpp>
#include <slalom/trainer.hpp>

// An estimate of the gradient from its running mean, which starts at zero, and from the latest one. `faded`
// is beta to the power of the steps so far: the share that this zero still has in the mean.
template <class Real>
struct Blend {
  Real of_mean, of_gradient;

  static Blend plain(double faded) { return {Real(1 / (1 - faded)), 0}; }
  // Looks one step ahead: Dozat (2016), Incorporating Nesterov momentum into Adam.
  static Blend nesterov(double beta, double faded) {
    return {Real(beta / (1 - beta * faded)), Real((1 - beta) / (1 - faded))};
  }
};

template <class Real>
struct AdamRule {
  double rate = 0.01, beta1 = 0.9, beta2 = 0.999, epsilon = 1e-8, decay = 0;
  double faded1 = 1, faded2 = 1;
  slalom::Schedule schedule;
  slalom::Vector<Real> means, squares;

  double rate_now(const slalom::Net<Real>& net) const { return rate * schedule.factor(net.progress()); }

  void start(slalom::Net<Real>& net) {
    means.setZero(net.size());
    squares.setZero(net.size());
  }

  void begin_step() {
    faded1 *= beta1;
    faded2 *= beta2;
  }

  // Updates the weights from `first` up to `end`.
  void update(slalom::Net<Real>& net, const slalom::Vector<Real>& gradient, Blend<Real> blend,
              slalom::Index first, slalom::Index end) {
    const Real fresh1 = 1 - beta1, fresh2 = 1 - beta2, unbias = 1 / (1 - faded2);
    const double now = rate_now(net);
    const Real length = now, floor = epsilon, kept = 1 - now * decay;
    for (slalom::Index i = first; i < end; ++i) {
      const Real g = gradient[i];
      const Real mean = means[i] += fresh1 * (g - means[i]);
      const Real square = squares[i] += fresh2 * (g * g - squares[i]);
      const Real change =
          (blend.of_mean * mean + blend.of_gradient * g) / (std::sqrt(unbias * square) + floor);
      net.weights()[i] = kept * net.weights()[i] - length * change;
    }
  }
};
