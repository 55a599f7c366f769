// Where this program's other files are. The build tree and an installed tree have the same shape.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace slalom {

std::filesystem::path program_file();
std::filesystem::path installed_folder();  // holds bin/, include/, lib/ and share/
std::filesystem::path shared_folder();     // holds data/ and studies/

// The instruction-set levels that are installed and that this CPU has, the best first. Never empty.
// SLALOM_LEVEL narrows them to one; InputError if that is not among them.
std::vector<std::string> usable_levels();

std::filesystem::path worker_file(const std::string& level);
std::filesystem::path plugin_folder(const std::string& level);  // of the shipped plugins

// A hash of the file's content.
std::string file_fingerprint(const std::filesystem::path& file);

// A hash of the level's worker, which holds the engine.
std::string engine_fingerprint(const std::string& level);

}  // namespace slalom
