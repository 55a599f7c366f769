#include "host/cli/console.hpp"

#include <cerrno>
#include <cstdio>

#include "core/support/wording.hpp"

namespace slalom::cli {
namespace {

int first_output_error = 0;

bool write_line(std::FILE* stream, std::string text) {
  if (!text.ends_with('\n')) text += '\n';
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

}  // namespace

void say(std::string_view text) {
  if (first_output_error == 0 && !write_line(stdout, std::string(text))) first_output_error = errno;
}

void warn(std::string_view text) { write_line(stderr, "slalom: " + std::string(text)); }

int output_error() { return first_output_error; }

std::string paragraph(std::string_view text, std::size_t indent) {
  constexpr std::size_t width = 80;
  return joined(wrapped(text, width - indent), "\n" + std::string(indent, ' '));
}

std::string definition(std::string_view term, std::string_view meaning, std::size_t indent) {
  std::string line = "  " + std::string(term);
  line +=
      line.size() + 2 <= indent ? std::string(indent - line.size(), ' ') : "\n" + std::string(indent, ' ');
  return line + paragraph(meaning, indent) + "\n";
}

}  // namespace slalom::cli
