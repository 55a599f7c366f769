// The tables of a results folder. Rows go by problem, then trainer, then seed, in the study's order.
#pragma once

#include <filesystem>

#include "host/store/results.hpp"

namespace slalom {

void write_runs(const Results& results, const std::filesystem::path& file);
void write_curves(const Results& results, const std::filesystem::path& file);

}  // namespace slalom
