#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <random>
#include <set>

#include "tests/datasets/support.hpp"

using namespace slalom;
using namespace slalom::test;

namespace {

constexpr Part train = Part::train, held = Part::test;
const data::Preparation unscaled{.scale = data::Scale::none};

// The values of the first input in one part.
Numbers first_inputs(const Split& split, Part part) {
  Numbers values;
  for (std::size_t at = 0; at < split.inputs[part].size(); at += split.info.inputs)
    values.push_back(split.inputs[part][at]);
  return values;
}

// Whether each value of the first input is in one part only.
bool kept_apart(const Split& split) {
  std::map<double, Part> owners;
  for (const Part part : parts)
    for (const double value : first_inputs(split, part))
      if (owners.try_emplace(value, part).first->second != part) return false;
  return true;
}

// Twenty subjects of five rows. The first input tells the subject.
std::string subjects(const std::string& name) {
  return name + ",trait,noise,y\n" + lines(100, [](int i) {
           return fmt::format("s{},{}.5,{}.25,{}", i % 20, i % 20 * 7 % 20, i * 37 % 101,
                              i % 20 % 3 ? "a" : "b");
         });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(leaks)

BOOST_AUTO_TEST_CASE(copies_stay_in_one_part_and_are_counted) {
  const auto file = case_file("duplicate-rows-leak/data.csv");
  for (int seed = 0; seed < 10; ++seed) BOOST_TEST(kept_apart(split_of({file}, unscaled, seed)));
  BOOST_TEST(kept_apart(split_of({file}, {.ordered = true, .scale = data::Scale::none})));
  check_says(split_of({file}, {}).said(), {"120 duplicate rows kept in the same part as the original"});
  const auto loose = split_of({.data = file, .group = "none"}, unscaled);
  BOOST_TEST(!kept_apart(loose));
  BOOST_TEST(loose.info.fingerprint != split_of({file}, unscaled).info.fingerprint);
}

BOOST_AUTO_TEST_CASE(a_table_of_a_few_categories_is_split_row_by_row) {
  const auto split = split_text(
      "deck,sex,y\n" + lines(200, [](int i) { return fmt::format("d{},s{},{}", i % 3, i % 2, i % 7 % 2); }),
      {}, unscaled);
  BOOST_TEST(split.classes[held].size() == 30);
  check_says(split.said(), {"194 duplicate rows split like any other row"});
}

BOOST_AUTO_TEST_CASE(any_grouped_split_is_a_partition_into_whole_groups) {
  std::mt19937 random(1);
  const Scratch scratch;
  for (int trial = 0; trial < 60; ++trial) {
    const unsigned groups = 3 + random() % 40;
    const int count = 3 * static_cast<int>(groups) + static_cast<int>(random() % 200);
    const auto file = scratch.write(
        "t.csv", "g,x,y\n" + lines(count, [&](unsigned i) {
                   const auto group = i < groups ? i : std::min(random() % groups, random() % groups);
                   return fmt::format("{},{}.5,{}", group, i,
                                      trial % 3 == 0 ? fmt::format("0.{}", i)
                                                     : fmt::format("k{}", (trial % 3 == 1 ? group : i) % 2));
                 }));
    const auto split = split_of({.data = file, .keep = {"g"}, .group = "g"},
                                {.ordered = trial % 4 == 0, .scale = data::Scale::none}, trial);
    BOOST_TEST(kept_apart(split));
    std::size_t rows = 0;
    for (const Part part : parts) {
      BOOST_TEST(!split.inputs[part].empty());
      rows += first_inputs(split, part).size();
    }
    BOOST_TEST(rows == count);
  }
}

BOOST_AUTO_TEST_CASE(groups_are_stratified) {
  for (int seed = 0; seed < 10; ++seed) {
    const auto split =
        split_of({.data = case_file("subjects.csv"), .group = "subject"}, {.split = {{{50, 0, 50}}}}, seed);
    const auto firsts = [&](Part part) { return std::ranges::count(split.classes[part], 0); };
    BOOST_TEST(split.classes[held].size() == 48);
    BOOST_TEST(std::abs(firsts(held) - firsts(train)) <= 6);
  }
}

BOOST_AUTO_TEST_CASE(a_column_of_subjects_is_grouped_by_or_asked_about) {
  for (const auto* name : {"subject", "Patient ID", "speaker_no", "id"})
    for (const auto& ignored : {Texts{}, Texts{name}}) {
      const auto split = split_text(subjects(name), {.ignore = ignored}, unscaled);
      CHECK_SAME(split.input_names, {"trait", "noise"});
      BOOST_TEST(kept_apart(split));
      check_says(split.said(), {"20 groups by '", "a guess"});
    }
  const auto numbered = "subject,x,y\n" + lines(60, [](int i) {
                          return fmt::format("{}{},{}.5,0.{}", i / 3, i == 7 ? "a" : "", i, i % 7);
                        });
  check_says(split_text(numbered).said(), {"21 groups by 'subject'"});
  for (const auto* name : {"who", "store_id"})
    check_says(refusal_of(subjects(name)), {"may name subjects", "--group 1", "--keep 1"});
  BOOST_TEST(split_text(subjects("subject"), {.keep = {"subject"}}).info.inputs == 22);
  check_says(refusal([] { split_text(subjects("subject"), {}, {.ordered = true}); }),
             {"--ordered would split them"});
  check_says(refusal([] { split_text(subjects("s"), {.target = {"trait"}, .group = "y"}, {}); }),
             {"has 2 groups that must stay whole"});
}

BOOST_AUTO_TEST_CASE(a_group_and_a_set_of_copies_are_one_block) {
  const auto check = [](const Split& split, std::size_t count) {
    std::map<double, int> blocks;
    std::set<int> used;
    const auto values = first_inputs(split, held);
    BOOST_REQUIRE_EQUAL(values.size(), split.prepared.blocks[held].size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const int block = split.prepared.blocks[held][i];
      BOOST_TEST(blocks.try_emplace(values[i], block).first->second == block);
      used.insert(block);
    }
    BOOST_TEST(used.size() == count);
  };
  const auto test_file = [](bool copies) {
    return "subject,trait,noise,y\n" + lines(60, [&](int i) {
             return fmt::format("t{},{}.75,{},a", copies ? i : i % 12, i % 12, copies ? 0 : i);
           });
  };
  check(split_text(subjects("subject"), {}, unscaled, test_file(false)), 12);
  check(split_text(subjects("subject"), {}, unscaled, test_file(true)), 12);
}

BOOST_AUTO_TEST_CASE(a_test_file_that_repeats_training_is_refused_or_counted) {
  const auto table = subjects("subject"), opening = table.substr(0, table.find("s5,"));
  for (const auto& copy : {table, opening})
    check_says(refusal([&] { split_text(table, {}, {}, copy); }),
               {"every row of the test file is in the training data too"});
  check_says(
      split_text(table, {}, {}, opening + "s0,77,1,a\nnew,78,2,b\n").said(),
      {"5 of the 7 test patterns repeat the inputs", "6 of the 7 test patterns share their 'subject'"});
}

BOOST_AUTO_TEST_CASE(a_saved_index_is_never_an_input) {
  CHECK_SAME(split_of({case_file("index_shuffled.csv")}).input_names, {"noise"});
  const auto rows = [](int step) {
    return lines(40, [&](int i) { return fmt::format("{},{}.5,k{}", i * step + 1, i * 7 % 40, i / 20); });
  };
  for (const auto* name : {"", "Unnamed: 0", "index", "X"})
    for (const int step : {1, 3}) CHECK_SAME(split_text(name + (",x,y\n" + rows(step))).input_names, {"x"});
  check_says(refusal_of("visit,x,y\n" + rows(1)), {"may be an index", "--ignore 1", "--keep 1"});
}

BOOST_AUTO_TEST_CASE(an_input_that_alone_gives_the_target_away_is_pointed_out) {
  const auto said = [](const std::function<std::string(int)>& ends) {
    return split_text("x,code,y\n" +
                      lines(300, [&](int i) { return fmt::format("{}.5,{}", i * 7 % 301, ends(i)); }))
        .said();
  };
  check_says(said([](int i) { return fmt::format("c{0},k{0}", i % 3); }),
             {"'code' alone gives the target away"});
  check_says(said([](int i) { return fmt::format("{}.5,{}", i % 97, i % 97 > 30); }), {"'code' alone"});
  check_says(said([](int i) { return fmt::format("{}.5,{}.5", i, -i * i); }), {"'code' alone"});
  BOOST_TEST(!contains(said([](int i) { return fmt::format("{}.5,{}", i, i > 100 || i == 7); }), "alone"));
}

// Three rows of 200 are due 0.45 test rows on each seed, and the deviation over 200 seeds is 7.
BOOST_AUTO_TEST_CASE(a_rare_class_is_tested_in_its_share_of_seeds) {
  std::ptrdiff_t tested = 0;
  for (int seed = 0; seed < 200; ++seed)
    tested += std::ranges::count(
        split_of({case_file("rare-class-never-tested/data.csv")}, {}, seed).classes[held], 2);
  BOOST_TEST(std::abs(tested - 90) <= 21);
}

BOOST_AUTO_TEST_SUITE_END()
