#include "host/authoring/scaffold.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/support/error.hpp"
#include "host/system/files.hpp"
#include "host/workers/installation.hpp"

namespace slalom {
namespace {

namespace fs = std::filesystem;

void refuse_unfit(const std::string& name, const Catalogue& known) {
  if (!is_plain_name(name))
    throw InputError(fmt::format("a trainer cannot be called '{}'; choose a name {}", name, plain_name_rule));
  for (const std::string_view target : {"all", "clean", "depend", "edit_cache", "help", "install", "package",
                                        "preinstall", "rebuild_cache", "test"})
    if (name == target)
      throw InputError(fmt::format("CMake keeps the name '{}' for itself; choose another", name));
  if (std::ranges::count(known.trainers, name, &TrainerInfo::name) > 0)
    throw InputError(
        fmt::format("there is already a trainer '{}'; choose another name, such as my-{}", name, name));
}

std::string filled_in(const fs::path& pattern, const std::string& name) {
  std::string text = contents(pattern);
  if (text.empty()) throw std::runtime_error(fmt::format("cannot read the template {}", pattern.string()));
  const auto replace = [&](std::string_view mark, const std::string& value) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
      text.replace(at, mark.size(), value);
  };
  replace("@NAME@", name);
  replace("@INSTALLATION@", installed_folder());
  return text;
}

void create(const fs::path& folder, const std::vector<std::pair<fs::path, std::string>>& files) {
  std::error_code error;
  for (const auto& [file, text] : files)
    if (fs::exists(fs::symlink_status(file, error)))
      throw InputError(fmt::format("{} already exists; choose another name", file.string()));
  fs::create_directories(folder, error);
  if (error) throw InputError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));

  for (const auto& [file, text] : files) {
    const std::string action = "write " + file.string();
    const Descriptor created(checked(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666), action.c_str()));
    write_at(created.get(), 0, text, action.c_str());
  }
}

}  // namespace

std::string scaffold_plugin(const fs::path& folder, const Catalogue& known) {
  std::string name = (folder.has_filename() ? folder : folder.parent_path()).filename();
  refuse_unfit(name, known);
  const fs::path templates = shared_folder() / "template";
  create(folder, {{folder / "CMakeLists.txt", filled_in(templates / "CMakeLists.txt.in", name)},
                  {folder / (name + ".cpp"), filled_in(templates / "trainer.cpp.in", name)}});
  return name;
}

fs::path scaffold_script(fs::path name, const Catalogue& known) {
  if (name.extension() == ".py") name.replace_extension();
  refuse_unfit(name.filename(), known);
  const std::string text = filled_in(shared_folder() / "template/trainer.py.in", name.filename());
  name += ".py";
  create(absolute(name).parent_path(), {{name, text}});
  return name;
}

}  // namespace slalom
