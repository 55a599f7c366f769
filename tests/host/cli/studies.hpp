#pragma once

#include "tests/support/commands.hpp"

namespace slalom::test {

struct Studies : Terminal {
  std::string run(const std::string& study, const std::string& options) const {
    return succeed("slalom run " + shell_quoted(source_folder() / "studies" / (study + ".toml")) + " " +
                   options);
  }

  // Over the seeds, as in Oh and Lee's figures.
  double mean_at(const std::string& trainer, const std::string& score, int epoch) const {
    const auto rows =
        rows_with(table("results/curves.csv"), {{"trainer", trainer}, {"epoch", std::to_string(epoch)}});
    BOOST_TEST_REQUIRE(!rows.empty(), trainer << " has no epoch " << epoch);
    double sum = 0;
    for (const Row& row : rows) sum += std::stod(row.at(score));
    return sum / static_cast<double>(rows.size());
  }

  void check_oh_lee_leads(const std::string& score, int epoch) const {
    for (const char* rival : {"bold-driver", "dbd"})
      BOOST_TEST(mean_at("oh-lee", score, epoch) < mean_at(rival, score, epoch),
                 rival << " at epoch " << epoch);
  }
};

}  // namespace slalom::test
