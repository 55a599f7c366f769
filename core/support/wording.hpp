// Text, counts and lists as people read them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace slalom {

// Valid UTF-8 on one line: control characters become spaces, and stray bytes question marks.
std::string one_line(std::string_view text);

// With a backslash before each of the special characters.
std::string backslashed(std::string_view text, std::string_view special);

// Widths are in a terminal's columns.
std::size_t width_of(std::string_view text);
std::string cut_to(std::string_view text, std::size_t width);  // ends in "..." if something was cut
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

std::string grouped(std::size_t count);                         // "3,466"
std::string counted(std::size_t count, std::string_view noun);  // "1 class", "10 classes"
std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");
// "a, b and c"; a long list ends in "and 5 others".
std::string first_few(const std::vector<std::string>& names, std::size_t most = 4);

}  // namespace slalom
