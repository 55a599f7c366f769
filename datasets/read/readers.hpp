// The readers. Each throws InputError, with `origin` and the line in its message.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "datasets/table.hpp"

namespace slalom::data {

// A built-in, or else a path.
Reading read_data(const std::string& data, const std::filesystem::path& shipped);

// The table that is named as this part, or else the only one.
Table& part_table(Reading& reading, Part part);

// A file or a folder. Formats are told by content, never by name.
Reading read_path(const std::filesystem::path& path);
Reading read_content(std::string bytes, const std::string& origin);

Reading read_npy(std::string bytes, const std::string& origin);
Reading read_npz(std::string_view bytes, const std::string& origin);

// `data` must name a built-in.
Reading read_builtin(const std::string& data, const std::filesystem::path& shipped);

}  // namespace slalom::data
