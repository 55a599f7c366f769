#include "host/workers/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "host/workers/installation.hpp"
#include "host/workers/python.hpp"
#include "host/workers/standby.hpp"

namespace slalom {
namespace {

namespace fs = std::filesystem;

// Why the host cannot work with this option, or nothing.
std::string fault_of(const OptionSpec& option) {
  if (!is_plain_name(option.name)) return fmt::format("needs a name {}", plain_name_rule);
  for (const std::string_view taken : {"name", "label", "batch", "adaptive-slope"})
    if (option.name == taken) return "has a name that slalom keeps for itself; choose another";
  if (option.type != OptionSpec::text && !option.accepts(option.number_of(option.preset)))
    return fmt::format("has the default {}, but must be {}; change one of them", option.preset,
                       option.rule());
  if (!std::ranges::all_of(option.choices, is_plain_name))
    return fmt::format("needs each choice to be a name {}", plain_name_rule);
  if (!option.search) return {};
  const auto [low, high, scale] = *option.search;
  if (!option.accepts(low) || !option.accepts(high))
    return fmt::format("is searched from {} to {}, but must be {}; narrow the search range", low, high,
                       option.rule());
  if (low >= high) return "has an empty search range; give the lower end first";
  if (!option.search->fits_scale())
    return scale == SearchRange::memory
               ? "is searched as a memory, so its search range must end below 1"
               : "is searched on a log scale, so its search range must start above 0";
  return {};
}

std::string fault_of(const TrainerInfo& trainer) {
  if (!is_plain_name(trainer.name) && !is_python(trainer.file))
    return fmt::format("calls its trainer '{}'; choose a name {}", trainer.name, plain_name_rule);
  if (trainer.batch != 0 && (trainer.needs & SLALOM_FULL_BATCH) != 0)
    return "needs the full batch, yet has a default batch; drop one of the two";
  for (const OptionSpec& option : trainer.options) {
    const bool twice = std::ranges::count(trainer.options, option.name, &OptionSpec::name) > 1;
    if (const std::string fault = twice ? "is declared twice; rename one" : fault_of(option); !fault.empty())
      return fmt::format("has an option '{}' that {}", option.name, fault);
  }
  return {};
}

// Exactly one of the two is given.
struct Description {
  std::optional<TrainerInfo> trainer;
  std::string complaint;
};

fs::path located(const fs::path& file) { return is_python_name(file) ? file : fs::absolute(file); }

Description describe(Worker& worker, const fs::path& file) {
  const fs::path absolute = located(file);
  worker.ask({.action = Action::describe, .plugin = absolute});
  Reply reply = worker.wait_for_reply();
  const auto complaint = [&](const std::string& fault) {
    return Description{std::nullopt, excerpt(file.string()) + " " + fault};
  };
  if (reply.killed)
    return complaint(fmt::format("could not be loaded: it {}{}{}", reply.failure,
                                 reply.printed.empty() ? "" : "; it printed: ", reply.printed));
  std::optional<TrainerInfo> answer = reply.read<TrainerInfo>();
  if (!answer) return complaint(reply.failure);

  TrainerInfo& trainer = *answer;
  trainer.file = absolute;
  for (std::string* text : {&trainer.name, &trainer.summary, &trainer.citation}) *text = excerpt(*text);
  for (OptionSpec& option : trainer.options)
    for (std::string* text : {&option.name, &option.help}) *text = excerpt(*text);
  if (const std::string fault = fault_of(trainer); !fault.empty()) return complaint(fault);
  return {std::move(answer), {}};
}

TrainerInfo usable(Description description) {
  if (!description.trainer) throw InputError(description.complaint);
  return std::move(*description.trainer);
}

std::vector<fs::path> plugins_in(const fs::path& folder, Catalogue& catalogue) {
  std::error_code error;
  if (fs::is_regular_file(folder, error)) return {folder};
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder, error))
    if (file.extension() == ".so" || is_trainer_script(file)) files.push_back(file);
  if (error) {
    catalogue.complaints.push_back(
        fmt::format("cannot look for plugins in {}: {}", folder.string(), error.message()));
  } else if (files.empty()) {
    catalogue.complaints.push_back(
        fmt::format("{} holds no plugin; name the folder with the built .so file", folder.string()));
  }
  std::ranges::sort(files);
  return files;
}

void add(Description description, Catalogue& catalogue) {
  if (!description.trainer) return catalogue.complaints.push_back(std::move(description.complaint));
  TrainerInfo& trainer = *description.trainer;
  const auto earlier = std::ranges::find(catalogue.trainers, trainer.name, &TrainerInfo::name);
  if (earlier == catalogue.trainers.end()) return catalogue.trainers.push_back(std::move(trainer));
  if (!fs::equivalent(earlier->file, trainer.file))
    catalogue.complaints.push_back(
        fmt::format("{} is passed over: {} already has the name '{}'; give its trainer another", trainer.file,
                    earlier->file, trainer.name));
}

}  // namespace

bool is_plain_name(std::string_view name) {
  const auto plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '-' || letter == '_';
  };
  return !name.empty() && name.size() <= 64 && name.front() != '-' && std::ranges::all_of(name, plain);
}

TrainerInfo describe_plugin(const std::string& level, const fs::path& file) {
  Worker worker(level, located(file));
  return usable(describe(worker, file));
}

Catalogue find_trainers(const std::string& level, const std::vector<fs::path>& folders) {
  for (const fs::path& folder : folders)
    if (std::error_code error; !fs::exists(folder, error))
      throw InputError(fmt::format("there is no plugin folder '{}'; name the folder with the built .so file",
                                   folder.string()));
  std::vector<fs::path> others = folders;
  // An empty entry names nothing. It is not the working folder, as it would be in PATH.
  if (const char* path = std::getenv("SLALOM_PLUGIN_PATH"))
    for (const std::string& folder : split(path, ':'))
      if (!folder.empty()) others.emplace_back(folder);

  // To start quickly, the shipped plugins share a worker. Any other could spoil it, so each gets its own.
  Catalogue catalogue;
  std::optional<Worker> shared;
  for (const fs::path& file : plugins_in(plugin_folder(level), catalogue)) {
    Description description = describe(shared ? *shared : shared.emplace(level), file);
    if (!description.trainer) shared.reset();
    add(std::move(description), catalogue);
  }
  for (const fs::path& folder : others) {
    for (const fs::path& file : plugins_in(folder, catalogue)) {
      if (is_python(fs::absolute(file))) {
        catalogue.scripts.push_back(fs::absolute(file).lexically_normal());
        continue;
      }
      Worker worker(level);
      add(describe(worker, file), catalogue);
    }
  }
  std::ranges::sort(catalogue.trainers, {}, &TrainerInfo::name);
  return catalogue;
}

std::string source_of(const std::string& name, const Catalogue& catalogue) {
  if (name.ends_with(".py")) return fs::absolute(name).lexically_normal();
  for (const TrainerInfo& trainer : catalogue.trainers)
    if (trainer.name == name && !is_python(trainer.file)) return trainer.file;
  for (const fs::path& script : catalogue.scripts)
    if (script.stem() == name) return script;
  return is_python_name(name) ? name : "";
}

void import_trainer(const std::string& level, const std::string& source, Catalogue& catalogue) {
  if (!is_python(source) || std::ranges::count(catalogue.trainers, source, &TrainerInfo::file) > 0) return;
  auto worker = std::make_unique<Worker>(level, source);
  catalogue.trainers.push_back(usable(describe(*worker, source)));
  stand_by(source, std::move(worker));
}

}  // namespace slalom
