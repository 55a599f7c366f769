#include "host/study/options.hpp"

namespace slalom {

std::vector<CommandOption> data_options() {
  constexpr auto flag = OptionSpec::flag, count = OptionSpec::integer, choice = OptionSpec::choice,
                 text = OptionSpec::text, path = OptionSpec::path, columns = OptionSpec::columns;
  constexpr auto data = Group::data;
  constexpr bool repeatable = true;
  // clang-format off
  return {
    {"data", "NAME|PATH", text, data, "a built-in dataset, NAME[:KEY=VALUE,...], a file or folder, or - for standard input",
     "digits", "", repeatable},
    {"test", "PATH", path, data, "the test part, in a file of its own"},
    {"validation", "PATH", path, data, "the validation part, in a file of its own"},
    {"split", "70/15/15", text, data, "percent for training, validation and test, if the data names no parts",
     "", "70/15/15, stratified, redrawn for each seed"},
    {"ordered", "", flag, data, "split in the file's order, for time series"},
    {"hold-out", "", flag, data, "if there is no validation part, take one from the training part",
     "", "when patience, tuning or the metric needs it"},
    {"target", "COL[,COL]", columns, data, "the columns to predict, by name or by number from 1",
     "", "the last column"},
    {"ignore", "COL[,COL]", columns, data, "the columns to leave out"},
    {"keep", "COL[,COL]", columns, data, "columns that are inputs, even if they look like an index or subjects"},
    {"group", "COL|none", text, data, "keep rows with the same value in this column in one part; none splits row by row",
     "", "a column of subjects, if there is one"},
    {"categorical", "COL[,COL]", columns, data, "columns that hold labels, even if they look like numbers or dates"},
    {"task", "classify|regress", choice, data, "what to learn", "", "inferred, and stated"},
    {"scale", "standard|sparse|shared|range|none", choice, data, "the scaling of inputs and regression targets",
     "", "shared for images and speech, sparse for sparse data, else standard"},
    {"levels", "LOW,HIGH", text, data, "the two target values that code a class",
     "", "the output's range if that is finite, else 0,1"},

    {"sheet", "NAME", text, data, "the sheet of an Excel workbook", "", "the first"},
    {"encoding", "NAME", text, data, "of a text file, such as utf-8 or cp1252", "", "detected"},
    {"separator", "C", text, data, "the character between fields, or tab or space", "", "guessed"},
    {"skip", "N", count, data, "the lines above the table; no line is then taken for a title, units or totals",
     "", "guessed"},
    {"header", "yes|no", choice, data, "whether the table's first line names its columns", "", "guessed"},
    {"decimal", "point|comma", choice, data, "the decimal mark", "", "guessed"},
    {"dates", "day-first|month-first", choice, data, "how to read 01/02/2024", "", "as other cells show"},
    {"missing", "TEXT", columns, data, "what stands for a gap, beside an empty cell; commas part several",
     "", "NA, ?, null and the like"},
    {"case", "keep|fold", choice, data, "whether labels that differ only in letter case are two or one",
     "", "only plain slips are one"},
  };
  // clang-format on
}

}  // namespace slalom
