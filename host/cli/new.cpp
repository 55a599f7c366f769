#include <fmt/format.h>

#include "host/authoring/scaffold.hpp"
#include "host/cli/command.hpp"
#include "host/cli/console.hpp"
#include "host/cli/planning.hpp"
#include "host/system/shell.hpp"

namespace slalom::cli {
namespace {

int start_script(const Arguments& arguments) {
  const std::string file = scaffold_script(arguments.words[0], load_catalogue(arguments.settings));
  say(
      fmt::format("Wrote {0}, a working trainer to change. To check and race it:\n\n"
                  "  slalom check {1}\n"
                  "  slalom run --trainer {1} --trainer adam --data wine --work 100 --tune 8",
                  file, shell_word(file)));
  return 0;
}

int start_plugin(const Arguments& arguments) {
  if (arguments.settings.flag("python")) return start_script(arguments);
  const std::filesystem::path folder = arguments.words[0];
  const std::string name = scaffold_plugin(folder, load_catalogue(arguments.settings));
  const auto word = [](const std::filesystem::path& path) { return shell_word(path.string()); };
  say(
      fmt::format("Wrote {0}, a working trainer to change. To build, check and race it:\n\n"
                  "  cmake -S {1} -B {2} && cmake --build {2}\n"
                  "  slalom check {3}\n"
                  "  slalom run --trainer {3} --trainer oh-lee --trainer adam",
                  (folder / (name + ".cpp")).string(), word(folder), word(folder / "build"),
                  word(folder / "build" / (name + ".so"))));
  return 0;
}

}  // namespace

Command new_command() {
  return {"new",
          "NAME",
          "start a trainer of your own",
          "Writes a working, commented trainer and its CMakeLists.txt into the folder NAME. It overwrites "
          "nothing.",
          {"python"},
          {{"slalom new mine", "writes mine/mine.cpp and mine/CMakeLists.txt"},
           {"slalom new mine --python", "writes mine.py, which needs NumPy and no compiler"}},
          start_plugin};
}

}  // namespace slalom::cli
