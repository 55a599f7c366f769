// The tables of a results folder. Rows go by problem, then trainer, then seed, in the study's order.
#pragma once

#include <filesystem>

#include "host/analysis/analysis.hpp"

namespace slalom {

void write_runs(const Results& results, const std::filesystem::path& file);
void write_curves(const Results& results, const std::filesystem::path& file);
void write_summary(const Results& results, const Analysis& analysis, const std::filesystem::path& file);
void write_pairs(const Results& results, const Analysis& analysis, const std::filesystem::path& file);

}  // namespace slalom
