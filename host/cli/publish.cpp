#include "host/cli/publish.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cctype>
#include <cmath>
#include <set>

#include "host/cli/console.hpp"
#include "host/report/output_file.hpp"
#include "host/report/report.hpp"
#include "host/system/files.hpp"
#include "host/system/shell.hpp"

namespace slalom::cli {
namespace {

namespace fs = std::filesystem;

void replace_study(const fs::path& file, const std::string& text) {
  if (exists(file)) {
    const std::string present = contents(file);
    if (present == text) return;
    const fs::path shelf = file.parent_path() / "earlier";
    create_directory(shelf);
    fs::path place;
    for (int number = 1; place.empty() || (exists(place) && contents(place) != present); ++number)
      place = shelf / fmt::format("{}-{}.toml", file.stem().string(), number);
    rename(file, place);
    if (file.stem() == "study")
      say(fmt::format(
          "The study that was here is now {}. Its runs stay stored: run it to have its results back.",
          place.string()));
  }
  write_file(file, text);
}

// Safe in any shell and on any file system.
std::string plain(std::string_view name) {
  std::string text(name.substr(0, 64));
  for (char& letter : text)
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '.') letter = '-';
  return text;
}

// On validation data if there is any; test data must choose nothing.
double merit(const Run& run) {
  const double validation = run.final.scores[Metric::validation_mse];
  return std::isnan(validation) ? run.final.scores[Metric::train_mse] : validation;
}

// Gives each problem's best network.
std::vector<fs::path> write_networks(const Store& store, const Outline& outline, const Results& results,
                                     const fs::path& folder) {
  create_directory(folder);
  std::set<std::string> taken;
  std::vector<fs::path> best_files;
  for (std::size_t index = 0; index < results.problems.size(); ++index) {
    const ProblemResults& problem = results.problems[index];
    std::pair<double, fs::path> best{HUGE_VAL, {}};
    for (const Entry& entry : problem.entries) {
      const auto stem = fmt::format("{}_{}_{}", plain(problem.dataset), plain(problem.network),
                                    plain(results.trainers[entry.trainer]));
      std::string name = stem;
      for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{}+{}", stem, number);
      for (const Run& run : entry.runs) {
        const fs::path file = folder / fmt::format("{}_{}.npz", name, run.seed);
        const std::string network = store.network(outline.setups[index][entry.trainer], run.seed);
        if (network.empty()) {
          fs::remove(file);  // an earlier study's, which the store still has
          continue;
        }
        write_file(file, network);
        if (merit(run) < best.first) best = {merit(run), file};
      }
    }
    if (!best.second.empty()) best_files.push_back(best.second);
  }
  return best_files;
}

void write_studies(const Outline& outline, const fs::path& folder) {
  replace_study(folder / "study.toml", outline.results.study);
  if (!outline.tuned_study.empty()) replace_study(folder / "tuned.toml", outline.tuned_study);
}

}  // namespace

void record_study(Store& store, const Outline& outline) {
  store.record(outline);
  store.commit();
  write_studies(outline, store.folder());
}

Results publish(const Store& store, const Settings& settings) {
  const fs::path& folder = store.folder();
  const auto outline = store.outline();
  if (!outline)
    throw InputError(fmt::format("{} holds no study yet; start one with slalom run", folder.string()));
  Results results = store.results(*outline);
  results.command = "slalom run " + shell_word((folder / "study.toml").string());
  std::vector<fs::path> networks;
  try {
    write_studies(*outline, folder);
    if (outline->save_weights) networks = write_networks(store, *outline, results, folder / "weights");
    say(write_report(results,
                     {folder, settings.choice<FigureFormat>("figures"), isatty(STDOUT_FILENO) != 0}));
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("{}. The runs are safe; mend that, then write: slalom report {}",
                                         error.what(), shell_word(folder.string())));
  }

  say(fmt::format("\nReport: {}", (folder / "report.html").string()));
  if (!outline->tuned_study.empty())
    say(fmt::format("The winners of tuning, as a study: {}", (folder / "tuned.toml").string()));
  if (!networks.empty()) say("To apply the network with the lowest validation MSE, or else training MSE:");
  for (const fs::path& network : networks)
    say(fmt::format("  slalom predict {} FILE", shell_word(network.string())));
  if (!outline->save_weights && exists(folder / "weights"))
    say(fmt::format("The networks in {} are an earlier study's; --save-weights renews them.",
                    (folder / "weights").string()));
  if (output_error() == EPIPE)
    warn(fmt::format("the output was closed early; the results are in {}", folder.string()));
  return results;
}

}  // namespace slalom::cli
