#include "host/cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <ctime>

#include "core/support/wording.hpp"

namespace slalom::cli {
namespace {

constexpr const char* erase_line = "\r\033[K";

std::atomic<int> caught_signal = 0;

std::string time_left(double elapsed, double share) {
  if (share <= 0) return "";
  const double seconds = std::ceil(elapsed * (1 - share) / share);
  if (seconds < 100) return fmt::format(", {:.0f} s left", seconds);
  if (seconds < 6000) return fmt::format(", {:.0f} min left", seconds / 60);
  return fmt::format(", {:.1f} h left", seconds / 3600);
}

// `timeout` and Slurm can send one signal twice at once, which is not a user losing patience.
void note_signal(int number) {
  static std::atomic<std::time_t> first;
  if (caught_signal.exchange(number) == 0) {
    first = std::time(nullptr);
  } else if (std::time(nullptr) - first > 1) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

void handle_interruptions(void (*handler)(int)) {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, handler);
}

}  // namespace

ProgressLine::ProgressLine(std::string activity) : activity_(std::move(activity)) {
  const char* terminal = std::getenv("TERM");
  terminal_ = isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

ProgressLine::~ProgressLine() {
  if (terminal_ && shown_ != start_) std::fputs(erase_line, stderr);
}

void ProgressLine::show(const Progress& progress) {
  using std::chrono::milliseconds;
  if (Clock::now() - shown_ < milliseconds(terminal_ ? 100 : 30'000)) return;
  shown_ = Clock::now();
  const auto state =
      fmt::format("{} of {}{}", grouped(progress.done), counted(progress.total, "run"),
                  time_left(std::chrono::duration<double>(shown_ - start_).count(), progress.share));
  constexpr std::size_t width = 24;
  const std::string bar(static_cast<std::size_t>(progress.share * width), '#');
  const auto line = terminal_ ? fmt::format("{}{} [{:.<{}}] {}", erase_line, activity_, bar, width, state)
                              : fmt::format("{}: {}\n", activity_, state);
  std::fputs(line.c_str(), stderr);
}

Interruption::Interruption() { handle_interruptions(note_signal); }

Interruption::~Interruption() { handle_interruptions(SIG_DFL); }

int Interruption::signal() const { return caught_signal; }

}  // namespace slalom::cli
