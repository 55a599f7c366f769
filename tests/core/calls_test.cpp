// The calls that look inside a pass, and the host's algebra, against differences and dense sums on odd
// shapes.
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "core/support/random.hpp"
#include "tests/core/slow_network.hpp"

namespace slalom::test {
namespace {

double at(const slalom_matrix& matrix, std::size_t row, std::size_t column) {
  return static_cast<const double*>(matrix.data)[column * matrix.stride + row];
}

struct Scene {
  Architecture architecture;
  Sample data;
  Numbers weights;
  slalom_net& net;
  slalom_pass* pass;

  slalom_matrix view(slalom_view which, std::size_t layer) const {
    return net.view(&net, pass, which, layer);
  }

  // How the outputs change along a direction.
  Numbers change(const Architecture& of, const Numbers& direction) const {
    const Numbers rise = moved(slow_outputs(of, moved(weights, direction, nudge), data),
                               slow_outputs(of, moved(weights, direction, -nudge), data), -1);
    return moved(Numbers(rise.size()), rise, 0.5 / nudge);
  }
};

// Each pass is the second in its memory, after one at other weights whose signals were asked for.
void on_odd_shapes(const std::function<void(Scene&)>& check) {
  std::uint64_t drawn = 0;
  const auto draw = [&](std::size_t most) { return 1 + derive_state(3, drawn++) % most; };
  for (int trial = 0; trial < 24; ++trial) {
    std::vector<std::size_t> sizes(1 + draw(3));
    for (auto& size : sizes) size = draw(draw(2) == 1 ? 5 : 37);
    if (trial % 6 == 5) sizes[0] += 130;
    sizes.back() = 1 + draw(4);
    std::vector<std::string> activations{"gelu", "tansig", "silu"};
    activations[sizes.size() - 2] = std::array{"linear", "logsig", "softmax", "softmax"}[trial % 4];
    Architecture architecture = network(sizes, activations);
    if (trial % 4 == 3) architecture.loss = Loss::cross_entropy;
    if (trial % 3 == 0) architecture.l2 = 0.2;
    Sample data = sample(architecture, draw(trial % 5 == 0 ? 3 : 140));
    if (trial % 12 == 5)
      for (double& input : data.inputs) input = input < 0.9 ? 0 : input;
    BOOST_TEST_INFO_SCOPE("trial " << trial << ": " << data.count << " patterns, " << architecture.sizes());
    const auto step = [&](slalom_net& net) {
      slalom_pass* earlier = net.forward(&net, net.weights);
      net.view(&net, earlier, SLALOM_SIGNALS, 0);
      net.release(&net, earlier);
      Scene scene{architecture, data, wobble(net.weights.size, 4, 0.3), net, nullptr};
      scene.pass = net.forward(&net, whole(scene.weights));
      net.l2(&net);
      check(scene);
    };
    BOOST_TEST(train(scripted(step), settings(architecture, 1), {data}).outcome.message == "");
  }
}

BOOST_AUTO_TEST_CASE(inputs_and_nets_are_those_of_the_slow_network) {
  on_odd_shapes([](Scene& scene) {
    const auto by_pattern = [](const slalom_matrix& matrix) {
      Numbers numbers(matrix.rows * matrix.columns);
      for (std::size_t k = 0; k < numbers.size(); ++k)
        numbers[k] = at(matrix, k / matrix.columns, k % matrix.columns);
      return numbers;
    };
    Numbers inputs = scene.data.inputs;
    for (std::size_t layer = 0; layer < scene.net.layer_count; ++layer) {
      BOOST_TEST(distance(by_pattern(scene.view(SLALOM_INPUTS, layer)), inputs) < 1e-12);
      Architecture part = scene.architecture;
      part.layers.resize(layer + 1);
      Numbers weights = scene.weights;
      weights.resize(part.weight_count());
      inputs = slow_outputs(part, weights, scene.data);
      part.layers.back().activation = unstretched(Function::linear);
      BOOST_TEST(distance(by_pattern(scene.view(SLALOM_NETS, layer)),
                          slow_outputs(part, weights, scene.data)) < 1e-12);
    }
  });
}

// A pattern's signal is the derivative of its own loss by a bias.
BOOST_AUTO_TEST_CASE(signals_match_finite_differences_and_leave_the_gradient_alone) {
  on_odd_shapes([](Scene& scene) {
    auto& [architecture, data, weights, net, pass] = scene;
    const std::size_t last = data.count - 1;
    const Sample one{1,
                     {data.inputs.begin() + last * architecture.inputs(), data.inputs.end()},
                     {data.targets.begin() + last * architecture.outputs(), data.targets.end()}};
    Numbers before(weights.size()), after(weights.size());
    net.backward(&net, pass, whole(before));
    for (std::size_t layer = 0; layer < net.layer_count; ++layer) {
      Numbers bias(weights.size());
      bias[architecture.offset(layer + 1) - 1] = 1;
      const double rise = slow_loss(architecture, moved(weights, bias, nudge), one) -
                          slow_loss(architecture, moved(weights, bias, -nudge), one);
      BOOST_CHECK_SMALL(
          at(scene.view(SLALOM_SIGNALS, layer), last, net.layers[layer].units - 1) - rise / (2 * nudge),
          1e-7);
    }
    net.backward(&net, pass, whole(after));
    BOOST_TEST(distance(after, before) < 1e-12);
  });
}

// The weights' part in the penalty's Hessian, between two vectors.
double penalty_form(const Architecture& architecture, const Numbers& a, const Numbers& b) {
  double form = 0;
  for (std::size_t layer = 0; layer < architecture.layers.size(); ++layer)
    for (std::size_t k = architecture.offset(layer);
         k < architecture.offset(layer + 1) - architecture.layers[layer].units; ++k)
      form += architecture.l2 * a[k] * b[k];
  return form;
}

BOOST_AUTO_TEST_CASE(a_signal_of_the_trainers_own_is_propagated) {
  on_odd_shapes([](Scene& scene) {
    auto& [architecture, data, weights, net, pass] = scene;
    const std::size_t outputs = architecture.outputs();
    Numbers signal = wobble(data.count * outputs, 7), gradient(weights.size());
    net.propagate(&net, pass, {signal.data(), data.count, outputs, data.count});
    net.backward(&net, pass, whole(gradient));
    Architecture bare = architecture;
    bare.layers.back().activation = unstretched(Function::linear);
    const Numbers direction = wobble(weights.size(), 5), change = scene.change(bare, direction);
    double expected = penalty_form(architecture, weights, direction);
    for (std::size_t k = 0; k < change.size(); ++k)
      expected += change[k] * signal[k % outputs * data.count + k / outputs] / data.count;
    BOOST_CHECK_SMALL(dot(gradient, direction) - expected, 1e-7);
  });
}

// Under cross-entropy the matrix is Fisher's: the sum of dp dp' / p.
BOOST_AUTO_TEST_CASE(the_gauss_newton_product_matches_the_jacobian_and_the_matrix) {
  on_odd_shapes([](Scene& scene) {
    auto& [architecture, data, weights, net, pass] = scene;
    const std::size_t size = weights.size();
    Numbers a = wobble(size, 5), b = wobble(size, 6), product = b;
    net.gauss_newton_product(&net, pass, whole(product), whole(product));
    const Numbers along_a = scene.change(architecture, a), along_b = scene.change(architecture, b),
                  p = slow_outputs(architecture, weights, data);
    double expected = penalty_form(architecture, a, b);
    for (std::size_t k = 0; k < p.size(); ++k)
      expected += along_a[k] * along_b[k] / (net.cross_entropy != 0 ? p[k] : 1) / data.count;
    BOOST_CHECK_SMALL(dot(a, product) - expected, 1e-7 * (1 + std::abs(expected)));
    if (net.cross_entropy != 0 || size > 300) return;
    Numbers matrix(size * size), dense(size);
    net.gauss_newton(&net, pass, {matrix.data(), size, size, size});
    for (std::size_t k = 0; k < matrix.size(); ++k) dense[k / size] += matrix[k] * b[k % size];
    BOOST_TEST(distance(product, dense) < 1e-12);
  });
}

BOOST_AUTO_TEST_CASE(gram_matrices_are_the_means_of_their_views) {
  on_odd_shapes([](Scene& scene) {
    for (std::size_t layer = 0; layer < scene.net.layer_count; ++layer) {
      for (const slalom_view which : {SLALOM_SIGNALS, SLALOM_INPUTS, SLALOM_VALUES, SLALOM_SLOPES}) {
        const std::size_t side =
            which == SLALOM_INPUTS ? scene.net.layers[layer].inputs + 1 : scene.net.layers[layer].units;
        Numbers found(side * side, no_value), expected(side * side);
        scene.net.gram(&scene.net, scene.pass, which, layer, {found.data(), side, side, side});
        const slalom_matrix view = scene.view(which, layer);
        const auto number = [&](std::size_t row, std::size_t column) {
          return column < view.columns ? at(view, row, column) : 1;
        };
        for (std::size_t k = 0; k < expected.size(); ++k)
          for (std::size_t row = 0; row < view.rows; ++row)
            expected[k] += number(row, k / side) * number(row, k % side) / view.rows;
        BOOST_TEST(distance(found, expected) < 1e-12);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(the_full_gradient_is_there_during_minibatches_and_leaves_the_batch_alone) {
  Architecture architecture = network({19, 7, 3}, {"gelu", "linear"});
  architecture.l2 = 0.1;
  const Sample data = sample(architecture, 71);
  for (const std::size_t batch : {1, 36}) {
    RunSettings run = settings(architecture, 1);
    run.batch = batch;
    const Numbers &weights = run.initialisation.weights, direction = wobble(weights.size(), 5);
    const double rise = slow_loss(architecture, moved(weights, direction, nudge), data) -
                        slow_loss(architecture, moved(weights, direction, -nudge), data);
    const auto step = [&](slalom_net& net) {
      Numbers before(weights.size()), full = before, after = before;
      net.gradient(&net, net.weights, 0, 1, whole(before));
      BOOST_CHECK_CLOSE_FRACTION(net.full_gradient(&net, net.weights, whole(full)),
                                 slow_loss(architecture, weights, data), 1e-12);
      net.gradient(&net, net.weights, 0, 1, whole(after));
      BOOST_CHECK_SMALL(dot(full, direction) - rise / (2 * nudge), 1e-7);
      BOOST_TEST(after == before);
    };
    BOOST_TEST(train(scripted(step), run, {data}).outcome.final.work == (batch == 1 ? 73 : 4));
  }
}

// `a` and `b` are stored by columns, and `a` is square.
Numbers times(const Numbers& a, const Numbers& b, std::size_t side) {
  Numbers product(b.size());
  for (std::size_t k = 0; k < b.size(); ++k)
    for (std::size_t inner = 0; inner < side; ++inner)
      product[k] += a[inner * side + k % side] * b[k / side * side + inner];
  return product;
}

BOOST_AUTO_TEST_CASE(the_host_multiplies_and_solves_at_every_ragged_size) {
  const Architecture architecture = network({1, 1}, {"linear"});
  const auto step = [](slalom_net& net) {
    for (std::size_t side = 1; side < 140; ++side) {
      const std::size_t count = 1 + side * 5 % 23;
      const auto columns = [&](Numbers& numbers) {
        return slalom_matrix{numbers.data(), side, numbers.size() / side, side};
      };
      Numbers matrix(side * side), right = wobble(side * count, 2), product(right.size()), solution = product;
      for (std::size_t row = 0; row < side; ++row)
        for (std::size_t column = 0; column < side; ++column)
          matrix[row * side + column] = std::cos(static_cast<double>(row * column + 1));
      net.multiply(&net, columns(matrix), columns(right), columns(product));
      BOOST_TEST(distance(product, times(matrix, right, side)) < 1e-13);
      BOOST_TEST(net.solve_many(&net, columns(matrix), 150, columns(right), columns(solution)) == 1);
      BOOST_TEST(distance(moved(times(matrix, solution, side), solution, 150), right) < 1e-13);
    }
  };
  BOOST_TEST(train(scripted(step), settings(architecture, 1), {sample(architecture, 1)}).outcome.final.work >
             0);
}

BOOST_AUTO_TEST_CASE(the_host_solves_for_many_sides_and_decomposes) {
  const Architecture architecture = network({1, 1}, {"linear"});
  for (const std::size_t side : {1, 2, 7, 37}) {
    const auto step = [&](slalom_net& net) {
      const Numbers noise = wobble(side * side, 1);
      Numbers matrix(side * side), right = wobble(side * 3, 2), solution = right, values(side),
                                   vectors = matrix;
      for (std::size_t k = 0; k < matrix.size(); ++k)
        matrix[k] = noise[k] + noise[k % side * side + k / side];
      const auto columns = [&](Numbers& numbers) {
        return slalom_matrix{numbers.data(), side, numbers.size() / side, side};
      };
      BOOST_TEST(net.solve_many(&net, columns(matrix), 80, columns(solution), columns(solution)) == 1);
      BOOST_TEST(distance(moved(times(matrix, solution, side), solution, 80), right) < 1e-13);

      BOOST_TEST(net.eigen(&net, columns(matrix), whole(values), columns(vectors)) == 1);
      BOOST_TEST(std::ranges::is_sorted(values));
      Numbers rebuilt(side * side);
      for (std::size_t k = 0; k < rebuilt.size(); ++k)
        for (std::size_t j = 0; j < side; ++j)
          rebuilt[k] += vectors[j * side + k / side] * values[j] * vectors[j * side + k % side];
      BOOST_TEST(distance(rebuilt, matrix) < 1e-13);
      BOOST_CHECK_CLOSE_FRACTION(dot(vectors, vectors), side, 1e-13);
      matrix[0] = no_value;
      BOOST_TEST(net.eigen(&net, columns(matrix), whole(values), columns(vectors)) == 0);
    };
    // One gradient is 4 multiply-adds here.
    BOOST_CHECK_CLOSE_FRACTION(
        train(scripted(step), settings(architecture, 1), {sample(architecture, 1)}).outcome.final.work,
        side * side * (side / 6.0 + 3 + 12.0 * side) / 4, 1e-12);
  }
}

}  // namespace
}  // namespace slalom::test
