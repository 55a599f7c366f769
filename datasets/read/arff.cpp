// Weka's format, dense and sparse.
#include <cmath>
#include <set>
#include <unordered_map>

#include "datasets/read/date_pattern.hpp"
#include "datasets/read/lines.hpp"
#include "datasets/read/readers.hpp"

namespace slalom::data {
namespace {

struct Attribute {
  Column column;
  std::vector<std::string> declared;              // the values of a nominal attribute
  std::string pattern;                            // of a date; empty for ISO 8601
  std::unordered_map<std::string, double> codes;  // of the texts met so far
  ValuesBuilder values;
};

struct Token {
  std::string text;
  bool quoted = false;
};

bool take(Lines& lines, char letter) {
  if (!lines.text.starts_with(letter)) return false;
  lines.text = trim(lines.text.substr(1));
  return true;
}

// A quoted text, or else all up to one of the `ends`.
Token take_token(Lines& lines, std::string_view ends) {
  auto& text = lines.text;
  Token token{.quoted = text.starts_with('\'') || text.starts_with('"')};
  std::size_t end = std::min(text.find_first_of(ends), text.size());
  if (token.quoted) {
    for (end = 1; end < text.size() && text[end] != text[0]; ++end) {
      if (text[end] == '\\' && end + 1 < text.size()) ++end;
      token.text += text[end];
    }
    if (end++ == text.size()) lines.fail("a quote is opened and never closed; close it");
  } else {
    token.text = trim(text.substr(0, end));
  }
  text = trim(text.substr(end));
  return token;
}

Attribute read_attribute(Lines& lines) {
  Attribute attribute{{one_line(take_token(lines, " \t{").text)}};
  Kind& kind = attribute.column.kind;
  if (take(lines, '{')) {
    kind = Kind::text;
    do attribute.declared.push_back(take_token(lines, ",}").text);
    while (take(lines, ','));
    if (!take(lines, '}')) lines.fail("the list of values must be separated by commas and end with }");
    return attribute;
  }
  const auto type = folded(take_token(lines, " \t%[(").text);
  if (type == "string") {
    kind = Kind::text;
  } else if (type == "date") {
    kind = Kind::date;
    attribute.pattern = take_token(lines, "%").text;
  } else if (type != "numeric" && type != "real" && type != "integer") {
    lines.fail(fmt::format("the type {} cannot be read; use numeric, string, date or a list in braces",
                           in_quotes(type)));
  }
  return attribute;
}

std::vector<Attribute> read_header(Lines& lines) {
  std::vector<Attribute> attributes;
  std::set<std::string> names;
  while (lines.next()) {
    const auto keyword = folded(lines.word());
    if (keyword == "@data" && !attributes.empty()) return attributes;
    if (keyword == "@relation") continue;
    if (keyword != "@attribute")
      lines.fail(fmt::format("expected @attribute, or @data after them, not {}", in_quotes(keyword)));
    const auto& name = attributes.emplace_back(read_attribute(lines)).column.name;
    if (!names.insert(name).second)
      lines.fail(fmt::format("there are two attributes {}; rename one", in_quotes(name)));
  }
  lines.fail("the file ends before @data");
}

// Only the values that occur become categories.
double code_of(Attribute& attribute, const std::string& text, const Lines& lines) {
  if (const auto known = attribute.codes.find(text); known != attribute.codes.end()) return known->second;
  const auto& declared = attribute.declared;
  if (!declared.empty() && std::ranges::find(declared, text) == declared.end()) {
    const auto alike = std::ranges::find(declared, label_key(text), label_key);
    if (alike == declared.end())
      lines.fail(fmt::format("{} is not among the values of {}; correct it, or add it to the @attribute line",
                             in_quotes(text), in_quotes(attribute.column.name)));
    const double code = code_of(attribute, *alike, lines);
    return attribute.codes[text] = code;
  }
  attribute.column.categories.push_back(as_label(text));
  return attribute.codes[text] = static_cast<double>(attribute.column.categories.size() - 1);
}

double value_of(Attribute& attribute, const Token& token, const Lines& lines) {
  if (!token.quoted && (token.text == "?" || token.text.empty())) return no_value;
  if (attribute.column.kind == Kind::number) return lines.number(token.text);
  if (attribute.column.kind == Kind::text) return code_of(attribute, token.text, lines);
  const auto date = attribute.pattern.empty() ? read_date(folded(token.text), false)
                                              : read_date_as(token.text, attribute.pattern);
  if (!date)
    lines.fail(fmt::format("{} is not a date of the form {}; correct it, or the @attribute line",
                           in_quotes(token.text),
                           in_quotes(attribute.pattern.empty() ? "yyyy-MM-dd" : attribute.pattern)));
  return date.value_or(no_value);
}

void read_dense_row(Lines& lines, std::vector<Attribute>& attributes, Row row) {
  const auto ends = lines.text.find(',') == lines.text.npos ? " \t" : ",";
  for (auto& attribute : attributes) {
    const bool separated =
        &attribute == attributes.data() || take(lines, ',') || (*ends != ',' && !lines.text.empty());
    if (!separated)
      lines.fail(
          fmt::format("there is no value for {}; write ? for a gap", in_quotes(attribute.column.name)));
    auto token = take_token(lines, ends);
    if (const auto remark = token.text.find(" %");
        !token.quoted && remark != std::string::npos && &attribute == &attributes.back())
      token.text.resize(remark), lines.text = {};
    attribute.values.add(row, value_of(attribute, token, lines));
  }
}

void read_sparse_row(Lines& lines, std::vector<Attribute>& attributes, Row row) {
  while (!take(lines, '}')) {
    const double index = parse_number(lines.word()).value_or(-1);
    if (index < 0 || index >= static_cast<double>(attributes.size()) || !is_whole(index))
      lines.fail(fmt::format("expected INDEX VALUE with an index from 0 to {}, or the closing }}",
                             attributes.size() - 1));
    Attribute& attribute = attributes[static_cast<std::size_t>(index)];
    if (attribute.values.has(row)) lines.fail(fmt::format("index {} is given twice; keep one", index));
    attribute.values.add(row, value_of(attribute, take_token(lines, ",}"), lines));
    take(lines, ',');
  }
}

// What a sparse row leaves out is 0, or a nominal attribute's first value.
double left_out(Attribute& attribute, const Lines& lines) {
  if (attribute.column.kind != Kind::text) return 0;
  return attribute.declared.empty() ? no_value : code_of(attribute, attribute.declared.front(), lines);
}

}  // namespace

bool is_arff(std::string_view text) {
  Lines lines(text, {});
  lines.next();
  const auto keyword = folded(lines.word().substr(0, 20));
  return keyword == "@relation" || keyword == "@attribute";
}

Reading read_arff(std::string_view text, const std::string& origin) {
  Lines lines(text, origin);
  auto attributes = read_header(lines);
  lines.comment_marks = "%";  // a value may start with #
  const auto rows = lines.count_left();
  check_room(origin, rows, attributes.size(), rows + std::ranges::count(text, ','));
  Table table{.origin = origin, .named = true};
  for (; lines.next(); ++table.rows) {
    if (take(lines, '{'))
      read_sparse_row(lines, attributes, table.rows);
    else
      read_dense_row(lines, attributes, table.rows);
    if (take(lines, ',') && take(lines, '{')) lines.fail("patterns cannot have weights; remove them");
    if (!lines.text.empty() && lines.text[0] != '%')
      lines.fail(fmt::format("there are more values than the {}; remove the rest",
                             counted(attributes.size(), "attribute")));
  }
  if (table.rows == 0) refuse("{} has no rows of data below @data", origin);
  table.columns.reserve(attributes.size());
  for (auto& attribute : attributes) {
    const double rest = attribute.values.count() < rows ? left_out(attribute, lines) : 0;
    attribute.column.values = std::move(attribute.values).finish(rows, rest);
    table.columns.push_back(std::move(attribute.column));
  }
  return {.format = "ARFF", .tables = {{std::move(table)}}, .typed = true};
}

}  // namespace slalom::data
