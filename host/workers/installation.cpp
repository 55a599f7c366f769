#include "host/workers/installation.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <xxhash.h>

#include <algorithm>
#include <boost/dll/runtime_symbol_info.hpp>
#include <cmath>
#include <thread>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "host/workers/system.hpp"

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

// The cores' worth of time that one control group allows, in either version's files.
double quota_of(const fs::path& group) {
  std::vector<std::string> words = split(contents(group / "cpu.max"), ' ');
  if (words.size() != 2)
    words = {contents(group / "cpu.cfs_quota_us"), contents(group / "cpu.cfs_period_us")};
  const double quota = parse_number(words[0]).value_or(0), period = parse_number(words[1]).value_or(0);
  return quota > 0 && period > 0 ? quota / period : HUGE_VAL;
}

// The tightest quota of this process's control groups and those above them.
double cpu_quota() {
  double cores = HUGE_VAL;
  for (const std::string& line : split(contents("/proc/self/cgroup"), '\n')) {
    const auto fields = split(line, ':');  // number, controllers, path
    if (fields.size() != 3) continue;
    fs::path group = fs::path("/sys/fs/cgroup") / fields[1];
    for (const fs::path& step : fs::path(fields[2])) {
      group /= step.relative_path();
      cores = std::min(cores, quota_of(group));
    }
  }
  return cores;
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

std::string fingerprint(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string file_fingerprint(const fs::path& file) { return fingerprint(contents(file)); }
std::string engine_fingerprint(const std::string& level) { return file_fingerprint(worker_file(level)); }

unsigned usable_cores() {
  cpu_set_t allowed;
  const double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? static_cast<unsigned>(CPU_COUNT(&allowed))
                           : std::thread::hardware_concurrency();
  return static_cast<unsigned>(std::max(1.0, std::min(cores, std::ceil(cpu_quota()))));
}

}  // namespace slalom
