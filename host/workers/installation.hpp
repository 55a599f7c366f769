// Where this program's other files are. The build tree and an installed tree have the same shape.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace slalom {

std::filesystem::path program_file();
std::filesystem::path shared_folder();  // holds data/ and studies/

// The instruction-set levels that are installed and that this CPU has, the best first. Never empty.
std::vector<std::string> usable_levels();

// A hash of the level's worker, which holds the engine.
std::string engine_fingerprint(const std::string& level);

// The cores that this process may use, by its affinity and its CPU quota.
unsigned usable_cores();

}  // namespace slalom
