#include "host/workers/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <system_error>

#include "host/system/files.hpp"

namespace slalom {
namespace {

// Then it stands in the system call that sent the signal.
bool stopped_itself(pid_t id) {
  const long call = std::strtol(contents("/proc/" + std::to_string(id) + "/syscall").c_str(), nullptr, 10);
  return call == SYS_kill || call == SYS_tkill || call == SYS_tgkill;
}

// Before glibc 2.34, posix_spawn can only close them one by one.
std::vector<int> open_descriptors() {
  std::vector<int> numbers;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd"))
    numbers.push_back(std::stoi(entry.path().filename()));
  return numbers;
}

}  // namespace

std::vector<char*> argument_list(std::vector<std::string>& words) {
  std::vector<char*> list(words.size() + 1);
  for (std::size_t word = 0; word < words.size(); ++word) list[word] = words[word].data();
  return list;
}

Process::Process(std::vector<std::string> command, const std::vector<int>& descriptors) {
  // If we inherited it as ignored, the kernel would discard the child's status.
  std::signal(SIGCHLD, SIG_DFL);

  // Copies above the child's range, so that putting one in place overwrites no other.
  const auto count = static_cast<int>(descriptors.size());
  std::vector<Descriptor> copies;
  copies.reserve(count);
  for (const int descriptor : descriptors)
    copies.emplace_back(checked(fcntl(descriptor, F_DUPFD_CLOEXEC, count), "start a worker"));
  const std::vector<char*> arguments = argument_list(command);
  const std::vector<int> inherited = open_descriptors();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < count; ++number)
    posix_spawn_file_actions_adddup2(&actions, copies[number].get(), number);
  for (const int number : inherited)
    if (number >= count) posix_spawn_file_actions_addclose(&actions, number);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // Slurm sends SIGTERM to every process of a job. It is for us to end the child then, and no fault of its
  // run.
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGTERM);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  const int error = posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

Process::Usage Process::usage() const {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(id_, &clock) == 0) clock_gettime(clock, &time);
  const std::string status = contents("/proc/" + std::to_string(id_) + "/status");
  const auto field = [&](std::string_view name) {
    const std::size_t at = status.find(name);
    return at == std::string::npos ? "" : &status[at + name.size()];
  };
  const char state = *field("\nState:\t");
  return {static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec),
          1024 * std::strtoull(field("\nRssAnon:"), nullptr, 10),
          state == 'S' || (state == 'T' && stopped_itself(id_))};
}

bool Process::has_ended() const {
  siginfo_t ended{};
  return ending_ || waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

void Process::kill() const {
  if (ending_) return;  // the number may be another process's by now
  ::kill(-id_, SIGKILL);
  ::kill(id_, SIGKILL);  // in case it left its group
}

Process::Ending Process::end() {
  if (!ending_) {
    kill();
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
    ending_ = WIFSIGNALED(status) ? Ending{WTERMSIG(status), 0} : Ending{0, WEXITSTATUS(status)};
  }
  return *ending_;
}

}  // namespace slalom
