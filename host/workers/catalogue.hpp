// Which trainers there are. Workers load the plugins; this process never does.
#pragma once

#include <slalom/abi.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace slalom {

// What a trainer or an option may be called, so that it can be written in NAME:KEY=VALUE and in a study.
inline constexpr std::string_view plain_name_rule = "of up to 64 letters, digits, '-' and '_'";
bool is_plain_name(std::string_view name);

// A copy of slalom_option that owns its texts.
struct OptionInfo {
  std::string name, help;
  slalom_option_type type;
  double value, low, high;
  bool low_excluded, high_excluded;
  slalom_search search;
  double search_low, search_high;

  bool accepts(double candidate) const;
  std::string rule() const;  // "a number above 0", "true or false"
};

struct TrainerInfo {
  std::string name, summary, citation;
  std::uint32_t needs;
  std::vector<OptionInfo> options;
  std::filesystem::path file;
  std::string fingerprint;  // a hash of the file's content
};

struct Catalogue {
  std::vector<TrainerInfo> trainers;    // by name
  std::vector<std::string> complaints;  // each names a file that was passed over, and says why
};

// What a plugin declares. Throws InputError, with the file's name and the reason, if it cannot be used.
TrainerInfo describe_plugin(const std::string& level, const std::filesystem::path& file);

// The shipped plugins of this level, then those in `folders` and in SLALOM_PLUGIN_PATH.
// A file may stand for a folder. Throws InputError for one of `folders` that does not exist.
Catalogue find_trainers(const std::string& level, const std::vector<std::filesystem::path>& folders);

}  // namespace slalom
