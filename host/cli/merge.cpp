#include "host/cluster/merge.hpp"

#include <fmt/format.h>

#include "host/cli/command.hpp"
#include "host/cli/console.hpp"
#include "host/cli/publish.hpp"
#include "host/report/report.hpp"
#include "host/store/folder.hpp"
#include "host/system/shell.hpp"

namespace slalom::cli {
namespace {

int merge(const Arguments& arguments) {
  const auto folder = *arguments.settings.path("out");
  // A cluster's node may lack gnuplot, and that must not keep the runs from being merged.
  Settings settings = arguments.settings;
  try {
    if (settings.has("figures")) check_figures_can_be_drawn();
  } catch (const InputError& error) {
    warn(fmt::format("warning: {}. Then draw them with: slalom report {} --figures {}", error.what(),
                     shell_word(absolute(folder).lexically_normal().string()), settings.text("figures")));
    settings.erase("figures");
  }
  const auto sources = shard_folders({arguments.words.begin(), arguments.words.end()}, folder);
  const FolderClaim claim(folder);
  Store store(folder, Store::write);
  const auto earlier = store.last_study();
  for (const std::string& warning : merge_into(store, sources)) warn("warning: " + warning);
  if (const auto now = store.last_study(); earlier && now && now->identity != earlier->identity)
    retire(*earlier, folder);
  const auto missing = name_missing(publish(store, settings));
  say(missing.empty() ? "No run is missing." : "\nMissing:");
  for (const std::string& line : missing) say("  " + paragraph(line, 4));
  return 0;
}

}  // namespace

Command merge_command() {
  return {
      "merge",
      "DIR...",
      "join the results of shards",
      "Copies the runs of several results folders into one, reports the study that was run last, and names "
      "the runs that it still lacks. The folders themselves are not changed.",
      {"out", "figures"},
      {{"slalom merge shard-1 shard-2 --out results",
        "after slalom run --shard 1/2 --out shard-1, and so on"}},
      merge};
}

}  // namespace slalom::cli
