#include "host/workers/worker.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "host/workers/python.hpp"

namespace slalom {
namespace {

std::string death_of(Process::Ending ending) {
  if (ending.signal == 0) return fmt::format("called exit({})", ending.status);
  switch (ending.signal) {
    case SIGSEGV:
      return "crashed with a segmentation fault (SIGSEGV)";
    case SIGABRT:
      return "aborted (SIGABRT)";
    case SIGBUS:
      return "crashed with a bus error (SIGBUS), as a truncated file does";
    case SIGILL:
      return "reached an illegal instruction (SIGILL); if it was built for a newer CPU, build it again here";
    case SIGKILL:
      return "was killed (SIGKILL), perhaps because the machine ran out of memory";
    default:
      return fmt::format("was ended by signal {} ({})", ending.signal, strsignal(ending.signal));
  }
}

// Keeps the messages that come before any damage.
void read_messages(std::string_view messages, Reply& reply) try {
  for (;;) {
    switch (wire::take<Message>(messages)) {
      case Message::name:
        reply.recordings.push_back({excerpt(wire::take<std::string>(messages)),
                                    std::vector(reply.curve.size(), static_cast<float>(no_value))});
        break;
      case Message::point:
        if (messages.size() < sizeof(Point) + reply.recordings.size() * sizeof(float)) throw wire::Damaged();
        reply.curve.push_back(wire::take<Point>(messages));
        for (Recording& recording : reply.recordings) recording.values.push_back(wire::take<float>(messages));
        break;
      case Message::failure:
        reply.failure = excerpt(wire::take<std::string>(messages));
        return;
      case Message::answer:
        reply.answer = messages;
        return;
      default:
        throw wire::Damaged();
    }
  }
} catch (const wire::Damaged& damage) {
  reply.failure = damage.what();
}

}  // namespace

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 500;
  return one_line(trim(text).substr(0, longest));
}

Worker::Worker(const std::string& level, const std::string& source)
    : mailbox_(memory_file("slalom-mailbox")), hang_limit_(hang_limit()) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "start a worker");
  socket_ = Descriptor(ends[0]);
  const Descriptor its_socket(ends[1]);
  checked(pipe2(ends.data(), O_CLOEXEC), "start a worker");
  output_ = Descriptor(ends[0]);
  const Descriptor its_output(ends[1]);
  checked(fcntl(output_.get(), F_SETFL, O_NONBLOCK), "start a worker");
  const Descriptor no_input(checked(open("/dev/null", O_RDONLY | O_CLOEXEC), "open /dev/null"));

  static_assert(mailbox_descriptor == 3 && socket_descriptor == 4);
  process_.emplace(
      worker_command(level, source, {"serve", std::to_string(getpid())}),
      std::vector{no_input.get(), its_output.get(), its_output.get(), mailbox_.get(), its_socket.get()});
}

void Worker::ask(const Request& request, int split) {
  write_request(mailbox_.get(), request);
  notify(socket_.get(), split);
  watch_ = Watch(request, hang_limit_);
  last_look_ = Clock::now();
}

void Worker::wait_for_any(std::span<Worker* const> workers, int descriptor) {
  // The socket comes first, so that what was printed before a notice is seen with it.
  std::vector<pollfd> watched;
  for (const Worker* worker : workers) {
    watched.push_back({worker->socket_.get(), POLLIN, 0});
    watched.push_back({worker->output_.get(), POLLIN, 0});
  }
  watched.push_back({descriptor, POLLIN, 0});
  if (poll(watched.data(), watched.size(), static_cast<int>(1000 * Watch::interval)) < 0 && errno != EINTR)
    checked(-1, "wait for the workers");
  for (std::size_t index = 0; index < workers.size(); ++index)
    workers[index]->attend(watched[2 * index].revents != 0, watched[2 * index + 1].revents != 0);
}

Reply Worker::wait_for_reply() {
  while (!reply_) wait_for_any(std::array{this});
  return *take_reply();
}

void Worker::attend(bool notified, bool printed) {
  if (printed && !read_output()) output_ = {};
  if (notified)
    return finish(await_notice(socket_.get()) ? std::nullopt : std::optional(death_of(process_->end())));

  const auto now = Clock::now();
  if (now - last_look_ < std::chrono::duration<double>(Watch::interval)) return;
  last_look_ = now;
  // A process that the plugin started can keep the socket's socket open after the worker has died.
  if (process_->has_ended()) return finish(death_of(process_->end()));
  if (auto offence = watch_.look(read_header(mailbox_.get()), process_->usage())) finish(std::move(offence));
}

// Empties the pipe and keeps the end of it. False once nothing can write to it.
bool Worker::read_output() {
  constexpr std::size_t kept = 4096;
  std::array<char, 1 << 16> piece;
  const long got = read(output_.get(), piece.data(), piece.size());
  if (got > 0) printed_.append(piece.data(), got);
  if (printed_.size() > kept) printed_.erase(0, printed_.size() - kept);
  return got != 0;
}

void Worker::finish(std::optional<std::string> death) {
  Reply& reply = reply_.emplace();
  if (death) {
    process_->end();
    read_output();
  }
  // Until the worker takes the request, that is what lies on the mailbox.
  if (!death || read_header(mailbox_.get()).heartbeat != request_heartbeat)
    read_messages(read_mailbox(mailbox_.get()), reply);
  if (death) reply.failure = std::move(*death);
  reply.killed = death.has_value();
  const std::string_view output = trim(printed_);
  reply.printed = excerpt(output.substr(output.rfind('\n') + 1));
  printed_.clear();
}

}  // namespace slalom
