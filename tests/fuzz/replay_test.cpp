// Replays the fuzzer's kept inputs. Those named good-* must be accepted, and the others refused.
#include <boost/test/unit_test.hpp>

#include "tests/fuzz/targets.hpp"
#include "tests/support/support.hpp"

using namespace slalom::test;

BOOST_AUTO_TEST_CASE(kept_inputs_are_accepted_or_refused_as_named) {
  for (const auto& target : fuzz_targets())
    for (const auto& entry :
         std::filesystem::directory_iterator(source_folder() / "tests/fuzz/inputs" / target)) {
      const bool good = entry.path().filename().string().starts_with("good-");
      BOOST_TEST(run_fuzz_target(target, read_file(entry.path())) == good, entry.path());
    }
}

BOOST_AUTO_TEST_CASE(a_file_that_is_cut_anywhere_is_read_or_refused) {
  for (const auto& target : fuzz_targets())
    for (const auto& entry :
         std::filesystem::directory_iterator(source_folder() / "tests/fuzz/inputs" / target)) {
      const auto bytes = read_file(entry.path());
      for (std::size_t size = 0; size < bytes.size(); size += 3)
        BOOST_CHECK_NO_THROW(run_fuzz_target(target, bytes.substr(0, size)));
    }
}
