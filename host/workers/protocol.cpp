#include "host/workers/protocol.hpp"

#include <sys/socket.h>

#include <array>

namespace slalom {
namespace {

// One byte, with room for one descriptor.
struct Ring {
  char byte = 0;
  iovec payload{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{nullptr, 0, &payload, 1, control.data(), control.size(), 0};
};

}  // namespace

Patterns patterns_at(const std::byte* course, const PartLayout& part) {
  const auto at = [&](Extent extent) { return extent.size == 0 ? nullptr : course + extent.offset; };
  return {part.count,
          at(part.inputs),
          at(part.targets),
          reinterpret_cast<const std::int32_t*>(at(part.classes)),
          {at(part.nonzeros), part.nonzeros.size}};
}

void write_request(int desk, const Request& request) {
  std::string bytes(sizeof(DeskHeader), '\0');
  wire::put(bytes, request);
  const DeskHeader header{.pulse = request_pulse, .size = bytes.size() - sizeof(DeskHeader)};
  std::memcpy(bytes.data(), &header, sizeof header);
  write_at(desk, 0, bytes);
}

DeskHeader read_header(int desk) {
  DeskHeader header{};
  read_at(desk, 0, sizeof header).copy(reinterpret_cast<char*>(&header), sizeof header);
  return header;
}

std::string read_desk(int desk) { return read_at(desk, sizeof(DeskHeader), read_header(desk).size); }

void ring(int bell, int course) {
  Ring ring;
  if (course < 0) {
    ring.message.msg_controllen = 0;
  } else {
    cmsghdr* attachment = CMSG_FIRSTHDR(&ring.message);
    attachment->cmsg_len = CMSG_LEN(sizeof course);
    attachment->cmsg_level = SOL_SOCKET;
    attachment->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(attachment), &course, sizeof course);
  }
  if (sendmsg(bell, &ring.message, MSG_NOSIGNAL) < 0 && errno != EPIPE && errno != ECONNRESET)
    checked(-1, "pass a message between slalom and its worker");
}

std::optional<Descriptor> hear(int bell) {
  Ring ring;
  long got = 0;
  while ((got = recvmsg(bell, &ring.message, MSG_CMSG_CLOEXEC)) < 0 && errno == EINTR) continue;
  if (got <= 0) return std::nullopt;
  int course = -1;
  if (const cmsghdr* attachment = CMSG_FIRSTHDR(&ring.message))
    std::memcpy(&course, CMSG_DATA(attachment), sizeof course);
  return Descriptor(course);
}

}  // namespace slalom
