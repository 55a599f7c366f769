// studies/proben1.toml reproduces Prechelt's figures.
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "tests/support/support.hpp"

namespace slalom::test {
namespace {

BOOST_AUTO_TEST_CASE(rprop_is_within_two_deviations_of_each_published_mean) {
  const std::filesystem::path folder = outside_data() / "proben1";
  const Scratch scratch;
  const Finished finished = scratch.shell("slalom run proben1 --data " + shell_quoted(folder));
  BOOST_REQUIRE_MESSAGE(finished.status == 0, finished.err);
  const auto runs = read_csv(scratch / "results/runs.csv");
  BOOST_REQUIRE_EQUAL(runs.size(), 7U * 15);

  struct Published {
    std::string problem;
    double mean, deviation;
  };
  for (const auto& [problem, published, deviation] : std::vector<Published>{{"cancer1", 1.32, 0.13},
                                                                            {"card1", 10.35, 0.29},
                                                                            {"diabetes1", 16.99, 0.91},
                                                                            {"glass1", 9.24, 0.32},
                                                                            {"heart1", 14.19, 0.64},
                                                                            {"building2", 0.35, 0},
                                                                            {"flare1", 0.52, 0.01}}) {
    double mean = 0;
    for (const Row& run : runs)
      if (run.at("dataset").starts_with(problem)) mean += 100 * std::stod(run.at("test_mse")) / 15;
    BOOST_TEST_MESSAGE(problem << ' ' << mean);
    BOOST_TEST(std::abs(mean - published) <= std::max(2 * deviation, 0.03), problem << " has " << mean);
  }
}

}  // namespace
}  // namespace slalom::test
