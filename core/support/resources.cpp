#include "core/support/resources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace slalom {
namespace {

Resources granted{[] { return 1U; }, [] { return SIZE_MAX; }};

}  // namespace

void grant_resources(Resources resources) { granted = resources; }

unsigned granted_cores() { return granted.cores(); }

void require_memory(double bytes, std::string_view what) {
  if (bytes < 8e6) return;  // not worth asking the kernel
  const auto room = static_cast<double>(granted.memory());
  if (bytes > room)
    throw InputError(
        fmt::format("{} would need {} of memory, and {} is available; use less, or a larger machine", what,
                    bytes_in_words(bytes), bytes_in_words(room)));
}

std::string bytes_in_words(double bytes) {
  return bytes < 1e9 ? fmt::format("{:.0f} MB", bytes / 1e6) : fmt::format("{:.1f} GB", bytes / 1e9);
}

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t number = next++; number < count; number = next++) {
      try {
        task(number);
      } catch (...) {
        failures[number] = std::current_exception();
        next = count;
      }
    }
  };
  {
    // A thread's stack and heap take address space, which may be capped.
    constexpr std::size_t thread_bytes = 256U << 20U;
    const auto threads =
        count < 2 ? 1 : std::min({count, std::size_t{granted.cores()}, granted.memory() / thread_bytes});
    std::vector<std::jthread> others;
    while (others.size() + 1 < threads) others.emplace_back(work);
    work();
  }
  for (const auto& failure : failures)
    if (failure) std::rethrow_exception(failure);
}

}  // namespace slalom
