#include "host/race/facts.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <array>
#include <ctime>
#include <fstream>

#include "core/support/text.hpp"
#include "host/system/machine.hpp"

namespace slalom {
namespace {

std::string processor() {
  std::ifstream lines("/proc/cpuinfo");
  for (std::string line; std::getline(lines, line);)
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  return "unknown";
}

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 16> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d", std::gmtime(&now))};
}

}  // namespace

Facts machine_facts(const std::string& level) {
  utsname system{};
  uname(&system);
  return {{"slalom", SLALOM_VERSION},
          {"build", SLALOM_BUILD},
          {"instruction set", level},
          {"processor", processor()},
          {"usable cores", std::to_string(usable_cores())},
          {"system", fmt::format("{} {} {}", system.sysname, system.release, system.machine)},
          {"date", today()}};
}

}  // namespace slalom
