#include <fmt/format.h>
#include <zlib.h>

#include <boost/test/unit_test.hpp>

#include "core/support/error.hpp"
#include "core/support/resources.hpp"
#include "core/support/wording.hpp"
#include "datasets/read/npy.hpp"
#include "datasets/table/limits.hpp"
#include "host/system/machine.hpp"
#include "tests/datasets/support.hpp"

using namespace slalom;
using namespace slalom::test;
using namespace std::string_literals;

BOOST_AUTO_TEST_SUITE(limits)

BOOST_AUTO_TEST_CASE(a_header_that_promises_more_than_the_file_holds_is_refused) {
  check_says(refusal_of(data::to_npy(Numbers{1}, {4'000'000'000, 4'000'000'000})), {"is cut short"});
  check_says(refusal_of("\0\0\x08\3\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"s), {"is cut short"});
  check_says(refusal_of("99999999 2 1\n1 2\n3\n"), {"is cut short"});
  auto archive = data::to_npz({{"x", data::to_npy(Numbers{1}, {1})}});
  archive.replace(archive.find("PK\1\2") + 24, 4, "\0\0\0\x7F"s);  // the member's size, in the directory
  check_says(refusal_of(archive), {"damaged or unfinished zip"});
}

BOOST_AUTO_TEST_CASE(input_past_a_limit_is_refused) {
  check_says(refusal_of("1 2000000000:1\n"), {"more columns than the limit of 1,000,000"});
  check_says(refusal_of("1" + std::string(1'000'001, ',') + "2\n"), {"more columns than the limit"});
  check_says(refusal_of("200000000 2 1\n1 2\n3\n"), {"more rows than the limit of 100,000,000"});
  check_says(refusal_of("x,y\n1,0.5\n1e300,1\n"), {"pattern 2 has 1e+300 in column 'x'"});
  check_says(refusal_of("x,z,y\n" + lines(30'003, [](int i) { return fmt::format("c{},1,0.5", i / 3); })),
             {"has 10,001 different values, and the limit is 10,000"});
  const Scratch scratch;
  std::filesystem::resize_file(scratch.write("hollow.csv", ""), data::limits::file_bytes + 1);
  check_says(refusal([&] { split_of({scratch / "hollow.csv"}); }), {"more than the limit of 16.0 GB"});
}

BOOST_AUTO_TEST_CASE(a_gzip_bomb_is_refused) {
  const Scratch scratch;
  gzFile stream = gzopen((scratch / "member.gz").c_str(), "wb");
  const std::string zeros(4'000'000, '0');
  gzwrite(stream, zeros.data(), zeros.size());
  gzclose(stream);
  std::string bomb;
  for (int member = 0; member < 1000; ++member) bomb += read_file(scratch / "member.gz");
  check_says(refusal_of(bomb), {"unpacks to over 500 times its size"});
}

BOOST_AUTO_TEST_CASE(a_zip_bomb_is_refused_from_its_directory) {
  auto archive = data::to_npz({{"x", std::string(400'000, 'x')}});
  archive.replace(archive.find("PK\1\2") + 24, 4, "\0\0\0\x12"s);  // 302 MB, which deflation could give
  check_says(refusal_of(archive), {"unpacks to over 500 times its size"});
}

BOOST_AUTO_TEST_CASE(the_manual_states_the_limits) {
  namespace limits = data::limits;
  const auto manual = read_file(source_folder() / "docs/data.md");
  for (const auto figure : {limits::rows, limits::columns, limits::categories, limits::sheet_cells,
                            limits::recording_seconds, limits::file_bytes / 1'000'000'000})
    BOOST_TEST(contains(manual, "| " + grouped(figure) + ' '), figure);
}

BOOST_AUTO_TEST_CASE(parallel_work_reports_its_first_failure) {
  const auto task = [](std::size_t number) {
    if (number >= 40) refuse("task {}", number);
  };
  BOOST_TEST(refusal([&] { in_parallel(100, task); }) == "task 40");
}

BOOST_AUTO_TEST_SUITE_END()
