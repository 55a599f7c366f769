#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace slalom {

// A fault in what the user gave us. The message names the place, the value and the remedy.
// It ends the command with status 2; any other exception ends it with status 1.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws InputError.
template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw InputError(fmt::format(message, std::forward<Arguments>(arguments)...));
}

}  // namespace slalom
