// A plugin with a value for each of its options.
#pragma once

#include <string>
#include <vector>

#include "core/training/settings.hpp"
#include "host/study/study.hpp"
#include "host/workers/catalogue.hpp"

namespace slalom {

// The keys that the host adds to every trainer's, besides `label`.
const OptionSpec& batch_option();
const OptionSpec& adaptive_slope_option();

struct TrainerOption {
  const OptionSpec* spec;
  std::string value;
  std::optional<SearchRange> search;  // where tuning looks; none once the user has given a value
  bool given = false;                 // the user gave the value, or the range

  double number() const { return spec->number_of(value); }
  std::string range_text() const;  // "0.001..0.1"
  bool operator==(const TrainerOption&) const = default;
};

struct Trainer {
  std::string label;
  const TrainerInfo* plugin;
  std::vector<TrainerOption> options;  // the plugin's, then the host's

  // Fills in what belongs to the trainer.
  void configure(RunSettings& settings) const;
};

Trainer default_trainer(const TrainerInfo& plugin);

// As source_of a name. A file is found from the study that names it; a .so that is no plugin is refused.
std::string source_of(const TrainerRequest& request, const Catalogue& catalogue);

// Both throw InputError for an unknown name, or a value or a range that the option cannot take.
Trainer make_trainer(const TrainerRequest& request, const Catalogue& catalogue);
Trainer with_options(Trainer trainer, const TrainerRequest& request);

// "rate=0.1,momentum=0". The host's keys appear only where they say something.
std::string parameters(const Trainer& trainer);
std::vector<std::pair<std::string, Value>> options_in(const std::string& parameters);  // the inverse

}  // namespace slalom
