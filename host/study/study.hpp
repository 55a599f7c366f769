// A study as the user wrote it: in a file, on the command line, or both.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "host/study/options.hpp"

namespace slalom {

// One trainer, not yet checked against its plugin.
struct TrainerRequest {
  Value name;
  std::string label;
  std::vector<std::pair<std::string, Value>> options;
};

// NAME[:KEY=VALUE,...]. The label is the whole text, unless a key gives it.
TrainerRequest parse_trainer(const Value& value);

inline bool names_plugin_file(const TrainerRequest& request) { return request.name.text.ends_with(".so"); }

struct ProblemTable {
  Settings settings;                     // several values are a grid
  std::vector<TrainerRequest> trainers;  // options for this problem alone, matched by label
};

struct Study {
  Settings settings;
  std::vector<ProblemTable> problems;
  std::vector<TrainerRequest> trainers;
};

// Both throw InputError with the line.
Study parse_study(const std::string& text, const std::filesystem::path& file);
Study read_study(const std::filesystem::path& file);

// TOML that read_study takes back.
std::string to_toml(const Study& study);

// One table for each problem that is to run, with every option that bears on it: the command line's, else
// the table's, else the study's. Grids are expanded. A study without trainers gets the default line-up.
Study combine(const Study& study, const Settings& command_line);

// Every way to take one of `sizes[i]` values for each i; the last varies fastest.
std::vector<std::vector<std::size_t>> grid_points(const std::vector<std::size_t>& sizes);

}  // namespace slalom
