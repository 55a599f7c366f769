#include "host/authoring/check.hpp"

#include <fmt/format.h>

#include <array>

#include "host/cli/command.hpp"
#include "host/cli/console.hpp"
#include "host/workers/installation.hpp"
#include "host/workers/python.hpp"

namespace slalom::cli {
namespace {

void show(const Finding& finding) {
  constexpr std::array verdicts{"ok", "note", "FAILED", "skipped"};
  constexpr std::size_t indent = 10;
  say(definition(verdicts[finding.verdict], finding.check, indent));
  if (!finding.detail.empty()) say(definition("", finding.detail, indent));
}

int check(const Arguments& arguments) {
  const std::filesystem::path file = arguments.words[0];
  if (std::error_code error; !is_python(file) && (!is_regular_file(file, error) ||
                                                  file.extension() == ".cpp" || file.extension() == ".c"))
    throw InputError(fmt::format(
        "'{}' is not a built plugin; build it, and name a file such as mine/build/mine.so", file.string()));
  const std::string level = usable_levels().front();
  const TrainerInfo trainer = describe_plugin(level, file);
  say(fmt::format("Checking {}: {}\n\n", trainer.name, trainer.summary));
  const bool passed = check_trainer(level, trainer, show);
  say(fmt::format("\n{} {}.", trainer.name, passed ? "passed" : "failed"));
  return passed ? 0 : 1;
}

}  // namespace

Command check_command() {
  return {"check",
          "FILE",
          "test a trainer plugin",
          "Tries a plugin on small problems: its options and their ranges, learning in both precisions, odd "
          "shapes, a zero gradient, repeatability, state that leaks between runs, and arithmetic that work "
          "leaves out. Each failure says what "
          "to change. The status is 1 if a check fails, and 2 if the file is no usable plugin.",
          {},
          {{"slalom check mine/build/mine.so", "after each change to the trainer"},
           {"slalom check mine.py", "a trainer in Python"}},
          check};
}

}  // namespace slalom::cli
