#include "host/workers/program/plugin.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <boost/dll/shared_library.hpp>
#include <cstring>
#include <deque>
#include <span>

#include "core/support/text.hpp"

namespace slalom {
namespace {

std::string text_of(const char* text) { return text == nullptr ? "" : text; }

std::string why_not_loaded(const std::filesystem::path& file, const std::error_code& error) {
  const char* detail = dlerror();
  std::string reason = detail == nullptr ? error.message() : detail;
  if (const std::string name = file.string() + ": "; reason.starts_with(name)) reason.erase(0, name.size());
  if (reason.find("ISA level") != std::string::npos)
    return "was built for instructions that this CPU lacks; build it again here, or with a lower "
           "SLALOM_LEVEL";
  return "could not be loaded: " + reason;
}

OptionSpec spec_of(const slalom_option& option) {
  constexpr std::array types{OptionSpec::real, OptionSpec::integer, OptionSpec::flag, OptionSpec::choice,
                             OptionSpec::text};
  if (static_cast<std::size_t>(option.type) >= types.size())
    throw UnusablePlugin(
        fmt::format("has an option '{}' of a type that this slalom does not know", text_of(option.name)));
  OptionSpec spec{.name = text_of(option.name),
                  .type = types[option.type],
                  .help = text_of(option.help),
                  .bounds = {option.low, option.high, option.low_excluded != 0, option.high_excluded != 0}};
  if (spec.type == OptionSpec::integer) spec.limit = std::numeric_limits<int>::max();
  if (spec.type == OptionSpec::choice || spec.is_number()) spec.choices = split(text_of(option.choices), '|');
  spec.preset = option.text != nullptr || spec.type == OptionSpec::text ? text_of(option.text)
                                                                        : spec.text_of(option.value);
  if (option.search != SLALOM_FIXED)
    spec.search = {option.search_low, option.search_high,
                   option.search == SLALOM_LOG      ? SearchRange::logarithmic
                   : option.search == SLALOM_MEMORY ? SearchRange::memory
                                                    : SearchRange::linear};
  return spec;
}

// A structure of the plugin's, which may be shorter or longer than ours.
template <class Structure>
Structure resized(const void* address, std::size_t size) {
  Structure copy{};
  std::memcpy(&copy, address, std::min(size, sizeof copy));
  return copy;
}

// The plugin's table in our own layout, whichever form of this ABI version it was built for.
struct Table {
  explicit Table(const slalom_trainer& given) {
    constexpr std::size_t first_size = offsetof(slalom_trainer, option_size) + sizeof given.option_size;
    constexpr std::size_t first_option_size = offsetof(slalom_option, text) + sizeof given.options->text;
    const std::size_t stride = std::max(given.option_size, first_option_size);
    for (std::size_t index = 0; index < given.option_count; ++index)
      options.push_back(
          resized<slalom_option>(reinterpret_cast<const char*>(given.options) + index * stride, stride));
    trainer = resized<slalom_trainer>(&given, std::max(given.size, first_size));
    trainer.options = options.data();
  }

  slalom_trainer trainer;
  std::vector<slalom_option> options;
};

}  // namespace

const slalom_trainer& load_plugin(const std::filesystem::path& file) {
  // Never unloaded, so none of the plugin's code runs after its last run.
  static auto& libraries = *new std::vector<boost::dll::shared_library>;
  std::error_code error;
  const auto& library = libraries.emplace_back(file, error, boost::dll::load_mode::rtld_now);
  if (error) throw UnusablePlugin(why_not_loaded(file, error));
  if (!library.has("slalom_entry"))
    throw UnusablePlugin("is not a slalom plugin: it has no slalom_entry, which SLALOM_TRAINER defines");

  const slalom_trainer* trainer = library.get<const slalom_trainer*()>("slalom_entry")();
  if (trainer == nullptr) throw UnusablePlugin("returns null from slalom_entry; return a slalom_trainer");
  if (trainer->abi_version != SLALOM_ABI_VERSION)
    throw UnusablePlugin(
        fmt::format("was built for plugin ABI version {}, and this slalom has version {}; build it again",
                    trainer->abi_version, SLALOM_ABI_VERSION));
  if (trainer->create == nullptr || trainer->step == nullptr || trainer->destroy == nullptr ||
      (trainer->options == nullptr && trainer->option_count > 0))
    throw UnusablePlugin("has a gap in its slalom_trainer; fill in options, create, step and destroy");
  static std::deque<Table> tables;
  return tables.emplace_back(*trainer).trainer;
}

TrainerInfo describe(const slalom_trainer& trainer) {
  TrainerInfo info{text_of(trainer.name), text_of(trainer.summary), text_of(trainer.citation), trainer.needs};
  for (const slalom_option& option : std::span(trainer.options, trainer.option_count))
    info.options.push_back(spec_of(option));
  info.batch = trainer.batch;
  info.fixed_batch = trainer.fixed_batch != 0;
  return info;
}

}  // namespace slalom
