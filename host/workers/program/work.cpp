#include "host/workers/program/work.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cfenv>
#include <chrono>
#include <csignal>
#include <cstdio>

#include "core/training/run.hpp"
#include "host/workers/installation.hpp"
#include "host/workers/program/mailbox.hpp"
#include "host/workers/program/plugin.hpp"

namespace slalom {
namespace {

// The default mode, whatever a plugin left behind, but with subnormals flushed: they are a hundred times
// slower, and would punish a trainer for converging.
void set_floating_point_mode() {
  std::fesetenv(FE_DFL_ENV);
#if defined(__x86_64__)
  constexpr unsigned flush_results = 0x8000, flush_operands = 0x40;
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | flush_results | flush_operands);
#elif defined(__aarch64__)
  constexpr std::uint64_t flush = 1U << 24U;
  __asm__ volatile("msr fpcr, %0" : : "r"(flush));
#endif
}

const Guest* guest = nullptr;  // the trainer, if the program that loaded this library brought it

std::string fingerprint_of(const Request& request) {
  if (guest == nullptr) return file_fingerprint(request.plugin);
  if (guest->trainer == nullptr) throw UnusablePlugin(guest->failure);
  return guest->fingerprint;
}

const slalom_trainer& load(const Request& request, Mailbox& mailbox) {
  mailbox.heartbeat() = 1;
  const slalom_trainer* trainer = guest != nullptr ? guest->trainer : &load_plugin(request.plugin);
  mailbox.heartbeat() = 0;
  return *trainer;
}

const slalom_trainer& trainer_for(const Request& request, Mailbox& mailbox) {
  static const slalom_trainer* loaded = nullptr;
  if (loaded == nullptr) {
    if (fingerprint_of(request) != request.fingerprint)
      throw UnusablePlugin("was rebuilt, edited or removed while slalom ran; run the command again");
    loaded = &load(request, mailbox);
  }
  return *loaded;
}

Outcome run(const Request& request, int split_file, Mailbox& mailbox, decltype(Observer::on_point) on_point) {
  const slalom_trainer& trainer = trainer_for(request, mailbox);
  const SplitLayout& layout = request.split;
  const Mapping mapping = map_to_read(split_file, layout.size);
  Split split{layout.precision};
  for (const Part part : parts) split.parts[part] = patterns_at(mapping.get(), layout.parts[part]);
  if (const Extent units = layout.target_units; units.size > 0)
    split.target_units = {reinterpret_cast<const double*>(mapping.get() + units.offset),
                          units.size / sizeof(double)};
  set_floating_point_mode();
  return train(trainer, request.settings, split,
               {std::move(on_point), &mailbox.heartbeat(), guest != nullptr ? guest->warm_up : nullptr,
                guest != nullptr});
}

Outcome run_with_messages(const Request& request, int split_file, Mailbox& mailbox) {
  std::size_t named = 0;
  return run(request, split_file, mailbox, [&](const Point& point, std::span<const Recorded> recorded) {
    for (; named < recorded.size(); ++named) mailbox.add(Message::name, recorded[named].name);
    mailbox.add(Message::point, point);
    for (const Recorded& entry : recorded) mailbox.add(static_cast<float>(entry.value));
    mailbox.commit();
  });
}

TrainerInfo description(const Request& request, Mailbox& mailbox) {
  std::string fingerprint = fingerprint_of(request);
  TrainerInfo info = describe(load(request, mailbox));
  info.fingerprint = std::move(fingerprint);
  return info;
}

std::vector<double> outputs(const Request& request, int split_file) {
  const Mapping mapping = map_to_read(split_file, request.split.size);
  set_floating_point_mode();
  return apply(request.settings.architecture, request.settings.initialisation.weights,
               patterns_at(mapping.get(), request.split.parts[Part::train]), request.split.precision);
}

void answer(const Request& request, int split_file, Mailbox& mailbox) try {
  switch (request.action) {
    case Action::describe:
      return mailbox.add(Message::answer, description(request, mailbox));
    case Action::train:
      return mailbox.add(Message::answer, run_with_messages(request, split_file, mailbox));
    case Action::apply:
      return mailbox.add(Message::answer, outputs(request, split_file));
  }
} catch (const UnusablePlugin& error) {
  mailbox.add(Message::failure, std::string(error.what()));
} catch (const std::bad_alloc&) {
  mailbox.add(Message::failure, std::string("ran out of memory"));
} catch (const std::exception& error) {
  mailbox.add(Message::failure, fmt::format("failed: {}", error.what()));
}

int serve(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) return 1;  // it died before that took effect
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  // If the machine runs out of memory, a run should go, and not slalom.
  const Descriptor victim(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC));
  dprintf(victim.get(), "1000");
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // Memory that a trainer frees in one step is kept for the next, which would else pay for new pages.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);

  std::optional<Mailbox> mailbox;
  while (const std::optional<Descriptor> split = await_notice(socket_descriptor)) {
    const auto start = std::chrono::steady_clock::now();
    if (!mailbox) mailbox.emplace(mailbox_descriptor);
    answer(mailbox->take_request(), split->get(), *mailbox);
    mailbox->commit();
    std::fflush(stdout);
    // An idle worker should hold little. A run this short cannot have touched much.
    if (std::chrono::steady_clock::now() - start > std::chrono::milliseconds(2)) malloc_trim(0);
    notify(socket_descriptor);
  }
  std::_Exit(0);
}

int debug(int mailbox_file, int split_file) {
  Mailbox mailbox(mailbox_file);
  const Request request = mailbox.take_request();
  const Outcome outcome =
      run(request, split_file, mailbox, [](const Point& point, std::span<const Recorded> recorded) {
        fmt::print("epoch {}: train_loss {:.6g}", point.epoch, point.scores[loss_of(Part::train)]);
        for (const Recorded& entry : recorded) fmt::print(", {} {:.6g}", entry.name, entry.value);
        fmt::print("\n");
        std::fflush(stdout);
      });
  fmt::print("status {}{}{}\n", name_of(outcome.status), outcome.message.empty() ? "" : ": ",
             outcome.message);
  return outcome.status == Status::crashed ? 1 : 0;
}

}  // namespace

int work(int count, char** words, const Guest* its_guest) try {
  guest = its_guest;
  const std::string_view mode = count > 1 ? words[1] : "";
  if (mode == "serve" && count == 3) return serve(std::stoi(words[2]));
  if (mode == "debug" && count == 4) return debug(std::stoi(words[2]), std::stoi(words[3]));
  std::fputs(
      "slalom starts this program itself. To run one trainer in one process, use slalom run --debug.\n",
      stderr);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "slalom-worker: %s\n", error.what());
  return 1;
}

}  // namespace slalom
