#include "datasets/read/readers.hpp"

#include <algorithm>

#include "core/support/text.hpp"
#include "datasets/read/file.hpp"
#include "datasets/wording.hpp"

namespace slalom::data {

Reading read_content(std::string bytes, const std::string& origin) {
  if (bytes.starts_with("\x93NUMPY")) return read_npy(std::move(bytes), origin);
  return read_npz(bytes, origin);
}

Reading read_path(const std::filesystem::path& path) { return read_content(read_bytes(path), path.string()); }

Reading read_data(const std::string& data, const std::filesystem::path& shipped) {
  if (find_builtin(data)) return read_builtin(data, shipped);
  std::error_code unreadable;
  if (data.find_first_of("./") == std::string::npos && !std::filesystem::exists(data, unreadable)) {
    std::vector<std::string> names;
    for (const auto& builtin : builtins()) names.push_back(builtin.name);
    refuse("there is no such file, and it is an {}",
           unknown_name("dataset", data.substr(0, data.find(':')), names));
  }
  return read_path(data);
}

Table& part_table(Reading& reading, Part part) {
  auto& tables = reading.tables;
  if (tables[part]) return *tables[part];
  const auto present = [](const auto& table) { return table.has_value(); };
  Table& first = **std::ranges::find_if(tables, present);
  if (std::ranges::count_if(tables, present) > 1) refuse("{} has no {} part", first.origin, name_of(part));
  return first;
}

}  // namespace slalom::data
