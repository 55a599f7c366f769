// A plugin with a value for each of its options.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "host/study/study.hpp"
#include "host/workers/catalogue.hpp"

namespace slalom {

// The keys that the host adds to every trainer's, besides `label`. A batch of 0 is the full batch.
const std::vector<OptionInfo>& host_options();

// As the user would write it.
std::string value_text(const OptionInfo& option, double value);

struct Trainer {
  std::string label;
  const TrainerInfo* plugin;
  std::vector<double> values;  // of the plugin's options, then of the host's
  std::vector<bool> given;     // by the user, so tuning leaves it alone

  const OptionInfo& option(std::size_t index) const;
  std::size_t batch_index() const { return plugin->options.size(); }
  std::size_t batch() const { return static_cast<std::size_t>(std::min(values[batch_index()], 1e15)); }
  bool adaptive_slope() const { return values[batch_index() + 1] != 0; }
};

// Both throw InputError for an unknown name or a value out of range.
Trainer make_trainer(const TrainerRequest& request, const Catalogue& catalogue);
Trainer with_options(Trainer trainer, const TrainerRequest& request);

// "rate=0.1,momentum=0". The host's keys appear only if they are not at their defaults.
std::string parameters(const Trainer& trainer);

// A request that fixes the chosen options.
TrainerRequest request_for(const Trainer& trainer, const std::vector<bool>& chosen);

}  // namespace slalom
