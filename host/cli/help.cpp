// Help, the manual page and the option reference: three renderings of the commands and the option table.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "host/cli/command.hpp"
#include "host/cli/console.hpp"

namespace slalom::cli {
namespace {

constexpr std::string_view purpose =
    "races training algorithms for multilayer perceptrons down the same course: the same data, initial "
    "weights, batch order and tuning budget.";

using Terms = std::vector<std::pair<std::string_view, std::string_view>>;

const Terms exit_statuses{{"0", "every run gave a result; divergence is one"},
                          {"1", "a run crashed or had to be killed, or results could not be written"},
                          {"2", "bad usage or input, found before any training"},
                          {"130", "interrupted; the same command goes on from there"}};

const Terms environment{{"SLALOM_PLUGIN_PATH", "folders of trainers, with colons between them"},
                        {"SLALOM_PYTHON", "the interpreter for trainers in Python, if not python3"},
                        {"SLALOM_LEVEL", "the instruction set to use: baseline, x86-64-v3 or x86-64-v4"},
                        {"SLALOM_HANG_SECONDS", "CPU time without a call to the host that counts as a hang"},
                        {"NO_COLOR", "no colours in the terminal"}};

// Choices that would not fit beside the option's name follow its meaning.
bool has_many_choices(const CommandOption& option) {
  return option.type == OptionSpec::choice && option.placeholder.size() > 30;
}

std::string spelling(const CommandOption& option) {
  if (has_many_choices(option)) return fmt::format("--{} NAME", option.name);
  return fmt::format("--{}{}{}", option.name, option.placeholder.empty() ? "" : " ", option.placeholder);
}

std::string_view default_of(const CommandOption& option) {
  return option.otherwise.empty() ? option.preset : option.otherwise;
}

std::string meaning(const CommandOption& option) {
  const auto choices = has_many_choices(option) ? ": " + joined(option.choices) : "";
  return fmt::format("{}{}{}", option.help, choices, option.repeatable ? "; repeatable" : "");
}

std::string meaning_and_default(const CommandOption& option) {
  return meaning(option) +
         (default_of(option).empty() ? "" : fmt::format(" (default: {})", default_of(option)));
}

// Renders the wanted options in the table's order, with a heading before each group.
template <class Heading, class Row>
std::string by_group(const std::vector<std::string>& wanted, Heading heading, Row row) {
  std::string text;
  std::optional<Group> group;
  for (const CommandOption& option : all_options()) {
    if (std::ranges::count(wanted, option.name) == 0) continue;
    if (std::exchange(group, option.group) != option.group) text += heading(title_of(option.group));
    text += row(option);
  }
  return text;
}

std::vector<std::string> options_of_all_commands() {
  std::vector<std::string> names;
  for (const Command& command : commands())
    names.insert(names.end(), command.options.begin(), command.options.end());
  return names;
}

std::string overview() {
  std::string text =
      paragraph(fmt::format("slalom {}", purpose), 0) + "\n\nusage: slalom COMMAND [OPTION...]\n\n";
  for (const std::string& name : command_names()) text += definition(name, command_named(name).summary, 11);
  return text +
         "\nStart with: slalom run\nslalom COMMAND --help gives options and examples; slalom --version, the "
         "version.";
}

std::string help_for(const Command& command) {
  std::string text = fmt::format("usage: {}\n\n{}\n", synopsis(command), paragraph(command.description, 0));
  text += by_group(
      command.options, [](std::string_view title) { return fmt::format("\n{} options:\n", title); },
      [](const CommandOption& option) {
        return definition(spelling(option), meaning_and_default(option), 26);
      });
  text += "\nExamples:\n";
  for (const Example& example : command.examples)
    text += fmt::format("  {}\n      {}\n", example.line, paragraph(example.purpose, 6));
  return text;
}

std::string roff(std::string_view text) { return "\\&" + escaped(text, {{'\\', "\\\\"}, {'-', "\\-"}}); }

std::string roff_term(std::string_view term, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(text));
}

std::string manual_page() {
  std::string text = fmt::format(
      ".TH SLALOM 1 \"\" \"slalom {}\"\n.nh\n.ad l\n.SH NAME\nslalom \\- compare training algorithms for "
      "multilayer "
      "perceptrons\n.SH DESCRIPTION\n.B slalom\n{}\n.SH COMMANDS\n",
      SLALOM_VERSION, roff(purpose));
  for (const std::string& name : command_names()) {
    const Command& command = command_named(name);
    text += fmt::format(".SS \"{}\"\n{}\n", roff(synopsis(command)), roff(command.description));
    if (!command.options.empty())
      text += ".PP\n" + roff("Options: --" + joined(command.options, ", --")) + "\n";
    for (const Example& example : command.examples) text += roff_term(example.line, example.purpose);
  }
  text += ".SH OPTIONS\nA study file has a key of the same name for each option of run and submit.\n";
  text += by_group(
      options_of_all_commands(), [](std::string_view title) { return fmt::format(".SS {}\n", title); },
      [](const CommandOption& option) { return roff_term(spelling(option), meaning_and_default(option)); });
  text += ".SH ENVIRONMENT\n";
  for (const auto& [name, use] : environment) text += roff_term(name, use);
  text += ".SH \"EXIT STATUS\"\n";
  for (const auto& [status, cause] : exit_statuses) text += roff_term(status, cause);
  return text;
}

std::string reference() {
  return by_group(
      options_of_all_commands(),
      [](std::string_view title) {
        return fmt::format("\n### {}\n\n| option | meaning | default |\n|---|---|---|\n", title);
      },
      [](const CommandOption& option) {
        return fmt::format("| `{}` | {} | {} |\n", escaped(spelling(option), {{'|', "\\|"}}), meaning(option),
                           default_of(option));
      });
}

int help(const Arguments& arguments) {
  const std::string format = arguments.settings.text("format");
  if (format == "text")
    say(arguments.words.empty() ? overview() : help_for(command_named(arguments.words[0])));
  else
    say(format == "man" ? manual_page() : reference());
  return 0;
}

}  // namespace

Command help_command() {
  return {
      "help",
      "[COMMAND]",
      "explain a command",
      "Shows a command's options, with examples. With --format it writes the manual page, or the reference "
      "of all options as Markdown.",
      {"format"},
      {{"slalom help run", "the same as slalom run --help"},
       {"slalom help --format man | man -l -", "read the manual page without installing it"}},
      help};
}

}  // namespace slalom::cli
