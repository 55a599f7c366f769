// What a saved network remembers of its data, and runs on data that could leak, through the command line.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <set>

#include "core/support/text.hpp"
#include "datasets/read/npy.hpp"
#include "tests/datasets/support.hpp"

using namespace slalom;
using namespace slalom::test;

namespace {

struct Cases : Terminal {
  Cases() { std::filesystem::copy(case_file(""), path(), std::filesystem::copy_options::recursive); }

  // Leaves the network in model.npz.
  void train(const std::string& options) const {
    succeed(
        "rm -rf first && slalom run --trainer rprop --seeds 1 --epochs 30 --hidden 4 --save-weights --out "
        "first --data " +
        options + " && cp first/weights/*.npz model.npz");
  }

  Texts answers(const std::string& content, const std::string& options = "") const {
    write("new.csv", content);
    const auto done = shell("slalom predict model.npz new.csv " + options);
    BOOST_REQUIRE_MESSAGE(done.status == 0, done.err);
    const auto all = split(trim(done.out), '\n');
    return {all.begin() + 1, all.end()};
  }

  double mean_test_error(const std::string& file) const {
    succeed("slalom run --trainer rprop --seeds 10 --epochs 100 --out race --data " + file);
    double sum = 0;
    for (const Row& run : table("race/runs.csv")) sum += std::stod(run.at("test_error"));
    return sum / 10;
  }

  std::set<double> rows_in(const std::string& file, const std::string& array) const {
    const auto numbers = data::parse_npz(read_file(path() / file), file).at(array).numbers();
    return {numbers.begin(), numbers.end()};
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(new_files, Cases)

BOOST_AUTO_TEST_CASE(coin_flips_cannot_be_learnt) {
  BOOST_TEST(mean_test_error("duplicate-rows-leak/data.csv") > 0.3);
  BOOST_TEST(mean_test_error("index_shuffled.csv") > 0.3);
}

BOOST_AUTO_TEST_CASE(predict_gives_one_answer_for_each_row) {
  train("predict-empty-row/train.csv");
  const auto three = answers(read_file(path() / "predict-empty-row/new.csv"));
  BOOST_REQUIRE_EQUAL(three.size(), 3);
  CHECK_SAME(answers("a,b\n1,0\n\n2,0\n\n"), {three[0], three[2]});
  CHECK_SAME(answers("a,b\n,\n-,-\n1,0\n,\n"), {three[1], three[1], three[0], three[1]});
  CHECK_SAME(answers("a,b\n-,-\n1,0\n"), {three[1], three[0]});
  CHECK_SAME(answers("a,b\n,\n"), {three[1]});
  CHECK_SAME(answers(",\n1,0\n"), {three[1], three[0]});
  CHECK_SAME(answers("note,a,b\nx,1,0\ntotal,2,0\n"), {three[0], three[2]});

  train("predict-empty-row/train.csv --ignore b");
  BOOST_TEST(answers("a\n1\n\n\"\"\n2\n").size() == 4);
}

BOOST_AUTO_TEST_CASE(new_files_are_read_as_the_training_file_was) {
  train("date-order-forgotten/train.csv --test date-order-forgotten/test.csv");
  CHECK_SAME(answers(read_file(path() / "date-order-forgotten/new.csv")), answers("day\n2024-03-05\n"));
  CHECK_SAME(answers("day\n03/05/2024\n", "--dates month-first"), answers("day\n2024-03-05\n"));
  write("new.csv", "day\n03/25/2024\n");
  refused("slalom predict model.npz new.csv", {"line 2", "has the month first"});

  write("t.csv", "size;weight;gene;y\n" + lines(30, [](int i) {
                   return fmt::format("{} cm;{},5;{};{}", i, 1000 + i * 7 % 30, i % 2 ? "AA" : "Aa", i * i);
                 }));
  train("t.csv --case keep --missing -1");
  CHECK_SAME(answers("size;weight;gene\n5 cm;1.010;Aa\n-1;1010;AA\n"),
             answers("size,weight,gene\n5,1010,Aa\n,1010,AA\n"));
  write("new.csv", "size;weight;gene\n5;1010;aa\n");
  check_says(succeed("slalom predict model.npz new.csv"),
             {"'aa' in column 'gene', which the training data lacks"});
  write("new.csv", "size;weight;gene\n5 mm;1010;AA\n");
  refused("slalom predict model.npz new.csv", {"line 2", "'5 mm'"});
}

BOOST_AUTO_TEST_CASE(a_saved_start_is_never_tested_on_rows_that_it_has_seen) {
  train("init-other-classes/first.csv");
  const std::string again =
      "slalom run --trainer rprop --seeds 3 --epochs 5 --hidden 4 --init model.npz --save-weights --data ";
  // In another order, so that no row can be known by its place.
  succeed(
      "(head -1 init-other-classes/first.csv; tail -n +2 init-other-classes/first.csv | sort) > sorted.csv");
  check_says(succeed(again + "sorted.csv --seed 7"), {"kept out of the test part"});
  for (const auto& file : std::filesystem::directory_iterator(path() / "results/weights"))
    for (const auto* array : {"trained_rows", "validated_rows"})
      BOOST_CHECK(rows_in(file.path(), array) == rows_in("model.npz", array));

  refused(again + "init-other-classes/second.csv",
          {"its output 1 is 'cat', and that of second.csv is 'ant'"});
  succeed("awk -F, -v OFS=, '{print $2,$1,$3}' sorted.csv > swapped.csv");
  refused(again + "swapped.csv", {"its input 1 is 'a', and that of swapped.csv is 'b'"});
  train("sorted.csv --split 100/0/0");
  refused(again + "sorted.csv", {"has seen all the rows that are left"});
}

// The networks and their answers were written by version 0.1.0.
BOOST_AUTO_TEST_CASE(models_of_format_1_predict_the_same_and_are_not_scored_blindly) {
  std::filesystem::copy(source_folder() / "tests/datasets/format-1", path() / "old");
  for (const std::string name : {"kind", "price"}) {
    succeed(fmt::format("slalom predict --outputs old/{0}.npz old/{0}.npz old/new.csv > answers.csv", name));
    const auto now = table("answers.csv"), then = table("old/" + name + ".csv");
    BOOST_REQUIRE_EQUAL(now.size(), then.size());
    for (std::size_t row = 0; row < now.size(); ++row)
      for (const auto& cell : then[row])
        if (cell.first == "kind")
          BOOST_TEST(now[row].at(cell.first) == cell.second);
        else
          BOOST_CHECK_CLOSE(std::stod(now[row].at(cell.first)), std::stod(cell.second), 1e-10);
  }
  const std::string again =
      "slalom run --data old/train.csv --trainer rprop --seeds 1 --epochs 1 --hidden 2 --init old/kind.npz";
  refused(again, {"does not record which rows it was trained on", "--test FILE", "--split 100/0/0"});
  succeed(again + " --test old/new.csv");
}

BOOST_AUTO_TEST_CASE(a_dash_is_standard_input) {
  const std::string run = "slalom run --trainer rprop --seeds 1 --epochs 5 --save-weights --data ";
  succeed(run + "t.csv --out file && gzip < t.csv | " + run +
          "- --out pipe && cat t.xlsx | slalom run pipe/study.toml --out again");
  for (const auto* folder : {"pipe", "again"})
    BOOST_TEST(table(folder + std::string("/runs.csv")).at(0).at("train_mse") ==
               table("file/runs.csv").at(0).at("train_mse"));
  BOOST_TEST(succeed("slalom predict file/weights/*.npz - < t.csv") ==
             succeed("slalom predict file/weights/*.npz t.csv"));
  refused("slalom data - --test - < t.csv", {"standard input can be read only once"});
}

BOOST_AUTO_TEST_CASE(the_study_repeats_what_was_overruled_and_the_report_says_it) {
  succeed("(echo 1 2 3; tr , '\\t' < subjects.csv) > t.tsv");
  const std::string data =
      "t.tsv --skip 1 --separator '\t' --header yes --missing '' --case keep --group subject --encoding "
      "latin1";
  check_says(succeed("slalom data " + data),
             {"--separator  tab", "subject  group", "16 groups by 'subject', each in one part"});
  succeed("slalom run --trainer rprop --seeds 2 --epochs 5 --data " + data +
          " && slalom run results/study.toml --out again");
  BOOST_CHECK(scores("results") == scores("again"));
  check_says(read_file(path() / "results/report.html"), {"16 groups by"});
}

BOOST_AUTO_TEST_SUITE_END()
