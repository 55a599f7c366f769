#include "core/support/wording.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>

#include "core/support/text.hpp"

namespace slalom {
namespace {

struct Character {
  std::string_view bytes;
  std::size_t width;
};

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char letter) { return letter >= ' ' && letter <= '~'; });
}

// Removes the first character from the text, and gives its printable form.
Character take(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &code);
  const std::string_view bytes = text.substr(0, std::max<utf8proc_ssize_t>(size, 1));
  text.remove_prefix(bytes.size());
  if (size < 0) return {"?", 1};
  if (utf8proc_category(code) == UTF8PROC_CATEGORY_CC) return {" ", 1};
  return {bytes, static_cast<std::size_t>(utf8proc_charwidth(code))};
}

// Removes as much from the start of the text as fits.
std::string take_columns(std::string_view& text, std::size_t width) {
  std::string taken;
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const Character character = take(rest);
    if (character.width > width) break;
    width -= character.width;
    taken += character.bytes;
  }
  return taken;
}

}  // namespace

std::string one_line(std::string_view text) {
  if (is_plain_ascii(text)) return std::string(trim(text));
  return std::string(trim(take_columns(text, std::string::npos)));
}

std::string folded(std::string_view text) {
  std::string plain = one_line(text);
  if (is_plain_ascii(plain)) {
    for (char& letter : plain)
      if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return plain;
  }
  const std::unique_ptr<void, void (*)(void*)> mapped(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(plain.c_str())), std::free);
  return mapped ? std::string(trim(static_cast<const char*>(mapped.get()))) : plain;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t most_bytes = 1000, width = 63;
  return fmt::format("'{}'", cut_to(text.substr(0, most_bytes), width));
}

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::string escaped(std::string_view text, const Escapes& escapes) {
  std::string result;
  for (const char letter : take_columns(text, std::string::npos)) {
    const auto escape = std::ranges::find(escapes, letter, &Escapes::value_type::first);
    result += escape == escapes.end() ? std::string_view(&letter, 1) : escape->second;
  }
  return result;
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += take(text).width;
  return width;
}

std::string cut_to(std::string_view text, std::size_t width) {
  return width_of(text) <= width ? one_line(text) : take_columns(text, width - 3) + "...";
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (std::string_view word : split(one_line(text), ' ')) {
    if (!word.empty() && !lines.empty() && width_of(lines.back()) + 1 + width_of(word) <= width)
      lines.back().append(" ").append(word);
    else
      while (!word.empty()) lines.push_back(take_columns(word, width));
  }
  return lines;
}

std::string grouped(std::size_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (const auto& item : items) text.append(&item == items.data() ? "" : separator).append(item);
  return text;
}

std::string first_few(const std::vector<std::string>& names, std::size_t most) {
  const std::size_t shown = names.size() <= most ? names.size() : most - 1;
  std::string text;
  for (std::size_t index = 0; index < shown; ++index)
    text.append(index == 0 ? "" : index + 1 == names.size() ? " and " : ", ").append(names[index]);
  return shown == names.size() ? text : fmt::format("{} and {} others", text, grouped(names.size() - shown));
}

}  // namespace slalom
