#include "host/report/paper/gnuplot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/wording.hpp"
#include "host/report/content/assets.hpp"
#include "host/report/content/scale.hpp"
#include "host/system/output_file.hpp"
#include "host/system/shell.hpp"

namespace slalom::report {
namespace {

// In single quotes gnuplot runs no backquoted command and expands no macro. Its SVG driver passes "&#x" on
// unescaped, and it reads "\U+" as a code point, so a zero-width space goes after both openers.
std::string literal(std::string_view text) {
  return fmt::format("'{}'", escaped(text, {{'\'', "''"}, {'&', "&\u200b"}, {'\\', "\\\u200b"}}));
}

std::string axis_commands(char name, const Axis& axis, const Scale& scale) {
  std::string ticks;
  for (const auto& [value, text] : scale.ticks)  // a tick's label is a printf format
    ticks +=
        fmt::format("{}{} {:g}", ticks.empty() ? "" : ", ", literal(escaped(text, {{'%', "%%"}})), value);
  if (ticks.empty()) ticks = fmt::format("'' {:g}", scale.low);
  const bool reversed = !axis.categories.empty();
  return fmt::format(
      "set {0}label {1} offset {6}\n{2}set logscale {0}\nset {0}range [{3:g}:{4:g}]\nset {0}tics nomirror "
      "out scale 0.5 "
      "({5})\n",
      name, literal(axis.title), scale.logarithmic ? "" : "un", reversed ? scale.high : scale.low,
      reversed ? scale.low : scale.high, ticks, name == 'x' ? "0,0.1" : "-0.2,0");
}

std::string style_of(const Series& series) {
  const Look look = look_of(series.trainer);
  const std::string colour = fmt::format("linecolor rgb '#{:06x}'", look.colour);
  std::string dash;
  for (const int length : look.dash) dash += fmt::format("{}{}", dash.empty() ? "" : ",", length);
  const auto points = std::ranges::count_if(series.y, [](double y) { return !std::isnan(y); });
  switch (points == 1 && series.mark == Mark::line ? Mark::dots : series.mark) {
    case Mark::line:
    case Mark::steps:
      return fmt::format("{} {} linewidth {} dashtype {}", series.mark == Mark::line ? "lines" : "steps",
                         colour, series.trainer ? 2 : 1, dash.empty() ? "solid" : fmt::format("({})", dash));
    case Mark::bar:
      return fmt::format("lines linecolor rgb '#c0{:06x}' linewidth 12", look.colour);
    case Mark::tick:
      return fmt::format("lines {} linewidth 2", colour);
    case Mark::guide:
      return fmt::format("linespoints {} linewidth 0.8 pointtype 7 pointsize 0.45", colour);
    case Mark::crosses:
      return fmt::format("points {} pointtype 2 linewidth 2", colour);
    default:
      return fmt::format("points {} pointtype 7 pointsize {}", colour, series.mark == Mark::spot ? 0.9 : 0.5);
  }
}

struct Frame {
  Scale x, y;

  std::size_t points_within(const Series& series, const std::vector<double>& heights) const {
    std::size_t count = 0;
    for (std::size_t index = 0; index < heights.size(); ++index)
      if (!std::isnan(x.place(series.x[index])) && std::abs(y.position(heights[index]) - 0.5) < 0.501)
        ++count;
    return count;
  }

  std::string legend_of_lanes() const {
    std::string lines;
    for (const auto& [name, scale] : {std::pair{'x', &x}, {'y', &y}})
      for (const Lane& lane : scale->lanes)
        lines += fmt::format("# {} = {:.7g} stands for: {}\n", name, lane.at, lane.label);
    return lines;
  }

  std::string data_block(const Series& series) const {
    const auto field = [&](const std::vector<double>& values, std::size_t index) {
      const double at = index < values.size() ? y.place(values[index]) : no_value;
      return std::isnan(at) ? "NaN" : fmt::format("{:.7g}", at);
    };
    std::string block = fmt::format("# {}: x, y, and the band's low and high ends\n", one_line(series.label));
    for (std::size_t index = 0; index < series.x.size(); ++index)
      if (const double at = x.place(series.x[index]); !std::isnan(at))
        block += fmt::format("{:.7g} {} {} {}\n", at, field(series.y, index), field(series.low, index),
                             field(series.high, index));
    return block + "\n\n";
  }
};

}  // namespace

bool has_gnuplot() { return run_program({"gnuplot", "--default-settings", "-e", "exit"}).succeeded; }

void write_gnuplot_script(const Chart& chart, const std::filesystem::path& folder, const std::string& name,
                          FigureFormat format) {
  const Frame frame{x_scale(chart), y_scale(chart)};
  std::string data = frame.legend_of_lanes(), bands, marks;
  std::size_t blocks = 0, widest = 0;
  for (const Series& series : chart.series) {
    if (frame.points_within(series, series.y) == 0) continue;
    data += frame.data_block(series);
    const std::string source = fmt::format(", \\\n  '{}.dat' index {}", name, blocks++);
    if (frame.points_within(series, series.high) > 1)
      bands += fmt::format("{} using 1:3:4 with filledcurves fillcolor rgb '#{:06x}' notitle", source,
                           look_of(series.trainer).colour);
    const bool keyed = chart.y.categories.empty() && series.is_line();
    if (keyed) widest = std::max(widest, width_of(cut_to(series.label, 40)));
    marks += fmt::format("{} using 1:2 with {} {}", source, style_of(series),
                         keyed ? fmt::format("title {}", literal(cut_to(series.label, 40))) : "notitle");
  }
  // The figure grows to hold the key on its right, or the rows' labels on its left.
  std::size_t width = 620 + 7 * widest;
  for (const Category& row : chart.y.categories) width = std::max(width, 540 + 7 * width_of(row.label));
  std::vector<std::string> caption = wrapped(chart.caption, width / 5);
  caption.resize(std::max<std::size_t>(caption.size(), 1));
  std::ranges::transform(caption, caption.begin(), literal);
  const std::size_t further_lines = caption.size() - 1,
                    height = std::max<std::size_t>(400, 130 + 19 * std::max(chart.y.categories.size(),
                                                                            widest > 0 ? blocks : 0)) +
                             14 * further_lines;
  const std::string terminal =
      format == FigureFormat::svg
          ? fmt::format("svg size {},{} font 'Helvetica,13' background 'white' noenhanced", width, height)
          : fmt::format(
                "pdfcairo size {:.2f}in,{:.2f}in font 'Helvetica,13' linewidth 1.2 dashlength 1.6 noenhanced",
                width / 100.0, height / 100.0);
  write_file(folder / (name + ".dat"), data);
  write_file(
      folder / (name + ".gp"),
      fmt::format(
          fmt::runtime(assets::figure_script), fmt::arg("name", name), fmt::arg("terminal", terminal),
          fmt::arg("extension", format == FigureFormat::svg ? "svg" : "pdf"),
          fmt::arg("title", literal(chart.title)), fmt::arg("caption", joined(caption, R"( . "\n" . )")),
          fmt::arg("further_lines", further_lines),
          fmt::arg("axes", axis_commands('x', chart.x, frame.x) + axis_commands('y', chart.y, frame.y)),
          fmt::arg("shade", blocks > 8 ? 0.07 : 0.16), fmt::arg("plots", bands + marks)));
}

void run_gnuplot(const std::filesystem::path& folder, const std::vector<std::string>& names) {
  if (names.empty()) return;
  // Without gnuplot's start-up files, figures look the same everywhere.
  std::vector<std::string> command{"env", "--chdir=" + folder.string(), "gnuplot", "--default-settings"};
  for (const std::string& name : names) command.push_back(name + ".gp");
  if (const Answer answer = run_program(command); !answer.succeeded)
    throw std::runtime_error(
        fmt::format("gnuplot could not draw the figures in {}: {}", folder.string(), answer.text));
}

}  // namespace slalom::report
