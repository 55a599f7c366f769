// Program_options splits the line. Every value stays text, for the option table to check.
#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "core/support/text.hpp"
#include "host/cli/command.hpp"

namespace slalom::cli {
namespace {

namespace po = boost::program_options;

[[noreturn]] void refuse_missing_value(const CommandOption& option) {
  throw InputError(fmt::format("--{0} needs a value: --{0} {1}", option.name, option.placeholder));
}

[[noreturn]] void refuse_option(const Command& command, std::string_view word) {
  const auto name = word.substr(std::min(word.find_first_not_of('-'), word.size()));
  std::vector<std::string> known{"--help"};
  for (const std::string& option : command.options) known.push_back("--" + option);
  if (std::ranges::count(command.options, name) > 0)
    throw InputError(fmt::format("unknown option '{}'; write --{}", word, name));
  if (find_option(name) != nullptr)
    throw InputError(fmt::format("slalom {0} takes no --{1}; see slalom {0} --help", command.name, name));
  const std::string message = unknown_name("option", word, known);
  if (message.ends_with('?')) throw InputError(message);
  throw InputError(fmt::format("unknown option '{}'; see slalom {} --help", word, command.name));
}

std::vector<po::option> split_line(const Command& command, const std::vector<std::string>& line) {
  po::options_description description;
  for (const std::string& name : command.options)
    description.add_options()(name.c_str(),
                              new po::untyped_value(find_option(name)->type == OptionSpec::flag));
  // No abbreviations, and no short options: -0.8,0.8 is a value.
  constexpr int style = po::command_line_style::allow_long | po::command_line_style::long_allow_adjacent |
                        po::command_line_style::long_allow_next;
  try {
    return po::command_line_parser(line).options(description).style(style).allow_unregistered().run().options;
  } catch (const po::invalid_command_line_syntax& error) {
    const std::string word = error.get_option_name();
    const CommandOption* option =
        find_option(word.substr(std::min(word.find_first_not_of('-'), word.size())));
    if (option == nullptr) refuse_option(command, word);
    if (option->type == OptionSpec::flag) throw InputError(fmt::format("--{} takes no value", option->name));
    refuse_missing_value(*option);
  } catch (const po::error& error) {
    throw InputError(fmt::format("{}; see slalom {} --help", error.what(), command.name));
  }
}

void add_option(Settings& settings, const po::option& given) {
  const CommandOption& option = *find_option(given.string_key);
  const std::string origin = "--" + given.string_key;
  if (given.original_tokens.size() > 1 && given.original_tokens[1].starts_with("--"))
    refuse_missing_value(option);
  if (option.type == OptionSpec::columns) return settings.add_columns(option, {given.value[0], origin});
  if (settings.has(option.name) && !option.repeatable) throw InputError(origin + " is given twice; keep one");
  settings.add(option, {option.type == OptionSpec::flag ? "true" : given.value[0], origin});
}

void check_word_count(const Command& command, const std::vector<std::string>& words) {
  const auto expected = split(command.words, ' ');
  const auto required =
      std::ranges::count_if(expected, [](const std::string& word) { return word[0] != '['; });
  const auto usage = fmt::format("usage: {}", synopsis(command));
  if (std::ssize(words) < required)
    throw InputError(fmt::format("{} is missing; {}", expected[words.size()], usage));
  if (words.size() > expected.size() && command.words.find("...") == std::string_view::npos)
    throw InputError(fmt::format("'{}' is one word too many; {}", words[expected.size()], usage));
}

}  // namespace

std::string synopsis(const Command& command) {
  return fmt::format("slalom {}{}{}{}", command.name, command.words.empty() ? "" : " ", command.words,
                     command.options.empty() ? "" : " [OPTION...]");
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& line) {
  const bool escaped = std::ranges::count(line, "--") > 0;
  Arguments arguments;
  for (const po::option& given : split_line(command, line)) {
    if (given.unregistered) refuse_option(command, "--" + given.string_key);
    if (!given.string_key.empty()) {
      add_option(arguments.settings, given);
      continue;
    }
    const std::string& word = arguments.words.emplace_back(given.value[0]);
    if (word.starts_with('-') && word != "-" && !escaped) refuse_option(command, word);
  }
  check_word_count(command, arguments.words);
  return arguments;
}

}  // namespace slalom::cli
