// L-BFGS whose first guess at the inverse Hessian gives each layer a metric of its own. The guess takes a
// layer's gradient matrix D to inv(A) D inv(G), where
// - A is the mean of a a' over the layer's inputs a, with a 1 for the bias;
// - G is the loss's Gauss-Newton curvature in the layer's net inputs. Going down, it is W'GW times,
//   element by element, the mean of f' f'^T.
// The pairs then learn what this leaves out, above all how the layers act on each other. The factors are
// measured in epochs 1, 2, 4, 8 and so on, and a factor that would cost too much is kept diagonal.
#include <cmath>
#include <string_view>

#include "kronecker.hpp"
#include "quasi_newton.hpp"

template <class Real>
struct KronLbfgs {
  using Matrix = slalom::Matrix<Real>;

  double damping = 0.05, scale = 1;
  int refresh = 50;
  QuasiNewton<Real> bfgs;
  std::int64_t next_refresh = 1;
  std::vector<KroneckerInverse<Real>> inverses;
  Matrix a, g, w, gw, above;
  slalom::Vector<Real> guessed;

  void declare(slalom::Options& options) {
    options.cite(
        "Our own; related to Goldfarb, Ren and Bahamou (2020), Practical quasi-Newton methods for training "
        "deep neural networks");
    options.add("memory", bfgs.memory, "pairs that are kept").at_least(1).search_log(5, 100);
    options.add("damping", damping, "share of its mean diagonal that is added to G; A gets 2.5 times that")
        .above(0)
        .search_log(3e-4, 0.3);
    options.add("refresh", refresh, "most steps between two measurements of the factors").at_least(1);
  }

  void start(slalom::Net<Real>& net) {
    inverses.resize(net.layers());
    if (factor_bytes(net) > net.memory()) net.decline("its factors would not fit in memory; raise --memory");
    bfgs.keep_pass = true;
    bfgs.start(net);
  }

  // The longest side of a factor that can be measured and inverted for the work of so many gradients.
  static slalom::Index affordable(const slalom::Net<Real>& net, double gradients) {
    const double allowed = gradients * 2 * net.size() * net.patterns();
    return std::max(32.0, std::min({std::sqrt(allowed / net.patterns()), std::cbrt(allowed / 2), 4096.0}));
  }

  // All the inverses, and room to measure and invert the largest.
  static double factor_bytes(const slalom::Net<Real>& net) {
    double all = 0, largest = 0;
    for (slalom::Index layer = 0; layer < net.layers(); ++layer)
      for (const double side : {net.layer(layer).inputs + 1, net.layer(layer).units}) {
        const double size = side <= affordable(net, 40) ? side * side : side;
        all += size;
        largest = std::max(largest, size);
      }
    return (all + 6 * largest) * sizeof(Real);
  }

  void measure_top(slalom::Net<Real>& net, const slalom::Pass<Real>& pass, slalom::Index largest) {
    const slalom::Index top = net.layers() - 1, outputs = net.layer(top).units;
    if (!net.cross_entropy()) return measure(net, pass, slalom::Of::slopes, top, 0, g);
    if (outputs > largest) {
      g = pass.slopes(top).colwise().mean().transpose();
      return;
    }
    // The mean of diag(p) - p p'. Its rows sum to 0, which gives the diagonal without cancellation.
    pass.gram(slalom::Of::values, top, g);
    g.diagonal().setZero();
    g.diagonal() = -g.rowwise().sum();
    g = -g;
  }

  // From the G of the layer above.
  void measure_hidden(slalom::Net<Real>& net, const slalom::Pass<Real>& pass, slalom::Index layer,
                      slalom::Index largest) {
    const auto links = net.layer(layer + 1, net.weights()).links;
    multiply_factor(net, g, w = links, gw);
    measure(net, pass, slalom::Of::slopes, layer, largest, g);
    if (is_diagonal(g)) {
      above = w.cwiseProduct(gw).colwise().sum().transpose();
    } else {
      net.multiply(links.transpose(), gw, above);
    }
    g.array() *= above.array();
  }

  void measure_factors(slalom::Net<Real>& net) {
    const auto pass = bfgs.pass ? std::move(bfgs.pass) : net.forward(net.weights());
    const slalom::Index largest = affordable(net, 10);
    measure_top(net, pass, largest);
    for (slalom::Index layer = net.layers() - 1; layer >= 0; --layer) {
      if (layer < net.layers() - 1) measure_hidden(net, pass, layer, largest);
      invert(net, g, damping * mean_diagonal(g) + 1e-20, inverses[layer].g);
      if (layer == 0 && net.epoch() > 1) break;  // the data's inputs never change
      measure(net, pass, slalom::Of::inputs, layer, layer == 0 ? affordable(net, 40) : largest, a);
      invert(net, a, 2.5 * damping * mean_diagonal(a), inverses[layer].a);
    }
  }

  void guess(slalom::Net<Real>& net, slalom::Vector<Real>& flat) {
    for (slalom::Index layer = 0; layer < net.layers(); ++layer) inverses[layer].apply(net, layer, flat);
  }

  // The latest pair's s'y / y'Hy is noisy, on the short side, and as dear as a direction. So it is taken only
  // now and then, lengthened, and averaged with the last scale.
  void rescale(slalom::Net<Real>& net) {
    const auto& latest = bfgs.pairs.back();
    guess(net, guessed = latest.y);
    const double measured = 1.25 * latest.sy / latest.y.dot(guessed);
    scale = bfgs.pairs.size() == 1 ? measured : std::sqrt(scale * measured);
  }

  void step(slalom::Net<Real>& net) {
    const bool refreshing = net.epoch() == next_refresh;
    if (refreshing) {
      measure_factors(net);
      next_refresh += std::min<std::int64_t>(net.epoch(), refresh);
    }
    if (bfgs.pairs.empty()) {
      // The factors are means, and each layer's step alone would mend the whole error.
      scale = 1 / (net.reduction() * net.patterns() * net.layers());
    } else if (refreshing || bfgs.pairs.size() == 1 || net.epoch() % 4 == 0) {
      rescale(net);
    }
    bfgs.keep_pass = net.epoch() + 1 == next_refresh;
    bfgs.step(net, 1, [&](slalom::Vector<Real>& flat) { guess(net, flat *= Real(scale)); });
  }
};

SLALOM_TRAINER(KronLbfgs, "kron-lbfgs", "limited-memory BFGS that starts from each layer's own metric",
               slalom::full_batch | slalom::fixed_slopes);
