#include "host/report/report.hpp"

#include <sys/resource.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <csignal>
#include <cstdlib>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "host/report/content/charts.hpp"
#include "host/system/csv.hpp"
#include "host/system/output_file.hpp"
#include "tests/host/report/hostile.hpp"
#include "tests/support/support.hpp"

using namespace slalom;
using namespace slalom::test;
namespace fs = std::filesystem;

namespace {

std::string header_of(const fs::path& file) { return split(read_file(file), '\n').front(); }

std::vector<std::string> numbered(std::size_t count) {
  std::vector<std::string> labels(count);
  for (std::size_t index = 0; index < count; ++index) labels[index] = std::to_string(index) + "th";
  return labels;
}

std::size_t widest_line(std::string text) {
  for (auto at = text.find('\x1b'); at != std::string::npos; at = text.find('\x1b'))
    text.erase(at, text.find('m', at) - at + 1);
  std::size_t widest = 0;
  for (std::size_t start = 0, end = 0; (end = text.find('\n', start)) != std::string::npos; start = end + 1)
    widest = std::max(widest, width_of(text.substr(start, end - start)));
  return widest;
}

Results races_on(const std::vector<std::string>& datasets) {
  Results results = clear_race({"a", "b"}, 10);
  const ProblemResults problem = results.problems.front();
  results.problems.clear();
  for (const std::string& dataset : datasets) results.problems.emplace_back(problem).dataset = dataset;
  return results;
}

// Studies at the edges of what a report must cope with.
std::vector<Results> odd_studies() {
  std::vector<Results> studies{clear_race({"alone"}, 1), clear_race(numbered(30), 3), hostile_results()};
  studies.push_back(clear_race(
      {std::string(200, 'x'), "ebp:rate=0.1,momentum=0.9,batch=32", "ebp:rate=0.1,momentum=0.9,b=32"}, 10));
  for (const Run& run : {run_of({}, 1, Status::declined), run_of({1, 1e30, no_value}, 1, Status::diverged),
                         run_of({0, 0}), run_of({1})}) {
    studies.push_back(race({"a", "b"}, 6, [&](std::size_t, int) { return run; }));
    studies.push_back(studies.back());
    add_problem(studies.back(), "second", [&](std::size_t, int) { return run; });
  }
  studies.push_back(studies.back());
  for (Entry& entry : studies.back().problems[0].entries) entry.runs.clear();
  return studies;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(csv_files)

BOOST_FIXTURE_TEST_CASE(the_tables_begin_with_their_fixed_columns, Scratch) {
  report_on(clear_race({"a", "b"}, 10), {path()});
  const std::string scores =
      "seconds,work,train_mse,validation_mse,test_mse,train_error,validation_error,test_error";
  BOOST_TEST(
      header_of(path() / "runs.csv")
          .starts_with("dataset,network,trainer,seed,status,epochs," + scores + ",parameters,message"));
  BOOST_TEST(header_of(path() / "curves.csv").starts_with("dataset,network,trainer,seed,epoch," + scores));
  BOOST_TEST(header_of(path() / "pairs.csv").starts_with("dataset,network,metric,first,second,p,winner"));
  BOOST_TEST(read_file(path() / "trials.csv") ==
             "dataset,network,trainer,seed,trial,parameters,score,chosen\n");
  BOOST_TEST(read_file(path() / "recorded.csv") == "dataset,network,trainer,seed,epoch,name,value\n");
  BOOST_TEST(header_of(path() / "verdicts.csv") ==
             "dataset,network,question,winner,leader,measure,level,text");
  BOOST_TEST(std::distance(fs::directory_iterator(path()), {}) == 8);
}

BOOST_FIXTURE_TEST_CASE(the_columns_of_the_first_release_keep_their_places, Scratch) {
  report_on(clear_race({"a", "b"}, 2), {path()});
  for (const std::string file : {"runs.csv", "curves.csv", "summary.csv", "pairs.csv"})
    BOOST_TEST(header_of(path() / file)
                   .starts_with(header_of(source_folder() / "tests/host/store/format-1" / file) + ","),
               file);
}

BOOST_FIXTURE_TEST_CASE(rows_are_in_order_and_numbers_round_trip, Scratch) {
  const Results results = clear_race({"a", "b"}, 10);
  report_on(results, {path()});
  const std::vector<Row> curves = read_csv(path() / "curves.csv");
  BOOST_REQUIRE(curves.size() == 2U * 10 * 21);
  auto row = curves.begin();
  for (const Entry& entry : results.problems[0].entries)
    for (const Run& run : entry.runs)
      for (const Point& point : run.curve.unpacked()) {
        BOOST_TEST(std::stod(row->at("train_mse")) == point.scores[mse_of(Part::train)]);
        BOOST_TEST(row++->at("validation_mse").empty());
      }
  const Row run = read_csv(path() / "runs.csv").at(12);
  BOOST_TEST(run.at("trainer") + run.at("seed") + run.at("status") + run.at("epochs") == "b3epochs20");
  BOOST_TEST(run.at("parameters") == "rate=0.1,momentum=0");
}

BOOST_FIXTURE_TEST_CASE(summary_and_pairs_hold_the_analysis, Scratch) {
  report_on(race({"slow", "quick"}, 10,
                 [](std::size_t trainer, int) {
                   return run_of({1, 0.5, trainer == 0 ? 0.5 : 0.25});
                 }),
            {path()});
  const Row summary = read_csv(path() / "summary.csv").at(1), pair = read_csv(path() / "pairs.csv").at(0);
  const Row expected_summary{{"trainer", "quick"},
                             {"rank", "1"},
                             {"tuned", "false"},
                             {"train_mse", "0.25"},
                             {"test_mse_high", "0.5"},
                             {"goal", "0.505"},
                             {"success_rate", "1"},
                             {"epochs_to_goal", "1"},
                             {"expected_seconds", "0.001"},
                             {"equal_work", "2"},
                             {"guess_test_error", "0.9"},
                             {"mean_rank", ""}};
  const Row expected_pair{{"metric", "train_mse"}, {"first", "slow"},    {"p", "0.001953125"},
                          {"winner", "quick"},     {"test", "wilcoxon"}, {"difference", "0.25"},
                          {"ratio", "2"},          {"improvement", "0"}};
  for (const auto& [column, value] : expected_summary)
    BOOST_TEST((summary.at(column) == value ||
                std::abs(std::stod(summary.at(column)) / std::stod(value) - 1) < 1e-12),
               column);
  for (const auto& [column, value] : expected_pair) BOOST_TEST(pair.at(column) == value);
}

BOOST_AUTO_TEST_CASE(formulas_become_text_and_numbers_stay_numbers) {
  const Row cases{{"=1+1", "'=1+1"},    {"@x", "'@x"},         {"-x", "'-x"},
                  {"+1+1", "'+1+1"},    {"\t=1", "\"'\t=1\""}, {"+", "+"},
                  {"-1.5", "-1.5"},     {"-1e-3", "-1e-3"},    {"a,\"b\"", "\"a,\"\"b\"\"\""},
                  {"a;=1", "\"a;=1\""}, {"a=1", "a=1"},        {"", ""}};
  for (const auto& [text, field] : cases) BOOST_TEST(csv_field(text) == field);
}

BOOST_FIXTURE_TEST_CASE(a_full_disk_names_the_file_and_keeps_the_old_one, Scratch) {
  report_on(clear_race({"a"}, 1), {path()});
  const std::string before = read_file(path() / "curves.csv");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{20'000, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    report_on(clear_race({"a", "b"}, 10), {path()});
  } catch (const std::system_error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  BOOST_TEST(message.starts_with("cannot write " + path().string()));
  BOOST_TEST(read_file(path() / "curves.csv") == before);
  BOOST_TEST(std::distance(fs::directory_iterator(path()), {}) == 8);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(terminal)

BOOST_FIXTURE_TEST_CASE(a_pipe_and_no_color_get_plain_text, Scratch) {
  const Results results = clear_race({"a", "b"}, 10);
  const std::string piped = report_on(results, {path()});
  BOOST_TEST(std::ranges::all_of(
      piped, [](char letter) { return letter == '\n' || (letter >= ' ' && letter <= '~'); }));
  for (const char* words :
       {"median training MSE against epochs", "guessing", "a trains fastest", "not tuned"})
    BOOST_TEST(contains(piped, words), words);
  setenv("NO_COLOR", "1", 1);
  BOOST_TEST(report_on(results, {.folder = path(), .terminal = true}) == piped);
  unsetenv("NO_COLOR");
  BOOST_TEST(contains(report_on(results, {.folder = path(), .terminal = true}), "\x1b[38;5;"));
}

BOOST_FIXTURE_TEST_CASE(two_failures_of_five_show_as_three_of_five, Scratch) {
  const auto make = [](std::size_t, int seed) {
    return seed <= 2 ? run_of({1, 2}, 1, Status::diverged) : descent(0.8, seed);
  };
  const std::string summary = report_on(race({"a"}, 5, make), {path()});
  BOOST_TEST(contains(summary, " 3/5 "));
  BOOST_TEST(contains(summary, "a diverged (seeds: 1 and 2): it went wrong"));
}

BOOST_FIXTURE_TEST_CASE(the_winning_options_are_shown, Scratch) {
  Results results = clear_race({"a", "b"}, 3);
  results.problems[0].entries[1].tuning = tuning_of("rate", {{5, 2, 3}, {1, 2, 3}, {5, 2, 1}});
  BOOST_TEST(contains(report_on(results, {path()}), "span of all seeds'\n  b: rate = 0.25 (0.1 to 1)\n"));
}

BOOST_FIXTURE_TEST_CASE(regression_has_its_rmse_beside_that_of_guessing, Scratch) {
  Results results = clear_race({"a"}, 3);
  results.problems[0].classify = false;
  for (Run& run : results.problems[0].entries[0].runs) {
    run.final.scores[rmse_of(Part::test)] = 54.0 + run.seed;
    run.guess[rmse_of(Part::test)] = 77;
  }
  const std::string summary = report_on(results, {path()});
  for (const char* words : {"RMSE", " 56.0", " 77.0"}) BOOST_TEST(contains(summary, words), words);
  BOOST_TEST(read_csv(path() / "summary.csv").at(0).at("guess_test_rmse") == "77");
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(page_and_figures)

BOOST_AUTO_TEST_CASE(odd_studies_get_a_whole_report_in_80_columns) {
  unsetenv("NO_COLOR");
  for (const Results& results : odd_studies()) {
    const Scratch scratch;
    const std::string piped = report_on(results, {scratch.path(), FigureFormat::svg});
    BOOST_TEST(widest_line(piped) <= 80U, piped);
    BOOST_TEST(!contains(piped, "\x1b"));
    BOOST_TEST(!contains(piped, "nan"), piped);
    BOOST_TEST(widest_line(report_on(results, {.folder = scratch.path(), .terminal = true})) <= 80U);
    BOOST_TEST(read_csv(scratch / "summary.csv").size() == results.problems.size() * results.trainers.size());
    BOOST_TEST(read_file(scratch / "report.html").ends_with("</html>\n"));
  }
}

BOOST_FIXTURE_TEST_CASE(hostile_labels_stay_text, Scratch) {
  report_on(hostile_results(), {path(), FigureFormat::svg});
  const std::string page = read_file(path() / "report.html");
  BOOST_TEST(!contains(page, "<img"));
  BOOST_TEST(!contains(page, "<!--"));
  BOOST_TEST(contains(page, "&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;&lt;!--"));
  BOOST_TEST(read_csv(path() / "summary.csv").at(4).at("trainer") == hostile_labels[4]);
  BOOST_TEST(read_csv(path() / "runs.csv").at(0).at("dataset") == "'" + hostile_labels[2]);

  const fs::path folder = path() / "figures/SUM-1-touch-pwned-4-8-3";
  for (const char* figure : {"train_mse-epochs.svg", "train_mse-seeds.svg"}) {
    const std::string drawing = read_file(folder / figure);
    for (const char* words :
         {"@SUM(1) `touch pwned`", "50%s_n^2", "=cmd|' /C calc'!A0", "学習率 Ωμέγα", "&lt;/script"})
      BOOST_TEST(contains(drawing, words), figure << " lacks " << words);
    BOOST_TEST(!contains(drawing, "<img"));
    BOOST_TEST(!contains(drawing, "&#x;"));
  }
  BOOST_TEST(!fs::exists(folder / "pwned"));
  BOOST_TEST(contains(read_file(folder / "table.tex"),
                      R"(50\%s\_n\textasciicircum{}2 \textbackslash{}input\{x\} \$a\$ \#1)"));
  BOOST_TEST(contains(read_file(folder / "table.md"), R"(| =cmd\|' /C calc'!A0 |)"));
}

BOOST_FIXTURE_TEST_CASE(a_figure_can_be_redrawn_from_its_script_and_data, Scratch) {
  report_on(clear_race({"a", "b"}, 10), {path(), FigureFormat::pdf});
  BOOST_TEST(shell("cd figures && rm *.pdf && gnuplot test_error-epochs-mean.gp").status == 0);
  BOOST_TEST(read_file(path() / "figures/test_error-epochs-mean.pdf").starts_with("%PDF"));
  BOOST_TEST(contains(read_file(path() / "figures/test_error-epochs-mean.dat"), "\n0 100 100 100\n"));
  BOOST_TEST(contains(read_file(path() / "figures/table.tex"), "not tuned"));
}

BOOST_FIXTURE_TEST_CASE(scores_chosen_by_validation_are_called_so, Scratch) {
  Results results = clear_race({"a", "b"}, 3);
  BOOST_TEST(!contains(report_on(results, {path()}), "validation"));
  results.problems[0].patterns[Part::validation] = 20;
  const std::string sentence = "lowest validation MSE, not where its curve ends.";
  BOOST_TEST(contains(one_line(report_on(results, {path(), FigureFormat::svg})), sentence));
  for (const char* file : {"report.html", "figures/table.tex", "figures/table.md"})
    BOOST_TEST(contains(read_file(path() / file), sentence), file);
  BOOST_TEST(!contains(read_file(path() / "report.html"), "Final test"));
  const std::string drawing = read_file(path() / "figures/test_error-seeds.svg");
  BOOST_TEST(contains(drawing, "test error at the lowest validation MSE"));
  BOOST_TEST(contains(drawing, R"(height="400" fill="#ffffff")"));
}

BOOST_FIXTURE_TEST_CASE(old_figures_go_and_the_users_files_stay, Scratch) {
  const fs::path figures = path() / "figures";
  report_on(races_on({"iris", "wine", "a b", "a+b"}), {path(), FigureFormat::svg});
  slalom::write_file(figures / "a-b-4-8-3_3/mine.svg", "mine");
  slalom::write_file(figures / "a-b-4-8-3_3/table.tex", "edited");
  const Results fewer = races_on({"wine", "oats"});
  BOOST_TEST(contains(report_on(fewer, {path()}), "show earlier results"));
  report_on(fewer, {path(), FigureFormat::svg});
  BOOST_TEST(!contains(report_on(fewer, {path()}), "show earlier results"));
  BOOST_TEST(!fs::exists(figures / "iris-4-8-3"));
  BOOST_TEST(!fs::exists(figures / "a-b-4-8-3_4"));
  BOOST_TEST(std::distance(fs::directory_iterator(figures / "a-b-4-8-3_3"), {}) == 2);
  BOOST_TEST(read_file(figures / "a-b-4-8-3_3/table.tex") == "edited");
  BOOST_TEST(fs::exists(figures / "wine-4-8-3/train_mse-epochs.svg"));
}

BOOST_FIXTURE_TEST_CASE(a_second_format_joins_the_first_until_the_results_change, Scratch) {
  for (const FigureFormat format : {FigureFormat::pdf, FigureFormat::svg})
    report_on(clear_race({"a"}, 2), {path(), format});
  BOOST_TEST(fs::exists(path() / "figures/train_mse-epochs.pdf"));
  report_on(clear_race({"a"}, 3), {path(), FigureFormat::svg});
  BOOST_TEST(!fs::exists(path() / "figures/train_mse-epochs.pdf"));
}

BOOST_FIXTURE_TEST_CASE(several_problems_get_a_table_of_scores, Scratch) {
  Results results = race({"a", "b"}, 10, [](std::size_t trainer, int) {
    return run_of({1, trainer == 0 ? 0.25 : 0.5});
  });
  add_problem(results, "level", [](std::size_t, int) { return run_of({1, 0.5}); });
  report_on(results, {path(), FigureFormat::svg});
  BOOST_TEST(contains(read_file(path() / "figures/scores.md"),
                      "| flowers, 4-8-3 | training MSE | **0.250** | 0.500 |\n"
                      "|  | test error | **25.00%** | 50.00% |\n"
                      "| level, 4-8-3 | training MSE | 0.500 | 0.500 |\n"));
  BOOST_TEST(contains(read_file(path() / "figures/scores.tex"), R"(\label{tab:scores})"));
  BOOST_TEST(
      contains(read_file(path() / "figures/table.tex"), R"(\caption{Ranks over 2 problems and 10 seeds,)"));
}

BOOST_AUTO_TEST_CASE(without_gnuplot_the_error_says_how_to_get_it) {
  const std::string usual = std::getenv("PATH");
  setenv("PATH", "/nonexistent", 1);
  BOOST_CHECK_EXCEPTION(check_figures_can_be_drawn(), InputError, [](const InputError& error) {
    return contains(error.what(), "apt-get install gnuplot");
  });
  setenv("PATH", usual.c_str(), 1);
  BOOST_CHECK_NO_THROW(check_figures_can_be_drawn());
}

BOOST_AUTO_TEST_CASE(no_two_charted_trainers_look_alike) {
  for (std::size_t first = 0; first < report::most_charted; ++first)
    for (std::size_t second = 0; second < first; ++second) {
      const report::Look a = report::look_of(first), b = report::look_of(second);
      BOOST_TEST((a.colour != b.colour || a.dash != b.dash));
    }
}

BOOST_FIXTURE_TEST_CASE(the_page_stays_small_enough_to_mail, Scratch) {
  const auto size_for = [&](const Results& results) {
    report_on(results, {path()});
    return fs::file_size(path() / "report.html");
  };
  BOOST_TEST(size_for(clear_race(numbered(5), 500)) < 1'000'000U);
  BOOST_TEST(size_for(clear_race(numbered(500), 2)) < 2'000'000U);
  Results many = clear_race(numbered(24), 1);
  many.problems.resize(30, ProblemResults(many.problems.front()));
  BOOST_TEST(size_for(many) < 10'000'000U);
  BOOST_TEST(contains(read_file(path() / "report.html"), "problems are shown in detail"));
}

BOOST_AUTO_TEST_SUITE_END()
