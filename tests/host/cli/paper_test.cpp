// Oh and Lee's experiments on data that cannot be shipped.
#include "tests/host/cli/studies.hpp"

namespace slalom::test {

BOOST_FIXTURE_TEST_CASE(oh_lee_leads_on_postal_digits, Studies) {
  run("oh-lee-digits", "--epochs 100 --seeds 4 --data " + shell_quoted(outside_data() / "usps-12x12.npz"));
  for (const int epoch : {10, 30, 100}) check_oh_lee_leads("train_mse", epoch);
  BOOST_TEST(mean_at("oh-lee", "test_error", 100) < 0.085);
}

BOOST_FIXTURE_TEST_CASE(oh_lee_leads_on_spoken_words, Studies) {
  run("oh-lee-words", "--seeds 4 --data " + shell_quoted(outside_data() / "words"));
  for (const char* score : {"train_mse", "test_error"}) check_oh_lee_leads(score, 30);
  BOOST_TEST(mean_at("oh-lee", "test_error", 100) < 0.45);
}

}  // namespace slalom::test
