#include "datasets/inspection.hpp"

#include <chrono>

#include "core/support/error.hpp"
#include "core/support/resources.hpp"
#include "core/support/wording.hpp"
#include "datasets/prepare/division.hpp"
#include "datasets/read/file.hpp"
#include "datasets/read/npy.hpp"

namespace slalom::data {
namespace {

using Line = std::vector<std::string>;

std::string aligned(const std::vector<Line>& lines) {
  std::vector<std::size_t> widths(lines.front().size());
  for (const auto& line : lines)
    for (std::size_t j = 0; j < line.size(); ++j) widths[j] = std::max(widths[j], line[j].size());
  std::string text = "\n";
  for (const auto& line : lines) {
    for (std::size_t j = 0; j < line.size(); ++j) text += fmt::format("  {:{}}", line[j], widths[j]);
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string value_in_words(double value, Kind kind) {
  const bool time_of_day = value >= 0 && value < 1;
  if (kind != Kind::date || time_of_day) return fmt::format("{:.7g}", value);
  const std::chrono::year_month_day day(
      std::chrono::sys_days(std::chrono::days(std::llround(std::floor(value)))));
  return fmt::format("{}-{:02}-{:02}", int{day.year()}, unsigned{day.month()}, unsigned{day.day()});
}

std::string kind_in_words(const Field& field) {
  const auto& [mark, day_first, unit, verbatim] = field.notation;
  std::string words(kind_names[static_cast<std::size_t>(field.kind)]);
  if (day_first) words += *day_first ? ", day first" : ", month first";
  if (mark == ',') words += ", decimal comma";
  return unit.empty() ? words : words + " in " + one_line(unit);
}

// Each line names the option that overrules it.
std::string describe_file(const Description& file) {
  if (!file.separator) return {};
  const char separator = *file.separator;
  std::vector<Line> lines{{"read with", "as"}};
  if (file.sheet.empty())
    lines.insert(lines.end(), {{"--encoding", one_line(file.encoding)},
                               {"--separator", separator == '\t'  ? "tab"
                                               : separator == ' ' ? "space"
                                                                  : std::string(1, separator)},
                               {"--decimal", !file.decimal_mark         ? "(no cell shows it)"
                                             : file.decimal_mark == ',' ? "comma"
                                                                        : "point"}});
  else
    lines.push_back({"--sheet", file.sheet});
  lines.insert(
      lines.end(),
      {{"--skip", std::to_string((file.header_line > 0 ? file.header_line : file.first_line) - 1)},
       {"--header", file.header_line > 0 ? "yes" : "no"},
       {"--missing", file.missing.empty() ? "(the usual)" : one_line(joined(file.missing, ","))},
       {"--case", file.letter_case ? std::string(case_names[static_cast<std::size_t>(*file.letter_case)])
                                   : "(only slips merge)"}});
  return aligned(lines);
}

Line column_line(const Field& field, const char* role, const Summary& summary) {
  const auto values =
      field.kind == Kind::text
          ? fmt::format("{}: {}", field.categories.size(), first_few(field.categories, 3))
      : summary.lowest == summary.highest
          ? "always " + value_in_words(summary.lowest, field.kind)
          : value_in_words(summary.lowest, field.kind) + " to " + value_in_words(summary.highest, field.kind);
  return {std::to_string(field.position + 1),
          field.name,
          role,
          kind_in_words(field),
          summary.gaps > 0 ? grouped(summary.gaps) : "",
          values};
}

std::string describe_columns(const Dataset& dataset) {
  const Schema& schema = *dataset.schema;
  std::vector<Line> lines(schema.columns);
  if (const auto& group = dataset.group)
    lines[group->position] = {std::to_string(group->position + 1),
                              group->name,
                              "group",
                              "",
                              "",
                              counted(dataset.clusters[Part::train].group_count, "group")};
  auto summary = dataset.frame(Part::train).summaries.begin();
  for (const auto& field : schema.inputs) lines[field.position] = column_line(field, "input", *summary++);
  for (const auto& field : schema.targets) lines[field.position] = column_line(field, "target", *summary++);
  for (const auto& column : dataset.dropped)
    lines[column.position] = {
        std::to_string(column.position + 1), column.name, "dropped", "", "", column.reason};
  // Nobody reads through a list of pixels or words.
  constexpr std::size_t ends = 5, many = 60;
  if (lines.size() > many && (dataset.images || dataset.frame(Part::train).listing || !schema.named)) {
    const bool alike = schema.inputs.size() > many && dataset.frame(Part::train).listing;  // text too
    const auto plain = [&](const Line& line) {
      return line[2] == "input" && (alike || line[3] == "number") && line[4].empty();
    };
    const auto removed = std::remove_if(lines.begin() + ends, lines.end() - ends, plain);
    const auto count = lines.end() - ends - removed;
    lines.insert(lines.erase(removed, lines.end() - ends),
                 {"...", grouped(count) + " more", "input", alike ? "" : "number"});
  }
  lines.insert(lines.begin(), {"#", "column", "role", "kind", "gaps", "values"});
  return aligned(lines);
}

// A label, and a cell for each part that has patterns.
template <class Cell>
Line part_line(std::string label, const Division& division, Cell cell) {
  Line line{std::move(label)};
  for (const Part part : parts)
    if (division.sizes[part] > 0) line.emplace_back(cell(part));
  return line;
}

Line part_heading(std::string label, const Division& division) {
  return part_line(std::move(label), division, [](Part part) { return name_of(part); });
}

std::string describe_classes(const Dataset& dataset, const Division& division, std::uint64_t random_state) {
  auto names = dataset.schema->output_names();
  names.insert(names.begin(), "(not in training)");
  std::vector<PerPart<std::size_t>> counts(names.size());
  const auto rows = divide(dataset, division, random_state);
  for (const Part part : parts)
    for (const Row row : rows[part]) ++counts[dataset.frame(part).classes[row] + 1][part];
  std::vector<Line> lines{part_heading("class", division)};
  for (std::size_t i = counts[0] == PerPart<std::size_t>{} ? 1 : 0; i < names.size(); ++i)
    lines.push_back(part_line(names[i], division, [&](Part part) { return grouped(counts[i][part]); }));
  return aligned(lines);
}

std::string describe_guess(const Prepared& prepared, const Division& division, Task task) {
  const auto figure = [](double value) { return fmt::format("{:.6g}", value); };
  std::vector<Line> lines{
      part_heading("always guessing", division),
      part_line("the mean: MSE", division, [&](Part part) { return figure(prepared.guess[mse_of(part)]); })};
  if (task == Task::classify)
    lines.push_back(part_line("the commonest class: error", division, [&](Part part) {
      return fmt::format("{:.1f}%", 100 * prepared.guess[error_of(part)]);
    }));
  else
    lines.push_back(part_line("the mean: RMSE in its units", division,
                              [&](Part part) { return figure(prepared.guess[rmse_of(part)]); }));
  return aligned(lines);
}

std::map<std::string, std::string> exported_arrays(const Dataset& dataset, const Preparation& preparation,
                                                   std::uint64_t random_state) {
  const Schema& schema = *dataset.schema;
  const auto inputs = width(schema.inputs), outputs = width(schema.targets);
  const auto rows = divide(dataset, plan_division(dataset, preparation), random_state);
  double patterns = 0;
  for (const auto& part : rows) patterns += static_cast<double>(part.size());
  require_memory(3 * patterns * static_cast<double>((inputs + outputs) * sizeof(double)),
                 fmt::format("exporting {} as dense arrays", dataset.name));
  const auto encoding = prepare(dataset, preparation, random_state, Precision::f64, {}).encoding;
  std::map<std::string, std::string> arrays{{"input_names", to_npy(unit_names(schema.inputs))},
                                            {"output_names", to_npy(schema.output_names())}};
  for (const Part part : parts) {
    const auto count = rows[part].size();
    if (count == 0) continue;
    std::vector<double> x(count * inputs), y(count * outputs);
    std::vector<std::int32_t> classes(count), numbers(rows[part].begin(), rows[part].end());
    encode(*encoding, dataset.frame(part), rows[part], Precision::f64, {x.data(), y.data(), classes.data()});
    const std::string name(name_of(part));
    arrays["x_" + name] = to_npy(x, {count, inputs});
    arrays["rows_" + name] = to_npy(numbers, {count});
    arrays[(schema.task == Task::classify ? "targets_" : "y_") + name] = to_npy(y, {count, outputs});
    if (schema.task == Task::classify) arrays["y_" + name] = to_npy(classes, {count});
  }
  return arrays;
}

}  // namespace

std::string describe(const Dataset& dataset, const Preparation& preparation, std::uint64_t random_state) {
  const Schema& schema = *dataset.schema;
  const auto division = plan_division(dataset, preparation);
  return describe_file(schema.description) + describe_columns(dataset) +
         (schema.task == Task::classify ? describe_classes(dataset, division, random_state) : "") +
         describe_guess(prepare(dataset, preparation, random_state, Precision::f64, {}), division,
                        schema.task);
}

std::string export_parts(const Dataset& dataset, const Preparation& preparation, std::uint64_t random_state) {
  return within_memory("exporting " + dataset.name,
                       [&] { return to_npz(exported_arrays(dataset, preparation, random_state)); });
}

bool is_export(const std::filesystem::path& file) {
  const auto bytes = read_bytes(file);
  return bytes.starts_with("PK") && bytes.rfind("rows_train.npy") != std::string::npos;
}

}  // namespace slalom::data
