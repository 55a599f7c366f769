#pragma once

#include <filesystem>

#include "host/analysis/analysis.hpp"
#include "host/report/report.hpp"

namespace slalom::report {

// Vector figures with their scripts and data, and the ranked table as LaTeX and Markdown. With several
// problems, each has a numbered folder, and what is across problems lies beside those.
void write_figures(const Results& results, const Analysis& analysis, const std::filesystem::path& folder,
                   FigureFormat format);

}  // namespace slalom::report
