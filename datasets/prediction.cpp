#include "datasets/prediction.hpp"

#include "core/support/error.hpp"
#include "core/support/resources.hpp"
#include "core/support/wording.hpp"
#include "datasets/prepare/encoding.hpp"
#include "datasets/read/readers.hpp"

namespace slalom::data {
namespace {

const Table& chosen_table(const Reading& reading, std::optional<Part> wanted, Prediction& prediction) {
  Part last = Part::train;
  for (const Part part : parts)
    if (reading.tables[part]) last = part;
  if (wanted && !reading.tables[*wanted])
    refuse("{} does not name a {} part; leave out --part", reading.tables[last]->origin, name_of(*wanted));
  if (!wanted && last != Part::train && reading.tables[Part::train])
    prediction.notes.push_back(fmt::format("this is the {} part; --part chooses another", name_of(last)));
  return *reading.tables[wanted.value_or(last)];
}

std::vector<std::string> sorted_names(const std::vector<Field>& fields) {
  std::vector<std::string> names(fields.size());
  std::ranges::transform(fields, names.begin(), &Field::name);
  std::ranges::sort(names);
  return names;
}

void check_alike(const Model& first, const Model& other) {
  const Schema &ours = *first.encoding->schema, &theirs = *other.encoding->schema;
  const auto difference = ours.task != theirs.task                                     ? "tasks"
                          : sorted_names(ours.targets) != sorted_names(theirs.targets) ? "targets"
                          : !std::ranges::is_permutation(ours.output_names(), theirs.output_names())
                              ? "classes"
                          : sorted_names(ours.inputs) != sorted_names(theirs.inputs) ? "input columns"
                                                                                     : nullptr;
  if (difference)
    refuse("{} and {} have different {}, so they cannot be averaged; name networks of one problem",
           first.origin, other.origin, difference);
}

// Adds the model's outputs to the sums, in the order and at the levels of the first model.
void add_outputs(const Model& model, const Frame& frame, const std::string& origin, const Encoding& first,
                 const Forward& forward, Prediction& sums) {
  const Encoding& encoding = *model.encoding;
  const Schema& schema = *encoding.schema;
  const auto numbers = frame.listing ? 0 : frame.size * width(schema.inputs);
  require_memory(3.0 * (numbers + frame.size * width(schema.targets)) * sizeof(double),
                 "predicting for " + origin);
  std::vector<std::byte> dense(numbers * bytes_per_number(model.precision)), nonzeros;
  std::byte* inputs = frame.listing ? nullptr : dense.data();
  encode(encoding, frame, all_rows(frame.size), model.precision, {.inputs = inputs, .nonzeros = &nonzeros});
  const auto outputs = forward(model, {.count = frame.size, .inputs = inputs, .nonzeros = nonzeros});
  sums.outputs.resize(outputs.size());

  const auto names = schema.output_names();
  const double stretch = (first.high - first.low) / (encoding.high - encoding.low);
  for (std::size_t j = 0; j < names.size(); ++j) {
    const std::size_t place = std::ranges::find(sums.output_names, names[j]) - sums.output_names.begin();
    for (std::size_t start = 0; start < outputs.size(); start += names.size())
      sums.outputs[start + place] +=
          schema.task == Task::classify
              ? outputs[start + j] * stretch + (first.low - encoding.low * stretch)
              : outputs[start + j] / encoding.targets.factor[j] + encoding.targets.offset[j];
  }
}

void choose_classes(const Schema& schema, Prediction& prediction) {
  const auto outputs = prediction.output_names.size();
  prediction.label_name = schema.targets.size() == 1 ? schema.targets.front().name : "class";
  for (std::size_t row = 0; row < prediction.count; ++row) {
    const auto values = std::span(prediction.outputs).subspan(row * outputs, outputs);
    prediction.classes.push_back(
        static_cast<std::int32_t>(std::ranges::max_element(values) - values.begin()));
  }
}

void score(const Encoding& encoding, const Frame& frame, Prediction& prediction) {
  if (frame.targets.empty() || frame.rows.empty()) return;
  const auto outputs = prediction.output_names.size();
  const bool classify = encoding.schema->task == Task::classify;
  std::vector<double> targets(frame.rows.size() * outputs);
  encode(encoding, frame, frame.rows, Precision::f64, {.targets = targets.data()});
  double squares = 0, unit_squares = 0, wrong = 0;
  auto target = targets.begin();
  for (const Row row : frame.rows) {
    if (classify) wrong += prediction.classes[row] != frame.classes[row];
    for (std::size_t j = 0; j < outputs; ++j) {
      const double offset = classify ? 0 : encoding.targets.offset[j];
      const double factor = classify ? 1 : encoding.targets.factor[j];
      const double miss = (prediction.outputs[row * outputs + j] - offset) * factor - *target++;
      squares += miss * miss;
      unit_squares += std::pow(miss / factor, 2);
    }
  }
  prediction.scored = frame.rows.size();
  prediction.mse = squares / static_cast<double>(targets.size());
  if (classify)
    prediction.error = wrong / static_cast<double>(prediction.scored);
  else
    prediction.rmse = std::sqrt(unit_squares / static_cast<double>(targets.size()));
}

void apply_to(std::span<const Model> models, const Table& table, const Forward& forward,
              Prediction& prediction) {
  const Encoding& first = *models.front().encoding;
  const Schema& schema = *first.schema;
  const auto frame = make_frame(table, schema, false);
  prediction.count = table.rows;
  prediction.row_names = table.row_names;
  prediction.output_names = schema.output_names();
  add_outputs(models.front(), frame, table.origin, first, forward, prediction);
  for (const Model& model : models.subspan(1))
    add_outputs(model, make_frame(table, *model.encoding->schema, false), table.origin, first, forward,
                prediction);
  for (double& output : prediction.outputs) output /= static_cast<double>(models.size());

  if (schema.task == Task::classify) choose_classes(schema, prediction);
  score(first, frame, prediction);
  // Each network scales its targets in its own way.
  if (schema.task == Task::regress && models.size() > 1) prediction.mse = no_value;
  if (frame.input_gaps() > 0)
    prediction.notes.push_back(counted(frame.input_gaps(), "gap") + " filled from the training part");
  for (const auto& more : {frame.notes, frame.warnings})
    prediction.notes.insert(prediction.notes.end(), more.begin(), more.end());
}

}  // namespace

Prediction predict(std::span<const Model> models, const std::string& data, const FileOptions& options,
                   std::optional<Part> part, const std::filesystem::path& shipped, const Forward& forward) {
  for (const Model& model : models.subspan(1)) check_alike(models.front(), model);
  return within_memory(data, [&] {
    Guide guide = following(*models.front().encoding->schema, options);
    guide.every_row = true;
    const auto reading = read_data(data, shipped, guide);
    Prediction prediction{.notes = reading.notes};
    apply_to(models, chosen_table(reading, part, prediction), forward, prediction);
    return prediction;
  });
}

}  // namespace slalom::data
