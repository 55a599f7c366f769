// How names in data are compared, and how they appear in messages.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "core/support/error.hpp"
#include "core/support/wording.hpp"

namespace slalom::data {

// Throws InputError.
template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw InputError(fmt::format(message, std::forward<Arguments>(arguments)...));
}

// Trimmed, and with spaces for control characters, so that it is safe on a terminal.
std::string printable(std::string_view text);

// Printable, and blind to letter case and to Unicode's several forms of one character.
std::string folded(std::string_view text);

std::string in_quotes(std::string_view text);  // printable, and cut short if it is long
std::string number_as_label(double number);    // the shortest spelling, and never "-0"

}  // namespace slalom::data
