#include "host/workers/installation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/dll/runtime_symbol_info.hpp>

#include "core/support/error.hpp"
#include "core/support/hash.hpp"
#include "host/system/files.hpp"

namespace slalom {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> levels_of_this_cpu() {
  std::vector<std::string> levels;
#ifdef __x86_64__
  const bool v3 =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
  const bool v4 = v3 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512vl");
  if (v4) levels.emplace_back("x86-64-v4");
  if (v3) levels.emplace_back("x86-64-v3");
#endif
  levels.emplace_back("baseline");
  return levels;
}

}  // namespace

fs::path program_file() { return boost::dll::program_location(); }

// The nearest folder above this program that holds lib/slalom.
fs::path installed_folder() {
  static const fs::path found = [] {
    for (fs::path folder = program_file(); folder.has_relative_path();) {
      folder = folder.parent_path();
      if (fs::is_directory(folder / "lib/slalom")) return folder;
    }
    throw std::runtime_error(
        fmt::format("there is no lib/slalom in a folder above {}; keep the installed "
                    "bin, lib and share together, and link to the program if need be",
                    program_file().string()));
  }();
  return found;
}

fs::path shared_folder() { return installed_folder() / "share/slalom"; }
fs::path worker_file(const std::string& level) {
  return installed_folder() / "lib/slalom" / level / "slalom-worker";
}
fs::path plugin_folder(const std::string& level) { return worker_file(level).parent_path() / "plugins"; }

std::vector<std::string> usable_levels() {
  std::vector<std::string> levels = levels_of_this_cpu();
  std::erase_if(levels, [](const std::string& level) { return !fs::exists(worker_file(level)); });
  if (levels.empty())
    throw std::runtime_error(fmt::format(
        "{} holds no worker for this CPU; build slalom on this machine, or with -DSLALOM_LEVELS=all",
        (installed_folder() / "lib/slalom").string()));
  const char* chosen = std::getenv("SLALOM_LEVEL");
  if (chosen == nullptr || *chosen == '\0') return levels;
  if (std::ranges::find(levels, chosen) != levels.end()) return {chosen};
  std::string choices;
  for (const std::string& level : levels) choices += (choices.empty() ? "" : ", ") + level;
  throw InputError(fmt::format(
      "SLALOM_LEVEL is '{}', which is not installed or not for this CPU; choose from {}", chosen, choices));
}

std::string file_fingerprint(const fs::path& file) { return hash_of(contents(file)); }
std::string engine_fingerprint(const std::string& level) { return file_fingerprint(worker_file(level)); }

}  // namespace slalom
