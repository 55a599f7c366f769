#include "host/cluster/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/support/wording.hpp"

namespace slalom {
namespace {

namespace fs = std::filesystem;

// Of two records of a study that was tuned once, one that knows the winners is better, whatever the clocks
// say.
bool supersedes(const StudyRecord& candidate, const StudyRecord& held) {
  if (candidate.identity == held.identity && candidate.tuned_study.empty() != held.tuned_study.empty())
    return held.tuned_study.empty();
  return candidate.recorded > held.recorded;
}

// "seeds 2, 5-8"
std::string in_ranges(const std::vector<int>& seeds) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < seeds.size(); first = ++last) {
    while (last + 1 < seeds.size() && seeds[last + 1] == seeds[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(seeds[first])
                                   : fmt::format("{}-{}", seeds[first], seeds[last]));
  }
  return (seeds.size() == 1 ? "seed " : "seeds ") + first_few(ranges, 20);
}

std::vector<int> missing_seeds(const Entry& entry, int seeds) {
  std::vector<int> missing;
  auto run = entry.runs.begin();
  for (int seed = 1; seed <= seeds; ++seed)
    if (run == entry.runs.end() || run->seed != seed || (run++)->status == Status::crashed)
      missing.push_back(seed);
  return missing;
}

}  // namespace

std::vector<fs::path> shard_folders(const std::vector<fs::path>& named, const fs::path& destination) {
  std::vector<fs::path> folders;
  for (const fs::path& folder : named) {
    std::error_code absent;
    if (equivalent(folder, destination, absent) || (is_directory(folder, absent) && is_empty(folder, absent)))
      continue;
    const Store checked(folder, Store::read);
    folders.push_back(folder);
  }
  return folders;
}

std::vector<std::string> merge_into(Store& store, const std::vector<fs::path>& shards) {
  std::optional<StudyRecord> latest;
  std::map<std::string, std::vector<std::string>> folders_by_study;
  for (const fs::path& folder : shards) {
    const Store shard(folder, Store::read);
    store.take_all(shard);
    store.commit();
    auto study = shard.last_study();
    if (!study) continue;
    folders_by_study[study->identity].push_back(folder.string());
    if (!latest || supersedes(*study, *latest)) latest = std::move(study);
  }
  if (!latest) return {};
  store.record(*latest);
  store.commit();

  std::vector<std::string> warnings;
  for (const auto& [study, folders] : folders_by_study)
    if (study != latest->identity)
      warnings.push_back(fmt::format(
          "the study in {} differs from that in {}, which is reported: in its settings, data, plugins or "
          "instruction set (see SLALOM_LEVEL). The runs of both are kept",
          first_few(folders), folders_by_study[latest->identity][0]));
  return warnings;
}

std::vector<std::string> name_missing(const Results& results) {
  std::vector<std::string> lines;
  for (const ProblemResults& problem : results.problems) {
    std::map<std::vector<int>, std::vector<std::string>> trainers_by_gap;
    for (const Entry& entry : problem.entries)
      if (auto seeds = missing_seeds(entry, results.seeds); !seeds.empty())
        trainers_by_gap[seeds].push_back(results.trainers[entry.trainer]);
    for (const auto& [seeds, trainers] : trainers_by_gap)
      lines.push_back(fmt::format("{} {}: {} of {}", problem.dataset, problem.network, in_ranges(seeds),
                                  trainers.size() > 1 && trainers.size() == results.trainers.size()
                                      ? "every trainer"
                                      : joined(trainers)));
  }
  return lines;
}

}  // namespace slalom
