// Sparse data through training and prediction.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <set>

#include "core/support/random.hpp"
#include "core/support/text.hpp"
#include "datasets/read/npy.hpp"
#include "tests/datasets/support.hpp"

using namespace slalom;
using namespace slalom::test;

namespace {

// A measurement far from zero, and a few words, whose numbers tend to be odd or even with the class.
std::string words(int rows, std::uint64_t vocabulary, std::uint64_t seed) {
  Random random(seed);
  return lines(rows, [&](int i) {
    std::set<std::uint64_t> indices;
    while (indices.size() < 8) {
      const auto reach = 1 + random() % (vocabulary / 2 - 1), pair = 1 + random() % reach;
      indices.insert(2 * pair + (random() % 8 == 0 ? 1 - i % 2 : i % 2));
    }
    auto text = fmt::format("{} 1:{}", i % 2, 1000 + random() % 10);
    for (const auto index : indices) text += fmt::format(" {}:{}", index, 1 + random() % 3);
    return text;
  });
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sparse_commands, Terminal)

BOOST_AUTO_TEST_CASE(predictions_are_those_of_the_saved_weights_on_the_dense_inputs) {
  for (std::uint64_t seed = 0; const std::string scale : {"sparse", "standard", "shared", "range", "none"}) {
    write("words.svm", words(150, 200, ++seed));
    const auto data = "words.svm --split 100/0/0 --scale " + scale;
    succeed("slalom data " + data + " --export dense.npz");
    succeed("rm -rf out; slalom run --data " + data +
            " --hidden none --output linear --trainer rprop --seeds 1 --epochs 5 --precision f64 "
            "--save-weights --out out; cp out/weights/*.npz model.npz");
    succeed("slalom predict model.npz words.svm --outputs > answers.csv");
    const auto model = data::parse_npz(read_file(path() / "model.npz"), "model");
    const auto dense = data::parse_npz(read_file(path() / "dense.npz"), "dense");
    const auto weights = model.at("W1").numbers(), biases = model.at("b1").numbers();
    const auto x = dense.at("x_train").numbers(), targets = dense.at("targets_train").numbers();
    const auto answers = table("answers.csv");
    const std::size_t inputs = weights.size() / 2;
    double squares = 0;
    for (std::size_t row = 0; row < 150; ++row)
      for (std::size_t unit = 0; unit < 2; ++unit) {
        double sum = biases[unit];
        for (std::size_t j = 0; j < inputs; ++j) sum += weights[unit * inputs + j] * x[row * inputs + j];
        BOOST_TEST(std::abs(std::stod(answers.at(row).at(std::to_string(unit))) - sum) < 1e-6, scale);
        squares += std::pow(sum - targets[2 * row + unit], 2);
      }
    BOOST_TEST(std::stod(table("out/runs.csv").at(0).at("train_mse")) == squares / 300,
               boost::test_tools::tolerance(1e-6));
  }
}

// Standardised inputs are not zero, so their export is trained on as a dense array.
BOOST_AUTO_TEST_CASE(training_follows_the_same_curve_as_on_the_dense_export) {
  const std::string race = " --trainer adam --trainer lbfgs --hidden 5 --seeds 1 --epochs 4 --precision f64";
  for (std::uint64_t seed = 1; const std::string scale : {"standard", "shared"}) {
    write("words.svm", words(300, 200, ++seed));
    const auto data = "words.svm --ordered --scale " + scale;
    succeed("rm -rf listed dense; slalom data " + data + " --export dense.npz");
    check_says(succeed(fmt::format("slalom run --out listed --data {}{}", data, race)), {"of them set"});
    BOOST_TEST(
        !contains(succeed("slalom run --out dense --data dense.npz --scale none" + race), "of them set"));
    const auto listed = table("listed/runs.csv"), dense = table("dense/runs.csv");
    for (std::size_t run = 0; run < 2; ++run)
      for (const auto* score : {"train_mse", "validation_mse", "test_mse"})
        BOOST_TEST(std::stod(listed.at(run).at(score)) == std::stod(dense.at(run).at(score)),
                   boost::test_tools::tolerance(1e-6));
  }
}

#ifndef __SANITIZE_ADDRESS__
// As a dense array of float32, either file would take over 1 GB. On one core, no threads reserve addresses.
BOOST_AUTO_TEST_CASE(large_files_need_under_500_megabytes_in_each_process) {
  const std::string cap = "ulimit -v 500000; taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') ",
                    race = " --trainer adam:batch=256 --hidden 8 --seeds 1 --epochs 3 --save-weights";
  write("words.svm", words(20'000, 50'000, 1));
  write("new.svm", words(10'000, 60'000, 2));
  succeed(cap + "slalom run --data words.svm --test new.svm --out first" + race);
  BOOST_TEST(std::stod(table("first/runs.csv").at(0).at("test_error")) < 0.3);
  check_says(succeed(cap +
                     "slalom run --data words.svm --scale standard --init first/weights/*.npz --test new.svm "
                     "--out second" +
                     race),
             {"scale standard"});
  check_says(succeed(cap + "slalom predict first/weights/*.npz new.svm > answers.csv"),
             {"on 10,000 patterns"});
  refused(cap + "slalom data words.svm --export dense.npz", {"as dense arrays would need"});

  write("towns.csv", "age,town,y\n" + lines(40'000, [](int i) {
                       return fmt::format("{},{},{}", i % 71, i % 10 == 0 ? "" : fmt::format("t{}", i % 9001),
                                          i % 2);
                     }));
  check_says(succeed(cap + "slalom run --data towns.csv --out third" + race), {"9,002 inputs"});
}
#endif

BOOST_AUTO_TEST_SUITE_END()
