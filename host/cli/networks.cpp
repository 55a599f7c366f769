#include "host/cli/networks.hpp"

#include <fmt/format.h>

#include <cctype>
#include <set>

#include "host/system/output_file.hpp"
#include "host/system/shell.hpp"

namespace slalom::cli {
namespace {

namespace fs = std::filesystem;

// Safe in any shell and on any file system.
std::string plain(std::string_view name) {
  std::string text(name.substr(0, 64));
  for (char& letter : text)
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '.') letter = '-';
  return text;
}

std::vector<std::string> write_entry(const Store& store, const Entry& entry, const fs::path& stem) {
  std::vector<std::string> files;
  for (const Run& run : entry.runs) {
    const std::string file = fmt::format("{}{}.npz", stem.string(), run.seed);
    if (const std::string network = store.network(entry.key, run.seed); network.empty())
      fs::remove(file);  // an earlier study's, which the store still has
    else
      write_file(files.emplace_back(file), network);
  }
  return files;
}

// A pattern, unless it would take in an earlier study's networks too.
std::string words_for(const std::vector<std::string>& files, const fs::path& stem) {
  const auto matches = std::ranges::count_if(
      fs::directory_iterator(stem.parent_path()),
      [&](const fs::path& file) { return file.filename().string().starts_with(stem.filename().string()); });
  return matches > 1 && matches == std::ssize(files) ? shell_word(stem.string()) + "*.npz"
                                                     : shell_line(files);
}

}  // namespace

std::vector<std::string> write_networks(const Store& store, const Results& results, const Analysis& analysis,
                                        const fs::path& folder) {
  create_directory(folder);
  std::set<std::string> taken;
  std::vector<std::string> recommended;
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    const ProblemResults& problem = results.problems[index];
    const std::size_t leader =
        analysis.verdicts[index].generalisation.leader.value_or(analysis.problems[index].order[0]);
    for (const Entry& entry : problem.entries) {
      const auto usual = fmt::format("{}_{}_{}", plain(problem.dataset), plain(problem.network),
                                     plain(results.trainers[entry.trainer]));
      std::string name = usual;
      for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{}+{}", usual, number);
      const fs::path stem = folder / (name + "_");
      if (const auto files = write_entry(store, entry, stem); entry.trainer == leader && !files.empty())
        recommended.push_back(words_for(files, stem));
    }
  }
  return recommended;
}

}  // namespace slalom::cli
