// The worker's side of the desk. A note costs no system call, and outlives the worker.
#pragma once

#include "host/workers/protocol.hpp"

namespace slalom {

class Desk {
 public:
  explicit Desk(int file) : file_(file), header_(map_to_write(file, sizeof(Header))) {}

  std::atomic<std::uint64_t>& pulse() { return header().pulse; }

  // Clears the desk for notes.
  Request take_request() {
    const std::string bytes = read_desk(file_);
    header().size = size_ = 0;
    pulse() = 0;
    std::string_view rest = bytes;
    return wire::take<Request>(rest);
  }

  // A note is added piece by piece, and slalom sees it only when it is whole.
  template <class... Pieces>
  void add(const Pieces&... pieces) {
    (wire::put(note_, pieces), ...);
  }

  void commit() {
    const std::size_t end = sizeof(Header) + size_ + note_.size();
    if (!whole_ || end > whole_.get_deleter().size) {
      const std::size_t room = std::max<std::size_t>(end + end / 2, 8192);
      resize_file(file_, room);
      whole_ = map_to_write(file_, room);
    }
    std::memcpy(whole_.get() + sizeof(Header) + size_, note_.data(), note_.size());
    size_ += note_.size();
    header().size.store(size_, std::memory_order_release);
    note_.clear();
  }

 private:
  struct Header {
    std::atomic<std::uint64_t> pulse, size;
  };
  static_assert(sizeof(Header) == sizeof(DeskHeader));

  Header& header() { return *reinterpret_cast<Header*>(header_.get()); }

  int file_;
  Mapping header_, whole_;  // the first never moves, because the engine points into it
  std::size_t size_ = 0;
  std::string note_;
};

}  // namespace slalom
