// Every later version must pass these with the same files. Of the networks, only seen.npz has the rows'
// hashes of version 0.2.0.
#include <fmt/format.h>

#include "tests/support/commands.hpp"

namespace slalom::test {
namespace {

struct SavedNetworks : Terminal {
  SavedNetworks() { std::filesystem::copy(source_folder() / "tests/datasets/format-2", path()); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(model_format_2, SavedNetworks)

// Alone, new.csv does not show that its days come before its months.
BOOST_AUTO_TEST_CASE(networks_answer_as_they_did) {
  for (const std::string name : {"kind", "price"}) {
    succeed(fmt::format("slalom predict --outputs {}.npz new.csv > answers.csv", name));
    const auto now = table("answers.csv"), then = table(name + ".csv");
    BOOST_TEST_REQUIRE(now.size() == 3U);
    for (std::size_t row = 0; row < now.size(); ++row)
      for (const auto& cell : then.at(row))
        if (cell.first == "kind")
          BOOST_TEST(now[row].at(cell.first) == cell.second);
        else
          BOOST_CHECK_CLOSE(std::stod(now[row].at(cell.first)), std::stod(cell.second), 1e-10);
  }
}

// A network that did not know the rows that it was trained on would be refused here.
BOOST_AUTO_TEST_CASE(training_goes_on_from_a_network) {
  succeed(
      "slalom run --data train.csv --loss cross-entropy --hidden 2 --trainer rprop --seeds 1 --epochs 1 "
      "--split 80/0/20 --init kind.npz");
  BOOST_TEST(std::stod(table("results/curves.csv").at(0).at("train_error")) < 0.1);
}

BOOST_AUTO_TEST_CASE(a_network_still_knows_its_training_rows) {
  check_says(
      succeed(
          "slalom run --data train.csv --loss cross-entropy --hidden 2 --trainer rprop --seeds 1 --epochs 1 "
          "--split 80/0/20 --init seen.npz"),
      {"32 rows that the starting network has seen kept out of the test part"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace slalom::test
