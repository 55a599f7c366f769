// Checks that tests of the command line share.
#pragma once

#include <boost/test/unit_test.hpp>

#include "tests/support/support.hpp"

namespace slalom::test {

// A fixture: a scratch folder to run commands in.
struct Terminal : Scratch {
  // The command must end with this status. Returns all that it printed.
  std::string expect(int status, const std::string& command) const;
  std::string succeed(const std::string& command) const { return expect(0, command); }

  // The command must end with status 2, and say all of these.
  void refused(const std::string& command, const std::vector<std::string>& pieces) const;

  std::vector<Row> table(const std::string& file) const { return read_csv(path() / file); }

  // runs.csv and curves.csv of a results folder without `seconds` and `tuned`, one sorted line for each row.
  std::vector<std::string> scores(const std::string& folder) const;
};

void check_says(const std::string& text, const std::vector<std::string>& pieces);

// The rows that have all these values.
std::vector<Row> rows_with(std::vector<Row> rows, const Row& values);

}  // namespace slalom::test
