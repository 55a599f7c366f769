// Data that the engine has only as lists of nonzeros, against the slow network and against its dense rows.
#include <boost/test/unit_test.hpp>

#include "core/support/random.hpp"
#include "tests/core/slow_network.hpp"

namespace slalom::test {
namespace {

// One input in `rarity` is not its column's base, so some patterns and some inputs have no entry at all.
Sample listed_sample(const Architecture& architecture, std::size_t count, std::size_t rarity,
                     double base_size) {
  Sample data = sample(architecture, count);
  data.bases = wobble(architecture.inputs(), 7, base_size);
  for (std::size_t at = 0; at < data.inputs.size(); ++at)
    if (derive_state(count, at) % rarity != 0) data.inputs[at] = data.bases[at % data.bases.size()];
  return data;
}

// Rows in which no value is common, so that they get no index, but with the same numbers to 1e-13.
Sample unlisted(Sample data) {
  data.inputs = moved(data.inputs, wobble(data.inputs.size(), 8), 1e-13);
  data.bases.clear();
  return data;
}

BOOST_AUTO_TEST_CASE(lists_of_nonzeros_give_the_slow_networks_gradient) {
  for (const std::size_t rarity : {3, 400}) {
    const Architecture architecture = network({301, 19, 2}, {"tansig", "linear"});
    const Sample data = listed_sample(architecture, 70, rarity, 0.3);
    const RunSettings run = settings(architecture, 1);
    Numbers gradient(architecture.weight_count());
    train(scripted([&](slalom_net& net) { net.gradient(&net, net.weights, 0, 1, whole(gradient)); }), run,
          {data});
    const Numbers direction = wobble(gradient.size(), 5);
    const auto loss = [&](double step) {
      return slow_loss(architecture, moved(run.initialisation.weights, direction, step), data);
    };
    BOOST_CHECK_CLOSE_FRACTION(dot(gradient, direction), (loss(nudge) - loss(-nudge)) / (2 * nudge), 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(lists_of_nonzeros_train_as_dense_rows_do_on_any_shape) {
  std::uint64_t drawn = 0;
  const auto draw = [&](std::size_t most) { return 1 + derive_state(3, drawn++) % most; };
  for (int trial = 0; trial < 60; ++trial) {
    const Architecture architecture =
        network({draw(400), draw(trial % 2 == 0 ? 20 : 140), 2}, {"tansig", "linear"});
    Sample data =
        listed_sample(architecture, draw(200), draw(trial % 3 == 0 ? 300 : 12), trial % 4 == 0 ? 0 : 0.3);
    const Sample dense = unlisted(data);
    if (trial % 7 == 0) data.bases.clear();  // the engine then has both, and chooses
    RunSettings run = settings(architecture, 2);
    run.batch = std::array<std::size_t, 5>{0, 1, 5, 40, 70}[trial % 5];
    const std::string options = draw(2) == 1 ? "ebp:rate=0.002" : "ebp:rate=0.002,momentum=0.5";
    const slalom_trainer& trainer = configure(run, options);
    const auto change = [&](const Sample& from, Precision precision) {
      return moved(train(trainer, run, {from, from}, precision).outcome.weights, run.initialisation.weights,
                   -1);
    };
    BOOST_TEST_CONTEXT(architecture.sizes() << ", trial " << trial) {
      const Numbers expected = change(dense, Precision::f64);
      BOOST_TEST(distance(change(data, Precision::f64), expected) < 1e-9);
      BOOST_TEST(distance(change(data, Precision::f32), expected) < 0.01);
    }
  }
}

BOOST_AUTO_TEST_CASE(trainers_that_look_at_the_inputs_see_them_filled_in) {
  const Architecture architecture = network({37, 4, 2}, {"tansig", "linear"});
  const Sample data = listed_sample(architecture, 90, 9, 0.3);
  for (const char* name : {"lm", "kfac", "kron-lbfgs", "oh-lee"}) {
    const auto weights = [&](const Sample& from) {
      return train(plugin(name), settings(architecture, 2), {from}).outcome.weights;
    };
    BOOST_TEST(weights(data).size() == architecture.weight_count());
    BOOST_TEST(distance(weights(data), weights(unlisted(data))) < 1e-7, name);
  }
}

}  // namespace
}  // namespace slalom::test
