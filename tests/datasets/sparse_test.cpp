// Sparse data gives the same numbers whatever file holds it, and whether it is listed or written out in full.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "core/network/nonzeros.hpp"
#include "core/support/random.hpp"
#include "core/support/wording.hpp"
#include "datasets/prepare/encoding.hpp"
#include "datasets/prepare/loaded.hpp"
#include "datasets/read/npy.hpp"
#include "datasets/read/readers.hpp"
#include "tests/datasets/support.hpp"

using namespace slalom;
using namespace slalom::test;
using data::Scale;

namespace {

constexpr std::array all_scales{Scale::standard, Scale::sparse, Scale::shared, Scale::range, Scale::none};

// Texts for a row's inputs, and last its class.
using Matrix = std::vector<Texts>;

// A timestamp, a column that is half zeros, and rare ones, with gaps, empty rows and copies.
Matrix random_matrix(std::uint64_t seed) {
  Random random(seed);
  Matrix matrix(60 + random() % 100, Texts(120 + random() % 60, "0"));
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    Texts& row = matrix[i];
    row[0] = std::to_string(1'700'000'000 + random() % 1000);
    row[1] = std::to_string(random() % 2);
    for (auto left = random() % 8; left > 0; --left)
      row[2 + random() % (row.size() - 2)] =
          random() % 20 == 0 ? "?" : fmt::format("{}", static_cast<double>(random() % 20) / 4 - 1);
    row.back() = std::to_string(i % 3);
    if (i % 17 == 16) row = matrix[random() % i];
  }
  matrix.front().end()[-2] = "1";  // LIBSVM knows its width from the highest index
  return matrix;
}

std::string as_csv(const Matrix& matrix) {
  std::string text;
  for (std::size_t j = 1; j < matrix.front().size(); ++j) text += fmt::format("x{},", j);
  text += "y\n";
  for (const Texts& row : matrix) text += joined(row, ",") + '\n';
  return text;
}

std::string as_libsvm(const Matrix& matrix) {
  std::string text;
  for (const Texts& row : matrix) {
    text += row.back();
    for (std::size_t j = 0; j + 1 < row.size(); ++j)
      if (row[j] != "0") text += fmt::format(" {}:{}", j + 1, row[j]);
    text += '\n';
  }
  return text;
}

std::string as_arff(const Matrix& matrix) {
  std::string text;
  for (std::size_t j = 1; j < matrix.front().size(); ++j) text += fmt::format("@attribute x{} numeric\n", j);
  text += "@attribute y {0,1,2}\n@data\n";
  for (const Texts& row : matrix) {
    Texts pairs;
    for (std::size_t j = 0; j < row.size(); ++j)
      if (row[j] != "0") pairs.push_back(fmt::format("{} {}", j, row[j]));
    text += '{' + joined(pairs, ",") + "}\n";
  }
  return text;
}

std::shared_ptr<const data::Dataset> dataset_of(const std::string& text, const data::Source& source = {}) {
  return data::assemble(data::read_content(text, "data", {source.file}), source);
}

// Against the same frame without its listing, fitted on two rows in three.
void check_listing(const data::Dataset& dataset) {
  const data::Frame& listed = dataset.frame(Part::train);
  BOOST_REQUIRE(listed.listing);
  data::Frame plain = listed;
  plain.listing.reset();
  BOOST_TEST(data::find_clusters(plain, {}, true, nullptr).keys == dataset.clusters[Part::train].keys);
  auto fitted = listed.rows;
  std::erase_if(fitted, [](data::Row row) { return row % 3 == 0; });
  const auto inputs = data::width(dataset.schema->inputs);
  for (const Scale scale : all_scales) {
    const auto encoding = data::fit_encoding(dataset.schema, listed, fitted, scale, 0, 1);
    auto oracle = data::fit_encoding(dataset.schema, plain, fitted, scale, 0, 1);
    const auto firsts = data::first_units(dataset.schema->inputs);
    for (std::size_t field = 0; field + 1 < firsts.size(); ++field)
      for (auto unit = firsts[field]; unit < firsts[field + 1]; ++unit)
        if (dataset.schema->inputs[field].kind == data::Kind::text && oracle.inputs.fill[unit] < 0.1)
          oracle.inputs.fill[unit] = 0;
    Numbers wanted(listed.size * inputs);
    std::vector<std::byte> bytes;
    data::encode(oracle, plain, listed.rows, Precision::f64, {.inputs = wanted.data()});
    data::encode(encoding, listed, listed.rows, Precision::f64, {.nonzeros = &bytes});
    const engine::Nonzeros<double> index(bytes);
    std::size_t wrong = 0;
    for (std::size_t row = 0; row < listed.size; ++row) {
      Numbers values(index.bases(), index.bases() + inputs);
      wrong += !std::ranges::is_sorted(index.of(row), {}, &engine::Entry<double>::index);
      for (const auto& entry : index.of(row)) values[entry.index] += entry.values[0];
      for (std::size_t j = 0; j < inputs; ++j)
        wrong += !(std::abs(values[j] - wanted[row * inputs + j]) <= 1e-11 * (1 + std::abs(values[j])));
    }
    BOOST_TEST(wrong == 0, data::scale_names[static_cast<std::size_t>(scale)]);
    BOOST_TEST(index.bases()[0] == 0);  // the first column is never mostly zero
  }
}

// A wide column with gaps, one that is mostly its second category, and one with three common categories.
std::string towns(std::uint64_t seed) {
  Random random(seed);
  return "age,town,rare,third,y\n" + lines(900, [&](int i) {
           const auto town = i % 23 == 0 ? "" : fmt::format("t{}", random() % 200);
           const Texts rare{"a", "c", ""}, third{"p", "q", "r", ""};
           const auto age = 20 + random() % 50, odd = random() % 30, kind = random() % 4;
           return fmt::format("{},{},{},{},{}", age, town, odd < 3 ? rare[odd] : "b", third[kind], i % 2);
         });
}

std::string csr(const std::vector<std::int32_t>& starts, const std::vector<std::int32_t>& indices,
                const std::string& format = "csr") {
  return data::to_npz({{"format", data::to_npy(Texts{format})},
                       {"shape", data::to_npy(std::vector<std::int32_t>{3, 2}, {2})},
                       {"indptr", data::to_npy(starts, {starts.size()})},
                       {"indices", data::to_npy(indices, {indices.size()})},
                       {"data", data::to_npy(Numbers{5, 6, 7}, {3})},
                       {"y", data::to_npy(Numbers{0.5, 1, 2}, {3})}});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(sparse)

BOOST_AUTO_TEST_CASE(the_format_makes_no_difference) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const auto matrix = random_matrix(seed);
    const data::Source source{.file = {.missing = seed % 2 == 0 ? Texts{} : Texts{"?", "0.25"},
                                       .categorical = seed % 3 == 0 ? Texts{"x5"} : Texts{}}};
    const auto wanted = split_text(as_csv(matrix), source, {});
    BOOST_CHECK(wanted.info.scale == Scale::sparse);
    for (const auto& text : {as_libsvm(matrix), as_arff(matrix)}) {
      const auto actual = split_text(text, source, {});
      BOOST_CHECK(actual.inputs == wanted.inputs && actual.classes == wanted.classes);
      BOOST_TEST(Texts(actual.info.account.begin() + 1, actual.info.account.end()) ==
                 Texts(wanted.info.account.begin() + 1, wanted.info.account.end()));
    }
  }
}

BOOST_AUTO_TEST_CASE(listed_inputs_are_the_dense_ones) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) BOOST_TEST_CONTEXT("seed " << seed) {
      check_listing(*dataset_of(as_libsvm(random_matrix(seed))));
      check_listing(*dataset_of(as_arff(random_matrix(seed)), {.file = {.categorical = {"x7", "x8", "x9"}}}));
      check_listing(*dataset_of(towns(seed)));
    }
}

BOOST_AUTO_TEST_CASE(the_sparse_scale_keeps_zeros_and_standardises_the_rest) {
  const auto split =
      split_text("a,b,c,y\n0,1,u,0\n0,3,u,0\n0,1,u,0\n-1,3,v,0\n7,1,u,0\n0,3,u,6\n",
                 {.task = data::Task::regress}, {.split = as_read.split, .scale = Scale::sparse});
  const Numbers wanted{0, -1, 0, 0, 0, 1, 0, 0, 0, -1, 0, 0, -0.2, 1, -1, 1, 1.4, -1, 0, 0, 0, 1, 0, 0};
  for (std::size_t i = 0; i < wanted.size(); ++i)
    BOOST_TEST(std::abs(split.inputs[Part::train].at(i) - wanted[i]) < 1e-14, i);
  BOOST_TEST(split.targets[Part::train].back() == std::sqrt(5), boost::test_tools::tolerance(1e-14));
}

BOOST_AUTO_TEST_CASE(data_is_sparse_from_100_inputs_with_a_tenth_set) {
  const auto split = [](int inputs, int set) {
    const auto row = [&](int i) {
      auto text = std::to_string(i % 2);
      for (int j = 0; j < set; ++j) text += fmt::format(" {}:300", (i + j) % inputs + 1);
      return text;
    };
    return split_text(lines(inputs, row), {}, {});
  };
  check_says(split(100, 10).said(), {"100 inputs, about 10 of them set", "scale sparse"});
  BOOST_CHECK(split(100, 11).info.scale == Scale::standard);
  BOOST_CHECK(split(99, 1).info.scale == Scale::standard);
  BOOST_CHECK(
      split_text(lines(400, [](int i) { return fmt::format("{} {}:1", i % 2, i + 1); }), {}, {}).info.scale ==
      Scale::sparse);  // not images of 20 by 20
  BOOST_TEST(!contains(split_of({"encoder:size=128"}, {}).said(), "sparse"));
}

BOOST_AUTO_TEST_CASE(a_gap_in_a_wide_column_sets_no_input) {
  const auto dataset = dataset_of(towns(1));
  std::vector<std::byte> bytes;
  data::prepare(*dataset, as_read, 1, Precision::f32, {{data::Destination{.nonzeros = &bytes}}});
  for (std::size_t row = 0; row < 900; ++row) BOOST_TEST(engine::Nonzeros<float>(bytes).of(row).size() <= 7);
}

BOOST_AUTO_TEST_CASE(leaks_are_found_in_sparse_columns) {
  const auto row = [](int i) {
    return fmt::format("{} 1:{} 2:{}{}{}", i % 5 == 0 ? 1 : 0, i * 7 % 11, i, i % 5 == 0 ? " 3:1" : "",
                       i % 10 == 0 ? " 4:1" : "");
  };
  const auto said =
      split_text(lines(200, row), {}, {}, lines(20, [&](int i) { return row(190 + i); })).said();
  check_says(said, {"\n'x3' alone gives the target away", "10 of the 20 test patterns repeat"});
}

BOOST_AUTO_TEST_CASE(the_count_of_a_word_is_no_subject) {
  const auto row = [](int i) { return fmt::format("{},{},{}", i % 20 == 0 ? i / 20 : 0, i * 7 % 11, i % 2); };
  CHECK_SAME(split_text("patient,x,y\n" + lines(400, row)).input_names, {"patient", "x"});
}

BOOST_AUTO_TEST_CASE(a_csr_matrix_is_read_or_refused) {
  CHECK_SAME(split_text(csr({0, 2, 2, 3}, {1, 0, 1})).inputs[Part::train], {6, 5, 0, 0, 0, 7});
  for (const auto& faulty :
       {csr({0, 2, 2, 3}, {1, 1, 1}), csr({0, 2, 2, 3}, {0, 2, 1}), csr({0, 2, 1, 3}, {0, 1, 1}),
        csr({0, 2, 2, 4}, {0, 1, 1}), csr({0, 2, 3}, {0, 1, 1}), csr({0, 2, 2, 3}, {0, -1, 1}),
        csr({0, 2, 2, 3}, {0, 1, 1}, "csc")})
    check_says(refusal_of(faulty), {"call tocsr()"});
}

BOOST_AUTO_TEST_SUITE_END()
