// What the numbers come to, in two plain sentences.
#pragma once

#include <string>

#include "host/analysis/overall.hpp"
#include "host/analysis/problem.hpp"

namespace slalom {

struct Verdict {
  std::string speed, generalisation;
};

Verdict problem_verdict(const Results& results, const ProblemResults& problem,
                        const ProblemAnalysis& analysis);
Verdict overall_verdict(const Results& results, const std::optional<Overall>& overall);

}  // namespace slalom
