#include "datasets/wording.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "core/support/text.hpp"

namespace slalom::data {

std::string printable(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(
      safe, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
  return std::string(trim(safe));
}

std::string folded(std::string_view text) {
  std::string plain = printable(text);
  if (std::ranges::all_of(plain, [](unsigned char letter) { return letter < 0x80; })) {
    for (char& letter : plain)
      if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return plain;
  }
  const std::unique_ptr<void, void (*)(void*)> mapped(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(plain.c_str())), std::free);
  return mapped ? std::string(trim(static_cast<const char*>(mapped.get()))) : plain;
}

std::string in_quotes(std::string_view text) {
  std::size_t end = std::min<std::size_t>(text.size(), 60);
  while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) --end;  // not inside a character
  return fmt::format("'{}{}'", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string number_as_label(double number) { return fmt::format("{}", number + 0.0); }

}  // namespace slalom::data
