#pragma once

#include <filesystem>

namespace slalom {

// Throws InputError unless results may go here: the folder is new, is empty, or holds results already.
void check_results_folder(const std::filesystem::path& folder);

// The right to write in a results folder, which is made if need be. Throws InputError if the folder fails
// the check above, is read-only, or is in use by another command.
class FolderClaim {
 public:
  explicit FolderClaim(const std::filesystem::path& folder);
  ~FolderClaim();
  FolderClaim(const FolderClaim&) = delete;
  FolderClaim& operator=(const FolderClaim&) = delete;

 private:
  int descriptor_;
};

}  // namespace slalom
