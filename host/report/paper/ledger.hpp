// A record, kept beside the figures, of which files slalom wrote there and from which results.
#pragma once

#include <filesystem>
#include <span>

namespace slalom::report {

// Call both once the CSV files in `results_folder` are up to date: they stand for the results.

// Removes what slalom drew from other results and has not written again, unless someone has changed it since.
void record_figures(const std::filesystem::path& results_folder,
                    std::span<const std::filesystem::path> written);

bool figures_are_stale(const std::filesystem::path& results_folder);

}  // namespace slalom::report
