#include "host/system/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace slalom {

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)),
      draft_(path_.parent_path() / fmt::format(".{}.{}", path_.filename().string(), getpid())),
      stream_(std::fopen(draft_.c_str(), "we"), std::fclose) {
  require(stream_ != nullptr);
}

OutputFile::~OutputFile() { std::remove(draft_.c_str()); }

void OutputFile::write(std::string_view text) {
  require(std::fwrite(text.data(), 1, text.size(), stream_.get()) == text.size());
}

void OutputFile::commit() {
  require(std::fclose(stream_.release()) == 0);
  require(std::rename(draft_.c_str(), path_.c_str()) == 0);
}

void OutputFile::require(bool succeeded) const {
  if (succeeded) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + path_.string());
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace slalom
