#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <random>

#include "datasets/table/spelling.hpp"
#include "tests/datasets/support.hpp"

using namespace slalom;
using namespace slalom::test;

namespace {

constexpr Part train = Part::train;
const std::string header = "length,count,colour,kind\n";
const std::string body = "5.1,3,red,a\n-4.5,7,green,b\n1234.25,1,red,a\n0.5,2,green,b\n";
const Numbers inputs{5.1, 3, 0, 1, -4.5, 7, 1, 0, 1234.25, 1, 0, 1, 0.5, 2, 1, 0};

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes.append({letter, '\0'});
  return bytes;
}

// The values of a column beside a target.
Numbers column(const Texts& cells, char separator = '\t') {
  const auto line = [&](int i) { return fmt::format("{}{}{}", cells[i], separator, i % 2); };
  return split_text(fmt::format("x{}y\n", separator) + lines(static_cast<int>(cells.size()), line))
      .inputs[train];
}

}  // namespace

BOOST_AUTO_TEST_SUITE(csv)

BOOST_AUTO_TEST_CASE(every_way_of_saving_a_table_gives_the_same_numbers) {
  const auto clean = header + body, semicolons = replaced(clean, ",", ";");
  const auto as_r_writes_it =
      "length count colour kind\n\"1\" 5.1 3 red a\n\"2\" -4.5 7 green b\n"
      "\"3\" 1234.25 1 red a\n\"4\" 0.5 2 green b\n";
  const Texts saved{clean,
                    semicolons,
                    replaced(semicolons, ".", ","),
                    replaced(clean, ",", "\t"),
                    replaced(clean, ",", "   "),
                    replaced(clean, ",", " , "),
                    replaced(clean, ",", "|"),
                    replaced(replaced(clean, ",", " "), ".", ","),
                    replaced(clean, "\n", "\r\n"),
                    replaced(clean, "\n", "\r"),
                    replaced(clean, "\n", "\n\n  \n"),
                    clean.substr(0, clean.size() - 1),
                    "\xEF\xBB\xBF" + clean,
                    utf16(replaced(clean, ",", "\t")),
                    "sep=;\n" + semicolons,
                    "My measurements, 2024\n\n" + clean,
                    "My measurements,,,\n,,,\n" + clean,
                    "Exported,2024-01-02\nRows,4\n\n" + clean,
                    "# one, \"remark\n% another\n" + clean + "# the end\n",
                    "Sizes,,Looks,\n" + clean,
                    header + "cm,pieces,,\n" + body,
                    header + "-,-,,\n" + body,
                    clean + ",,,\n,,,\n",
                    clean + "Total,13,,\n",
                    "```csv\n" + clean + "```\n",
                    "# " + clean,
                    header + "---,---,---,---\n" + body,
                    replaced(clean, "\n", ",\n"),
                    header + replaced(body, "\n", ",\n"),
                    replaced(clean, "1234.25", "\"1,234.25\""),
                    replaced(replaced(semicolons, ".", ","), "1234,25", "1.234,25"),
                    replaced(clean, "-4.5", "(4.5)"),
                    replaced(clean, "-4.5", "−4.5"),
                    replaced(clean, "5.1", "+51E-1"),
                    replaced(clean, "7,green", "7, GREEN "),
                    replaced(clean, "red", "\"red\""),
                    replaced(clean, "red", "'red'"),
                    header + "\"5,1\",3,red,a\n\"-4,5\",7,green,b\n\"1234,25\",1,red,a\n\"0,5\",2,green,b\n",
                    header + "5.1 cm,3,red,a\n-4.5 cm,7,green,b\n1234.25 cm,1,red,a\n0.5 cm,2,green,b\n",
                    as_r_writes_it};
  for (const auto& text : saved) BOOST_TEST_CONTEXT(text) {
      const auto split = split_text(text);
      CHECK_SAME(split.inputs[train], inputs);
      CHECK_SAME(split.classes[train], {0, 1, 0, 1});
      BOOST_TEST(split.input_names.at(1) == "count");
    }
}

BOOST_AUTO_TEST_CASE(a_header_is_never_a_pattern_and_a_first_pattern_is_never_lost) {
  const auto patterns = [](const std::string& text) { return split_text(text).info.patterns[train]; };
  CHECK_SAME(split_text(body).inputs[train], inputs);
  CHECK_SAME(split_text("A title\n" + body).inputs[train], inputs);
  BOOST_TEST(patterns("0,1,2\n3,4,5\n6,7,8\n") == 3);
  BOOST_TEST(patterns("NA,1,rare\n3,4,a\n6,7,a\n") == 3);
  BOOST_TEST(patterns("#N/A,1,a\n3,4,b\n6,7,a\n") == 3);
  BOOST_TEST(patterns("#f00,1,a\n#0f0,4,b\n#f00,7,a\n") == 3);
  BOOST_TEST(patterns("x,s,yes\nx,t,no\nb,s,yes\n") == 3);
  BOOST_TEST(patterns("cap,stalk,edible\nx,s,yes\nx,t,no\nb,s,yes\n") == 3);
  BOOST_TEST(patterns("x,y\n1.5,y\n2.5,n\n3.5,y\n") == 3);
  BOOST_TEST(patterns("0,1,2\n0.5,1.5,1\n2.5,0.1,0\n1.5,0.7,1\n") == 3);
  BOOST_TEST(patterns("town,2019,2020\na,5,3\nb,2,9.5\n") == 2);
  BOOST_TEST(patterns("town,2020\na,5\nb,2\na,3\n") == 3);
  BOOST_TEST(patterns("a,2020\nb,1850\nc,700\n") == 3);
  BOOST_TEST(patterns("2019,2020,total\n5,3,8.5\n2,9,11.5\n") == 2);
  BOOST_TEST(patterns("900,902,904,906,908,kind\n" + lines(8, [](int i) {
                        return fmt::format("0.5,0.2,0.{},0.1,0.4,k{}", i, i % 2);
                      })) == 8);
}

BOOST_AUTO_TEST_CASE(an_empty_last_column_without_a_name_is_dropped_and_is_never_the_target) {
  const auto split = split_text(replaced(body, "\n", ",\n"));
  CHECK_SAME(split.output_names, {"a", "b"});
  check_says(split.said(), {"empty"});
}

BOOST_AUTO_TEST_CASE(a_row_of_the_wrong_width_is_named) {
  const auto tabs = replaced(header + body + body, ",", "\t");
  check_says(refusal_of(tabs + "1\t2\tred\n"), {"data.csv, line 10: 3 fields, but the other rows have 4"});
  check_says(refusal_of(header + "1,2,red\n" + body), {"line 2: 3 fields"});
  check_says(refusal_of("1,2,red\n" + body), {"line 1: 3 fields"});
  check_says(refusal_of(header + "1,2,\"two\nlines\",a\n1,2,red,a,b\n" + body), {"line 4: 5 fields"});
  check_says(refusal_of("a,b,c,d,e\n" + body), {"line 1: the header has 5 names, but the rows have 4"});
  check_says(refusal_of(header + body + "1,2,\"red,a\n" + body), {"line 6: a quote is opened"});
  check_says(refusal_of("x,y\n1,5,2,25\n2,5,3,75\n"),
             {"line 1: the header has 2 names, but the rows have 4"});
  check_says(refusal_of(header), {"no rows of data"});
  check_says(refusal_of(""), {"is empty"});
}

BOOST_AUTO_TEST_CASE(gaps_leave_a_column_numeric_and_are_counted) {
  CHECK_SAME(column({"1", "", "NA", "n/a", "?", "#DIV/0!", "nan", "-", "None", "3"}, ','),
             {1, 2, 2, 2, 2, 2, 2, 2, 2, 3});
  const auto split = split_text(header + body + ",1,?,a\n1,2,red,\n");
  check_says(split.said(), {"2 gaps filled from the training part; 1 row without a target left out"});
  CHECK_SAME(split_text("pool,y\nNone,1\nbig,2\nNone,3\n").input_names, {"pool=big", "pool=None"});
}

BOOST_AUTO_TEST_CASE(one_typo_among_numbers_is_an_error_with_its_place) {
  const auto table = [](int wrong, const char* typo) {
    return lines(1000, [&](int i) {
      return fmt::format("{},{},{}", i % 7, i == wrong ? typo : fmt::format("{}.5", i), i % 2);
    });
  };
  check_says(refusal_of("a,b,y\n" + table(700, "5.1x")),
             {"data.csv, line 702, column 2 ('b'): '5.1x' is not a finite number"});
  check_says(refusal_of(table(0, "5.1x")), {"line 1, column 2"});
  check_says(refusal_of(table(3, "inf")), {"line 4, column 2"});
  BOOST_TEST(split_text(table(700, "5.1x"), {.ignore = {"2"}}).info.inputs == 1);
  CHECK_SAME(split_text("doors,y\n2,0\n4,1\n5more,0\n2,1\n5more,1\n").input_names,
             {"doors=2", "doors=4", "doors=5more"});
}

BOOST_AUTO_TEST_CASE(labels_that_differ_in_case_padding_or_unicode_form_are_one) {
  const auto split = split_text("x,y\n1,Café\n2, CAFÉ\n3,Cafe\xCC\x81\n4,tea.\n5,Café\n6,tea\n7,tea\n");
  CHECK_SAME(split.output_names, {"Café", "tea"});
  check_says(split.said(), {"one label in several spellings: took 'CAFÉ' as 'Café' and 'tea.' as 'tea'"});
  CHECK_SAME(split_text("x,y\r\n1,caf\xE9\r\n2,th\xE9\r\n3,caf\xE9\r\n").output_names, {"café", "thé"});
}

BOOST_AUTO_TEST_CASE(numbers_are_read_as_people_spell_them) {
  CHECK_SAME(column({"$1,200.50", "-$3", "(4)", "1 000 000", "50%", "１２", "1'000", ".5"}),
             {1200.5, -3, -4, 1e6, 0.5, 12, 1000, 0.5});
  CHECK_SAME(column({"1,234", "0,5", "1.000,25"}), {1.234, 0.5, 1000.25});
  CHECK_SAME(column({"1,234", "2.5"}), {1234, 2.5});
  check_says(refusal([] {
               column({"1,234", "950"});
             }),
             {"'1,234' may have a decimal mark or a thousands mark"});
  check_says(refusal([] {
               column({"1.234", "950"}, ';');
             }),
             {"'1.234' may have a decimal mark or a thousands mark"});
}

// 31 January 2024 is day 19,753: `date -ud 2024-01-31 +%s` over 86,400.
BOOST_AUTO_TEST_CASE(dates_become_days) {
  for (const auto* date :
       {"2024-01-31", "2024/1/31", "31/01/2024", "1/31/24", "31.01.2024", "31 Jan 2024", "January 31, 2024",
        "31-Jan-24", "2024-01-31T01:00:00+01:00", "2024-01-31 12:00 AM"})
    CHECK_SAME(column({date, date}), {19753, 19753});
  CHECK_SAME(column({"2024-01-31 18:00", "2024-01-31T06:00:00.000Z"}), {19753.75, 19753.25});
  CHECK_SAME(column({"01/02/2024", "31/01/2024"}), {19754, 19753});
  CHECK_SAME(column({"02/01/2024", "01/31/2024"}), {19754, 19753});
  check_says(refusal([] {
               column({"01/02/2024", "03/04/2024"});
             }),
             {"line 2, column 1 ('x'): '01/02/2024' may have the day or the month first"});
  check_says(refusal([] { column({"31/01/2024", "01/31/2024"}); }), {"others have the day first"});
  check_says(refusal([] {
               column({"2024-01-31", "2024-02-30", "2024-01-01"});
             }),
             {"'2024-02-30' is not a date"});
  BOOST_TEST(!data::read_date("1.2.10", true));
}

BOOST_AUTO_TEST_CASE(a_large_file_is_read_exactly_across_its_chunks) {
  std::mt19937_64 random(1);
  Numbers wanted;
  const auto text = "a,b,c,y\n" + lines(60'000, [&](int i) {
                      const double number =
                          std::ldexp(static_cast<double>(random()), -static_cast<int>(random() % 100));
                      const bool second = random() % 2 == 0;
                      wanted.insert(wanted.end(), {number, 1.0 - second, 1.0 * second, i % 5 * 1.0});
                      return fmt::format("{}{},{},{},k{}", i % 999 ? "" : "\n# remark\n", number,
                                         second ? "\"with\n\"\"breaks\"\",\nin it\"" : "plain", i % 5, i % 3);
                    });
  BOOST_TEST(text.size() > 2'200'000);
  BOOST_CHECK(split_text(text).inputs[train] == wanted);
  const auto line = std::ranges::count(text, '\n') + 1;
  check_says(refusal_of(text + "oops,plain,1,k0\n"), {fmt::format("line {}, column 1", line)});
}

BOOST_AUTO_TEST_CASE(the_threads_and_the_scanner_agree_on_quotes) {
  const auto text =
      "part,size,y\n" + lines(60'000, [](int i) {
        const char* remark = i % 7000 == 1 ? "# one,\"remark\n" : "";
        return fmt::format("{}{},{}.5,{}", remark,
                           i == 2000 ? "5\" pipe" : "\"one\ntwo\nthree, \"\"4\"\"\n\"", i, i % 3);
      });
  BOOST_TEST(text.size() > 2'000'000);
  const auto split = split_text(text);
  BOOST_TEST(split.info.patterns[train] == 60'000);
  CHECK_SAME(split.input_names, {"part=5\" pipe", "part=one two three, \"4\"", "size"});
}

BOOST_AUTO_TEST_CASE(other_kinds_of_file_are_named) {
  check_says(refusal_of("PAR1 and so on"), {"a Parquet file; save it as CSV"});
  check_says(refusal_of("[{\"a\": 1, \"b\": 2}]"), {"looks like JSON"});
  check_says(refusal_of(utf16(header + body).substr(2)), {"UTF-16"});
}

BOOST_AUTO_TEST_SUITE_END()
