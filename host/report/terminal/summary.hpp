#pragma once

#include <string>

#include "host/analysis/analysis.hpp"

namespace slalom::report {

// At most 80 columns wide. The verdict comes at the end, where the eye is when the command finishes.
std::string terminal_summary(const Results& results, const Analysis& analysis, bool colour);

}  // namespace slalom::report
