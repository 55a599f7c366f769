// What this process may use of the machine.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "core/support/error.hpp"

namespace slalom {

// By its affinity and its CPU quota.
unsigned usable_cores();

// The bytes that can still be had: the least of free memory, the control group's room, and the room
// under the caps on address space and data.
std::size_t available_memory();

// Throws InputError if `bytes` are more than that. `what` starts the message: "big.csv: the table".
// A double, so that callers can multiply untrusted sizes without overflow.
void require_memory(double bytes, std::string_view what);

std::string bytes_in_words(double bytes);  // "1.5 GB"

// Runs `job`, and turns a lack of memory that nobody foresaw into the same kind of refusal.
template <class Job>
auto within_memory(const std::string& what, Job job) {
  try {
    return job();
  } catch (const std::bad_alloc&) {
    throw InputError(what + " needs more memory than is available; use less, or a larger machine");
  }
}

// Calls `task` with 0 to count - 1, on all cores. Rethrows the exception of the lowest number that threw.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace slalom
