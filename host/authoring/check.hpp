// The conformance suite that every trainer should pass.
#pragma once

#include <functional>
#include <string>

#include "host/workers/catalogue.hpp"

namespace slalom {

struct Finding {
  enum Verdict : std::uint8_t { passed, noted, failed, skipped };  // a note is advice, and no failure

  std::string check;
  Verdict verdict;
  std::string detail;  // what happened, and what to change
};

// Runs each check in workers, and reports it as it ends. True if none failed.
bool check_trainer(const std::string& level, const TrainerInfo& trainer,
                   const std::function<void(const Finding&)>& report);

}  // namespace slalom
