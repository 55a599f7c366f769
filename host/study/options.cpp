#include "host/study/options.hpp"

#include <algorithm>
#include <array>

namespace slalom {

std::string_view title_of(Group group) {
  constexpr std::array titles{"Data", "Network", "Stopping", "Scoring", "Race", "Execution", "Other"};
  return titles[static_cast<std::size_t>(group)];
}

const std::vector<Option>& all_options() {
  constexpr auto flag = Option::flag, count = Option::count, number = Option::number, choice = Option::choice,
                 text = Option::text, path = Option::path, columns = Option::columns;
  constexpr auto data = Group::data, network = Group::network, stopping = Group::stopping,
                 scoring = Group::scoring, race = Group::race, execution = Group::execution,
                 command = Group::command;
  constexpr bool repeatable = true, once = false;
  // clang-format off
  static const std::vector<Option> options{
    {"data", "NAME|PATH", text, data, "a built-in dataset, NAME[:KEY=VALUE,...], or a file or folder",
     "digits", "", repeatable},
    {"test", "PATH", path, data, "the test part, in a file of its own"},
    {"validation", "PATH", path, data, "the validation part, in a file of its own"},
    {"split", "70/15/15", text, data, "percent for training, validation and test, if the data names no parts",
     "", "70/15/15, stratified, redrawn for each seed"},
    {"ordered", "", flag, data, "split in the file's order, for time series"},
    {"hold-out", "", flag, data, "if there is no validation part, take one from the training part",
     "", "when patience, tuning or the metric needs it"},
    {"target", "COL[,COL]", columns, data, "the columns to predict, by name or by number from 1",
     "", "the last column"},
    {"ignore", "COL[,COL]", columns, data, "the columns to leave out"},
    {"task", "classify|regress", choice, data, "what to learn", "", "inferred, and stated"},
    {"scale", "standard|shared|range|none", choice, data, "the scaling of inputs and regression targets",
     "", "shared for images and speech, else standard"},
    {"levels", "LOW,HIGH", text, data, "the two target values that code a class",
     "", "the output's range if that is finite, else 0,1"},

    {"hidden", "30[,20]|none", text, network, "the units in each hidden layer",
     "30", "30, or a built-in dataset's own", repeatable},
    {"activation", "NAME[,NAME]", text, network, "of all hidden layers, or of each; see slalom list",
     "tansig", "tansig, or a built-in dataset's own", repeatable},
    {"output", "NAME", text, network, "the activation of the output layer",
     "linear", "linear, or a built-in dataset's own"},
    {"loss", "mse|cross-entropy", choice, network, "what trainers minimise; cross-entropy implies softmax", "mse"},
    {"reduction", "mean|sum", choice, network, "of the loss over a batch", "mean"},
    {"init", "glorot|uniform:R|FILE.npz", text, network, "the initial weights; the file holds W1, b1, W2...",
     "glorot"},
    {"precision", "f32|f64", choice, network, "of the arithmetic", "f32"},

    {"epochs", "N", count, stopping, "stop after this many epochs", "", "300, if no other budget is given"},
    {"work", "N", number, stopping, "stop after the arithmetic of N full-batch gradients",
     "", "", once, 0, 1e15, true},
    {"seconds", "S", number, stopping, "stop after this much CPU time", "", "", once, 0, 1e9, true},
    {"goal", "MSE", number, stopping, "stop when the training MSE is at most this"},
    {"tolerance", "T", number, stopping, "stop when every training output is within T of its target"},
    {"patience", "EPOCHS", count, stopping, "stop this long after the lowest validation MSE", "", "", once, 1},

    {"metric", "train_mse|validation_mse|test_mse|train_error|validation_error|test_error", choice, scoring,
     "the score that ranks the trainers and guides tuning", "train_mse"},
    {"every", "N", count, scoring, "epochs between scores", "", "about 30 scores, dense at the start", once, 1},

    {"trainer", "NAME[:KEY=VALUE,...]", text, race,
     "a trainer with its options; all take label, batch and adaptive-slope",
     "", "ebp, bold-driver, dbd, quickprop and oh-lee", repeatable},
    {"plugins", "DIR", path, race, "a folder of trainers, besides those in SLALOM_PLUGIN_PATH", "", "", repeatable},
    {"seeds", "N", count, race, "repetitions", "", "10, or as many as a verdict on this line-up needs",
     once, 1, 1e7},
    {"seed", "S", count, race, "the master seed", "1"},
    {"tune", "N", count, race, "tuning trials for each trainer on each problem", "0", "", once, 0, 1e5},
    {"tune-seeds", "N", count, race, "the seeds that each trial is scored on", "3", "", once, 1, 1000},
    {"focus", "LABEL", text, race, "test only this trainer against each of the others", "", "all pairs"},
    {"memory", "MB", count, race, "what a trainer may use in one run; one that needs more declines",
     "2048", "", once, 1, 1e9},
    {"save-weights", "", flag, race, "keep each run's network in weights/, for slalom predict"},
    {"title", "TEXT", text, race, "a heading for the results"},
    {"note", "TEXT", text, race, "a remark that is shown with the results"},

    {"out", "DIR", path, execution, "the results folder", "results"},
    {"figures", "svg|pdf", choice, execution, "also write figures through gnuplot, and LaTeX and Markdown tables"},
    {"jobs", "N", count, execution, "runs at a time; under Slurm, cores for each task",
     "", "the usable cores; 1 under Slurm", once, 1, 4096},
    {"shard", "I/N", text, execution, "do only the Ith of N shares of the runs, from 1"},
    {"tune-only", "", flag, execution, "do the tuning trials, or this shard's share of them, and no more"},
    {"reuse", "DIR", path, execution, "take the runs that another results folder already has", "", "", repeatable},
    {"retime", "", flag, execution, "do stored runs again, so that all are timed together"},
    {"dry-run", "", flag, execution, "show the plan and what is already stored; change nothing"},
    {"debug", "", flag, execution, "do one trainer's first run in this process, for gdb or a sanitizer"},
    {"shards", "N", count, execution, "tasks in each Slurm job array", "10", "", once, 1, 1000},
    {"sbatch", "KEY=VALUE", text, execution, "an option for sbatch, such as partition=short or time=2:00:00",
     "", "", repeatable},
    {"wait", "", flag, execution, "return when the last Slurm job has ended"},

    {"export", "FILE.npz", path, command, "write the prepared parts to this file"},
    {"part", "train|validation|test", choice, command, "which part to predict, if the data names parts",
     "", "the last"},
    {"outputs", "", flag, command, "beside the predicted class, print every class's output"},
    {"format", "text|man|markdown", choice, command, "the manual page, or the option reference", "text"},
  };
  // clang-format on
  return options;
}

const Option* find_option(std::string_view name) {
  const auto found = std::ranges::find(all_options(), name, &Option::name);
  return found == all_options().end() ? nullptr : &*found;
}

std::vector<std::string> option_names(std::initializer_list<Group> groups) {
  std::vector<std::string> names;
  for (const Option& option : all_options())
    if (std::ranges::count(groups, option.group) > 0) names.emplace_back(option.name);
  return names;
}

}  // namespace slalom
