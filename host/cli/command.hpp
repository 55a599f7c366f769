// A command is one file that defines one of the functions below, and one line in commands.cpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/study/options.hpp"

namespace slalom::cli {

// A command line that has passed the checks of the option table.
struct Arguments {
  std::vector<std::string> words;  // as many as the command's `words` allow
  Settings settings;
};

struct Example {
  std::string_view line, purpose;
};

struct Command {
  std::string_view name;
  std::string_view words;    // "MODEL FILE", "[STUDY.toml]" or "DIR..."; it decides how many are accepted
  std::string_view summary;  // a few words; without them the command is not listed
  std::string_view description;
  std::vector<std::string> options;  // names in the option table
  std::vector<Example> examples;
  int (*perform)(const Arguments&);  // returns the exit status
};

Command run_command();
Command report_command();
Command list_command();
Command new_command();
Command check_command();
Command data_command();
Command predict_command();
Command submit_command();
Command merge_command();
Command help_command();
Command complete_command();

const std::vector<Command>& commands();
std::vector<std::string> command_names();             // of those that are listed
const Command& command_named(std::string_view name);  // throws InputError

std::string synopsis(const Command& command);

// Throws InputError.
Arguments parse_arguments(const Command& command, const std::vector<std::string>& line);

}  // namespace slalom::cli
