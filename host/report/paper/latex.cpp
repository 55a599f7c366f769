#include <fmt/format.h>

#include <cmath>

#include "core/support/wording.hpp"
#include "host/report/paper/latex_text.hpp"
#include "host/report/paper/markup.hpp"

namespace slalom::report {
namespace {

// A page of LaTeX's article class in \footnotesize: its width in digits, and its height in lines.
constexpr std::size_t page_digits = 81, page_lines = 54;
constexpr std::size_t cell_digits = 26, title_digits = 8, rule_lines = 3;

// A table is set tight if that saves it from being split: in \scriptsize, with half the gap between columns.
struct Type {
  const char *size, *padding;
  std::size_t digits;  // that a line holds, with whole gaps
};

// Lines of a tabular that stay together.
struct Block {
  std::string markup;
  std::size_t lines = 0;

  void add(const Block& more) {
    markup += more.markup;
    lines += more.lines;
  }
};

struct Box {
  std::string markup;
  std::size_t width, lines;
};

// Text that is wider than `width` is stacked. `place` is its "t" or "b" baseline, and "l", "c" or "r".
Box box_of(const Cell& cell, std::size_t width, std::string_view place) {
  const bool bold = cell.tone == Tone::strong;
  std::vector<std::string> lines;
  double widest = 0;
  for (const LatexLine& line : latex_lines(cell.text, static_cast<double>(width))) {
    lines.push_back(bold ? fmt::format("\\textbf{{{}}}", line.markup) : line.markup);
    widest = std::max(widest, line.width * (bold ? 1.15 : 1));
  }
  return {lines.size() == 1 ? lines.front()
                            : fmt::format(R"(\begin{{tabular}}[{}]{{@{{}}{}@{{}}}}{}\end{{tabular}})",
                                          place[0], place[1], joined(lines, "\\\\")),
          static_cast<std::size_t>(std::ceil(widest - 0.25)), lines.size()};
}

Box cell_box(const Cell& cell, const Column& column) {
  return box_of(cell, cell_digits, column.numeric ? "tr" : "tl");
}

// A title is stacked to the width of its column's cells, or of its longest word if that is modest.
Box title_box(const Table& table, std::size_t index) {
  const Column& column = table.columns[index];
  std::size_t width = title_digits;
  for (const Row& row : table.rows) width = std::max(width, cell_box(row.cells[index], column).width);
  const Box whole = box_of({column.title}, cell_digits, "bl");
  const bool one_word = column.title.find_first_of(" -:,") == std::string::npos;
  return box_of({column.title},
                one_word ? cell_digits : std::max(width, std::min(whole.width * 2 / 3, cell_digits)),
                column.numeric ? "br" : "bl");
}

std::vector<std::size_t> latex_widths(const Table& table) {
  std::vector<std::size_t> widths;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    widths.push_back(title_box(table, index).width);
    for (const Row& row : table.rows)
      widths.back() = std::max(widths.back(), cell_box(row.cells[index], table.columns[index]).width);
  }
  return widths;
}

Block line_of(const std::vector<Box>& boxes) {
  Block line;
  for (const Box& box : boxes) {
    line.markup.append(&box == boxes.data() ? "" : " & ").append(box.markup);
    line.lines = std::max(line.lines, box.lines);
  }
  line.markup += " \\\\\n";
  return line;
}

Block head_of(const Table& table) {
  const std::vector<std::size_t> widths = latex_widths(table);
  std::string layout, rules;
  std::vector<Box> groups, titles;
  for (const Group& group : groups_of(table)) {
    std::size_t room = column_gap * (group.end - group.first - 1);
    for (std::size_t index = group.first; index < group.end; ++index) room += widths[index];
    Box& box = groups.emplace_back(box_of({group.title}, std::max(room, title_digits + 2), "bc"));
    if (group.title.empty()) continue;
    box.markup = fmt::format("\\multicolumn{{{}}}{{c}}{{{}}}", group.end - group.first, box.markup);
    rules += fmt::format("\\cmidrule(lr){{{}-{}}}", group.first + 1, group.end);
  }
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    titles.push_back(title_box(table, index));
    layout += table.columns[index].numeric ? 'r' : 'l';
  }
  Block head{fmt::format("\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\toprule\n", layout), rule_lines};
  if (!rules.empty()) {
    head.add(line_of(groups));
    head.add({rules + '\n', 1});
  }
  head.add(line_of(titles));
  head.add({"\\midrule\n"});
  return head;
}

// A row with a heading starts a block, which goes on to the next such row.
std::vector<Block> body_of(const Table& table, const std::vector<std::string>& headings) {
  std::vector<Block> blocks;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    if (headings.empty() || !headings[row].empty()) blocks.emplace_back();
    if (!headings.empty() && !headings[row].empty()) {
      const Box box = box_of({headings[row]}, page_digits - 10, "tl");
      blocks.back().add({fmt::format("\\multicolumn{{{}}}{{@{{}}l@{{}}}}{{\\itshape {}}} \\\\\n",
                                     table.columns.size(), box.markup),
                         box.lines});
    }
    std::vector<Box> boxes;
    for (const Cell& cell : table.rows[row].cells)
      boxes.push_back(cell_box(cell, table.columns[boxes.size()]));
    blocks.back().add(line_of(boxes));
  }
  return blocks;
}

// Words before the labels would take the room of several columns, so they become headings among the rows.
std::vector<std::string> take_headings(Table& table) {
  std::vector<std::string> headings;
  if (table.label_column == 0 || table.columns.front().numeric) return headings;
  for (Row& row : table.rows) {
    headings.push_back(row.cells.front().text);
    row.cells.erase(row.cells.begin());
  }
  table.columns.erase(table.columns.begin());
  --table.label_column;
  return headings;
}

Type type_for(const Table& table) {
  constexpr std::size_t tight_digits = 86;
  const Type usual{"footnotesize", "4pt", page_digits},
      tight{"scriptsize", "2pt", tight_digits + (table.columns.size() - 1) * column_gap / 2};
  const auto fits = [&](const Type& type) {
    return split_to_fit(table, latex_widths(table), type.digits).size() == 1;
  };
  return !fits(usual) && fits(tight) ? tight : usual;
}

// Fills one float after another. A part that would fit the next float whole is not broken.
std::vector<Block> floats_of(const Table& table, const std::vector<std::string>& headings, std::size_t digits,
                             std::size_t caption_lines) {
  constexpr std::size_t continued_lines = 3;
  const Block foot{"\\bottomrule\n\\end{tabular}\\par\\medskip\n"};
  std::vector<Block> floats{{"", caption_lines}};
  for (const Table& part : split_to_fit(table, latex_widths(table), digits)) {
    const Block head = head_of(part);
    const std::vector<Block> body = body_of(part, headings);
    std::size_t lines = head.lines;
    for (const Block& block : body) lines += block.lines;
    if (!floats.back().markup.empty() && floats.back().lines + lines > page_lines)
      floats.push_back({"", continued_lines});
    floats.back().add(head);
    for (const Block& block : body) {
      if (&block != body.data() && floats.back().lines + block.lines > page_lines) {
        floats.back().add(foot);
        floats.push_back({head.markup, continued_lines + head.lines});
      }
      floats.back().add(block);
    }
    floats.back().add(foot);
  }
  return floats;
}

}  // namespace

std::string latex_table(Table table, const std::string& label) {
  const std::vector<std::string> headings = take_headings(table);
  const Type type = type_for(table);
  // A caption is set in the normal size, which takes more room.
  const std::size_t caption_lines = 2 + latex_lines(table.caption, 66).size() * 13 / 10;
  std::string caption = fmt::format("\\caption{{{}}}\n\\label{{tab:{}}}", latex_text(table.caption), label),
              text;
  for (const Block& page : floats_of(table, headings, type.digits, caption_lines)) {
    text += fmt::format(
        "\\begin{{table}}\n\\centering\\{}\\sloppy\\setlength{{\\tabcolsep}}{{{}}}\n{}"
        "\n\\medskip\n{}"
        "\\end{{table}}\n",
        type.size, type.padding, caption, page.markup);
    caption = R"(\tablename~\thetable, continued\par)";
  }
  return "% Needs \\usepackage{booktabs}.\n" + latex_definitions(text) + text;
}

}  // namespace slalom::report
