// Formats that hold nothing but numbers: LIBSVM, FANN and Proben1.
#include <cmath>

#include "datasets/read/lines.hpp"
#include "datasets/read/readers.hpp"

namespace slalom::data {
namespace {

std::optional<std::size_t> parse_count(std::string_view text) {
  const auto count = parse_number(text);
  if (!count || *count < 0 || *count > 1e15 || !is_whole(*count)) return std::nullopt;
  return static_cast<std::size_t>(*count);
}

std::size_t count_words(Lines& lines) {
  std::size_t count = 0;
  for (lines.next(); !lines.word().empty();) ++count;
  return count;
}

// The numbers of all further lines. Memory follows what the file holds, not what its header says.
// A pattern may span lines, but a line that spans patterns means that a number is missing or extra.
std::vector<double> read_patterns(Lines& lines, std::size_t patterns, std::size_t width,
                                  std::string_view origin) {
  check_size(origin, patterns, width);
  std::vector<double> numbers;
  while (lines.next()) {
    const auto room = width - numbers.size() % width;
    if (numbers.size() == patterns * width)
      lines.fail(fmt::format("the header promises only {}; correct it", counted(patterns, "pattern")));
    for (std::size_t count = 0; !lines.text.empty(); ++count) {
      if (count == room)
        lines.fail(fmt::format("a pattern must have {}, and here or just above one has not",
                               counted(width, "number")));
      numbers.push_back(lines.number(lines.word()));
    }
  }
  if (numbers.size() != patterns * width || numbers.empty())
    refuse("{} is cut short: its header promises {}, but it holds {}", origin, counted(patterns, "pattern"),
           grouped(numbers.size() / width));
  return numbers;
}

// Calls visit(index, value) for each INDEX:VALUE that is left on the line.
template <class Visitor>
void visit_features(Lines& lines, Visitor visit) {
  while (!lines.text.empty() && lines.text[0] != '#') {
    const auto pair = lines.word();
    if (pair.starts_with("qid:")) continue;
    const auto colon = pair.find(':');
    const auto index = parse_count(pair.substr(0, colon));
    if (!index || colon == pair.npos) lines.fail(in_quotes(pair) + " is not INDEX:VALUE; correct it");
    visit(index.value_or(0), pair.substr(colon + 1));
  }
}

bool is_label_list(std::string_view word) {
  return std::ranges::all_of(split(word, ','),
                             [](const std::string& label) { return parse_number(label).has_value(); });
}

// FANN's three counts, on one line or on three.
std::optional<std::array<std::size_t, 3>> read_fann_header(Lines& lines) {
  std::array<std::size_t, 3> counts{};
  for (std::size_t& count : counts) {
    if (lines.text.empty()) lines.next();
    count = parse_count(lines.word()).value_or(0);
    if (count == 0) return std::nullopt;
  }
  return lines.text.empty() ? std::optional(counts) : std::nullopt;
}

}  // namespace

bool is_libsvm(std::string_view text) {
  Lines lines(text, {});
  for (int tried = 0; tried < 100 && lines.next() && is_label_list(lines.word()); ++tried) {
    if (lines.text.empty()) continue;  // a pattern of zeros
    if (lines.text.starts_with("qid:")) return true;
    const auto pair = split(lines.word(), ':'), following = split(lines.word(), ':');
    return pair.size() == 2 && parse_count(pair[0]) && parse_number(pair[1]) &&
           (following.size() != 1 || following[0].starts_with('#'));
  }
  return false;
}

Reading read_libsvm(std::string_view text, const std::string& origin) {
  check_room(origin, Lines(text, origin).count_left(), 1, std::ranges::count(text, ':'));
  std::vector<ValuesBuilder> inputs(1);  // by index
  std::vector<double> labels;
  for (Lines lines(text, origin); lines.next();) {
    const auto label = lines.word();
    if (label.find(',') != label.npos)
      lines.fail(
          "this is multi-label LIBSVM; save it as CSV with a column for each label, and name them with "
          "--target");
    const auto row = static_cast<Row>(labels.size());
    labels.push_back(lines.number(label));
    visit_features(lines, [&](std::size_t index, auto value) {
      if (index >= inputs.size()) check_size(origin, row, index + 1), inputs.resize(index + 1);
      if (inputs[index].has(row)) lines.fail(fmt::format("index {} is given twice; keep one", index));
      inputs[index].add(row, lines.number(value));
    });
  }
  Table table{.origin = origin, .rows = labels.size(), .sparse = true};
  const std::size_t lowest = inputs.front().count() > 0 ? 0 : 1, columns = inputs.size() - lowest + 1;
  check_room(origin, table.rows, columns, 0);
  table.columns.reserve(columns);
  for (std::size_t index = lowest; index < inputs.size(); ++index)
    table.columns.push_back({fmt::format("x{}", index), std::move(inputs[index]).finish(table.rows)});
  table.columns.push_back({output_name(0, 1), Values(std::move(labels))});
  return {.format = "LIBSVM", .tables = {{std::move(table)}}, .outputs = 1};
}

// A table of three columns opens with three numbers too, so the lines after them must fit.
bool is_fann(std::string_view text) {
  Lines lines(text, {});
  Lines opening = lines;
  const auto header = read_fann_header(lines);
  if (!header) return false;
  const auto [patterns, inputs, outputs] = *header;
  const auto second = count_words(lines), third = count_words(lines);
  if (count_words(opening) != 3)
    return second == 1 && lines.count_left() + 2 == patterns * (inputs + outputs);
  if (second == 3 && third == 3) return inputs == 3 && outputs == 3 && lines.count_left() + 2 == 2 * patterns;
  return second == inputs || (second == 1 && third == 1) || (second == inputs + outputs && second != 3);
}

Reading read_fann(std::string_view text, const std::string& origin) {
  Lines lines(text, origin);
  const auto header = read_fann_header(lines);
  if (!header) lines.fail("a FANN header needs the numbers of patterns, inputs and outputs");
  const auto [patterns, inputs, outputs] = *header;
  auto numbers = read_patterns(lines, patterns, inputs + outputs, origin);
  return {.format = "FANN",
          .tables = {{matrix_table(origin, std::move(numbers), inputs, outputs)}},
          .outputs = outputs};
}

bool is_proben1(std::string_view text) {
  Lines lines(text, {});
  return lines.next() && folded(lines.text.substr(0, 7)) == "bool_in" && lines.text.find('=') != text.npos;
}

Reading read_proben1(std::string_view text, const std::string& origin) {
  Lines lines(text, origin);
  const auto count = [&](std::string_view key) {
    lines.next();
    const auto sides = split(lines.text, '=');
    const auto value = sides.size() == 2 && folded(sides[0]) == key ? parse_count(sides[1]) : std::nullopt;
    if (!value) lines.fail(fmt::format("a Proben1 header needs {}=NUMBER here", key));
    return value.value_or(0);
  };
  const auto bool_in = count("bool_in"), inputs = bool_in + count("real_in");
  const auto bool_out = count("bool_out"), outputs = bool_out + count("real_out");
  const PerPart<std::size_t> sizes{
      {count("training_examples"), count("validation_examples"), count("test_examples")}};
  if (inputs == 0 || outputs == 0) lines.fail("the header must give at least one input and one output");
  const auto width = inputs + outputs;
  const auto numbers =
      read_patterns(lines, sizes[Part::train] + sizes[Part::validation] + sizes[Part::test], width, origin);

  Reading reading{.format = "Proben1", .divided = true, .outputs = outputs};
  if (outputs > bool_out) reading.task = Task::regress;
  const double* first = numbers.data();
  for (const Part part : parts) {
    const double* last = first + sizes[part] * width;
    if (last > first) reading.tables[part] = matrix_table(origin, {first, last}, inputs, outputs);
    first = last;
  }
  return reading;
}

}  // namespace slalom::data
