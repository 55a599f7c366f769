// The reference in docs/trainers.md is what the plugins declare.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <fstream>

#include "host/workers/catalogue.hpp"
#include "host/workers/installation.hpp"
#include "tests/support/support.hpp"

namespace slalom::test {
namespace {

std::string row_of(const OptionSpec& option) {
  constexpr std::array scales{"", ", log", ", log(1 - x)"};
  const auto& range = option.search;
  return fmt::format("| `{}` | {} | {} | {} | {} |\n", option.name, option.help, option.preset, option.rule(),
                     range ? fmt::format("{} to {}{}", range->low, range->high, scales[range->scale]) : "no");
}

std::string section_of(const TrainerInfo& trainer) {
  std::string text = fmt::format("\n### {}\n\n{}.\n", trainer.name, trainer.citation);
  if ((trainer.needs & SLALOM_FULL_BATCH) != 0) text += "Needs the full batch.\n";
  if ((trainer.needs & SLALOM_SQUARED_ERROR) != 0) text += "Needs the squared error.\n";
  if ((trainer.needs & SLALOM_FIXED_SLOPES) != 0) text += "Needs fixed slopes.\n";
  if (trainer.batch != 0) text += fmt::format("Its default batch is {}.\n", trainer.batch);
  if (trainer.fixed_batch) text += "Tuning leaves its batch alone.\n";
  text += "\n| option | meaning | default | valid | tuned |\n|---|---|--:|---|---|\n";
  for (const OptionSpec& option : trainer.options) text += row_of(option);
  return text;
}

BOOST_AUTO_TEST_CASE(the_trainer_reference_is_up_to_date) {
  const std::filesystem::path page = source_folder() / "docs/trainers.md",
                              fresh = build_folder() / "trainers.md";
  const std::string written = read_file(page);
  std::string expected = written.substr(0, written.find("## Reference\n")) + "## Reference\n";
  for (const TrainerInfo& trainer : find_trainers(usable_levels().front(), {}).trainers)
    expected += section_of(trainer);
  if (written != expected) std::ofstream(fresh) << expected;
  BOOST_CHECK_MESSAGE(written == expected, "update it with: cp " << fresh << ' ' << page);
}

}  // namespace
}  // namespace slalom::test
