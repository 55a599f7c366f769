// Tables from arrays: NPY, NPZ, MAT and IDX.
#include <algorithm>
#include <cmath>
#include <set>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "datasets/read/file.hpp"
#include "datasets/read/npy.hpp"
#include "datasets/read/readers.hpp"
#include "datasets/read/sparse_matrix.hpp"

namespace slalom::data {
namespace {

Table array_table(const std::string& origin, const Array& inputs) {
  if (inputs.rows() == 0 || inputs.width() == 0) refuse("{} is empty", inputs.origin);
  Table table{origin, inputs.rows()};
  for (std::size_t j = 0; j < inputs.width(); ++j) table.columns.push_back(inputs.column(j, input_name(j)));
  return table;
}

// Integers are labels if they are few, or if they number the classes from 0 or 1.
bool holds_labels(const Array& outputs) {
  const auto numbers = outputs.numbers();
  const std::set<double> distinct(numbers.begin(), numbers.end());
  const auto count = static_cast<double>(distinct.size());
  return count <= 20 || (*distinct.begin() >= 0 && *distinct.begin() <= 1 && *distinct.rbegin() < 2 * count &&
                         2 * distinct.size() <= numbers.size());
}

void add_part(Reading& reading, Part part, Table inputs, const std::string& inputs_origin,
              const Array* given_outputs) {
  Table& table = reading.tables[part].emplace(std::move(inputs));
  auto outputs = given_outputs ? std::optional(*given_outputs) : std::nullopt;
  // MATLAB has no vectors, only matrices of one row.
  if (outputs && outputs->shape == Shape{1, table.rows}) outputs->shape = {table.rows};
  if (outputs && outputs->rows() != table.rows)
    refuse("{} has {} but {} has {}; each needs one row for each pattern", inputs_origin,
           counted(table.rows, "row"), outputs->origin, grouped(outputs->rows()));
  for (std::size_t j = 0; outputs && j < outputs->width(); ++j)
    table.columns.push_back(outputs->column(j, output_name(j, outputs->width())));
  if (reading.outputs) return;  // the first part has said it all
  reading.outputs = outputs ? outputs->width() : 0;
  if (reading.outputs != 1 || !outputs->bytes) return;
  if (outputs->integral() && holds_labels(*outputs))
    reading.task = Task::classify;
  else if (!outputs->integral() && reading.typed)
    reading.task = Task::regress;
}

void add_part(Reading& reading, Part part, const std::string& origin, const Array& inputs,
              const Array* outputs) {
  if (!reading.outputs) reading.images = inputs.shape.size() > 2;
  add_part(reading, part, array_table(origin, inputs), inputs.origin, outputs);
}

const Array* find_array(const Arrays& arrays, const std::vector<std::string>& names) {
  for (const auto& [name, array] : arrays)
    if (std::ranges::count(names, folded(name)) > 0) return &array.checked();
  return nullptr;
}

// "x_test", and the other ways in which people spell it: "X_val", "test_images".
const Array* find_part(const Arrays& arrays, std::string_view letter, std::string_view noun, Part part) {
  for (const auto& [name, array] : arrays) {
    const auto words = split(folded(name), '_');
    for (std::size_t side = 0; words.size() == 2 && side < 2; ++side)
      if (part_named(words[side]) == part && (words[1 - side] == letter || words[1 - side] == noun))
        return &array.checked();
  }
  return nullptr;
}

// By the code in the third byte.
const std::map<char, std::pair<Storage, std::size_t>> idx_types{
    {0x08, {Storage::u8, 1}},  {0x09, {Storage::i8, 1}},  {0x0B, {Storage::i16, 2}},
    {0x0C, {Storage::i32, 4}}, {0x0D, {Storage::f32, 4}}, {0x0E, {Storage::f64, 8}}};

Array parse_idx(std::string bytes, const std::string& origin) {
  const std::size_t start = is_idx(bytes) ? 4 + 4 * bytes[3] : SIZE_MAX;
  if (bytes.size() < start) refuse("{} has no whole IDX header; copy it again", origin);
  Array array{origin};
  std::tie(array.storage, array.item_bytes) = idx_types.at(bytes[2]);
  for (std::size_t at = 4; at < start; ++at) {
    if (at % 4 == 0) array.shape.push_back(0);
    array.shape.back() = array.shape.back() << 8U | static_cast<unsigned char>(bytes[at]);
  }
  attach_items(array, std::move(bytes), start, true);
  return array;
}

// The file with a name such as train-images-idx3-ubyte.gz. A packed and an unpacked copy may both be there.
std::optional<Array> find_idx(const std::vector<std::filesystem::path>& files, Part part,
                              const std::string& noun) {
  const std::filesystem::path* found = nullptr;
  for (const auto& file : files) {
    auto name = folded(file.filename().string());
    std::ranges::replace_if(
        name, [](char letter) { return letter == '.' || letter == '_'; }, '-');
    const auto words = split(name, '-');
    const auto place = std::ranges::find(words, noun);
    if (name.find("idx") == std::string::npos || place == words.begin() || place == words.end() ||
        part_named(place[-1]) != part)
      continue;
    if (!found) found = &file;
    if (file != *found && file != found->string() + ".gz")
      refuse("{} and {} are both {} {}; keep one set in the folder", found->string(), file.string(),
             name_of(part), noun);
  }
  return found ? std::optional(parse_idx(read_bytes(*found), found->string())) : std::nullopt;
}

Reading read_arrays(Reading reading, const Arrays& arrays, const std::string& origin) {
  for (const Part part : parts) {
    const Array* inputs = find_part(arrays, "x", "images", part);
    const Array* outputs = find_part(arrays, "y", "labels", part);
    if (outputs && !inputs)
      refuse("{} has y_{} but no x_{}; save both", origin, name_of(part), name_of(part));
    if (!inputs) continue;
    add_part(reading, part, inputs->origin, *inputs, outputs);
    reading.divided = true;
  }
  if (reading.divided) return reading;
  const Array* outputs = find_array(arrays, {"y", "target", "labels"});
  if (is_sparse_matrix(arrays)) {
    add_part(reading, Part::train, sparse_matrix_table(arrays, origin), origin, outputs);
    return reading;
  }
  const Array* inputs = find_array(arrays, {"x", "data", "images"});
  if (!inputs) {
    std::vector<std::string> names;
    for (const auto& named : arrays) names.push_back(in_quotes(named.first));
    refuse("{} holds {}; name the arrays x_train and y_train, or x and y to have them split", origin,
           first_few(names));
  }
  add_part(reading, Part::train, origin, *inputs, outputs);
  return reading;
}

}  // namespace

Reading read_npy(std::string bytes, const std::string& origin) {
  const auto array = parse_npy(std::move(bytes), origin);
  Reading reading{"NPY"};
  reading.tables[Part::train] = array_table(origin, array);
  for (Column& column : reading.tables[Part::train]->columns) column.nameless = true;
  if (array.shape.size() > 2) reading.outputs = 0;
  return reading;
}

Reading read_npz(std::string_view bytes, const std::string& origin) {
  return read_arrays({.format = "NPZ", .typed = true}, parse_npz(bytes, origin), origin);
}

// MATLAB keeps labels as doubles too.
Reading read_mat(std::string_view bytes, const std::string& origin) {
  return read_arrays({"MATLAB"}, parse_mat(bytes, origin), origin);
}

bool is_idx(std::string_view bytes) {
  return bytes.size() >= 4 && bytes[0] == 0 && bytes[1] == 0 && idx_types.contains(bytes[2]) &&
         bytes[3] > 0 && bytes[3] <= 4;
}

Reading read_idx(std::string bytes, const std::string& origin) {
  Reading reading{"IDX"};
  add_part(reading, Part::train, origin, parse_idx(std::move(bytes), origin), nullptr);
  return reading;
}

std::optional<Reading> read_idx_folder(const std::filesystem::path& folder) {
  const auto files = visible_entries(folder);
  Reading reading{.format = "IDX", .divided = true};
  for (const Part part : parts) {
    const auto images = find_idx(files, part, "images"), labels = find_idx(files, part, "labels");
    if (images.has_value() != labels.has_value())
      refuse("{} lacks the IDX file of {} {}; copy it there", folder.string(), name_of(part),
             images ? "labels" : "images");
    if (images && labels) add_part(reading, part, images->origin, *images, &*labels);
  }
  return reading.outputs ? std::optional(std::move(reading)) : std::nullopt;
}

}  // namespace slalom::data
