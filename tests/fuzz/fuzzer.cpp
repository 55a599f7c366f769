// libFuzzer's entry. SLALOM_FUZZ_TARGET names the parser.
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const char* const target = std::getenv("SLALOM_FUZZ_TARGET");
  slalom::test::run_fuzz_target(target ? target : "csv", std::string(bytes, bytes + size));
  return 0;
}
