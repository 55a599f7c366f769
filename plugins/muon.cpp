// Muon: each layer's matrix moves along its Nesterov momentum, made nearly orthogonal by five Newton-Schulz
// steps. Biases and adaptive slopes follow Adam with Nesterov momentum, at the same rate.
//
// This is the form in optax. Departure from Jordan et al.: the first and last layers use Muon too, since a
// small perceptron has no others.
#include <algorithm>
#include <vector>

#include "adam.hpp"

template <class Real>
struct Muon {
  // A layer's working space. `x` is its matrix or the transpose, whichever is tall, so that X'X is small.
  struct Space {
    slalom::Matrix<Real> x, transposed, gram, factor, next;
  };

  double momentum = 0.95, faded = 1;
  AdamRule<Real> adam{.rate = 0.02};
  slalom::Vector<Real> gradient, means;
  std::vector<Space> spaces;

  void declare(slalom::Options& options) {
    options.cite("Jordan et al. (2024), Muon: an optimizer for hidden layers in neural networks");
    options.add("rate", adam.rate, "learning rate").above(0).search_log(3e-3, 0.3);
    options.add("momentum", momentum, "memory of the mean gradient")
        .at_least(0)
        .below(1)
        .search_memory(0.7, 0.995);
    adam.schedule.declare(options);
    options.default_batch(32);
  }

  void start(slalom::Net<Real>& net) {
    adam.start(net);
    means.setZero(net.size());
    spaces.resize(net.layers());
  }

  // X <- X (a + b X'X + c (X'X)^2) drives every singular value towards 1.
  static void orthogonalise(slalom::Net<Real>& net, Space& space) {
    const Real a = 3.4445, b = -4.7750, c = 2.0315;
    auto& [x, transposed, gram, factor, next] = space;
    x *= 1 / (x.norm() + Real(1e-8));
    if (x.cols() == 1) {  // X'X is one number
      Real square = x.squaredNorm(), scale = 1;
      for (int round = 0; round < 5; ++round) {
        const Real growth = a + (b + c * square) * square;
        scale *= growth;
        square *= growth * growth;
      }
      x *= scale;
      return;
    }
    for (int round = 0; round < 5; ++round) {
      net.multiply(transposed = x.transpose(), x, gram);
      net.multiply(gram, gram, factor);
      factor = b * gram + c * factor;
      factor.diagonal().array() += a;
      net.multiply(x, factor, next);
      x.swap(next);
    }
    net.charge(5 * (x.size() + 2 * gram.size()));
  }

  void step(slalom::Net<Real>& net) {
    net.loss_and_gradient(net.weights(), gradient);
    adam.begin_step();
    const auto blend = Blend<Real>::nesterov(momentum, faded *= momentum);
    const auto adam_blend = Blend<Real>::nesterov(adam.beta1, adam.faded1);
    means += Real(1 - momentum) * (gradient - means);

    for (slalom::Index layer = 0; layer < net.layers(); ++layer) {
      auto links = net.layer(layer, net.weights()).links;
      auto ahead = net.layer(layer, gradient).links;
      ahead = blend.of_mean * net.layer(layer, means).links + blend.of_gradient * ahead;
      const double units_per_input = double(links.rows()) / double(links.cols());
      const Real length = adam.rate_now(net) * std::sqrt(std::max(1.0, units_per_input));
      Space& space = spaces[layer];
      if (units_per_input > 1) {
        space.x = ahead;
        orthogonalise(net, space);
        links -= length * space.x;
      } else {
        space.x = ahead.transpose();
        orthogonalise(net, space);
        links -= length * space.x.transpose();
      }
      const slalom::Index end = layer + 1 < net.layers() ? net.layer(layer + 1).offset : net.size();
      adam.update(net, gradient, adam_blend, net.layer(layer).offset + links.size(), end);
    }
  }
};

SLALOM_TRAINER(Muon, "muon", "momentum, made orthogonal layer by layer", slalom::any_batch);
