#include "host/store/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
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

// Not the database itself: closing any descriptor of that would drop SQLite's locks on it.
Descriptor lock_file(const fs::path& folder) {
  if (access(folder.c_str(), W_OK) != 0) cannot_write(folder, {errno, std::generic_category()});
  Descriptor file(open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (file.get() < 0) cannot_write(folder, {errno, std::generic_category()});
  return file;
}

// Without them, two commands could write the database at once and ruin it.
void require_locks(const fs::path& folder) {
  struct flock probe {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = 1
  };
  if (fcntl(lock_file(folder).get(), F_SETLK, &probe) == 0 || errno == EACCES || errno == EAGAIN) return;
  refuse(
      "the file system of {} has no POSIX locks ({}), and results are not safe without them. Give --out a "
      "folder on another file system, such as your home, or ask for this one to be mounted with locks (on "
      "Lustre, "
      "the option flock)",
      folder.string(), std::generic_category().message(errno));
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
  require_locks(folder);
  lock_ = Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  if (lock_.get() < 0) cannot_write(folder, {errno, std::generic_category()});
  // Where folders cannot be locked, or from another host, SQLite's own lock still guards the runs.
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw InputError(fmt::format(
        "{} is in use by another command; wait for it to end, or choose another --out", folder.string()));
}

PublishingTurn::PublishingTurn(const fs::path& folder) : lock_(lock_file(folder)) {
  while (flock(lock_.get(), LOCK_EX) != 0 && errno == EINTR) continue;
}

}  // namespace slalom
