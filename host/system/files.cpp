#include "host/system/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace slalom {
namespace {

Mapping map(int file, std::size_t size, int protection, int sharing) {
  void* start = mmap(nullptr, size, protection, sharing | MAP_POPULATE, file, 0);
  checked(start == MAP_FAILED ? -1 : 0, "map shared memory");
  return {static_cast<std::byte*>(start), Unmap{size}};
}

}  // namespace

long checked(long result, const char* action) {
  if (result >= 0) return result;
  const int error = errno;
  throw std::system_error(error, std::generic_category(), std::string("cannot ") + action);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor memory_file(const char* purpose) {
  return Descriptor(checked(memfd_create(purpose, MFD_CLOEXEC), "create shared memory"));
}

void resize_file(int file, std::size_t size) {
  checked(ftruncate(file, static_cast<off_t>(size)), "enlarge shared memory");
}

void write_at(int file, std::size_t offset, std::string_view bytes, const char* action) {
  for (std::size_t done = 0; done < bytes.size();)
    done +=
        checked(pwrite(file, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done)), action);
}

std::string read_at(int file, std::size_t offset, std::size_t size) {
  // In pieces, so that a wrong size allocates no more than the file holds.
  constexpr std::size_t largest_piece = 1 << 20;
  std::string bytes;
  for (long got = 1; got > 0 && bytes.size() < size;) {
    const std::size_t done = bytes.size(), piece = std::min(size - done, largest_piece);
    bytes.resize(done + piece);
    got = checked(pread(file, &bytes[done], piece, static_cast<off_t>(offset + done)), "read shared memory");
    bytes.resize(done + got);
  }
  return bytes;
}

std::string contents(const std::filesystem::path& file) {
  const Descriptor opened(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes;
  std::array<char, 1 << 16> piece;
  for (long got = 0; (got = read(opened.get(), piece.data(), piece.size())) > 0;)
    bytes.append(piece.data(), got);
  return bytes;
}

void Unmap::operator()(std::byte* start) const { munmap(start, size); }

Mapping map_to_read(int file, std::size_t size) { return map(file, size, PROT_READ, MAP_PRIVATE); }

Mapping map_to_write(int file, std::size_t size) {
  return map(file, size, PROT_READ | PROT_WRITE, MAP_SHARED);
}

}  // namespace slalom
