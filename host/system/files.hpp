// Owners for the operating system's handles.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace slalom {

// Passes on a system call's result, or throws "cannot <action>: <errno's text>".
long checked(long result, const char* action);

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(long number) : number_(static_cast<int>(number)) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }

 private:
  int number_ = -1;
};

// A file that lives in memory, has no name, and goes with its last descriptor or mapping.
Descriptor memory_file(const char* purpose);
void resize_file(int file, std::size_t size);
void write_at(int file, std::size_t offset, std::string_view bytes,
              const char* action = "write to shared memory");
std::string read_at(int file, std::size_t offset, std::size_t size);  // shorter at the end of the file

// The whole of a file, or nothing if it cannot be read.
std::string contents(const std::filesystem::path& file);

struct Unmap {
  std::size_t size;
  void operator()(std::byte* start) const;
};
using Mapping = std::unique_ptr<std::byte, Unmap>;

// Both map every page at once, so that no page fault is charged to a trainer.
Mapping map_to_read(int file, std::size_t size);
Mapping map_to_write(int file, std::size_t size);

}  // namespace slalom
