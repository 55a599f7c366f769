#include "host/study/options.hpp"

#include <algorithm>
#include <array>

#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "core/training/scores.hpp"

namespace slalom {

std::string_view title_of(Group group) {
  constexpr std::array titles{"Data", "Network", "Stopping", "Scoring", "Race", "Execution", "Other"};
  return titles[static_cast<std::size_t>(group)];
}

CommandOption::CommandOption(std::string key, std::string spelling, Type kind, Group section,
                             std::string meaning, std::string value, std::string fallback, bool many,
                             Bounds valid, double most)
    : OptionSpec{std::move(key),
                 kind,
                 std::move(meaning),
                 std::move(value),
                 valid,
                 most,
                 split(kind == choice ? spelling : "", '|')},
      placeholder(std::move(spelling)),
      group(section),
      otherwise(std::move(fallback)),
      repeatable(many) {}

namespace {

std::string metric_choices() {
  std::vector<std::string> names;
  for (const Metric metric : all_metrics)
    if (metric.info().ranks) names.push_back(name_of(metric));
  return joined(names, "|");
}

std::vector<CommandOption> other_options() {
  constexpr auto flag = OptionSpec::flag, count = OptionSpec::integer, number = OptionSpec::real,
                 choice = OptionSpec::choice, text = OptionSpec::text, path = OptionSpec::path;
  constexpr auto network = Group::network, stopping = Group::stopping, scoring = Group::scoring,
                 race = Group::race, execution = Group::execution, command = Group::command;
  constexpr bool repeatable = true, once = false;
  constexpr Bounds positive{.low = 0, .low_excluded = true};
  // clang-format off
  return {
    {"hidden", "30[,20]|none", text, network, "the units in each hidden layer",
     "30", "30, or a built-in dataset's own", repeatable},
    {"activation", "NAME[,NAME]", text, network, "the activation of all hidden layers, or of each; see slalom list",
     "tansig", "tansig, or a built-in dataset's own", repeatable},
    {"output", "NAME", text, network, "the activation of the output layer",
     "linear", "linear, or a built-in dataset's own"},
    {"loss", "mse|cross-entropy", choice, network, "what trainers minimise; cross-entropy implies softmax", "mse"},
    {"reduction", "mean|sum", choice, network, "whether the loss of a batch is a mean or a sum", "mean"},
    {"l2", "X", number, network, "add X/2 times the squared weights, biases aside, to what trainers minimise",
     "", "0", once, {0}},
    {"init", "glorot|he|uniform:R|FILE.npz", text, network, "the initial weights; the file holds W1, b1, W2...",
     "glorot"},
    {"precision", "f32|f64", choice, network, "32-bit or 64-bit arithmetic", "f32"},

    {"epochs", "N", count, stopping, "stop after this many epochs", "", "300, if no other budget is given"},
    {"work", "N", number, stopping, "stop after the arithmetic of N full-batch gradients",
     "", "", once, positive},
    {"seconds", "S", number, stopping, "stop after this much CPU time", "", "", once, positive, 1e9},
    {"goal", "LOSS", number, stopping, "stop when the training loss is at most this"},
    {"tolerance", "T", number, stopping, "stop when every training output is within T of its target"},
    {"patience", "EPOCHS", count, stopping, "stop this long after the lowest validation loss", "", "", once, {1}},

    {"metric", metric_choices(), choice, scoring,
     "the score that ranks the trainers and guides tuning", "", "train_mse, or train_loss under cross-entropy"},
    {"every", "N", count, scoring, "epochs between scores", "", "about 30 scores, dense at the start", once, {1}},

    {"trainer", "NAME[:KEY=VALUE,...]", text, race,
     "a trainer, by name or as a .so or .py file; all take label, batch and adaptive-slope; LOW..HIGH is a range to tune",
     "", "ebp, bold-driver, dbd, quickprop and oh-lee", repeatable},
    {"add", "NAME[:KEY=VALUE,...]", text, race, "a trainer that joins the others, whose stored runs are reused",
     "", "", repeatable},
    {"plugins", "DIR", path, race, "a folder of trainers, besides those in SLALOM_PLUGIN_PATH", "", "", repeatable},
    {"seeds", "N", count, race, "how many times each trainer runs on each problem", "10", "", once, {1}, 1e7},
    {"seed", "S", count, race, "the number that all random choices follow from", "1"},
    {"tune", "N", count, race, "tuning trials for each trainer, problem and seed", "0", "", once, {0}, 1e5},
    {"tune-seeds", "N", count, race, "the random starts that each trial is averaged over", "1", "", once, {1}, 1000},
    {"focus", "LABEL", text, race, "list only this trainer's pairs", "", "all pairs"},
    {"memory", "MB", count, race, "what a trainer may use in one run; one that needs more declines",
     "2048", "", once, {1}, 1e9},
    {"save-weights", "", flag, race, "keep each run's network in weights/, for slalom predict"},
    {"title", "TEXT", text, race, "a heading for the results"},
    {"note", "TEXT", text, race, "a remark that is shown with the results"},

    {"out", "DIR", path, execution, "the results folder", "results"},
    {"figures", "svg|pdf", choice, execution, "also write figures through gnuplot, and LaTeX and Markdown tables"},
    {"jobs", "N", count, execution, "runs at a time; under Slurm, cores for each task",
     "", "the usable cores; 1 under Slurm", once, {1}, 4096},
    {"shard", "I/N", text, execution, "do only the Ith of N shares of the runs, from 1"},
    {"reuse", "DIR", path, execution, "take the runs that another results folder already has", "", "", repeatable},
    {"retime", "", flag, execution, "do stored runs again, so that all are timed together"},
    {"dry-run", "", flag, execution, "show the plan and what is already stored; change nothing"},
    {"debug", "", flag, execution, "do one trainer's first run in this process, for gdb or a sanitizer"},
    {"shards", "N", count, execution, "tasks in the Slurm job array", "10", "", once, {1}, 1000},
    {"sbatch", "KEY=VALUE", text, execution, "an option for sbatch, such as partition=short or time=2:00:00",
     "", "", repeatable},
    {"wait", "", flag, execution, "return when the last Slurm job has ended"},

    {"export", "FILE.npz", path, command, "write the prepared parts to this file"},
    {"part", "train|validation|test", choice, command, "which part to predict, if the data names parts",
     "", "the last"},
    {"outputs", "", flag, command, "beside the predicted class, print every class's output"},
    {"study", "N", count, command, "which of the folder's studies to report, from 1", "", "the one that ran last",
     once, {1}, 1e9},
    {"python", "", flag, command, "write the trainer in Python, as NAME.py"},
    {"format", "text|man|markdown", choice, command, "the manual page, or the option reference", "text"},
  };
  // clang-format on
}

}  // namespace

const std::vector<CommandOption>& all_options() {
  static const auto options = [] {
    std::vector<CommandOption> all = data_options();
    for (CommandOption& option : other_options()) all.push_back(std::move(option));
    return all;
  }();
  return options;
}

const CommandOption* find_option(std::string_view name) {
  const auto found = std::ranges::find(all_options(), name, &CommandOption::name);
  return found == all_options().end() ? nullptr : &*found;
}

std::vector<std::string> option_names(std::initializer_list<Group> groups) {
  std::vector<std::string> names;
  for (const CommandOption& option : all_options())
    if (std::ranges::count(groups, option.group) > 0) names.emplace_back(option.name);
  return names;
}

}  // namespace slalom
