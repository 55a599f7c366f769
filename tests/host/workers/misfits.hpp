// Copies of the bad plugin in misfit.cpp.
#pragma once

#include "host/workers/catalogue.hpp"
#include "tests/support/support.hpp"

namespace slalom::test {

// Writes plugins/FAULT.so into the scratch folder. Any name that is no fault gives a sound trainer.
std::filesystem::path misfit_file(const Scratch& scratch, const std::string& fault);
TrainerInfo misfit(const Scratch& scratch, const std::string& fault);

const std::string& level();  // the best

// Sets an environment variable for as long as it lives.
class Variable {
 public:
  Variable(const char* name, const std::string& value);
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable();

 private:
  const char* name_;
};

}  // namespace slalom::test
