// The rivals follow other implementations and hand-worked traces, and end well at their edges.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "core/support/text.hpp"
#include "plugins/wolfe.hpp"
#include "tests/core/harness.hpp"
#include "tests/support/support.hpp"

namespace slalom::test {
namespace {

using Numbers = std::vector<double>;
const std::vector<std::string> rivals{"delta-delta", "rprop",         "adam",       "muon",
                                      "scg",         "lbfgs",         "lm",         "soap",
                                      "kfac",        "schedule-free", "kron-lbfgs", "modified-error"};

Architecture network_of(const std::string& text, const std::string& hidden = "tanh") {
  std::vector<std::size_t> sizes;
  for (const auto& size : split(text, '-')) sizes.push_back(std::stoul(size));
  std::vector<std::string> activations(sizes.size() - 2, hidden);
  activations.emplace_back("linear");
  return network(sizes, activations);
}

Trained run(const std::string& trainer, RunSettings settings, const Sample& data,
            Precision precision = Precision::f64) {
  return train(configure(settings, trainer), settings, {data}, precision);
}

double mse(const Point& point) { return point.scores[mse_of(Part::train)]; }

void follow_oracles(Precision precision, std::size_t most_epochs, double tolerance) {
  const auto rows = read_csv(source_folder() / "tests/plugins/oracle.csv");
  BOOST_REQUIRE_EQUAL(rows.size(), 78U);
  for (const Row& row : rows) {
    BOOST_TEST_INFO_SCOPE(row.at("trainer")
                          << " on " << row.at("network") << " against " << row.at("oracle"));
    Architecture architecture = network_of(row.at("network"), row.at("activation"));
    architecture.l2 = std::stod(row.at("l2"));
    Sample data = sample(architecture, 23);
    if (const std::size_t classes = architecture.outputs(); row.at("loss") == "cross-entropy") {
      architecture.loss = Loss::cross_entropy;
      architecture.layers.back().activation = unstretched(Function::softmax);
      for (std::size_t at = 0; at < data.targets.size(); ++at)
        data.targets[at] = at / classes % classes == at % classes ? 1 : 0;
    }
    const auto expected = split(row.at("mse"), ' ');
    RunSettings whole_run = settings(architecture, std::ssize(expected));
    whole_run.batch = std::stoul(row.at("batch"));
    const auto curve = run(row.at("trainer"), whole_run, data, precision).curve;
    for (std::size_t epoch = 1; epoch <= std::min(expected.size(), most_epochs); ++epoch)
      BOOST_CHECK_CLOSE_FRACTION(mse(curve.at(epoch)), std::stod(expected[epoch - 1]), tolerance);
  }
}

BOOST_AUTO_TEST_CASE(float64_follows_the_oracles) { follow_oracles(Precision::f64, 12, 1e-8); }
BOOST_AUTO_TEST_CASE(float32_follows_the_oracles) { follow_oracles(Precision::f32, 4, 1e-3); }

// The path of one weight that starts at 0 and is told these gradients.
Numbers trace(const std::string& spec, const Numbers& gradients) {
  struct Script : slalom_net {
    double weight = 0, told = 0;
  } net{};
  net.size = sizeof(slalom_net);
  net.number_size = sizeof(double);
  net.weights = {&net.weight, 1};
  net.gradient = [](slalom_net* self, slalom_vector, double, double, slalom_vector out) {
    *static_cast<double*>(out.data) = static_cast<Script*>(self)->told;
    return 0.0;
  };
  net.record = [](slalom_net*, const char*, double) {};

  RunSettings given;
  const slalom_trainer& trainer = configure(given, spec);
  const std::unique_ptr<void, void (*)(void*)> state(trainer.create(&net, given.options.data()),
                                                     trainer.destroy);
  Numbers path;
  for (const double gradient : gradients) {
    net.told = gradient;
    trainer.step(state.get(), &net);
    path.push_back(net.weight);
  }
  return path;
}

BOOST_AUTO_TEST_CASE(rprop_takes_the_exact_steps) {
  // Steps 1, 2, 4; a flip halves the step and rests; the next sign neither grows nor shrinks it.
  BOOST_TEST(trace("rprop:step=1,grow=2", {3, 1, 9, -1, 5}) == Numbers({-1, -3, -7, -7, -9}));
  BOOST_TEST(trace("rprop:step=1,grow=2", {1, 0, 1}) == Numbers({-1, -1, -2}));
  BOOST_TEST(trace("rprop:step=40,grow=2", {1e-300, 1e-300}) == Numbers({-40, -90}));
  BOOST_TEST(trace("rprop:step=1e-6", {1, -1, -1}) == Numbers({-1e-6, -1e-6, 0}));
}

BOOST_AUTO_TEST_CASE(delta_delta_takes_the_exact_steps) {
  // Rates 1000, 1002, 1006, 1002, then 1002 - 2000, which is held at 1.
  BOOST_TEST(trace("delta-delta:rate=1000,gamma=1", {1, 2, 2, -2, 1000}) ==
             Numbers({-1000, -3004, -5016, -3012, -4012}));
}

BOOST_AUTO_TEST_CASE(adam_takes_the_exact_steps) {
  // Corrected means 2, 2, -2/7; the root mean square stays 2.
  const Numbers path = trace("adam:rate=1,beta1=0.5,beta2=0.5,epsilon=2", {2, 2, -2});
  const Numbers expected{-0.5, -1, -1 + 1.0 / 14};
  for (std::size_t step = 0; step < 3; ++step) BOOST_CHECK_CLOSE_FRACTION(path[step], expected[step], 1e-15);
}

BOOST_AUTO_TEST_CASE(the_line_search_meets_both_wolfe_conditions) {
  // Function 1 of More and Thuente (1994), undefined past 500, from distances far too short and too long.
  for (const double first : {1e-3, 1e-1, 10.0, 1e3}) {
    Probe last{};
    const auto probe = [&](double x) {
      const double below = x < 500 ? x * x + 2 : no_value;
      return last = {x, -x / below, (x * x - 2) / (below * below)};
    };
    const Probe found = search_line({0, 0, -0.5}, first, probe);
    BOOST_TEST(found.distance == last.distance);
    BOOST_TEST(found.loss <= -0.5e-4 * found.distance);
    BOOST_TEST(std::abs(found.derivative) <= 0.45);
  }
  BOOST_TEST(search_line({0, 0, -1}, 1, [](double x) { return Probe{x, 1, 1}; }).distance == 0);
}

BOOST_AUTO_TEST_CASE(a_start_at_the_optimum_stays_there) {
  const Architecture architecture = network_of("3-4-2");
  RunSettings start = settings(architecture, 50);
  start.initialisation.weights.assign(architecture.weight_count(), 0);
  Sample data = sample(architecture, 9);
  data.targets.assign(data.targets.size(), 0);
  for (const std::string& rival : rivals)
    for (const Precision precision : {Precision::f32, Precision::f64})
      BOOST_TEST(run(rival, start, data, precision).outcome.weights == start.initialisation.weights, rival);
}

// The weights are so large that a step changes none, and so the gradient is the same twice.
BOOST_AUTO_TEST_CASE(two_equal_gradients_give_no_nan) {
  const Architecture architecture = network({1, 1}, {"softsign"});
  RunSettings start = settings(architecture, 50);
  start.initialisation.weights = {1e8, 1e8};
  for (const std::string& rival : rivals) {
    const Outcome outcome = run(rival, start, {1, {1}, {0}}, Precision::f32).outcome;
    BOOST_TEST(!failed(outcome.status), rival << ": " << outcome.message);
  }
}

BOOST_AUTO_TEST_CASE(lm_raises_its_damping_on_a_singular_problem_and_stops_with_a_reason) {
  const Architecture architecture = network_of("2-9-1");
  const Sample duplicate_columns{4, {1, 1, 1, 1, -1, -1, 0.5, 0.5}, {0, 1, 0.3, -0.2}};
  for (const Precision precision : {Precision::f32, Precision::f64}) {
    const Trained trained =
        run("lm:damping=1e-30", settings(architecture, 2000), duplicate_columns, precision);
    BOOST_TEST(trained.recorded.at(1).at(0).value == 4e-30);
    BOOST_TEST(name_of(trained.outcome.status) == "converged");
    BOOST_TEST(contains(trained.outcome.message, "ceiling"));
    // The first two patterns contradict each other, and the best answer misses each by a half.
    BOOST_CHECK_CLOSE_FRACTION(mse(trained.outcome.final), 0.125, 1e-5);
  }
}

BOOST_AUTO_TEST_CASE(a_refused_step_leaves_the_weights_bit_for_bit) {
  // Far out on a sigmoid's tail the curvature is tiny, so the first step overshoots to the other tail.
  const Architecture architecture = network({1, 1}, {"tanh"});
  RunSettings start = settings(architecture, 1);
  start.initialisation.weights = {0.1, 3.3};
  BOOST_TEST(run("lm:damping=1e-12", start, {1, {0}, {0.5}}).outcome.weights == start.initialisation.weights);
}

BOOST_AUTO_TEST_CASE(trainers_decline_what_would_not_fit_in_memory) {
  const Architecture architecture = network_of("99-10-1");
  RunSettings small = settings(architecture, 1);
  small.memory = 1 << 20;
  const Outcome outcome = run("lm", small, sample(architecture, 5)).outcome;
  BOOST_TEST(name_of(outcome.status) == "declined");
  BOOST_TEST(outcome.message == "1011 weights need 31 MB, and it may use 1 MB");
  BOOST_TEST(name_of(run("lbfgs:memory=100", small, sample(architecture, 5)).outcome.status) == "declined");
}

// Stored runs are reused under a higher limit.
BOOST_AUTO_TEST_CASE(kron_lbfgs_takes_the_same_steps_under_any_memory_limit_that_it_accepts) {
  const Architecture architecture = network_of("140-10-1");
  const auto within = [&](std::size_t memory) {
    RunSettings limited = settings(architecture, 3);
    limited.memory = memory;
    return run("kron-lbfgs", limited, sample(architecture, 300)).outcome;
  };
  BOOST_TEST(name_of(within(1 << 20).status) == "declined");
  BOOST_TEST(within(2 << 20).final.scores[loss_of(Part::train)] ==
             within(1 << 30).final.scores[loss_of(Part::train)]);
}

BOOST_AUTO_TEST_CASE(the_guarded_methods_never_raise_the_loss) {
  const Architecture architecture = network({4, 6, 3}, {"relu", "tansig"});
  for (const char* trainer : {"scg", "lbfgs", "lm", "kron-lbfgs"}) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      const RunSettings start{
          .architecture = architecture, .stop = {.epochs = 150}, .random_state = seed, .every = 1};
      const Trained trained = run(trainer, start, sample(architecture, 30));
      BOOST_TEST(!failed(trained.outcome.status));
      const auto rises = [](const Point& a, const Point& b) { return mse(b) > mse(a) * (1 + 1e-12); };
      BOOST_TEST((std::ranges::adjacent_find(trained.curve, rises) == trained.curve.end()), trainer);
    }
  }
}

BOOST_AUTO_TEST_CASE(natural_steps_are_the_same_for_the_summed_loss) {
  RunSettings mean = settings(network_of("3-5-2"), 8), sum = mean;
  sum.architecture.reduction = Reduction::sum;
  const Sample data = sample(mean.architecture, 23);
  for (const char* trainer : {"kfac", "kron-lbfgs", "layer-by-layer"})
    BOOST_CHECK_CLOSE_FRACTION(mse(run(trainer, sum, data).outcome.final),
                               mse(run(trainer, mean, data).outcome.final), 1e-9);
}

BOOST_AUTO_TEST_CASE(second_order_methods_fit_a_sine_closely) {
  Sample sine{200};
  for (int point = 0; point < 200; ++point) {
    sine.inputs.push_back(-2 + 4.0 * point / 199);
    sine.targets.push_back(std::sin(2 * sine.inputs.back()));
  }
  RunSettings start{.architecture = network({1, 10, 1}, {"tansig", "linear"}), .stop = {.epochs = 500}};
  for (const auto& [trainer, bound] :
       {std::pair{"lm", 1e-4}, {"lbfgs", 1e-3}, {"kron-lbfgs", 1e-3}, {"scg", 1e-2}}) {
    Numbers finals;
    for (start.random_state = 1; start.random_state <= 9; ++start.random_state)
      finals.push_back(mse(run(trainer, start, sine).outcome.final));
    std::ranges::sort(finals);
    BOOST_TEST_MESSAGE(trainer << ": median " << finals[4]);
    BOOST_TEST(finals[4] < bound, trainer << " has the median " << finals[4]);
  }
}

}  // namespace
}  // namespace slalom::test
