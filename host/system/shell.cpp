#include "host/system/shell.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <system_error>

namespace slalom {

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-_./:,+=").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

Answer run_program(const std::vector<std::string>& words) {
  std::FILE* pipe = popen((shell_line(words) + " 2>&1 </dev/null").c_str(), "re");
  if (pipe == nullptr) throw std::system_error(errno, std::generic_category(), "cannot start " + words[0]);
  std::string text;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) text += static_cast<char>(letter);
  return {pclose(pipe) == 0, text};
}

}  // namespace slalom
