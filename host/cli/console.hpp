// What commands print. A reader that has gone away stops no work: main reports it at the end.
#pragma once

#include <string>
#include <string_view>

namespace slalom::cli {

void say(std::string_view text);   // to standard output, ending the line if the text does not
void warn(std::string_view text);  // to standard error, after "slalom: "

// The error number of the first write to standard output that failed, or 0.
int output_error();

// Breaks text at spaces to fit 80 columns. It starts at column `indent`, and so does each further line.
std::string paragraph(std::string_view text, std::size_t indent);

// An indented term, and its meaning from column `indent`.
std::string definition(std::string_view term, std::string_view meaning, std::size_t indent);

}  // namespace slalom::cli
