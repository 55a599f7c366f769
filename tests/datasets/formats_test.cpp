#include <zlib.h>

#include <boost/test/unit_test.hpp>
#include <numeric>

#include "datasets/read/npy.hpp"
#include "datasets/read/zip.hpp"
#include "tests/datasets/support.hpp"

using namespace slalom;
using namespace slalom::test;
using namespace std::string_literals;
using data::Task;
using data::to_npy;

namespace {

constexpr Part train = Part::train;

void write_gzip(const std::filesystem::path& file, const std::string& content) {
  gzFile stream = gzopen(file.c_str(), "wb");
  gzwrite(stream, content.data(), content.size());
  gzclose(stream);
}

std::string labels(const std::vector<std::int32_t>& classes) { return to_npy(classes, {classes.size()}); }

const std::string arff_header =
    "% remark\n@RELATION r\n@attribute 'a size' NUMERIC\n@attribute colour {red, 'dark, blue'}\n"
    "@attribute day date \"dd/MM/yyyy\"\n@attribute class {2,1}\n@DATA\n";

}  // namespace

BOOST_AUTO_TEST_SUITE(formats)

BOOST_AUTO_TEST_CASE(numpy_arrays_of_every_type_and_order_hold_the_same_numbers) {
  const auto arrays = data::parse_npz(read_file(source_folder() / "tests/datasets/arrays.npz"), "arrays.npz");
  Numbers counting(24);
  std::iota(counting.begin(), counting.end(), 0);
  int checked = 0;
  for (const auto& named : arrays)
    if (contains(named.first, "-")) BOOST_TEST_CONTEXT(named.first) {
        CHECK_SAME(named.second.numbers(), counting);
        ++checked;
      }
  BOOST_TEST(checked == 44);
  CHECK_SAME(arrays.at("halves").numbers(), {-1.5, 0x1p-24, 65504});
  CHECK_SAME(arrays.at("truths").numbers(), {1, 0});
  CHECK_SAME(arrays.at("words").texts, {"é", "long"});
  CHECK_SAME(arrays.at("big_words").texts, {"é", "long"});
  CHECK_SAME(arrays.at("bytes").texts, {"a", "long"});
}

BOOST_AUTO_TEST_CASE(an_npz_names_its_parts_and_its_task) {
  const auto x = to_npy(Numbers{1, 2, 3, 4, 5, 6, 7, 8}, {2, 2, 2});
  auto split = split_text(
      data::to_npz({{"X_train", x}, {"y_train", labels({7, 3})}, {"x_val", x}, {"y_val", labels({3, 3})}}),
      {}, {});
  CHECK_SAME(split.info.patterns, {{2, 2, 0}});
  CHECK_SAME(split.output_names, {"3", "7"});
  CHECK_SAME(split.classes[train], {1, 0});
  BOOST_CHECK(split.info.scale == data::Scale::shared && !split.info.redrawn);

  split = split_text(data::to_npz({{"x", x}, {"y", to_npy(Numbers{0, 1}, {2})}}));
  BOOST_CHECK(split.info.task == Task::regress);
  CHECK_SAME(split.inputs[train], {1, 2, 3, 4, 5, 6, 7, 8});
  CHECK_SAME(split_text(data::to_npz({{"x", x}, {"y", to_npy(Texts{"b", "a"})}})).classes[train], {1, 0});
  CHECK_SAME(
      split_text(data::to_npz({{"x", x}, {"y", to_npy(std::vector{0, 1, 1, 0}, {2, 2})}})).classes[train],
      {1, 0});
  CHECK_SAME(split_text(to_npy(Numbers{1, 2, 0.5, 3, 4, 1.5}, {2, 3})).targets[train], {0.5, 1.5});

  check_says(refusal_of(data::to_npz({{"arr_0", x}})), {"name the arrays x_train and y_train"});
  check_says(refusal_of(data::to_npz({{"x", x}, {"y", labels({1, 2, 3})}})), {"has 2 rows but"});
  check_says(refusal_of(data::to_npz({{"x", x}})), {"has no target"});
  auto objects = x;
  objects.replace(objects.find("<f8"), 4, "|O' ");
  check_says(refusal_of(data::to_npz({{"x", objects}, {"y", labels({1, 2})}})), {"Python objects"});
  BOOST_TEST(refusal_of(data::to_npz({{"x", x}, {"y", labels({1, 2})}, {"names", objects}})) == "accepted");
}

BOOST_AUTO_TEST_CASE(a_folder_of_idx_files_is_read_packed_or_not) {
  const Scratch scratch;
  const auto images = "\0\0\x08\3\0\0\0\2\0\0\0\1\0\0\0\2\1\2\3\xFF"s, classes = "\0\0\x08\1\0\0\0\2\x09\4"s;
  write_gzip(scratch / "train-images-idx3-ubyte.gz", images);
  scratch.write("train-images-idx3-ubyte", images);
  scratch.write("train-labels.idx1-ubyte", classes);
  scratch.write("t10k-images-idx3-ubyte", images);
  check_says(refusal([&] { split_of({scratch.path()}); }), {"lacks the IDX file of test labels"});
  write_gzip(scratch / "t10k-labels-idx1-ubyte.gz", classes);
  const auto split = split_of({scratch.path()});
  CHECK_SAME(split.inputs[Part::test], {1, 2, 3, 255});
  CHECK_SAME(split.classes[train], {1, 0});
}

BOOST_AUTO_TEST_CASE(a_gzipped_table_is_read_and_a_cut_one_is_refused) {
  const Scratch scratch;
  write_gzip(scratch / "t.gz", "x,y\n1,0.5\n2,1.5\n");
  CHECK_SAME(split_of({scratch / "t.gz"}).targets[train], {0.5, 1.5});
  const auto packed = read_file(scratch / "t.gz");
  check_says(refusal_of(packed.substr(0, packed.size() - 9)), {"damaged or unfinished gzip"});
}

BOOST_AUTO_TEST_CASE(libsvm_leaves_out_zeros) {
  const auto split =
      split_text("-1\n+1 qid:4 1:0.5 3:2 # remark\n-1 2:-1\n", {.task = Task::classify}, as_read, "1 1:7\n");
  CHECK_SAME(split.inputs[train], {0, 0, 0, 0.5, 0, 2, 0, -1, 0});
  CHECK_SAME(split.classes[train], {0, 1, 0});
  CHECK_SAME(split.inputs[Part::test], {7, 0, 0});
  CHECK_SAME(split_text("0.5 0:1 1:2\n1.5 1:3\n").inputs[train], {1, 2, 0, 3});
  check_says(refusal_of("1 1:1\n2 1:2 x\n"), {"line 2: 'x' is not INDEX:VALUE"});
  check_says(refusal_of("1 1:1\n2 1:2 1:3\n"), {"line 2: index 1 is given twice"});
}

BOOST_AUTO_TEST_CASE(arff_is_the_same_dense_or_sparse) {
  for (const auto* rows :
       {"1.5, 'dark, blue', 02/01/1970, 1\n0,RED,01/01/1970,2 % remark\n?,red,03/01/1970,2\n",
        "{0 1.5, 1 \"dark, blue\", 2 02/01/1970, 3 1}\n{}\n{0 ?,2 03/01/1970}\n"}) {
    const auto split = split_text(arff_header + rows);
    CHECK_SAME(split.input_names, {"a size", "colour=dark, blue", "colour=red", "day"});
    CHECK_SAME(split.inputs[train], {1.5, 1, 0, 1, 0, 0, 1, 0, 0.75, 0, 1, 2});
    CHECK_SAME(split.classes[train], {0, 1, 1});
  }
  CHECK_SAME(split_text("@attribute c {#1,#2}\n@attribute y real\n@data\n#1,0.5\n#2,1\n").targets[train],
             {0.5, 1});
  check_says(refusal_of(arff_header + "1,green,?,1\n"),
             {"line 8: 'green' is not among the values of 'colour'"});
  check_says(refusal_of(arff_header + "1,red,?\n"), {"line 8: there is no value for 'class'"});
  check_says(refusal_of(arff_header + "1,red,?,1,5\n"), {"line 8: there are more values"});
  check_says(refusal_of(arff_header + "1,red,?,1,{5}\n"), {"cannot have weights"});
  check_says(refusal_of(arff_header + "{4 1}\n"), {"index from 0 to 3"});
}

BOOST_AUTO_TEST_CASE(fann_is_told_from_a_table_of_three_columns) {
  const auto split = split_text("2 3 2\n1 2 3\n-1 1\n4 5 6\n1 -1\n");
  CHECK_SAME(split.inputs[train], {1, 2, 3, 4, 5, 6});
  CHECK_SAME(split.classes[train], {1, 0});
  CHECK_SAME(split_text("2 3 3\n1 2 3\n4 5 6\n").targets[train], {3, 3, 6});
  check_says(refusal_of("2 2 1\n1 2\n0\n1\n1 2\n0 1\n"), {"line 6: the header promises only 2 patterns"});
  check_says(refusal_of("3 2 1\n1 2\n0\n1\n1\n1 2\n0\n"), {"line 6: a pattern must have 3 numbers"});
}

BOOST_AUTO_TEST_CASE(proben1_keeps_its_three_parts) {
  const std::string header =
      "bool_in=1\nreal_in=1\nbool_out=0\nreal_out=2\ntraining_examples=2\nvalidation_examples=1\ntest_"
      "examples=1\n";
  const auto text = header + "0 0.5 1 0\n1 0.25 0 1\n0 0.75 1 0\n1 1 0 1\n";
  const auto split = split_text(text, {}, {.scale = data::Scale::none});
  BOOST_CHECK(split.info.task == Task::regress);
  CHECK_SAME(split.inputs[Part::validation], {0, 0.75});
  CHECK_SAME(split.targets[Part::test], {0, 1});
  BOOST_TEST(split_text(text, {.target = {"y1"}}).info.inputs == 2);  // y2 is no input
  check_says(refusal_of(header + "0 0.5 1 0\n"), {"promises 4 patterns, but it holds 1"});
}

BOOST_AUTO_TEST_CASE(what_a_file_declares_wins) {
  BOOST_CHECK(split_of({case_file("numeric_class.arff")}).info.task == Task::regress);
  BOOST_TEST(split_of({case_file("date.arff")}).inputs[train].at(0) == 19723);  // 1 January 2024
  const auto day = [](const std::string& pattern, const std::string& date) {
    return split_text("@attribute d date " + pattern + "\n@attribute y real\n@data\n'" + date + "',1\n")
        .inputs[train]
        .at(0);
  };
  BOOST_TEST(day("\"yy-MM-dd\"", "24-01-31") == 19753);
  BOOST_TEST(day("'d MMM yyyy h:mm a'", "31 Jan 2024 6:00 PM") == 19753.75);
  BOOST_TEST(day("\"yyyy-MM-dd'T'HH:mm:ss.SSSZ\"", "2024-01-31T07:00:00.000+0100") == 19753.25);
  check_says(refusal([&] { day("yyMMdd", "240230"); }),
             {"line 4: '240230' is not a date of the form 'yyMMdd'"});
}

BOOST_AUTO_TEST_CASE(one_hot_floats_are_classes_and_integer_prices_are_not) {
  const auto one_hot = split_of({case_file("onehot.npz")}).info;
  BOOST_CHECK(one_hot.task == Task::classify && one_hot.outputs == 3);
  BOOST_CHECK(split_of({case_file("price_int.npz")}).info.task == Task::regress);
}

BOOST_AUTO_TEST_CASE(a_zip_with_one_table_is_that_table) {
  BOOST_TEST(split_of({case_file("t.csv.zip")}).info.fingerprint ==
             split_of({case_file("t.csv")}).info.fingerprint);
  const std::string table = "x,y\n1,0.5\n2,1.5\n";
  const auto packed = data::to_zip({{"d/t.csv", table}, {"__MACOSX/d/._t.csv", "x"}, {"README.txt", "x"}});
  CHECK_SAME(split_text(packed).targets[train], {0.5, 1.5});
  check_says(refusal_of(data::to_zip({{"a.csv", table}, {"b.csv", table}})), {"holds 'a.csv' and 'b.csv'"});
  check_says(refusal_of(data::to_zip({{"inner.zip", packed}})), {"an archive in an archive"});
}

BOOST_AUTO_TEST_CASE(a_mat_file_is_read_like_an_npz) {
  const auto info = split_of({case_file("t.mat")}).info;
  BOOST_CHECK(info.patterns[train] == 60 && info.inputs == 2 && info.task == Task::classify);
  const auto split = split_of({source_folder() / "tests/datasets/arrays.mat"});
  CHECK_SAME(split.inputs[train], {0, 1, 2, 3, 4, 5});
  CHECK_SAME(split.output_names, {"long", "é"});
  CHECK_SAME(split.classes[Part::test], {0, 1});
  check_says(refusal_of(read_file(case_file("t.mat")).substr(0, 600)), {"damaged or unfinished MATLAB"});
}

BOOST_AUTO_TEST_CASE(other_formats_are_refused_by_name_with_a_way_on) {
  const auto refused = [](const std::string& name) { return refusal([&] { split_of({case_file(name)}); }); };
  check_says(refused("t.dta"), {"a Stata file", "pandas.read_stata"});
  check_says(refused("t.parquet"), {"a Parquet file", "pandas.read_parquet"});
  check_says(refused("libsvm-multilabel/data.svm"), {"line 1: this is multi-label LIBSVM"});
  check_says(refused("flat"), {"move each to WORD/NAME.wav"});
  check_says(refusal_of("X\n\0\0\0\3\0\4"s), {"an RDS file", "readRDS"});
  check_says(refusal_of("ARROW1\0\0"s), {"a Feather or Arrow file", "pandas.read_feather"});
}

BOOST_AUTO_TEST_CASE(fann_may_have_one_number_on_each_line) {
  for (const auto* header : {"2 2 1\n", "2\n2\n1\n"})
    CHECK_SAME(split_text(header + "1\n2\n0.5\n3\n4\n1.5\n"s).targets[train], {0.5, 1.5});
}

BOOST_AUTO_TEST_CASE(the_built_ins_have_their_known_sizes) {
  const std::map<std::string, std::array<std::size_t, 5>> sizes{{"digits", {3466, 0, 1534, 144, 10}},
                                                                {"iris", {104, 23, 23, 4, 3}},
                                                                {"wine", {124, 27, 27, 13, 3}},
                                                                {"breast-cancer", {399, 85, 85, 30, 2}},
                                                                {"diabetes", {310, 66, 66, 10, 1}},
                                                                {"penguins", {240, 52, 52, 10, 3}},
                                                                {"xor", {4, 0, 0, 2, 2}},
                                                                {"parity", {16, 0, 0, 4, 2}},
                                                                {"encoder", {10, 0, 0, 10, 10}},
                                                                {"two-spirals", {194, 0, 0, 2, 2}},
                                                                {"sine", {200, 0, 199, 1, 1}}};
  // Rows, inputs after one-hot coding, and outputs.
  const std::map<std::string, std::array<std::size_t, 3>> suite{{"abalone", {4177, 10, 1}},
                                                                {"airfoil", {1503, 5, 1}},
                                                                {"auto-mpg", {398, 9, 1}},
                                                                {"banknote", {1372, 4, 2}},
                                                                {"bike-sharing", {731, 35, 1}},
                                                                {"concrete", {1030, 8, 1}},
                                                                {"credit-approval", {690, 46, 2}},
                                                                {"dermatology", {366, 35, 6}},
                                                                {"fish-toxicity", {908, 6, 1}},
                                                                {"glass", {214, 9, 6}},
                                                                {"heart-cleveland", {303, 25, 2}},
                                                                {"house-votes", {435, 32, 2}},
                                                                {"ionosphere", {351, 34, 2}},
                                                                {"page-blocks", {5473, 10, 5}},
                                                                {"power-plant", {4784, 4, 1}},
                                                                {"real-estate", {414, 6, 1}},
                                                                {"satimage", {6435, 36, 6}},
                                                                {"segment", {2310, 19, 7}},
                                                                {"sonar", {208, 60, 2}},
                                                                {"soybean", {683, 99, 19}},
                                                                {"spambase", {4601, 57, 2}},
                                                                {"vehicle", {846, 18, 4}},
                                                                {"yacht", {308, 6, 1}},
                                                                {"yeast", {1484, 8, 10}}};
  for (const auto& builtin : data::builtins()) {
    const auto seen = split_of({builtin.name}, {}).info;
    const std::array actual{seen.patterns[train], seen.patterns[Part::validation], seen.patterns[Part::test],
                            seen.inputs, seen.outputs};
    if (const std::array whole{actual[0] + actual[1] + actual[2], seen.inputs, seen.outputs};
        suite.contains(builtin.name))
      CHECK_SAME(whole, suite.at(builtin.name));
    else
      CHECK_SAME(actual, sizes.at(builtin.name));
    BOOST_CHECK(seen.scale == (builtin.name == "digits" ? data::Scale::shared : data::Scale::standard));
    for (const Part part : parts) BOOST_TEST(!seen.nonzeros[part], builtin.name);
  }
}

BOOST_AUTO_TEST_CASE(generators_follow_their_definitions) {
  CHECK_SAME(split_of({"parity:bits=3"}).classes[train], {0, 1, 1, 0, 1, 0, 0, 1});
  CHECK_SAME(split_of({"xor"}).inputs[train], {0, 0, 0, 1, 1, 0, 1, 1});
  const auto encoder = split_of({"encoder:size=3"});
  CHECK_SAME(encoder.targets[train], encoder.inputs[train]);
  CHECK_SAME(split_of({"sine:points=3,frequency=3"}).targets[Part::test], {std::sin(-3), std::sin(3)});
  // Lang and Witbrock's ninth point: the angle is 8 pi / 16, and the radius 6.5 (104 - 8) / 104.
  BOOST_TEST(split_of({"two-spirals"}).inputs[train][32] == 6.0);
  check_says(refusal([] { split_of({"parity:bit=3"}); }), {"did you mean 'bits'?"});
  check_says(refusal([] { split_of({"parity:bits=64"}); }), {"from 2 to 20"});
  check_says(refusal([] { split_of({"irsi"}); }), {"did you mean 'iris'?"});
}

BOOST_AUTO_TEST_SUITE_END()
