// How slalom talks to a worker.
//
// The two share a file in memory, the desk. slalom writes a request there and rings a bell, which is one
// byte on a socket. The worker replaces the request with notes as it goes, and rings back. So whatever
// happens to the worker, slalom can read how far it got.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "core/network/patterns.hpp"
#include "core/training/outcome.hpp"
#include "core/training/settings.hpp"
#include "host/system/files.hpp"
#include "host/workers/catalogue.hpp"
#include "host/workers/wire.hpp"

namespace slalom {

// Where a course's arrays lie in its file. An array of no bytes is absent.
struct Extent {
  std::size_t offset = 0, size = 0;
};
struct PartLayout {
  std::size_t count = 0;
  Extent inputs, targets, classes, nonzeros;
};
struct CourseLayout {
  Precision precision = Precision::f32;
  PerPart<PartLayout> parts;
  Extent target_units;
  std::size_t size = 0;
};

Patterns patterns_at(const std::byte* course, const PartLayout& part);

enum class Errand : std::uint8_t { describe, train, apply };

struct Request {
  Errand errand;
  std::string plugin, fingerprint;  // to train, the file must still have this fingerprint
  CourseLayout course;
  RunSettings settings;  // to apply: the architecture, and the weights as its initialisation
};

// Each note is one of these, then what the comment says.
enum class Note : std::uint8_t {
  name,     // string: of the next recording
  point,    // Point, then one float for each name so far
  failure,  // string: why the errand could not be done
  answer,   // by errand: TrainerInfo, Outcome, or vector<double>
};

// The start of the desk. `size` bytes of request or notes follow it.
struct DeskHeader {
  std::uint64_t pulse;  // as in Observer; odd too while the plugin loads
  std::uint64_t size;
};

inline constexpr std::uint64_t request_pulse = UINT64_MAX;  // until the worker has taken the request

inline constexpr int desk_descriptor = 3, bell_descriptor = 4;  // in the worker

void write_request(int desk, const Request& request);
DeskHeader read_header(int desk);
std::string read_desk(int desk);  // what follows the header

// A ring can bring a course's file along. It is lost if the other side is gone.
void ring(int bell, int course = -1);
// Waits for a ring, and gives the file that came with it, if any. Nothing if the other side is gone.
std::optional<Descriptor> hear(int bell);

// The structured bindings stop compiling when a type gains a member that would be left behind.
namespace wire {

template <>
struct Members<Architecture> {
  static auto of(auto& value) {
    auto& [layers, loss, reduction] = value;
    return std::tie(layers, loss, reduction);
  }
};

template <>
struct Members<Initialisation> {
  static auto of(auto& value) {
    auto& [range, weights] = value;
    return std::tie(range, weights);
  }
};

template <>
struct Members<RunSettings> {
  static auto of(auto& value) {
    auto& [network, start, stop, seed, options, batch, slope, every, keep, memory] = value;
    return std::tie(network, start, stop, seed, options, batch, slope, every, keep, memory);
  }
};

template <>
struct Members<Request> {
  static auto of(auto& value) {
    auto& [errand, plugin, fingerprint, course, settings] = value;
    return std::tie(errand, plugin, fingerprint, course, settings);
  }
};

template <>
struct Members<Outcome> {
  static auto of(auto& value) {
    auto& [status, message, final, rmse, weights] = value;
    return std::tie(status, message, final, rmse, weights);
  }
};

template <>
struct Members<OptionInfo> {
  static auto of(auto& value) {
    auto& [name, help, type, initial, low, high, low_out, high_out, search, from, to] = value;
    return std::tie(name, help, type, initial, low, high, low_out, high_out, search, from, to);
  }
};

template <>
struct Members<TrainerInfo> {
  static auto of(auto& value) {
    auto& [name, summary, citation, needs, options, file_that_the_host_knows, fingerprint] = value;
    return std::tie(name, summary, citation, needs, options, fingerprint);
  }
};

}  // namespace wire
}  // namespace slalom
