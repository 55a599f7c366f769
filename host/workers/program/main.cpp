// slalom-worker: does slalom's errands with one plugin, on one instruction-set level's engine.
#include <fcntl.h>
#include <fmt/core.h>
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
#include "host/workers/program/desk.hpp"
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

const slalom_trainer& trainer_for(const Request& request, Desk& desk) {
  static const slalom_trainer* loaded = nullptr;
  if (loaded == nullptr) {
    if (file_fingerprint(request.plugin) != request.fingerprint)
      throw UnusablePlugin("was rebuilt or removed while slalom ran; run the command again");
    desk.pulse() = 1;
    loaded = &load_plugin(request.plugin);
    desk.pulse() = 0;
  }
  return *loaded;
}

Outcome run(const Request& request, int course_file, Desk& desk, decltype(Observer::on_point) on_point) {
  const slalom_trainer& trainer = trainer_for(request, desk);
  const CourseLayout& layout = request.course;
  const Mapping mapping = map_to_read(course_file, layout.size);
  Course course{layout.precision};
  for (const Part part : parts) course.parts[part] = patterns_at(mapping.get(), layout.parts[part]);
  if (const Extent units = layout.target_units; units.size > 0)
    course.target_units = {reinterpret_cast<const double*>(mapping.get() + units.offset),
                           units.size / sizeof(double)};
  set_floating_point_mode();
  return train(trainer, request.settings, course, {std::move(on_point), &desk.pulse()});
}

Outcome run_with_notes(const Request& request, int course_file, Desk& desk) {
  std::size_t named = 0;
  return run(request, course_file, desk, [&](const Point& point, std::span<const Recorded> recorded) {
    for (; named < recorded.size(); ++named) desk.add(Note::name, recorded[named].name);
    desk.add(Note::point, point);
    for (const Recorded& entry : recorded) desk.add(static_cast<float>(entry.value));
    desk.commit();
  });
}

TrainerInfo description(const Request& request, Desk& desk) {
  std::string fingerprint = file_fingerprint(request.plugin);
  desk.pulse() = 1;
  TrainerInfo info = describe(load_plugin(request.plugin));
  info.fingerprint = std::move(fingerprint);
  return info;
}

std::vector<double> outputs(const Request& request, int course_file) {
  const Mapping mapping = map_to_read(course_file, request.course.size);
  set_floating_point_mode();
  return apply(request.settings.architecture, request.settings.initialisation.weights,
               patterns_at(mapping.get(), request.course.parts[Part::train]), request.course.precision);
}

void answer(const Request& request, int course_file, Desk& desk) try {
  switch (request.errand) {
    case Errand::describe:
      return desk.add(Note::answer, description(request, desk));
    case Errand::train:
      return desk.add(Note::answer, run_with_notes(request, course_file, desk));
    case Errand::apply:
      return desk.add(Note::answer, outputs(request, course_file));
  }
} catch (const UnusablePlugin& error) {
  desk.add(Note::failure, std::string(error.what()));
} catch (const std::bad_alloc&) {
  desk.add(Note::failure, std::string("ran out of memory"));
} catch (const std::exception& error) {
  desk.add(Note::failure, fmt::format("failed: {}", error.what()));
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

  std::optional<Desk> desk;
  while (const std::optional<Descriptor> course = hear(bell_descriptor)) {
    const auto start = std::chrono::steady_clock::now();
    if (!desk) desk.emplace(desk_descriptor);
    answer(desk->take_request(), course->get(), *desk);
    desk->commit();
    std::fflush(stdout);
    // An idle worker should hold little. A run this short cannot have touched much.
    if (std::chrono::steady_clock::now() - start > std::chrono::milliseconds(2)) malloc_trim(0);
    ring(bell_descriptor);
  }
  std::_Exit(0);
}

int debug(int desk_file, int course_file) {
  Desk desk(desk_file);
  const Request request = desk.take_request();
  const Outcome outcome =
      run(request, course_file, desk, [](const Point& point, std::span<const Recorded> recorded) {
        fmt::print("epoch {}: train_mse {:.6g}", point.epoch, point.scores[Metric::train_mse]);
        for (const Recorded& entry : recorded) fmt::print(", {} {:.6g}", entry.name, entry.value);
        fmt::print("\n");
        std::fflush(stdout);
      });
  fmt::print("status {}{}{}\n", name_of(outcome.status), outcome.message.empty() ? "" : ": ",
             outcome.message);
  return outcome.status == Status::crashed ? 1 : 0;
}

}  // namespace
}  // namespace slalom

int main(int count, char** words) try {
  const std::string_view mode = count > 1 ? words[1] : "";
  if (mode == "serve" && count == 3) return slalom::serve(std::stoi(words[2]));
  if (mode == "debug" && count == 4) return slalom::debug(std::stoi(words[2]), std::stoi(words[3]));
  std::fputs(
      "slalom starts this program itself. To run one trainer in one process, use slalom run --debug.\n",
      stderr);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "slalom-worker: %s\n", error.what());
  return 1;
}
