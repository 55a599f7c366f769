#include "host/report/page/html.hpp"

#include <fmt/format.h>

#include "core/support/wording.hpp"

namespace slalom::report::html {
namespace {

constexpr std::size_t most_buttons = 4;

std::string opening(std::string_view name, const Attributes& attributes) {
  std::string tag = fmt::format("<{}", name);
  for (const auto& [key, value] : attributes)
    if (!value.empty()) tag += fmt::format(" {}=\"{}\"", key, text(value).markup);
  return tag + '>';
}

// A long text is set in a box that can break anywhere, so that no cell is wider than a phone.
Html cell_text(const std::string& words) {
  constexpr std::size_t longest_plain = 24;
  return width_of(words) > longest_plain ? element("span", text(words), {{"class", "long"}}) : text(words);
}

Html table_head(const Table& table) {
  Html groups, titles;
  bool grouped = false;
  for (const Group& group : groups_of(table)) {
    grouped |= !group.title.empty();
    groups += group.title.empty() ? element("td", {})
                                  : element("th", element("span", text(group.title)),
                                            {{"colspan", std::to_string(group.end - group.first)}});
  }
  for (const Column& column : table.columns)
    titles +=
        element("th", cell_text(column.title), {{"scope", "col"}, {"class", column.numeric ? "" : "words"}});
  return element("thead",
                 (grouped ? element("tr", groups, {{"class", "groups"}}) : Html{}) + element("tr", titles));
}

Html table_row(const Table& table, const Row& row) {
  constexpr std::array<const char*, 5> tones{"", "faint", "strong", "good", "bad"};
  Html cells;
  for (std::size_t index = 0; index < row.cells.size(); ++index) {
    const Cell& cell = row.cells[index];
    std::string kind = cell.text.empty() ? "" : tones[static_cast<std::size_t>(cell.tone)];
    if (index != table.label_column) {
      cells += element("td", cell_text(cell.text),
                       {{"class", table.columns[index].numeric ? kind : kind + " words"}});
      continue;
    }
    const Html label = row.problem ? element("a", text(cell.text), {{"href", "#" + problem_id(*row.problem)}})
                                   : element("span", text(cell.text));
    cells += element("th", block("label", (row.trainer ? swatch(*row.trainer) : Html{}) + label),
                     {{"scope", "row"}, {"class", kind}});
  }
  return element("tr", cells);
}

}  // namespace

Html text(std::string_view words) {
  static const Escapes escapes{{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}};
  return {escaped(words, escapes)};
}

Html element(std::string_view name, const Html& content, const Attributes& attributes) {
  return {opening(name, attributes).append(content.markup).append("</").append(name).append(">")};
}

Html block(const std::string& kind, const Html& content) {
  return element("div", content, {{"class", kind}});
}

Html paragraph(std::string_view words, const std::string& kind) {
  return words.empty() ? Html{} : element("p", text(words), {{"class", kind}});
}

Html list(const std::vector<std::string>& items, const std::string& kind) {
  Html content;
  for (const std::string& item : items) content += element("li", text(item));
  return element("ul", content, {{"class", kind}});
}

Html code(std::string_view lines) {
  Html content;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    content += text(line) + Html{"\n"};
    lines.remove_prefix(std::min(lines.size(), line.size() + 1));
  }
  return element("pre", content);
}

Html section(std::string_view title, const Html& content) {
  return element("section", element("h2", text(title)) + content) + Html{"\n"};
}

Html details(std::string_view summary, const Html& content) {
  return element("details", element("summary", text(summary)) + content);
}

std::string problem_id(std::size_t problem) { return fmt::format("problem-{}", problem + 1); }

Html swatch(std::size_t trainer) {
  const Look look = look_of(trainer);
  std::string dash;
  for (const int length : look.dash) dash += fmt::format("{} ", length);
  const Html line = element(
      "path", {},
      {{"d", "M0 4h28"}, {"stroke", fmt::format("#{:06x}", look.colour)}, {"stroke-dasharray", dash}});
  return element("svg", line, {{"aria-hidden", "true"}});
}

Html table(const Table& table, const std::string& kind) {
  Html rows;
  for (const Row& row : table.rows) rows += table_row(table, row);
  const Html whole = element("table", table_head(table) + element("tbody", rows), {{"class", kind}});
  const Html parts = element("div", block("part", whole),
                             {{"class", "parts"}, {"data-keys", std::to_string(table.label_column + 1)}});
  return parts + paragraph(table.caption, "caption");
}

Html figure(const Chart& chart, std::size_t number) {
  const std::string label = fmt::format("{}, against {}. {} Arrow keys read the values.", chart.title,
                                        chart.x.title, chart.caption);
  const Html canvas = element("canvas", {}, {{"tabindex", "0"}, {"role", "img"}, {"aria-label", label}});
  return element("figure",
                 element("header", element("h3", text(chart.title))) + block("plot", canvas) +
                     element("figcaption", text(chart.caption)),
                 {{"data-chart", std::to_string(number)}});
}

Html Choice::control() const {
  if (options.size() < 2) return {};
  const bool buttons =
      options.size() <= most_buttons &&
      std::ranges::all_of(options, [](const std::string& option) { return option.size() <= 14; });
  Html content;
  for (std::size_t index = 0; index < options.size(); ++index) {
    const std::string value = std::to_string(index);
    const Html radio{opening(
        "input",
        {{"type", "radio"}, {"name", id}, {"value", value}, {"checked", index == initial ? "checked" : ""}})};
    content += buttons ? element("label", radio + text(options[index]))
                       : element("option", text(options[index]),
                                 {{"value", value}, {"selected", index == initial ? "selected" : ""}});
  }
  const Html name = element("span", text(title));
  if (!buttons)
    return element("label", name + element("select", content, {{"name", id}}),
                   {{"class", "choice"}, {"data-title", title}});
  return element("div", name + element("div", content, {{"class", "buttons"}}),
                 {{"class", "choice"}, {"data-title", title}, {"role", "radiogroup"}, {"aria-label", title}});
}

Html Choice::when(std::size_t option, const Html& content) const {
  return element("div", content,
                 {{"data-choice", id},
                  {"data-option", std::to_string(option)},
                  {"hidden", option == initial ? "" : "hidden"}});
}

}  // namespace slalom::report::html
