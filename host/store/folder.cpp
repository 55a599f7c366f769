#include "host/store/folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "core/support/error.hpp"
#include "host/store/store.hpp"

namespace slalom {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& folder, const std::error_code& cause) {
  throw InputError(
      fmt::format("cannot write results in {}: {}; choose another --out", folder.string(), cause.message()));
}

}  // namespace

void check_results_folder(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator files(folder, error);
  if (error == std::errc::no_such_file_or_directory) {
    fs::path parent = absolute(folder);
    while (!exists(parent, error) && parent.has_relative_path()) parent = parent.parent_path();
    if (access(parent.c_str(), W_OK) != 0) cannot_write(folder, {errno, std::generic_category()});
    return;
  }
  if (error) cannot_write(folder, error);
  if (exists(folder / store_name, error)) return;
  for (const auto& file : files)
    if (const auto name = file.path().filename().string(); !name.starts_with('.'))
      throw InputError(fmt::format(
          "{} holds other files, such as {}, and no results of slalom's; give --out a new or empty folder",
          folder.string(), name));
}

FolderClaim::FolderClaim(const fs::path& folder) {
  check_results_folder(folder);
  std::error_code error;
  create_directories(folder, error);
  if (error) cannot_write(folder, error);
  lock_ = Descriptor(access(folder.c_str(), W_OK) == 0 ? open(folder.c_str(), O_RDONLY | O_CLOEXEC) : -1);
  if (lock_.get() < 0) cannot_write(folder, {errno, std::generic_category()});
  // On a file system without such locks, or from another host, SQLite's own lock still guards the runs.
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw InputError(fmt::format(
        "{} is in use by another command; wait for it to end, or choose another --out", folder.string()));
}

}  // namespace slalom
