#include <fmt/format.h>

#include <cmath>

#include "core/support/wording.hpp"
#include "datasets/prediction.hpp"
#include "host/cli/command.hpp"
#include "host/cli/console.hpp"
#include "host/study/problem.hpp"
#include "host/system/csv.hpp"
#include "host/workers/installation.hpp"
#include "host/workers/pool.hpp"

namespace slalom::cli {
namespace {

std::string as_csv(const data::Prediction& prediction, bool with_outputs) {
  const bool classify = !prediction.classes.empty(), named = !prediction.row_names.empty();
  const auto& names = prediction.output_names;
  const std::size_t shown = with_outputs || !classify ? names.size() : 0;
  CsvRows csv;
  const auto add_row = [&](std::size_t row) {
    if (named) csv("file", prediction.row_names[row]);
    if (classify) csv(prediction.label_name, names[prediction.classes[row]]);
    for (std::size_t j = 0; j < shown; ++j) csv(names[j], prediction.outputs[row * names.size() + j]);
    csv.end_row();
  };
  add_row(0);  // the header
  for (std::size_t row = 0; row < prediction.count; ++row) add_row(row);
  return csv.take();
}

std::string scores_line(const data::Prediction& prediction) {
  const auto mse = std::isnan(prediction.mse) ? "" : fmt::format("mse {:.9g}, ", prediction.mse);
  const auto rest = std::isnan(prediction.rmse)
                        ? fmt::format("error {:.9g} (the share of wrong classes)", prediction.error)
                        : fmt::format("rmse {:.9g} (the RMSE is in the data's units{})", prediction.rmse,
                                      mse.empty() ? "" : ", the MSE on scaled targets");
  return fmt::format("on {} with targets: {}{}", counted(prediction.scored, "pattern"), mse, rest);
}

int predict(const Arguments& arguments) {
  std::vector<data::Model> models;
  for (const std::string& file : std::span(arguments.words).first(arguments.words.size() - 1)) {
    if (std::error_code error; std::filesystem::is_directory(file, error))
      refuse("'{}' is a folder; name one network or more, each an .npz that --save-weights keeps in weights/",
             file);
    models.push_back(data::load_model(file));
  }
  const auto forward = [](const data::Model& model, const Patterns& patterns) {
    return apply_network(usable_levels().front(), model.architecture, model.weights, patterns,
                         model.precision);
  };
  const auto prediction =
      data::predict(models, arguments.words.back(), read_file_options(arguments.settings),
                    arguments.settings.choice<Part>("part"), shared_folder() / "data", forward);
  say(as_csv(prediction, arguments.settings.flag("outputs")));
  for (const std::string& note : prediction.notes) warn(note);
  if (prediction.scored > 0) warn(scores_line(prediction));
  return 0;
}

}  // namespace

Command predict_command() {
  return {
      "predict",
      "MODEL... FILE",
      "apply networks that --save-weights kept to new data",
      "Prints CSV with one row for each row of the file, in the data's own labels and units. Columns are "
      "matched by name, and are read, encoded and scaled as in training. Several networks of one problem are "
      "averaged. If the file has the targets too, the scores go to standard error.",
      {"part", "outputs", "sheet", "encoding", "separator", "skip", "header", "decimal", "dates"},
      {{"slalom predict model.npz new.csv > answers.csv", "a class or a value for each row"},
       {"slalom predict weights/iris_*_rprop_*.npz new.csv", "the mean of all the seeds' networks"},
       {"slalom predict model.npz digits --outputs", "with every class's output"}},
      predict};
}

}  // namespace slalom::cli
