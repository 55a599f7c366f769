#pragma once

#include <filesystem>

#include "host/system/files.hpp"

namespace slalom {

// Throws InputError unless results may go here: the folder is new, is empty, or holds results already.
void check_results_folder(const std::filesystem::path& folder);

// The right to write in a results folder, which is made if need be. Throws InputError if the folder fails
// the check above, is read-only, or is in use by another command.
class FolderClaim {
 public:
  explicit FolderClaim(const std::filesystem::path& folder);

 private:
  Descriptor lock_;
};

}  // namespace slalom
