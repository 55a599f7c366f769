#pragma once

#include <fmt/format.h>

#include <string>

#include "host/report/content/chart.hpp"
#include "host/report/content/table.hpp"

namespace slalom::report {

inline constexpr std::size_t terminal_width = 80;

// Wraps text in a terminal's escape codes, if colour is wanted.
struct Ink {
  bool colour;

  std::string operator()(const std::string& text, Tone tone) const {
    constexpr std::array<std::string_view, 5> codes{"", "2", "1", "32", "31"};
    return coded(text, codes[static_cast<std::size_t>(tone)]);
  }

  // The nearest of the 216 colours that nearly every terminal has.
  std::string trainer(const std::string& text, std::optional<std::size_t> index) const {
    const auto level = [&](unsigned shift) {
      return (std::max(look_of(index).colour >> shift & 0xffU, 35U) - 35) / 40;
    };
    return coded(text, fmt::format("38;5;{}", 16 + 36 * level(16) + 6 * level(8) + level(0)));
  }

 private:
  std::string coded(const std::string& text, std::string_view code) const {
    return colour && !code.empty() && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
  }
};

}  // namespace slalom::report
