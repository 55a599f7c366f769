// What the options say about a network. All throw InputError.
#pragma once

#include "core/training/settings.hpp"
#include "host/study/options.hpp"

namespace slalom {

// The settings with a built-in dataset's own network, and the output that the loss implies, where the user
// gave none.
Settings with_network_defaults(Settings settings);

Activation read_output(const Settings& settings);
Architecture read_architecture(const Settings& settings, std::size_t inputs, std::size_t outputs);

bool starts_from_file(const Settings& settings);
Initialisation read_initialisation(const Settings& settings, const Architecture& architecture);

}  // namespace slalom
