// Sets the tables with pdfLaTeX, in the article class with booktabs alone.
#include <boost/test/unit_test.hpp>

#include "host/report/paper/markup.hpp"
#include "tests/host/report/studies.hpp"
#include "tests/support/commands.hpp"

using namespace slalom;
using namespace slalom::test;
namespace fs = std::filesystem;

namespace {

struct Paper : Scratch {
  // Every table must compile and fit its page. Returns the text that was set.
  std::string typeset() const {
    std::string document = R"(\documentclass{article}\usepackage{booktabs}\begin{document}\listoftables)";
    for (const fs::path& file : fs::recursive_directory_iterator(path() / "figures"))
      if (file.extension() == ".tex")
        document += "\n\\input{" + file.lexically_relative(path()).string() + "}\\clearpage";
    write("paper.tex", document + "\n\\end{document}\n");
    const Finished latex = shell("pdflatex -halt-on-error -no-shell-escape paper.tex");
    BOOST_REQUIRE_MESSAGE(latex.status == 0, latex.out);
    const std::string log = read_file(path() / "paper.log");
    for (const char* complaint : {"Overfull", "Float too large", "Missing character"})
      BOOST_TEST(!contains(log, complaint), log.substr(std::min(log.find(complaint), log.size()), 400));
    return shell("pdftotext -layout paper.pdf -").out;
  }

  std::string typeset(const Results& results) const {
    report_on(results, {path(), FigureFormat::svg});
    return typeset();
  }
};

std::string utf8(unsigned code) {
  return {static_cast<char>(0xc0U | code >> 6U), static_cast<char>(0x80U | (code & 0x3fU))};
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(twelve_trainers_on_many_problems_fit_their_pages, Paper) {
  Results results = suite(12, 20);
  for (ProblemResults& problem : results.problems) problem.stop.work = 500;
  check_says(typeset(results), {"continued", "breast-cancer20", "schedule-free"});
}

BOOST_FIXTURE_TEST_CASE(five_trainers_share_one_table_that_states_the_budget, Paper) {
  Results results = suite(5, 3);
  typeset(results);
  const std::string scores = read_file(path() / "figures/scores.tex");
  BOOST_TEST(scores.find("\\toprule") == scores.rfind("\\toprule"));
  for (const char* file : {"scores.tex", "table.tex", "breast-cancer1-4-8-3/table.tex"})
    check_says(read_file(path() / "figures" / file), {"budget is 20 epochs."});
  results.problems[1].stop = {.work = 500};
  check_says(typeset(results),
             {"breast-cancer1, 4-8-3 (20 epochs)", "breast-cancer2, 4-8-3 (a work of 500)"});
}

BOOST_FIXTURE_TEST_CASE(eight_trainers_with_long_numbers_share_one_table, Paper) {
  Results results{
      .trainers = {"adamw", "nesterov-sgd", "muon", "soap", "rprop", "lbfgs", "oh-lee", "kron-lbfgs"},
      .seeds = 6};
  for (const char* dataset : {"glass", "yacht"})
    add_problem(results, dataset, [](std::size_t trainer, int) {
      return run_of({1, 0.000987 - 1e-4 * trainer});
    });
  results.problems.front().stop = {.work = 0.5};  // so that its scores are at equal work
  check_says(typeset(results), {"0.000987", "at equal work"});
  const std::string scores = read_file(path() / "figures/scores.tex");
  BOOST_TEST(scores.find("\\toprule") == scores.rfind("\\toprule"));
}

BOOST_FIXTURE_TEST_CASE(bold_marks_the_winner_whatever_the_focus, Paper) {
  Results results = clear_race({"a", "b", "c"}, 10);
  typeset(results);
  const std::string without = read_file(path() / "figures/table.tex");
  check_says(without, {"\\textbf", "Bold beats each other trainer"});
  results.focus = 2;
  typeset(results);
  BOOST_TEST(read_file(path() / "figures/table.tex") == without);
}

BOOST_FIXTURE_TEST_CASE(labels_are_set_as_they_read, Paper) {
  check_says(typeset(clear_race({"η=0.1", "β₂ ≤ 0.99", "Müller's", "学", "[a]", "*b"}, 6)),
             {"η=0.1", "≤ 0.99", "[U+5B66]", "[a]", "*b"});
}

BOOST_FIXTURE_TEST_CASE(hostile_labels_compile, Paper) {
  check_says(typeset(hostile_results()), {"input{x}"});
}

BOOST_FIXTURE_TEST_CASE(long_labels_are_wrapped, Paper) {
  check_says(
      typeset(clear_race({"a", std::string(100, 'W'), "adam:rate=0.001,beta1=0.9,beta2=0.999,batch=32"}, 6)),
      {"batch=32"});
}

BOOST_FIXTURE_TEST_CASE(every_latin_and_greek_letter_compiles, Paper) {
  report::Table table{{{"", "letters", false}, {"", "from"}}, 0, {}, "Letters, such as η and Ж."};
  for (unsigned first = 0xa0; first < 0x400; first += 8) {
    std::string letters;
    for (unsigned code = first; code < first + 8; ++code) letters += utf8(code);
    table.rows.push_back({std::nullopt, {{letters}, {std::to_string(first)}}});
  }
  write("figures/letters.tex", report::latex_table(table, "letters"));
  check_says(typeset(), {"αβγ", "[U+0416]"});
}
