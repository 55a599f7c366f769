#include "datasets/read/readers.hpp"

#include <algorithm>
#include <set>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "datasets/guess/labels.hpp"
#include "datasets/read/decoding.hpp"
#include "datasets/read/file.hpp"
#include "datasets/read/other_formats.hpp"
#include "datasets/read/workbook.hpp"

namespace slalom::data {
namespace {

Reading read_text(std::string text, const std::string& origin, const Guide& guide) {
  if (guide.options.separator && !guide.training) return read_csv(std::move(text), origin, guide);
  const auto opening = std::string_view(text).substr(0, 4096);
  const auto first = folded(trim(opening).substr(0, 20));
  if (first.starts_with("{") || first.starts_with("[{") || first.starts_with("[ ") ||
      first.starts_with("<!doctype") || first.starts_with("<html") || first.starts_with("<?xml"))
    refuse("{} looks like JSON, XML or a web page, not a table; save it as CSV", origin);
  const std::size_t controls =
      std::ranges::count_if(opening, [](unsigned char letter) { return letter < '\t'; });
  if (controls > 3 && controls > opening.size() / 40)
    refuse(
        "{} is binary, or text in UTF-16 without a byte-order mark; save it as CSV in UTF-8, or use "
        "--encoding",
        origin);
  if (is_arff(text)) return read_arff(text, origin);
  if (is_proben1(text)) return read_proben1(text, origin);
  if (is_libsvm(text)) return read_libsvm(text, origin);
  if (!guide.options.header && is_fann(text)) return read_fann(text, origin);
  return read_csv(std::move(text), origin, guide);
}

Reading read_encoded(std::string bytes, const std::string& origin, const Guide& guide) {
  // A few new rows say less about their code page than the training file did.
  const std::string earlier = guide.training ? guide.training->description.encoding : "";
  const std::string encoding = guide.options.encoding.empty()
                                   ? encoding_of(bytes, folded(earlier).starts_with("utf") ? "" : earlier)
                                   : guide.options.encoding;
  Reading reading = read_text(decode(std::move(bytes), encoding, origin), origin, guide);
  reading.description.encoding = encoding;
  if (encoding != "UTF-8") reading.format += ", " + one_line(encoding);
  return reading;
}

// Not the folders, hidden files and remarks that come along with data.
std::string only_table(const ZipArchive& archive) {
  if (archive.has("content.xml") || archive.has("xl/workbook.bin"))
    refuse("{} is an OpenDocument or .xlsb workbook; save it as .xlsx or CSV", archive.origin());
  auto names = archive.names();
  std::erase_if(names, [](const std::string& path) {
    const auto name = folded(path.substr(path.rfind('/') + 1));
    return name.empty() || name.starts_with('.') || name.starts_with("readme") || name.starts_with("licen") ||
           name.ends_with(".names") || name.ends_with(".md") || name.ends_with(".pdf");
  });
  if (names.size() == 1) return names.front();
  std::ranges::transform(names, names.begin(), in_quotes);
  refuse("{} must hold one table, and holds {}; unpack it, and name the file", archive.origin(),
         names.empty() ? "none" : first_few(names));
}

Reading read_format(std::string bytes, const std::string& origin, const Guide& guide, bool unpacked) {
  if (is_zip(bytes)) {
    const ZipArchive archive(bytes, origin);
    if (is_workbook(archive)) return read_xlsx(bytes, origin, guide);
    if (std::ranges::any_of(archive.names(), [](const std::string& name) { return name.ends_with(".npy"); }))
      return read_npz(bytes, origin);
    if (unpacked) refuse("{} is an archive in an archive; unpack it first", origin);
    const auto name = only_table(archive);
    return read_format(archive.unpack(name), fmt::format("{} in {}", one_line(name), origin), guide, true);
  }
  if (bytes.starts_with("\x93NUMPY")) return read_npy(std::move(bytes), origin);
  if (bytes.starts_with("MATLAB 5.0 MAT") || bytes.starts_with("MATLAB 7.3 MAT"))
    return read_mat(bytes, origin);
  if (bytes.starts_with("RIFF") && bytes.find("WAVE") == 8) return read_recording(bytes, origin);
  if (is_idx(bytes)) return read_idx(std::move(bytes), origin);
  refuse_other_formats(bytes, origin);
  return read_encoded(std::move(bytes), origin, guide);
}

// Turns the values that `missing` names into gaps.
void blank_out(Column& column, std::size_t rows, const std::vector<std::string>& missing) {
  std::set<double> gaps;
  for (const auto& text : missing) {
    const auto place = std::ranges::find(column.categories, text);
    if (place != column.categories.end()) gaps.insert(static_cast<double>(place - column.categories.begin()));
    if (const auto number = parse_number(text); number && column.kind == Kind::number) gaps.insert(*number);
  }
  const auto is_named = [&](double value) { return !std::isnan(value) && gaps.contains(value); };
  if (gaps.empty() || !any_value(column, rows, is_named)) return;
  column.values = column.values.changed(rows, [&](double value) {
    if (is_named(value)) return no_value;
    if (column.kind != Kind::text) return value;
    return value - static_cast<double>(std::ranges::count_if(gaps, [&](double gap) { return gap < value; }));
  });
  std::erase_if(column.categories,
                [&](const std::string& label) { return std::ranges::count(missing, label) > 0; });
}

}  // namespace

void overrule(Reading& reading, const Guide& guide) {
  const FileOptions& options = guide.options;
  if (!options.sheet.empty() && reading.description.sheet.empty() && !guide.training)
    refuse("--sheet is for Excel workbooks, and the data is {}; leave it out", reading.format);
  reading.description.missing = options.missing;
  reading.description.letter_case = options.letter_case;
  for (auto& table : reading.tables) {
    if (!table) continue;
    for (Column& column : table->columns) {
      blank_out(column, table->rows, options.missing);
      if (options.letter_case && !guide.training) merge_labels(column, *table, options.letter_case);
    }
    for (const auto& name : options.categorical) {
      Column& column = table->columns[find_column(*table, name, "--categorical")];
      column = as_text(column, table->rows);
    }
  }
}

std::optional<Part> part_named(std::string_view word) {
  const auto plain = folded(word);
  if (plain == "train" || plain == "training") return Part::train;
  if (plain == "validation" || plain == "valid" || plain == "val") return Part::validation;
  if (plain == "test" || plain == "testing" || plain == "t10k") return Part::test;
  return std::nullopt;
}

Reading read_content(std::string bytes, const std::string& origin, const Guide& guide) {
  Reading reading = read_format(std::move(bytes), origin, guide, false);
  overrule(reading, guide);
  return reading;
}

Reading read_path(const std::filesystem::path& path, const Guide& guide) {
  std::error_code unreadable;
  if (!std::filesystem::is_directory(path, unreadable))
    return read_content(read_bytes(path), origin_of(path), guide);
  auto reading = read_idx_folder(path);
  if (!reading) reading = read_recordings(path);
  if (!reading)
    refuse("{} is a folder with neither WORD/*.wav recordings nor IDX files; name a file in it",
           path.string());
  overrule(*reading, guide);
  return std::move(*reading);
}

Table& part_table(Reading& reading, Part part) {
  auto& tables = reading.tables;
  if (tables[part]) return *tables[part];
  const auto present = [](const auto& table) { return table.has_value(); };
  Table& first = **std::ranges::find_if(tables, present);
  if (std::ranges::count_if(tables, present) > 1) refuse("{} has no {} part", first.origin, name_of(part));
  return first;
}

}  // namespace slalom::data
