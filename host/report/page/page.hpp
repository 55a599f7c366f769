#pragma once

#include <string>

#include "host/analysis/analysis.hpp"

namespace slalom::report {

// report.html: one file that needs nothing else. Its text and tables are readable without JavaScript.
std::string report_page(const Results& results, const Analysis& analysis);

}  // namespace slalom::report
