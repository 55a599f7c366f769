#include "host/workers/watch.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "core/training/heartbeat.hpp"

namespace slalom {
namespace {

// Generous room for what is not the trainer's own: copies of the data and the weights, a few passes over
// the training part, and the program, perhaps with a sanitizer.
std::size_t engine_memory(const Request& request) {
  const Architecture& architecture = request.settings.architecture;
  std::size_t units = 0;
  for (const Layer& layer : architecture.layers) units += layer.units;
  const std::size_t numbers = architecture.weight_count() + units * request.split.parts[Part::train].count;
  return (std::size_t{400} << 20U) + 2 * request.split.size + 8 * sizeof(double) * numbers;
}

}  // namespace

double hang_limit() {
  const char* text = std::getenv("SLALOM_HANG_SECONDS");
  if (text == nullptr || *text == '\0') return 10;
  const double seconds = parse_number(text).value_or(0);
  if (seconds <= 0)
    throw InputError(fmt::format("SLALOM_HANG_SECONDS is '{}'; it must be a number above 0", text));
  return seconds;
}

Watch::Watch(const Request& request, double hang_limit)
    : hang_limit_(hang_limit),
      budget_(request.settings.stop.seconds),
      memory_(request.settings.memory),
      engine_memory_(engine_memory(request)) {}

std::optional<std::string> Watch::look(const MailboxHeader& mailbox, const Process::Usage& usage) {
  if (last_) {
    const auto& [before, seconds_before] = *last_;
    const double spent = std::max(usage.seconds - seconds_before, usage.asleep ? interval : 0);
    const bool still = mailbox.heartbeat == before.heartbeat;
    // One long call is the engine's own work, and will return.
    const bool in_engine = still && mailbox.heartbeat % 2 == 0 && !usage.asleep;
    if ((mailbox.heartbeat & warming_up) != 0) {
      warming_up_ += spent;
    } else if (!in_engine) {
      since_call_ = still ? since_call_ + spent : 0;
      since_message_ += spent;
    }
    if (mailbox.size != before.size) since_message_ = 0;
  }
  last_ = {mailbox, usage.seconds};

  if (usage.bytes > engine_memory_ && usage.bytes - engine_memory_ > memory_)
    return fmt::format("took more than its {} MB of memory", memory_ >> 20U);
  if (const double limit = 60 * hang_limit_; warming_up_ > limit)
    return fmt::format("hung: it took over {} s to import or compile (SLALOM_HANG_SECONDS allows more)",
                       limit);
  if (since_call_ > hang_limit_)
    return fmt::format("hung: it {} for {} s without a call to the host (SLALOM_HANG_SECONDS allows more)",
                       usage.asleep ? "slept" : "ran", hang_limit_);
  // The engine checks the budget between steps. Time between messages includes scoring, hence the margin.
  if (budget_ && since_message_ > 4 * *budget_ + hang_limit_)
    return fmt::format("overran the run's budget of {} s in a step that did not return", *budget_);
  return std::nullopt;
}

}  // namespace slalom
