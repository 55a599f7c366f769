#pragma once

#include <string>

#include "host/report/terminal/ink.hpp"

namespace slalom::report {

inline constexpr std::size_t plot_rows = 12;

// A line chart of at most `plot_rows` trainers, each named where its line ends. With colour, the lines are
// Braille dots; without, each is drawn in a letter of its own. Empty if there is no line to draw.
std::string terminal_plot(const Chart& chart, Ink ink);

}  // namespace slalom::report
