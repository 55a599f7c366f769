#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace slalom {

// One word to a POSIX shell, whatever it holds. It is quoted only if it needs to be.
std::string shell_word(std::string_view text);
std::string shell_line(const std::vector<std::string>& words);

struct Answer {
  bool succeeded;
  std::string text;  // standard output and standard error
};

Answer run_program(const std::vector<std::string>& words);

}  // namespace slalom
