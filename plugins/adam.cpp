// Adam: each weight moves by the running mean of its gradient, over the root of the running mean of its
// square. The decay is decoupled, as in Loshchilov and Hutter's AdamW, and covers the biases too.
#include "adam.hpp"

template <class Real>
struct Adam {
  AdamRule<Real> rule;
  slalom::Vector<Real> gradient;

  void declare(slalom::Options& options) {
    options.cite("Kingma and Ba (2015), Adam: a method for stochastic optimization");
    options.add("rate", rule.rate, "learning rate").above(0).search_log(1e-3, 0.3);
    options.add("beta1", rule.beta1, "memory of the mean gradient")
        .at_least(0)
        .below(1)
        .search_memory(0.85, 0.97);
    options.add("beta2", rule.beta2, "memory of the mean square")
        .at_least(0)
        .below(1)
        .search_memory(0.997, 0.9999);
    options.add("epsilon", rule.epsilon, "added to the root mean square").at_least(1e-30);
    options.add("decay", rule.decay, "weight decay, as a multiple of the rate")
        .at_least(0)
        .search_log(1e-7, 0.1);
    rule.schedule.declare(options);
    options.default_batch(32);
  }

  void start(slalom::Net<Real>& net) { rule.start(net); }

  void step(slalom::Net<Real>& net) {
    net.loss_and_gradient(net.weights(), gradient);
    rule.begin_step();
    rule.update(net, gradient, Blend<Real>::plain(rule.faded1), 0, net.size());
  }
};

SLALOM_TRAINER(Adam, "adam", "Adam and AdamW: momentum, divided by each weight's root mean square gradient",
               slalom::any_batch);
