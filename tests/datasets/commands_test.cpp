// `slalom data`, `slalom predict` and model files, through the command line.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "core/support/text.hpp"
#include "datasets/model.hpp"
#include "datasets/read/npy.hpp"
#include "tests/datasets/support.hpp"
#include "tests/host/workers/misfits.hpp"

using namespace slalom;
using namespace slalom::test;

namespace {

// Rows with a text column and gaps. The last two columns can each be the target.
std::string table(int first, int count) {
  return "size,colour,price,kind\n" + lines(count, [&](int offset) {
           const int i = first + offset;
           const double size = std::sin(i * 1.7);
           return fmt::format("{},{},{},{}", i % 11 ? fmt::format("{}", size) : "", i % 3 ? "red" : "blue",
                              1000 + 300 * size + i % 7, size + std::cos(i) > 0.3 ? "big" : "=small");
         });
}

// Trains one network, and leaves it in model.npz.
Row train(const Scratch& scratch, const std::string& options) {
  scratch.write("train.csv", table(0, 80));
  scratch.write("test.csv", table(100, 40));
  const auto done = scratch.shell(
      "slalom run --data train.csv --test test.csv --trainer rprop --seeds 1 --epochs 40 "
      "--hidden 5,3 --save-weights " +
      options + " && cp results/weights/*.npz model.npz");
  BOOST_REQUIRE_MESSAGE(done.status == 0, done.err);
  return read_csv(scratch / "results/runs.csv").at(0);
}

double figure_after(const std::string& text, const std::string& word) {
  return std::stod(text.substr(text.rfind(word) + word.size()));
}

data::Arrays arrays_in(const std::filesystem::path& file) { return data::parse_npz(read_file(file), file); }

}  // namespace

BOOST_AUTO_TEST_CASE(predicted_classes_reproduce_the_scores_of_the_run) {
  for (const auto* options :
       {"--ignore price", "--ignore price --hold-out --loss cross-entropy --precision f64"}) {
    const Scratch scratch;
    const auto run = train(scratch, options);
    const auto done = scratch.shell("slalom predict model.npz test.csv > answers.csv");
    const auto answers = read_csv(scratch / "answers.csv"), truths = read_csv(scratch / "test.csv");
    BOOST_REQUIRE_EQUAL(answers.size(), truths.size());
    double wrong = 0;  // a spreadsheet must not run the label =small
    for (std::size_t i = 0; i < answers.size(); ++i)
      wrong += answers[i].at("kind") != (truths[i].at("kind") == "big" ? "big" : "'=small");
    BOOST_CHECK_CLOSE(wrong / 40, std::stod(run.at("test_error")), 1e-4);
    BOOST_CHECK_CLOSE(figure_after(done.err, "error "), wrong / 40, 1e-4);
    BOOST_CHECK_CLOSE(figure_after(done.err, "mse "), std::stod(run.at("test_mse")), 1e-3);
  }
}

BOOST_AUTO_TEST_CASE(predicted_values_are_in_the_units_of_the_data) {
  const Scratch scratch;
  const auto run = train(scratch, "--target price --activation arctan");
  scratch.shell("slalom predict model.npz test.csv > answers.csv");
  const auto answers = read_csv(scratch / "answers.csv"), truths = read_csv(scratch / "test.csv");
  BOOST_REQUIRE_EQUAL(answers.size(), truths.size());
  double squares = 0;
  for (std::size_t i = 0; i < answers.size(); ++i)
    squares += std::pow(std::stod(answers[i].at("price")) - std::stod(truths[i].at("price")), 2);
  const double factor = arrays_in(scratch / "model.npz").at("target_factor").numbers().at(0);
  BOOST_CHECK_CLOSE(squares / 40 * factor * factor, std::stod(run.at("test_mse")), 1e-3);
}

BOOST_FIXTURE_TEST_CASE(several_networks_are_averaged_in_the_units_of_the_data, Terminal) {
  write("train.csv", ::table(0, 80));
  const std::string run = "slalom run --data train.csv --trainer rprop --seeds 2 --epochs 9 --save-weights ";
  succeed(run + "--target price --out price && " + run + "--ignore price --out kind && " + run +
          "--ignore price --levels -1,1 --out wide");
  const auto answers = [&](const std::string& models, const std::string& column) {
    succeed("slalom predict --outputs " + models + " train.csv > answers.csv");
    Numbers numbers;
    for (const Row& row : table("answers.csv")) numbers.push_back(std::stod(row.at(column)));
    return numbers;
  };
  const auto first = answers("price/weights/*1.npz", "price"),
             second = answers("price/weights/*2.npz", "price"),
             mean = answers("price/weights/*.npz", "price");
  const auto narrow = answers("kind/weights/*1.npz", "big"), wide = answers("wide/weights/*2.npz", "big"),
             both = answers("kind/weights/*1.npz wide/weights/*2.npz", "big");
  BOOST_REQUIRE_EQUAL(mean.size(), 80);
  for (std::size_t i = 0; i < mean.size(); ++i) {
    BOOST_CHECK_CLOSE(mean[i], (first[i] + second[i]) / 2, 1e-9);
    BOOST_CHECK_SMALL(both[i] - (narrow[i] + (wide[i] + 1) / 2) / 2, 1e-9);
  }
  refused("slalom predict price/weights/*1.npz kind/weights/*1.npz train.csv", {"have different tasks"});
}

BOOST_AUTO_TEST_CASE(a_new_file_needs_only_the_inputs) {
  const Scratch scratch;
  train(scratch, "--target price");
  const auto answer = [&](const std::string& content) {
    scratch.write("new.csv", content);
    return scratch.shell("slalom predict model.npz new.csv");
  };
  const auto wanted = answer("size,colour,price,kind\n0.5,red,1,big\n").out;
  BOOST_TEST(split(trim(wanted), '\n').size() == 2);
  for (const auto* content :
       {"KIND;Colour;size\nbig;RED;0,5\n", "0.5,red,big\n", "size,colour,price,kind\n0.5,red,,big\n"})
    BOOST_TEST(answer(content).out == wanted);
  check_says(answer("size,colour,kind\n0.5,pink,big\n").err,
             {"'pink' in column 'colour', which the training data lacks"});
  const auto refused = answer("size,kind\n0.5,big\n");
  BOOST_TEST(refused.status == 2);
  check_says(refused.err, {"lacks the column 'colour'"});
  check_says(scratch.shell("slalom predict test.csv model.npz").err,
             {"give a model that `slalom run --save-weights` wrote"});
}

BOOST_AUTO_TEST_CASE(a_model_is_a_start_for_another_run) {
  const Scratch scratch;
  const auto run = train(scratch, "");
  const std::string again =
      "slalom run --data train.csv --test test.csv --init model.npz --seeds 1 --epochs 1 "
      "--out again ";
  BOOST_REQUIRE_EQUAL(scratch.shell(again + "--hidden 5,3").status, 0);
  BOOST_CHECK_CLOSE(std::stod(read_csv(scratch / "again/curves.csv").at(0).at("test_mse")),
                    std::stod(run.at("test_mse")), 1e-4);
  check_says(scratch.shell(again + "--hidden 6,3").err, {"has W1 of shape (5, 4), not (6, 4)"});
}

BOOST_AUTO_TEST_CASE(weights_are_stored_units_by_inputs) {
  const Scratch scratch;
  const auto file =
      scratch.write("w.npz", data::to_npz({{"W1", data::to_npy(Numbers{1, 2, 3, 4, 5, 6}, {2, 3})},
                                           {"b1", data::to_npy(Numbers{7, 8}, {2})}}));
  CHECK_SAME(data::read_initial_weights(file, {{{3, 2, parse_activation("linear")}}}),
             {1, 2, 3, 4, 5, 6, 7, 8});
}

BOOST_AUTO_TEST_CASE(an_export_holds_the_parts_of_the_first_run) {
  const Scratch scratch;
  const auto shown = scratch.shell("slalom data penguins --export parts.npz");
  for (const auto* piece :
       {"classify 'species' (3 classes) from 10 inputs", "19 gaps filled", "2: female and male", "55.8%"})
    check_says(shown.out, {piece});
  const auto arrays = arrays_in(scratch / "parts.npz");
  CHECK_SAME(arrays.at("x_train").shape, {240, 10});
  BOOST_TEST(arrays.at("input_names").texts.at(0) == "island=Biscoe");

  const std::string run = "slalom run --trainer rprop --seeds 1 --epochs 5 --hidden 4 ";
  scratch.shell(run + "--data penguins --out first && " + run + "--data parts.npz --scale none --out second");
  for (const auto* score : {"train_mse", "test_mse"})
    BOOST_TEST(read_csv(scratch / "first/runs.csv").at(0).at(score) ==
               read_csv(scratch / "second/runs.csv").at(0).at(score));
}

BOOST_AUTO_TEST_CASE(an_export_replaces_only_an_earlier_export) {
  const Scratch scratch;
  scratch.write("mine.csv", table(0, 20));
  BOOST_TEST(scratch.shell("slalom data mine.csv --export mine.csv").status == 2);
  BOOST_TEST(read_file(scratch / "mine.csv") == table(0, 20));
  BOOST_TEST(scratch.shell("slalom data xor --export a.npz && slalom data iris --export a.npz").status == 0);
}

BOOST_AUTO_TEST_CASE(the_default_trainers_diverge_on_no_built_in_dataset) {
  for (const auto& builtin : data::builtins()) {
    const Scratch scratch;
    const auto done = scratch.shell(
        fmt::format("slalom run --data {} --seeds {}", builtin.name, builtin.name == "digits" ? 1 : 3));
    BOOST_REQUIRE_MESSAGE(done.status == 0, done.err);
    for (const auto& run : read_csv(scratch / "results/runs.csv"))
      BOOST_TEST(run.at("status") == "epochs",
                 builtin.name << ", " << run.at("trainer") << ": " << run.at("status"));
  }
}

BOOST_AUTO_TEST_CASE(a_german_locale_changes_no_byte) {
  const Terminal scratch;
  const auto made = scratch.shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8");
  BOOST_REQUIRE_MESSAGE(made.status == 0, "localedef needs Debian's package locales: " << made.err);
  // glibc's newlocale leaks its copy of LOCPATH, and a library that matio loads calls it.
  scratch.write("leaks", "leak:__argz_add_sep\n");
  const std::string german = "export LOCPATH=$PWD LC_ALL=de_DE.UTF-8 LSAN_OPTIONS=suppressions=$PWD/leaks; ";
  BOOST_REQUIRE_EQUAL(scratch.shell(german + "locale decimal_point").out, ",\n");
  train(scratch, "--target price");
  const std::string commands =
      "slalom data train.csv --export e.npz && cksum e.npz && slalom predict model.npz test.csv";
  const auto plain = scratch.shell(commands);
  BOOST_TEST(plain.status == 0);
  BOOST_TEST(scratch.shell(german + commands).out == plain.out);

  misfit_file(scratch, "set-locale");
  const std::string race =
      "slalom run --data iris --plugins plugins --trainer set-locale --seeds 2 --epochs 5 --out ";
  scratch.succeed(race + "plain");
  scratch.succeed(german + race + "german");
  BOOST_CHECK(scratch.scores("plain") == scratch.scores("german"));
}

#ifndef __SANITIZE_ADDRESS__
BOOST_AUTO_TEST_CASE(data_past_an_address_space_cap_is_refused_in_words) {
  const Scratch scratch;
  scratch.write("wide.svm", lines(6000, [](int i) { return fmt::format("{} 100000:1", i % 2); }));
  const auto done = scratch.shell("ulimit -v 4194304; slalom data wide.svm --export wide.npz");
  BOOST_TEST(done.status == 2);
  check_says(done.err, {"would need 14.4 GB of memory"});
}
#endif
