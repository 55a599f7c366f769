// Oh and Lee's optimal rates: one for each unit's weights, and one for each pattern's hidden targets.
// Equation numbers are the paper's, which has one hidden layer and linear outputs. Our departures:
// - hidden targets are truncated, as its text asks before (11) though its closing summary leaves it out;
// - with more layers, the same two moves are repeated from the top down.
#include <slalom/trainer.hpp>
#include <string_view>

template <class Real>
struct OhLee {
  using Array = slalom::Array<Real>;
  struct Layer {
    // Patterns by units: the change wanted of the values, times f'; and what a unit step does to the nets.
    slalom::Table<Real> signal, response;
  };

  bool truncate = true;
  slalom::Pass<Real> pass;
  std::vector<Layer> layers;
  slalom::Vector<Real> direction;
  Array eta;

  void declare(slalom::Options& options) {
    options.cite(
        "Oh and Lee (1999), Optimal learning rates for each pattern and neuron in gradient descent training "
        "of multilayer perceptrons");
    options.add("truncate", truncate, "keep hidden targets inside the activation's range");
  }

  void start(slalom::Net<Real>& net) {
    if (net.layer(net.layers() - 1).activation == std::string_view("softmax"))
      net.decline("it needs outputs that are independent of each other, so not softmax");
    layers.resize(net.layers());
  }

  void step(slalom::Net<Real>& net) {
    // The last line search gives the new first-layer nets for free; a fresh pass now and then ends drift.
    if (net.epoch() % 32 == 1) {
      pass = {};
      pass = net.forward(net.weights());
    } else {
      pass.move(net.weights(), eta, layers[0].response);
    }
    const slalom::Index top = net.layers() - 1;
    layers[top].signal = pass.errors() * pass.slopes(top);
    for (slalom::Index layer = top; layer >= 0; --layer) {
      move_weights(net, layer);
      if (layer > 0) assign_targets_below(net, layer);
    }
  }

  static Array ratio(const Array& a, const Array& b) { return (b == 0).select(0, a / b); }

  void move_weights(slalom::Net<Real>& net, slalom::Index layer) {
    auto& [signal, response] = layers[layer];
    const bool top = layer == net.layers() - 1;
    pass.correlate(layer, signal, direction);  // (5), (21)
    pass.respond(layer, direction, response);
    const auto along = net.layer(layer, direction);
    eta = ratio(along.links.rowwise().squaredNorm() + along.biases.cwiseAbs2(),
                (response * pass.slopes(layer)).square().colwise().sum());  // (7), (16)
    if (top && net.epoch() <= 2) eta = eta.min(1);

    auto weights = net.layer(layer, net.weights());
    weights.links += eta.matrix().asDiagonal() * along.links;
    weights.biases += eta.matrix().cwiseProduct(along.biases);
    net.record(top ? "output rate" : "hidden rate", eta.mean());
  }

  void assign_targets_below(slalom::Net<Real>& net, slalom::Index layer) {
    auto& [signal, echo] = layers[layer];
    auto& beta = layers[layer - 1].signal;
    const auto slopes = pass.slopes(layer);
    const auto links = net.layer(layer, net.weights()).links;
    for (slalom::Index unit = 0; unit < eta.size(); ++unit)  // what is still wanted after the move
      signal.col(unit) -= eta[unit] * echo.col(unit) * slopes.col(unit).square();
    net.multiply(signal, slalom::Matrix<Real>(links), beta);  // (9)
    net.multiply(beta, links.transpose(), echo);
    const Array zeta =
        ratio(beta.square().rowwise().sum(), (echo * slopes).square().rowwise().sum());  // (10)

    const Real endless = std::numeric_limits<Real>::infinity();
    const Real low = truncate ? net.layer(layer - 1).low : -endless;
    const Real high = truncate ? net.layer(layer - 1).high : endless;
    const auto values = pass.values(layer - 1);
    beta = (beta.colwise() * zeta).max(low - values).min(high - values) * pass.slopes(layer - 1);  // (8)
    net.record("pattern rate", zeta.mean());
  }
};

SLALOM_TRAINER(OhLee, "oh-lee", "optimal rates for each unit and each pattern",
               slalom::full_batch | slalom::squared_error | slalom::fixed_slopes);
