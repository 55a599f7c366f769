#include "datasets/read/file.hpp"

#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>
#include <utility>

#include "core/support/error.hpp"
#include "core/support/resources.hpp"
#include "core/support/wording.hpp"
#include "datasets/table/limits.hpp"
#include "datasets/table/source.hpp"

namespace slalom::data {
namespace {

void advise_pages(std::string_view bytes, int advice) {
  const auto page = static_cast<std::size_t>(getpagesize());
  void* start = const_cast<char*>(bytes.data());
  std::size_t size = bytes.size();
  if (std::align(page, page, start, size)) madvise(start, size - size % page, advice);
}

gzFile open_standard_input() {
  static bool used = false;
  if (std::exchange(used, true))
    refuse("standard input can be read only once; save it to a file, and name that");
  if (isatty(STDIN_FILENO) != 0)
    refuse("- stands for standard input, which is a terminal here; pipe the data in");
  return gzdopen(dup(STDIN_FILENO), "rb");
}

}  // namespace

std::string origin_of(const std::filesystem::path& file) {
  return file == standard_input ? "standard input" : file.string();
}

void release_pages(std::string_view bytes) { advise_pages(bytes, MADV_DONTNEED); }

void prefer_huge_pages(std::span<double> fresh) {
  advise_pages({reinterpret_cast<const char*>(fresh.data()), fresh.size_bytes()}, MADV_HUGEPAGE);
}

void check_unpacked_size(std::string_view origin, std::size_t bytes, std::size_t packed) {
  if (bytes > limits::file_bytes)
    refuse("{} holds more than the limit of {}; use a sample of it", origin,
           bytes_in_words(limits::file_bytes));
  if (bytes > limits::bomb_bytes && bytes / limits::bomb_ratio > packed)
    refuse("{} unpacks to over {} times its size; if it really is data, save it uncompressed", origin,
           limits::bomb_ratio);
}

std::string read_bytes(const std::filesystem::path& file) {
  const auto origin = origin_of(file);
  const bool piped = file == standard_input;
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(
      piped ? open_standard_input() : gzopen(file.c_str(), "rbe"), gzclose);
  if (!stream) refuse("cannot read {}: {}", origin, std::strerror(errno));
  std::error_code unsized;  // a pipe
  const auto stored = std::filesystem::file_size(piped ? "/dev/stdin" : file, unsized);

  std::string bytes;
  const auto make_room = [&](std::size_t size) {
    require_memory(static_cast<double>(size), fmt::format("{}: reading it", origin));
    bytes.reserve(size);
    advise_pages({bytes.data(), size}, MADV_HUGEPAGE);
  };
  if (!unsized) {
    check_unpacked_size(origin, stored, stored);
    make_room(stored);
  }
  std::array<char, 1U << 16U> piece;
  while (true) {
    const int count = gzread(stream.get(), piece.data(), piece.size());
    int status = Z_OK;
    gzerror(stream.get(), &status);  // from zlib 1.3.2, the next read forgets that the file was cut short
    if (status == Z_ERRNO) refuse("cannot read {}: {}", origin, std::strerror(errno));
    if (status != Z_OK) refuse("{} is a damaged or unfinished gzip file; copy or pack it again", origin);
    if (count <= 0) return bytes;
    const auto size = bytes.size() + count;
    check_unpacked_size(origin, size, gzoffset(stream.get()));
    if (size > bytes.capacity()) make_room(std::max(size, 2 * bytes.capacity()));
    bytes.append(piece.data(), count);
  }
}

std::vector<std::filesystem::path> visible_entries(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error))
    if (!entry.path().filename().string().starts_with('.')) entries.push_back(entry.path());
  if (error && error != std::errc::not_a_directory)
    refuse("cannot read {}: {}", folder.string(), error.message());
  std::ranges::sort(entries);
  return entries;
}

}  // namespace slalom::data
