#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "host/cli/command.hpp"
#include "host/cli/console.hpp"
#include "host/cli/planning.hpp"
#include "host/workers/installation.hpp"

namespace slalom::cli {
namespace {

constexpr std::size_t indent = 24;

std::string describe(const TrainerOption& option, std::string_view margin) {
  constexpr std::array scales{"", ", log scale", ", log scale of 1 minus it"};
  const OptionSpec& spec = *option.spec;
  std::string meaning = fmt::format("{}; {}", spec.help, spec.rule());
  if (option.search)
    meaning += fmt::format("; tuned from {} to {}{}", spec.text_of(option.search->low),
                           spec.text_of(option.search->high), scales[option.search->scale]);
  return definition(fmt::format("{}{}={}", margin, spec.name, option.value), meaning, indent);
}

std::string describe(const TrainerInfo& trainer) {
  std::vector<std::string> needs;
  if ((trainer.needs & SLALOM_FULL_BATCH) != 0) needs.emplace_back("the full batch");
  if ((trainer.needs & SLALOM_SQUARED_ERROR) != 0) needs.emplace_back("the mse loss");
  if ((trainer.needs & SLALOM_FIXED_SLOPES) != 0) needs.emplace_back("fixed slopes");
  std::string text = definition(trainer.name, trainer.summary, indent);
  if (!trainer.citation.empty()) text += definition("", trainer.citation, indent);
  if (!needs.empty()) text += definition("", "needs " + joined(needs), indent);
  const bool minibatches = (trainer.needs & SLALOM_FULL_BATCH) == 0;
  for (const TrainerOption& option : default_trainer(trainer).options)
    if (option.spec != &adaptive_slope_option() && (minibatches || option.spec != &batch_option()))
      text += describe(option, "  ");
  return text;
}

std::string describe(const data::Builtin& builtin) {
  std::string text = definition(builtin.name, builtin.summary, indent);
  if (!builtin.credit.empty()) text += definition("", builtin.credit, indent);
  if (!builtin.options.empty()) text += definition("", "options: " + builtin.options, indent);
  return text + definition("",
                           fmt::format("network: hidden {}, {}, output {}", builtin.hidden,
                                       builtin.activation, builtin.output),
                           indent);
}

std::string describe_studies() {
  std::vector<std::filesystem::path> files;
  std::error_code none_installed;
  for (const auto& file : std::filesystem::directory_iterator(shared_folder() / "studies", none_installed))
    if (file.path().extension() == ".toml") files.push_back(file);
  std::ranges::sort(files);
  std::string text;
  for (const auto& file : files)
    text += definition(file.stem().string(), read_study(file).settings.text("title"), indent);
  return text;
}

// With the trainers in Python that are to be shown.
Catalogue catalogue_for(const Arguments& arguments) {
  Catalogue catalogue = load_catalogue(arguments.settings);
  const std::string level = usable_levels().front();
  if (!arguments.words.empty() && arguments.words[0].ends_with(".so"))
    return {{describe_plugin(level, arguments.words[0])}};
  if (!arguments.words.empty()) {
    import_trainer(level, source_of(arguments.words[0], catalogue), catalogue);
    return catalogue;
  }
  for (const std::filesystem::path& script : catalogue.scripts) {
    try {
      import_trainer(level, script, catalogue);
    } catch (const InputError& complaint) {
      warn(complaint.what());
    }
  }
  return catalogue;
}

int list(const Arguments& arguments) {
  const Catalogue catalogue = catalogue_for(arguments);
  const std::string word = arguments.words.empty() ? "" : arguments.words[0];
  const std::string source =
      word.ends_with(".so") ? catalogue.trainers.front().file : source_of(word, catalogue);
  std::string trainers, datasets;
  std::vector<std::string> names;
  const auto wanted = [&](const std::string& name) {
    names.push_back(name);
    return arguments.words.empty() || arguments.words[0] == name;
  };
  for (const TrainerInfo& trainer : catalogue.trainers)
    if (wanted(trainer.name) || trainer.file == source) trainers += describe(trainer) + "\n";
  for (const data::Builtin& builtin : data::builtins())
    if (wanted(builtin.name)) datasets += describe(builtin) + "\n";
  if (!arguments.words.empty()) {
    if (trainers.empty() && datasets.empty())
      throw InputError(unknown_name("trainer or dataset", arguments.words[0], names));
    say(trainers + datasets);
    return 0;
  }

  std::string common = definition("label=TEXT", "its name in the results", indent);
  common += describe({&adaptive_slope_option(), adaptive_slope_option().preset}, "");
  say(fmt::format("Trainers, for --trainer NAME[:KEY=VALUE,...]\n\n{}Every trainer also takes\n\n{}",
                  trainers, common));
  say(fmt::format("\nDatasets, for --data NAME[:KEY=VALUE,...]\n\n{}", datasets));
  say(fmt::format(
      "Activations, for --activation and --output\n\n  {}",
      paragraph(joined(activation_names()) + ". A bounded one takes a range: tansig:low=0,high=1", 2)));
  say(fmt::format("\nStudies, for slalom run NAME\n\n{}", describe_studies()));
  return 0;
}

}  // namespace

Command list_command() {
  return {"list",
          "[NAME]",
          "show the trainers with their options, and the built-in datasets and studies",
          "Shows each trainer with its options, their defaults and the ranges that tuning searches; then the "
          "built-in datasets, activations and studies. With a name, it shows that trainer or dataset alone.",
          {"plugins"},
          {{"slalom list", "everything"},
           {"slalom list dbd", "the options of delta-bar-delta"},
           {"slalom list torch.AdamW", "those of an optimiser in Python"},
           {"slalom list --plugins mine/build", "with your own trainers"}},
          list};
}

}  // namespace slalom::cli
