// Each guess about a file: that it is right or a stop, that it is stated, and that it can be overruled.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "tests/datasets/support.hpp"

using namespace slalom;
using namespace slalom::test;

namespace {

constexpr Part train = Part::train;

Split read_case(const std::string& name, data::Source source = {}) {
  source.data = case_file(name);
  return split_of(source);
}

std::string stop_in(const std::string& name) {
  return refusal([&] { read_case(name); });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(guesses)

BOOST_AUTO_TEST_CASE(headers_of_words_years_and_wavelengths_are_headers) {
  const auto from_r = read_case("r_all_text.csv");
  BOOST_CHECK(from_r.info.patterns[train] == 24 && from_r.info.outputs == 2);
  BOOST_TEST(read_case("year_header.csv").info.patterns[train] == 5);
  const auto spectra = lines(8, [](int i) { return fmt::format("0.{},0.4,0.{},k{}", i + 1, 9 - i, i % 2); });
  CHECK_SAME(split_text("450,550,650,kind\n" + spectra, {.ignore = {"2"}}).input_names, {"450", "650"});
}

BOOST_AUTO_TEST_CASE(a_line_that_may_be_a_header_or_a_row_is_a_stop) {
  const auto text = "450,550,650,kind\n" + lines(8, [](int i) {
                      return fmt::format("{},{},{},k{}", 400 + 37 * i, 700 - 41 * i, 620 + i * i, i % 2);
                    });
  check_says(refusal_of(text), {"line 1 may be a header or a row", "--header yes"});
  BOOST_TEST(split_text(text, {.file = {.header = true}}).info.patterns[train] == 8);
  BOOST_TEST(split_text(text, {.file = {.header = false}}).info.patterns[train] == 9);
}

BOOST_AUTO_TEST_CASE(spellings_merge_only_where_one_is_a_slip) {
  check_says(stop_in("genotype.csv"), {"'AA' in 10 rows and 'Aa' in 10", "--case keep"});
  BOOST_TEST(read_case("genotype.csv", {.file = {.letter_case = data::Case::keep}}).info.inputs == 4);
  BOOST_TEST(read_case("genotype.csv", {.file = {.letter_case = data::Case::fold}}).info.inputs == 2);
  const auto split =
      split_text("sex,y\n" + lines(99, [](int i) {
                   return fmt::format("{},0.{}", i < 2 ? "male" : i % 2 ? "Male" : "Female", i);
                 }));
  CHECK_SAME(split.input_names, {"sex=Female", "sex=Male"});
  check_says(split.info.account.at(2), {"took 'male' as 'Male'"});
}

BOOST_AUTO_TEST_CASE(a_label_is_no_gap) {
  CHECK_SAME(read_case("metals.csv").output_names, {"K", "Li", "Na"});
  const std::string regions = "x,region\n0.5,EU\n1.5,NA\n2.5,AS\n3.5,EU\n";
  check_says(refusal_of(regions), {"line 3, column 2 ('region'): 'NA' may be a gap or a label"});
  CHECK_SAME(split_text(regions, {.file = {.missing = {""}}}).output_names, {"AS", "EU", "NA"});
  CHECK_SAME(split_text(regions, {.file = {.missing = {"NA"}}}).output_names, {"AS", "EU"});
}

BOOST_AUTO_TEST_CASE(any_text_or_number_can_be_a_gap_in_any_format) {
  const data::Source source{.file = {.missing = {"-999", "lost"}}};
  for (const auto* text : {"x,c,y\n1,lost,0.5\n-999.0,a,1.5\nlost,b,2\n3,a,2.5\n",
                           "@attribute x real\n@attribute c {lost,a,b}\n@attribute y "
                           "real\n@data\n1,lost,0.5\n-999,a,1.5\n?,b,2\n3,a,2.5\n"}) {
    const auto split = split_text(text, source);
    CHECK_SAME(split.input_names, {"x", "c=a", "c=b"});
    CHECK_SAME(Numbers(split.inputs[train].begin() + 3, split.inputs[train].end()),
               {2, 1, 0, 2, 0, 1, 3, 1, 0});
  }
}

BOOST_AUTO_TEST_CASE(a_column_with_a_meaningful_name_is_kept) {
  CHECK_SAME(read_case("age.csv").input_names, {"age", "dose"});
  const auto days =
      lines(30, [](int i) { return fmt::format("{},{}.5,{}", i + 1, i * 7 % 11, i * i % 17 + 100); });
  CHECK_SAME(split_text("day,temp,sales\n" + days).input_names, {"day", "temp"});
  CHECK_SAME(split_text("id,temp,sales\n" + days).input_names, {"temp"});
  CHECK_SAME(split_text("id,temp,sales\n" + days, {.keep = {"id"}}).input_names, {"id", "temp"});
}

BOOST_AUTO_TEST_CASE(an_empty_target_is_refused) {
  check_says(stop_in("empty_target.csv"), {"the target 'label' is empty", "--target"});
}

BOOST_AUTO_TEST_CASE(periods_and_quarters_are_text) {
  BOOST_TEST(read_case("period.csv").input_names.at(0) == "period=1935-");
  CHECK_SAME(split_text("q,y\n1988:1,0.5\n1988:2,1\n").input_names, {"q=1988:1", "q=1988:2"});
}

BOOST_AUTO_TEST_CASE(any_column_can_be_labels) {
  check_says(stop_in("family_id.csv"), {"'136A' is not a finite number", "--categorical 1"});
  BOOST_TEST(read_case("family_id.csv", {.file = {.categorical = {"family"}}}).info.inputs == 17);
  CHECK_SAME(split_text("code,y\n250.1,0.5\n250.10,1\n",
                        {.file = {.letter_case = data::Case::keep, .categorical = {"1"}}})
                 .input_names,
             {"code=250.1", "code=250.10"});
}

BOOST_AUTO_TEST_CASE(each_part_of_the_description_can_be_given) {
  CHECK_SAME(split_text("a:b,c\n1:0,5\n2:1,5\n", {.file = {.separator = ':'}}).targets[train], {0.5, 1.5});
  CHECK_SAME(split_text("x\ty\n1,234\t0\n950\t1\n", {.file = {.decimal_mark = ','}}).inputs[train],
             {1.234, 950});
  CHECK_SAME(split_text("x\ty\n1,234\t0\n950\t1\n", {.file = {.decimal_mark = '.'}}).inputs[train],
             {1234, 950});
  CHECK_SAME(split_text("d,y\n01/02/1970,0.5\n", {.file = {.day_first = false}}).inputs[train], {1});
  CHECK_SAME(split_text("x,y\n1,\xE4\xE0\n2,\xED\xE5\xF2\n", {.file = {.encoding = "cp1251"}}).output_names,
             {"да", "нет"});
  check_says(refusal_of("x,y\n1,2\n", {.file = {.encoding = "klingon"}}),
             {"cannot be read as text in klingon"});

  const std::string sums = "7,8,9\nkind,x,y\nmean,1,0.5\nmax,2,1.5\nsum,3,2.5\n";
  BOOST_TEST(split_text(sums.substr(6)).info.patterns[train] == 2);
  CHECK_SAME(split_text(sums, {.file = {.skip = 1}}).targets[train], {0.5, 1.5, 2.5});
}

// The account is what the report shows.
BOOST_AUTO_TEST_CASE(every_guess_that_changes_the_data_is_in_the_account) {
  const auto split =
      split_text("Title\n\nday,size,y\n,,kg\n01/02/2024,5 cm,-\n31/01/2024,6 cm,1.5\nTotal,11 cm,1.5\n");
  check_says(split.info.account.at(2),
             {"skipped 1 line above", "skipped line 4 as units", "row of totals", "'day' has the day first",
              "'size' is numbers with the unit 'cm'", "'-' is a gap in 'y'"});
}

BOOST_AUTO_TEST_SUITE_END()
