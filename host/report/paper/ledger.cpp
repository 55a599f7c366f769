#include "host/report/paper/ledger.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <sstream>

#include "host/system/output_file.hpp"

namespace slalom::report {
namespace {

namespace fs = std::filesystem;

constexpr const char* ledger_file = "figures/.written";

struct Ledger {
  std::string results;
  std::map<std::string, std::string> files;  // digests, by path within the results folder
};

std::string digest_of(const fs::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return fmt::format("{:016x}", std::hash<std::string>()(content.str()));
}

std::string digest_of_results(const fs::path& folder) {
  return digest_of(folder / "runs.csv") + digest_of(folder / "summary.csv") + digest_of(folder / "pairs.csv");
}

Ledger read_ledger(const fs::path& folder) {
  std::ifstream stream(folder / ledger_file);
  Ledger ledger;
  stream >> ledger.results;
  for (std::string digest, name; stream >> digest >> name;)
    if (name.starts_with("figures/") && name.find("..") == std::string::npos) ledger.files[name] = digest;
  return ledger;
}

}  // namespace

void record_figures(const fs::path& results_folder, std::span<const fs::path> written) {
  const Ledger before = read_ledger(results_folder);
  Ledger now{digest_of_results(results_folder)};
  if (now.results == before.results) now = before;  // figures in the other format still hold
  for (const fs::path& file : written)
    now.files[file.lexically_relative(results_folder).string()] = digest_of(file);
  for (const auto& [name, digest] : before.files) {
    const fs::path file = results_folder / name;
    if (now.files.contains(name) || digest_of(file) != digest) continue;
    if (fs::remove(file) && fs::is_empty(file.parent_path())) fs::remove(file.parent_path());
  }
  std::string text = now.results + '\n';
  for (const auto& [name, digest] : now.files) text += fmt::format("{} {}\n", digest, name);
  write_file(results_folder / ledger_file, text);
}

bool figures_are_stale(const fs::path& results_folder) {
  const Ledger ledger = read_ledger(results_folder);
  return !ledger.files.empty() && ledger.results != digest_of_results(results_folder);
}

}  // namespace slalom::report
