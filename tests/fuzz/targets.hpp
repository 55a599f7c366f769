#pragma once

#include <string>
#include <vector>

namespace slalom::test {

std::vector<std::string> fuzz_targets();

// Takes the bytes through one parser and all that follows it. Returns whether they were accepted.
// Anything but a result or an InputError is a fault, and so is a prepared number that is not finite.
bool run_fuzz_target(const std::string& name, const std::string& bytes);

}  // namespace slalom::test
