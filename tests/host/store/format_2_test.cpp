// Every later version must pass these with the same files. Version 0.2.0 wrote them, by running a small study
// of xor and then study.toml.
#include "tests/support/commands.hpp"

namespace slalom::test {
namespace {

struct FormatTwo : Terminal {
  const std::filesystem::path stored = source_folder() / "tests/host/store/format-2";

  FormatTwo() { write("old/results.db", read_file(stored / "results.db")); }

  // Later versions may add columns.
  void check_table(const std::string& file, const std::string& original) const {
    const auto then = read_csv(stored / original), now = table(file);
    BOOST_TEST_REQUIRE(!then.empty());
    BOOST_TEST_REQUIRE(now.size() == then.size());
    for (std::size_t row = 0; row < then.size(); ++row)
      BOOST_TEST(rows_with({now[row]}, then[row]).size() == 1U, file << " row " << row);
  }

  void check_columns(const std::string& folder, const std::string& file,
                     const std::vector<std::string>& columns) const {
    const auto then = read_csv(stored / file), now = read_csv(path() / folder / file);
    for (const std::string& column : columns)
      for (std::size_t row = 0; row < then.size(); ++row)
        BOOST_TEST(now.at(row).at(column) == then[row].at(column), file << " row " << row << ": " << column);
  }

  void check_whole(const std::string& folder) const {
    for (const char* file : {"runs.csv", "curves.csv", "trials.csv", "recorded.csv"})
      check_table(folder + "/" + file, file);
    check_columns(folder, "summary.csv", {"at_edge", "parameters", "guess_test_mse"});
    check_columns(folder, "pairs.csv", {"first", "test"});  // the focus, and the scores on blocks
    BOOST_TEST(read_file(path() / folder / "study.toml") == read_file(stored / "study.toml"));
    succeed("slalom predict " + folder + "/weights/iris_4-2-3_bold-driver_1.npz iris");
    succeed("slalom run --dry-run " + folder + "/tuned.toml");
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(store_format_2, FormatTwo)

BOOST_AUTO_TEST_CASE(reading_changes_nothing) {
  succeed("slalom report old && slalom report old --study 1 && slalom merge old --out joined");
  check_whole("old");
  check_whole("joined");
  check_table("old/earlier/1/runs.csv", "first-runs.csv");
  BOOST_TEST((read_file(path() / "old/results.db") == read_file(stored / "results.db")));
}

BOOST_AUTO_TEST_CASE(writing_keeps_all_that_it_held) {
  succeed("slalom run --data xor --trainer ebp --seeds 1 --epochs 1 --out old");
  succeed("slalom report old --study 1 && slalom report old --study 2");
  check_table("old/earlier/1/runs.csv", "first-runs.csv");
  check_whole("old/earlier/2");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace slalom::test
