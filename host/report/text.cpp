#include "host/report/text.hpp"

#include <algorithm>
#include <cctype>

namespace slalom::report {

std::string escaped(std::string_view text, const Escapes& escapes) {
  std::string result;
  for (const char letter : one_line(text)) {
    const auto escape = std::ranges::find(escapes, letter, &Escapes::value_type::first);
    result += escape == escapes.end() ? std::string_view(&letter, 1) : escape->second;
  }
  return result;
}

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

}  // namespace slalom::report
