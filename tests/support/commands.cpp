#include "tests/support/commands.hpp"

#include <algorithm>

namespace slalom::test {

void check_says(const std::string& text, const std::vector<std::string>& pieces) {
  for (const std::string& piece : pieces)
    BOOST_TEST(contains(text, piece), "no \"" << piece << "\" in:\n" << text);
}

std::vector<Row> rows_with(std::vector<Row> rows, const Row& values) {
  std::erase_if(rows, [&](const Row& row) { return !std::ranges::includes(row, values); });
  return rows;
}

std::string Terminal::expect(int status, const std::string& command) const {
  const Finished finished = shell(command);
  BOOST_TEST_REQUIRE(finished.status == status, command << "\nended with " << finished.status << ":\n"
                                                        << finished.out << finished.err);
  return finished.out + finished.err;
}

void Terminal::refused(const std::string& command, const std::vector<std::string>& pieces) const {
  const Finished finished = shell(command);
  BOOST_TEST(finished.status == 2, command << "\nended with " << finished.status << ":\n" << finished.err);
  check_says(finished.err, pieces);
}

std::vector<std::string> Terminal::scores(const std::string& folder) const {
  std::vector<std::string> lines;
  for (const char* file : {"/runs.csv", "/curves.csv"}) {
    for (const Row& row : table(folder + file)) {
      std::string& line = lines.emplace_back();
      for (const auto& [column, value] : row)
        if (column != "seconds" && column != "tuned")
          line.append(column).append("=").append(value).append(" ");
    }
  }
  BOOST_TEST_REQUIRE(!lines.empty());
  std::ranges::sort(lines);
  return lines;
}

}  // namespace slalom::test
