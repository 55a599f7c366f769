#include <algorithm>

#include "core/support/text.hpp"
#include "host/cli/command.hpp"

namespace slalom::cli {

const std::vector<Command>& commands() {
  // clang-format off
  static const std::vector<Command> all{
      run_command(),
      report_command(),
      list_command(),
      new_command(),
      check_command(),
      data_command(),
      predict_command(),
      submit_command(),
      merge_command(),
      help_command(),
      complete_command(),
  };
  // clang-format on
  return all;
}

std::vector<std::string> command_names() {
  std::vector<std::string> names;
  for (const Command& command : commands())
    if (!command.summary.empty()) names.emplace_back(command.name);
  return names;
}

const Command& command_named(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  if (found == commands().end()) throw InputError(unknown_name("command", name, command_names()));
  return *found;
}

}  // namespace slalom::cli
