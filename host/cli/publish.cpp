#include "host/cli/publish.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "host/cli/console.hpp"
#include "host/cli/networks.hpp"
#include "host/cluster/slurm.hpp"
#include "host/race/written.hpp"
#include "host/report/report.hpp"
#include "host/store/folder.hpp"
#include "host/system/files.hpp"
#include "host/system/output_file.hpp"
#include "host/system/shell.hpp"

namespace slalom::cli {
namespace {

namespace fs = std::filesystem;

// Into earlier/, under a name that no other text has.
fs::path shelve(const fs::path& file) {
  const fs::path shelf = file.parent_path() / "earlier";
  create_directory(shelf);
  const std::string text = contents(file);
  fs::path place;
  for (int number = 1; place.empty() || (exists(place) && contents(place) != text); ++number)
    place = shelf / fmt::format("{}-{}.toml", file.stem().string(), number);
  rename(file, place);
  return place;
}

// What is there is kept. That needs no mention if it is `stored`, which slalom report can bring back.
void replace_study(const fs::path& file, const std::string& text, const std::string& stored = "") {
  if (exists(file)) {
    const std::string before = contents(file);
    if (before == text) return;
    const fs::path place = shelve(file);
    if (file.stem() == "study" && before != stored)
      say(fmt::format("The study that was here is now {}.", place.string()));
  }
  write_file(file, text);
}

StudyRecord last_study(const Store& store) {
  if (auto record = store.last_study()) return std::move(*record);
  refuse("{} holds no study yet; start one with slalom run", store.folder().string());
}

Results write_files(const Store& store, const StudyRecord& record, const fs::path& folder,
                    const Settings& settings) {
  Results results = store.results(record);
  results.command = "slalom run " + shell_word((folder / "study.toml").string());
  const Analysis analysis = analyse(results);
  const std::string winners = record.tuned_study.empty() ? tuned_study(results) : record.tuned_study;
  std::vector<std::string> networks;
  try {
    replace_study(folder / "study.toml", results.study);
    if (!winners.empty()) replace_study(folder / "tuned.toml", winners);
    if (record.save_weights) networks = write_networks(store, results, analysis, folder / "weights");
    say(write_report(results, analysis,
                     {folder, settings.choice<FigureFormat>("figures"), isatty(STDOUT_FILENO) != 0}));
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("{}. The runs are safe; mend that, then write: slalom report {}",
                                         error.what(), shell_word(store.folder().string())));
  }

  say(fmt::format("\nReport: {}", (folder / "report.html").string()));
  if (!winners.empty())
    say(fmt::format("The typical winners of tuning, as a study: {}", (folder / "tuned.toml").string()));
  if (!networks.empty()) say("To predict with the average of the leading trainer's networks:");
  for (const std::string& files : networks) say(fmt::format("  slalom predict {} FILE", files));
  if (!record.save_weights && exists(folder / "weights"))
    say(fmt::format("The networks in {} are an earlier study's; --save-weights renews them.",
                    (folder / "weights").string()));
  if (output_error() == EPIPE)
    warn(fmt::format("the output was closed early; the results are in {}", folder.string()));
  return results;
}

}  // namespace

void make_way_for(const Plan& plan, const Store& store, const fs::path& source) {
  const StudyRecord record = record_of(plan);
  const auto earlier = store.last_study();
  const bool changed = earlier && earlier->identity != record.identity;
  replace_study(store.folder() / "study.toml", record.results.study, changed ? earlier->results.study : "");
  if (changed) retire(*earlier, store.folder(), source);
}

void retire(const StudyRecord& earlier, const fs::path& folder, const fs::path& source) {
  if (std::error_code absent;
      exists(folder / "tuned.toml") && !equivalent(source, folder / "tuned.toml", absent))
    shelve(folder / "tuned.toml");
  say(
      fmt::format("The study, its data or its code has changed. The earlier results stay stored:\n  slalom "
                  "report {} --study {}",
                  shell_word(folder.string()), earlier.number));
}

Results publish(const Store& store, const Settings& settings) {
  const PublishingTurn turn(store.folder());
  return write_files(store, last_study(store), store.folder(), settings);
}

void publish(const fs::path& folder, const Settings& settings) {
  require_store(folder);
  const PublishingTurn turn(folder);
  Store store(folder, Store::read);
  include_shards(store);
  const StudyRecord last = last_study(store);
  const auto number = static_cast<int>(settings.count("study").value_or(last.number));
  const auto record = store.study(number);
  if (!record)
    settings.value("study").refuse(fmt::format(
        "{} has no such study; they count from 1, and its latest is {}", folder.string(), last.number));
  const fs::path place = number == last.number ? folder : folder / "earlier" / std::to_string(number);
  create_directories(place);
  write_files(store, *record, place, settings);
}

}  // namespace slalom::cli
