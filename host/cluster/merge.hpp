// Joins the stores of shards.
#pragma once

#include "host/store/store.hpp"

namespace slalom {

// The folders to read, checked. It leaves out the destination, and any folder that is empty, as a shard
// leaves it when it is killed at once. Throws InputError.
std::vector<std::filesystem::path> shard_folders(const std::vector<std::filesystem::path>& named,
                                                 const std::filesystem::path& destination);

// Takes all their runs, and records the study that was run last. Returns warnings.
std::vector<std::string> merge_into(Store& store, const std::vector<std::filesystem::path>& shards);

// A line for each problem and group of trainers that lacks seeds, or crashed on them.
std::vector<std::string> name_missing(const Results& results);

}  // namespace slalom
