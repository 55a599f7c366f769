// From the store to the files beside it.
#pragma once

#include "host/race/plan.hpp"
#include "host/store/store.hpp"

namespace slalom::cli {

// Before a study is recorded: writes its study.toml, and says how to get back the results that it replaces.
// `source` is the file that it was read from, if any, which is not shelved.
void make_way_for(const Plan& plan, const Store& store, const std::filesystem::path& source);

// The part of that which a merge needs, once it has recorded another study than `earlier`.
void retire(const StudyRecord& earlier, const std::filesystem::path& folder,
            const std::filesystem::path& source = {});

// Writes every file of the store's last study, prints the summary, and returns the results.
// Of the settings, it reads `figures`.
Results publish(const Store& store, const Settings& settings);

// The same for a folder that another command may be writing. An earlier study, which `study` names, goes to a
// folder of its own.
void publish(const std::filesystem::path& folder, const Settings& settings);

}  // namespace slalom::cli
