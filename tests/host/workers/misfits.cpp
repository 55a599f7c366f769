#include "tests/host/workers/misfits.hpp"

#include <cstdlib>

#include "host/workers/installation.hpp"

namespace slalom::test {

std::filesystem::path misfit_file(const Scratch& scratch, const std::string& fault) {
  // Runs are keyed by the plugin's content, so each copy gets a tail of its own.
  return scratch.write("plugins/" + fault + ".so", read_file(SLALOM_MISFIT) + fault);
}

TrainerInfo misfit(const Scratch& scratch, const std::string& fault) {
  return describe_plugin(level(), misfit_file(scratch, fault));
}

const std::string& level() {
  static const std::string best = usable_levels().front();
  return best;
}

Variable::Variable(const char* name, const std::string& value) : name_(name) {
  setenv(name, value.c_str(), 1);
}
Variable::~Variable() { unsetenv(name_); }

}  // namespace slalom::test
