#include "datasets/read/spelling.hpp"

#include "core/support/text.hpp"
#include "datasets/wording.hpp"

namespace slalom::data {

std::string label_key(std::string_view text) {
  auto key = folded(text);
  if (const auto number = parse_number(key)) return fmt::format("{}", *number + 0.0);
  if (key.size() > 1 && key.ends_with('.')) key.pop_back();
  return key;
}

}  // namespace slalom::data
