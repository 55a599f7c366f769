#include <fmt/format.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <random>
#include <set>

#include "tests/datasets/support.hpp"

using namespace slalom;
using namespace slalom::test;
using data::Scale;
using data::Task;

namespace {

constexpr Part train = Part::train, validation = Part::validation, held = Part::test;

data::Preparation scaled(Scale scale) { return {.split = {{{100, 0, 0}}}, .scale = scale}; }

void check_close(const Numbers& actual, const Numbers& wanted) {
  BOOST_REQUIRE_EQUAL(actual.size(), wanted.size());
  for (std::size_t i = 0; i < actual.size(); ++i) BOOST_CHECK_SMALL(actual[i] - wanted[i], 1e-12);
}

// Sorted by class, beside a column that might give the class away.
std::string sorted_table(const std::string& name, const std::function<std::string(int)>& cell) {
  return name + ",size,kind\n" +
         lines(60, [&](int i) { return fmt::format("{},{}.5,k{}", cell(i), i % 7, i / 20); });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(preparation)

// The columns have means 2 and 10, and population deviations 1 and 7, so the shared deviation is 5.
BOOST_AUTO_TEST_CASE(each_scale_is_fitted_on_the_training_part_alone) {
  const std::string table = "a,b,y\n1,3,0.5\n3,17,4.5\n", other = "a,b,y\n5,,8.5\n";
  const auto check = [&](Scale scale, const Numbers& inputs, const Numbers& held_inputs, double held_target,
                         double unit) {
    const auto split = split_text(table, {}, scaled(scale), other);
    check_close(split.inputs[train], inputs);
    check_close(split.inputs[held], held_inputs);
    check_close(split.targets[held], {held_target});
    check_close(split.prepared.target_units, {unit});
    check_close({split.prepared.guess[rmse_of(train)], split.prepared.guess[rmse_of(held)]}, {2, 6});
    check_close({split.prepared.guess[mse_of(Part::test)]}, {36 / unit / unit});
  };
  check(Scale::standard, {-1, -1, 1, 1}, {3, 0}, 3, 2);
  check(Scale::shared, {-0.2, -1.4, 0.2, 1.4}, {0.6, 0}, 3, 2);
  check(Scale::range, {0, 0, 1, 1}, {2, 0.5}, 2, 4);
  check(Scale::none, {1, 3, 3, 17}, {5, 10}, 8.5, 1);
}

BOOST_AUTO_TEST_CASE(a_constant_column_becomes_zero_and_a_timestamp_keeps_its_digits) {
  for (const Scale scale : {Scale::standard, Scale::shared, Scale::range}) {
    const auto split =
        split_text("a,b,y\n5,0.1,2.5\n5,0.1,2.5\n5,0.1,2.5\n", {}, scaled(scale), "a,b,y\n6,0.1,3.5\n");
    CHECK_SAME(split.inputs[train], Numbers(6));
    CHECK_SAME(split.inputs[held], {0, 0});
    CHECK_SAME(split.targets[held], {1});
  }
  check_close(
      split_text("t,y\n1700000000001,0.5\n1700000000003,1\n", {}, scaled(Scale::standard)).inputs[train],
      {-1, 1});
}

BOOST_AUTO_TEST_CASE(a_class_that_only_the_test_file_has_is_announced_and_counts_as_wrong) {
  auto levels = as_read;
  levels.low = -1;
  const auto split = split_text("x,y\n1,a\n2,b\n3,a\n4,a\n", {}, levels, "x,y\n1,A\n2,c\n");
  check_says(split.said(),
             {"has 'c' in column 'y', which the training data lacks; those patterns count as wrong"});
  CHECK_SAME(split.classes[held], {0, -1});
  CHECK_SAME(split.targets[held], {1, -1, -1, -1});
  // The mean outputs are 0.5 and -0.5.
  const auto& guess = split.prepared.guess;
  check_close({guess[mse_of(Part::train)], guess[mse_of(Part::test)], guess[error_of(Part::train)],
               guess[error_of(Part::test)]},
              {0.75, 0.75, 0.25, 0.5});
}

BOOST_AUTO_TEST_CASE(a_test_file_is_matched_by_name_or_else_by_position) {
  const std::string table = "Size,doors,y\n1,2,0.5\n2,5more,1.5\n3,5more,2.5\n";
  const auto held_inputs = [&](const std::string& other) {
    return split_text(table, {}, as_read, other).inputs[held];
  };
  CHECK_SAME(held_inputs("y;extra;DOORS;size \n1;x;2.0;7\n1;x;9;8\n"), {7, 1, 0, 8, 0, 0});
  CHECK_SAME(held_inputs("7,5more,1\n8,5more,2\n"), {7, 0, 1, 8, 0, 1});
  check_says(refusal([&] { held_inputs("width,doors,y\n1,2,3\n"); }), {"test.csv lacks the column 'Size'"});
  check_says(refusal([&] { held_inputs("size,doors\n1,2\n"); }),
             {"no pattern with a value for the target 'y'"});
  check_says(refusal([&] { held_inputs("size,doors,y\nbig,2,3\n"); }), {"test.csv, line 2, column 1"});
  check_says(refusal([&] { held_inputs("1,2,3,4\n"); }), {"has 4 columns, but the training data has 3"});
}

BOOST_AUTO_TEST_CASE(an_identifier_does_not_leak_the_class) {
  const auto number = [](int i) { return std::to_string(i); };
  for (const auto& table :
       {sorted_table("n", number), sorted_table("", number),
        sorted_table("n", [](int i) { return i == 9 ? "" : std::to_string(i + 1); }),
        sorted_table("n", [](int i) { return std::to_string(i * 7 % 60); }),
        sorted_table("sample", [](int i) { return std::to_string(1000 + i * i); }),
        sorted_table("PatientId", [](int i) { return std::to_string(500 + i / 20 * 100 + i * 7 % 20); }),
        sorted_table("name", [](int i) { return fmt::format("S{}", i); })}) {
    const auto split = split_text(table);
    CHECK_SAME(split.input_names, {"size"});
    check_says(split.said(), {"dropped '"});
  }
  BOOST_TEST(split_text(sorted_table("age", [](int i) {
               return std::to_string(20 + i * 7 % 61);
             })).info.inputs == 2);
  BOOST_TEST(
      split_text("x,y\n" + lines(60, [](int i) { return fmt::format("{},{}.5", i, i * i); })).info.inputs ==
      1);
}

BOOST_AUTO_TEST_CASE(targets_and_tasks_are_inferred_or_chosen) {
  const auto task = [](const std::function<int(int)>& target) {
    return split_text("x,y\n" + lines(260, [&](int i) { return fmt::format("0.{},{}", i, target(i)); }))
        .info.task;
  };
  BOOST_CHECK(task([](int i) { return 3 + i % 6; }) == Task::classify);
  BOOST_CHECK(task([](int i) { return i % 26; }) == Task::classify);
  BOOST_CHECK(task([](int i) { return 20 + i % 50; }) == Task::regress);

  const std::string table = "class,b,c,d\nu,1,2,3\nv,4,5,6\n";
  check_says(split_text(table).said(), {"if 'class' is meant, use --target class"});
  const auto split = split_text(table, {.target = {"D", "2"}, .ignore = {"class"}});
  CHECK_SAME(split.targets[train], {3, 1, 6, 4});
  CHECK_SAME(split.inputs[train], {2, 5});
  CHECK_SAME(split_text(table, {.target = {"d"}, .task = Task::classify}).output_names, {"3", "6"});
  check_says(refusal_of(table, {.target = {"clas"}}), {"did you mean 'class'?"});
  check_says(refusal_of(table, {.ignore = {"5"}}), {"numbered from 1 to 4"});
  check_says(refusal_of(table, {.target = {"1"}, .task = Task::regress}), {"is text"});
  check_says(refusal_of("x,y\n1,a\n2,a\n"), {"only one class"});
}

BOOST_AUTO_TEST_CASE(any_split_is_a_stratified_partition_that_trains_every_class) {
  std::mt19937 random(1);
  const Scratch scratch;
  for (int trial = 0; trial < 40; ++trial) {
    const int count = 30 + static_cast<int>(random() % 200);
    std::map<int, double> totals;
    const auto file = scratch.write("t.csv", lines(count, [&](int i) {
                                      // Class 4 has one pattern.
                                      const int label =
                                          i < 5 ? i : static_cast<int>(std::min(random() % 4, random() % 4));
                                      ++totals[label];
                                      return fmt::format("{}.5,{}", i, label);
                                    }));
    const double percent = 1 + static_cast<double>(random() % 25);
    const auto split =
        split_of({file}, {.split = {{{80 - percent, 20, percent}}}, .scale = Scale::none}, trial);
    std::set<double> seen;
    for (const Part part : parts) seen.insert(split.inputs[part].begin(), split.inputs[part].end());
    BOOST_TEST(std::ssize(seen) == count);
    BOOST_TEST(std::set<int>(split.classes[train].begin(), split.classes[train].end()).size() == 5);
    for (const auto& total : totals)
      BOOST_CHECK_SMALL(static_cast<double>(std::ranges::count(split.classes[held], total.first)) -
                            total.second * static_cast<double>(split.classes[held].size()) / count,
                        1.0);
  }
}

BOOST_AUTO_TEST_CASE(the_seed_redraws_only_what_the_data_leaves_open) {
  const auto differs = [](const std::string& name, const data::Preparation& preparation) {
    const auto first = split_of({name}, preparation, 1);
    BOOST_CHECK(first.inputs == split_of({name}, preparation, 1).inputs);
    const bool different = first.inputs != split_of({name}, preparation, 2).inputs;
    BOOST_TEST(first.info.redrawn == different);
    return different;
  };
  BOOST_TEST(differs("iris", {}));
  BOOST_TEST(!differs("iris", {.ordered = true}));
  BOOST_TEST(!differs("sine", {.needs_validation = true}));
  check_says(split_of({"iris"}, {.split = {{{60, 0, 40}}}, .ordered = true}).said(),
             {"no pattern of class 'virginica'"});
  check_says(split_of({"sine"}, {.split = {{{70, 15, 15}}}}).said(),
             {"names its own parts, so --split is not used"});
}

BOOST_AUTO_TEST_CASE(a_class_that_plain_error_hides_is_pointed_out) {
  const auto said = [](int rare) {
    return split_text(
               lines(200,
                     [&](int i) { return fmt::format("{}.5,{}", i * 7 % 201, i < rare ? "ill" : "well"); }))
        .said();
  };
  check_says(said(6), {"class 'ill' is only 3% of data.csv", "--metric test_balanced_error"});
  BOOST_TEST(!contains(said(40), "balanced"));
}

BOOST_AUTO_TEST_CASE(ordered_parts_follow_one_another) {
  const auto split = split_text(lines(5, [](int i) { return fmt::format("{},0.{}", i, i); }), {},
                                {.split = {{{60, 20, 20}}}, .ordered = true, .scale = Scale::none});
  CHECK_SAME(split.inputs[train], {0, 1, 2});
  CHECK_SAME(split.inputs[validation], {3});
  CHECK_SAME(split.inputs[held], {4});
}

BOOST_AUTO_TEST_CASE(validation_is_carved_from_training_and_never_from_test) {
  data::Preparation preparation{.split = {{{80, 0, 20}}}, .scale = Scale::none};
  const auto plain = split_of({"iris"}, preparation);
  preparation.needs_validation = true;
  const auto carved = split_of({"iris"}, preparation);
  CHECK_SAME(carved.info.patterns, {{102, 18, 30}});
  CHECK_SAME(carved.inputs[held], plain.inputs[held]);
  check_says(refusal([] { split_of({"xor"}, {.needs_validation = true}); }), {"trains on all its patterns"});
  check_says(refusal([] { split_text("1,0.5\n2,1.5\n", {}, {}); }), {"too few to split"});
}

BOOST_AUTO_TEST_CASE(the_fingerprint_follows_content_and_not_spelling) {
  const auto print = [](const std::string& text, const data::Preparation& preparation = as_read) {
    return split_text(text, {}, preparation).info.fingerprint;
  };
  const std::string table = "x,y\n1.5,a\n2,b\n3,a\n";
  BOOST_TEST(print(table) == print("x;y\r\n1,50;a\r\n2;b\r\n3;a"));
  const std::set<std::string> all{print(table),
                                  print("x,y\n1.5,a\n2,b\n4,a\n"),
                                  print("x,y\n1.5,a\n2,b\n3,b\n"),
                                  print("x,y\n1.5,a\n2,c\n3,a\n"),
                                  print(table, scaled(Scale::range)),
                                  print(table, {.scale = Scale::none}),
                                  print(table, {.ordered = true, .scale = Scale::none})};
  BOOST_TEST(all.size() == 7);
}

BOOST_AUTO_TEST_SUITE_END()
