// Users' text on its way into a document.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/support/wording.hpp"

namespace slalom::report {

using Escapes = std::vector<std::pair<char, std::string_view>>;
std::string escaped(std::string_view text, const Escapes& escapes);

std::string capitalised(std::string text);

}  // namespace slalom::report
