// How people spell gaps, labels, numbers and dates.
#pragma once

#include <string>
#include <string_view>

namespace slalom::data {

// The same for labels that differ only in case, padding, a closing full stop or a number's spelling.
std::string label_key(std::string_view text);

}  // namespace slalom::data
