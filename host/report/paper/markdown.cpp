#include "host/report/paper/markup.hpp"

#include <fmt/format.h>

#include "core/support/wording.hpp"

namespace slalom::report {
namespace {

std::string markdown_text(std::string_view text) {
  static const Escapes escapes{{'\\', "\\\\"}, {'`', "\\`"}, {'*', "\\*"}, {'_', "\\_"}, {'[', "\\["},
                               {']', "\\]"},   {'<', "\\<"}, {'>', "\\>"}, {'|', "\\|"}, {'&', "\\&"},
                               {'~', "\\~"},   {'$', "\\$"}, {'#', "\\#"}, {'@', "\\@"}};
  return escaped(text, escapes);
}

}  // namespace

std::string markdown_table(const Table& table) {
  std::string text = "|", rule = "|";
  for (const Column& column : table.columns) {
    text += fmt::format(" {}{}{} |", markdown_text(column.group), column.group.empty() ? "" : ": ",
                        markdown_text(column.title));
    rule += column.numeric ? "--:|" : "---|";
  }
  text.append("\n").append(rule);
  for (const Row& row : table.rows) {
    text += "\n|";
    for (const Cell& cell : row.cells)
      text += fmt::format(" {0}{1}{0} |", cell.tone == Tone::strong ? "**" : "", markdown_text(cell.text));
  }
  return fmt::format("{}\n\n{}\n", text, markdown_text(table.caption));
}

}  // namespace slalom::report
