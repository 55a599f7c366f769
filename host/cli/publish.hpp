// From the store to the files beside it.
#pragma once

#include "host/store/store.hpp"
#include "host/study/options.hpp"

namespace slalom::cli {

// Records the study in the store, and as study.toml and tuned.toml. A file that differs moves to earlier/.
void record_study(Store& store, const Outline& outline);

// Writes every file of the store's last study, prints the summary, and returns the results.
// Of the settings, it reads `figures`.
Results publish(const Store& store, const Settings& settings);

}  // namespace slalom::cli
