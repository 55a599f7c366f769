// Users' text on its way to a screen or a document.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace slalom::report {

// Valid UTF-8 on one line: control characters become spaces, and stray bytes question marks.
std::string one_line(std::string_view text);

using Escapes = std::vector<std::pair<char, std::string_view>>;
std::string escaped(std::string_view text, const Escapes& escapes);

// Widths are in a terminal's columns.
std::size_t width_of(std::string_view text);
std::string cut_to(std::string_view text, std::size_t width);  // ends in "..." if something was cut
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

std::string capitalised(std::string text);

}  // namespace slalom::report
