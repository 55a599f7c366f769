// Tables from arrays: NPY, NPZ and IDX.
#include <algorithm>
#include <cmath>

#include "datasets/read/npy.hpp"
#include "datasets/read/readers.hpp"
#include "datasets/wording.hpp"

namespace slalom::data {
namespace {

Table array_table(const std::string& origin, const Array& inputs, const Array* outputs) {
  if (inputs.rows() == 0 || inputs.width() == 0) refuse("{} is empty", inputs.origin);
  if (outputs && outputs->rows() != inputs.rows())
    refuse("{} has {} but {} has {}; each needs one row for each pattern", inputs.origin,
           counted(inputs.rows(), "row"), outputs->origin, grouped(outputs->rows()));
  Table table{origin, inputs.rows()};
  for (std::size_t j = 0; j < inputs.width(); ++j) table.columns.push_back(inputs.column(j, input_name(j)));
  for (std::size_t j = 0; outputs && j < outputs->width(); ++j)
    table.columns.push_back(outputs->column(j, output_name(j, outputs->width())));
  return table;
}

// Flattened images are known by their bytes: a square number of them, 8 by 8 or more.
bool holds_images(const Array& inputs) {
  const auto side = static_cast<std::size_t>(std::sqrt(inputs.width()));
  return inputs.shape.size() > 2 ||
         (inputs.storage == Storage::u8 && side >= 8 && side * side == inputs.width());
}

void add_part(Reading& reading, Part part, const std::string& origin, const Array& inputs,
              const Array* outputs) {
  reading.tables[part] = array_table(origin, inputs, outputs);
  if (reading.outputs) return;  // the first part has said it all
  reading.images = holds_images(inputs);
  reading.outputs = outputs ? outputs->width() : 0;
  if (!outputs || !outputs->bytes) return;
  if (!outputs->integral())
    reading.task = Task::regress;
  else if (outputs->width() == 1)
    reading.task = Task::classify;
}

const Array* find_array(const Arrays& arrays, const std::vector<std::string>& names) {
  for (const auto& [name, array] : arrays)
    if (std::ranges::count(names, folded(name)) > 0) return &array;
  return nullptr;
}

// "x_test", and the other ways in which people spell it.
const Array* find_part(const Arrays& arrays, char letter, Part part) {
  std::vector<std::string> words{std::string(name_of(part))}, names;
  if (part == Part::validation) words.insert(words.end(), {"valid", "val"});
  for (const auto& word : words) {
    names.push_back(fmt::format("{}_{}", letter, word));
    names.push_back(fmt::format("{}_{}", word, letter));
    names.push_back(fmt::format("{}_{}", word, letter == 'x' ? "images" : "labels"));
  }
  return find_array(arrays, names);
}

}  // namespace

Reading read_npy(std::string bytes, const std::string& origin) {
  const auto array = parse_npy(std::move(bytes), origin);
  Reading reading{"NPY"};
  reading.tables[Part::train] = array_table(origin, array, nullptr);
  if (array.shape.size() > 2) reading.outputs = 0;
  return reading;
}

Reading read_npz(std::string_view bytes, const std::string& origin) {
  const auto arrays = parse_npz(bytes, origin);
  Reading reading{"NPZ"};
  for (const Part part : parts) {
    const Array* inputs = find_part(arrays, 'x', part);
    const Array* outputs = find_part(arrays, 'y', part);
    if (outputs && !inputs)
      refuse("{} has y_{} but no x_{}; save both", origin, name_of(part), name_of(part));
    if (!inputs) continue;
    add_part(reading, part, inputs->origin, *inputs, outputs);
    reading.divided = true;
  }
  if (reading.divided) return reading;
  const Array* inputs = find_array(arrays, {"x", "data", "images"});
  if (!inputs) {
    std::vector<std::string> names;
    for (const auto& named : arrays) names.push_back(in_quotes(named.first));
    refuse("{} holds {}; name the arrays x_train and y_train, or x and y to have them split", origin,
           first_few(names));
  }
  add_part(reading, Part::train, origin, *inputs, find_array(arrays, {"y", "target", "labels"}));
  return reading;
}

}  // namespace slalom::data
