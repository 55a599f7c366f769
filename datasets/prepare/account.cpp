#include "datasets/prepare/account.hpp"

#include <numeric>

#include "core/support/error.hpp"
#include "core/support/wording.hpp"

namespace slalom::data {
namespace {

constexpr std::size_t most_listed = 30;

std::string task_line(const Dataset& dataset, const Division& division) {
  const Schema& schema = *dataset.schema;
  std::vector<std::string> names;
  for (const auto& field : schema.targets) names.push_back(in_quotes(field.name));
  const auto targets = first_few(names, 2);
  const auto task = schema.task == Task::classify
                        ? fmt::format("classify {} ({})", targets, counted(width(schema.targets), "class"))
                        : "regress " + targets;
  const auto texts = std::ranges::count(schema.inputs, Kind::text, &Field::kind);
  const auto& listing = dataset.frame(Part::train).listing;
  return fmt::format(
      "{} ({}): {}; {} from {}{}{}", one_line(dataset.name), dataset.format,
      counted(std::reduce(division.sizes.begin(), division.sizes.end()), "pattern"), task,
      counted(width(schema.inputs), "input"),
      texts > 0 ? fmt::format(" ({} one-hot)", counted(texts, "text column")) : "",
      listing ? fmt::format(", about {:.0f} of them set in a pattern", std::ceil(listing->inputs_per_row))
              : "");
}

std::string parts_line(const Dataset& dataset, const Division& division, Scale scale) {
  std::vector<std::string> sizes;
  for (const Part part : parts)
    if (division.sizes[part] > 0)
      sizes.push_back(fmt::format("{} {}", grouped(division.sizes[part]), name_of(part)));
  const char* how = !division.drawn                       ? (sizes.size() > 1 ? "as given" : "none held out")
                    : division.ordered                    ? "in the file's order"
                    : !division.redrawn && division.split ? "the same for every seed"
                    : !division.redrawn                   ? "validation carved from training"
                    : dataset.schema->task == Task::classify ? "stratified afresh for each seed"
                                                             : "drawn afresh for each seed";
  const bool rough = division.redrawn && !dataset.clusters[Part::train].heads.empty();
  return fmt::format("{}{}, {}; scale {}", rough ? "about " : "", joined(sizes), how,
                     scale_names[static_cast<std::size_t>(scale)]);
}

std::string repairs_line(const Dataset& dataset) {
  std::size_t gaps = 0, untargeted = 0;
  for (const auto& frame : dataset.frames) {
    if (!frame) continue;
    gaps += frame->input_gaps();
    untargeted += frame->size - frame->rows.size();
  }
  std::vector<std::string> repairs, dropped;
  if (gaps > 0) repairs.push_back(counted(gaps, "gap") + " filled from the training part");
  if (untargeted > 0) repairs.push_back(counted(untargeted, "row") + " without a target left out");
  for (const auto& column : dataset.dropped)
    dropped.push_back(fmt::format("{} ({})", in_quotes(column.name), column.reason));
  if (!dropped.empty()) repairs.push_back("dropped " + first_few(dropped, most_listed));
  const auto listed = std::min(dataset.notes.size(), most_listed);
  repairs.insert(repairs.end(), dataset.notes.begin(), dataset.notes.begin() + listed);
  if (listed < dataset.notes.size())
    repairs.push_back(fmt::format("and {} more", dataset.notes.size() - listed));
  return joined(repairs, "; ");
}

// What is done to keep the held-out parts apart from training.
std::string apart_line(const Dataset& dataset, const Division& division) {
  const Clusters& clusters = dataset.clusters[Part::train];
  std::vector<std::string> facts;
  if (const auto& group = dataset.group)
    facts.push_back(fmt::format("{} by {}{}{}", counted(clusters.group_count, "group"),
                                in_quotes(group->name), division.drawn ? ", each in one part" : "",
                                group->guessed ? " (a guess; see --group)" : ""));
  if (clusters.copies > 0 && division.drawn)
    facts.push_back(counted(clusters.copies, "duplicate row") + " kept in the same part as the original");
  if (clusters.loose_copies > 0 && division.drawn)
    facts.push_back(counted(clusters.loose_copies, "duplicate row") + " split like any other row");
  for (const Part part : parts)
    if (const auto seen = std::ranges::count(division.barred[part], true); seen > 0)
      facts.push_back(fmt::format("{} that the starting network has seen kept out of the {} part",
                                  counted(seen, "row"), name_of(part)));
  return joined(facts, "; ");
}

// Given enough patterns, only a split in the file's order can leave a class wholly out of training.
std::vector<std::string> untrained_classes(const Dataset& dataset, const Division& division) {
  const Frame& pool = dataset.frame(Part::train);
  if (!division.drawn || !division.ordered || pool.classes.empty()) return {};
  const auto names = dataset.schema->output_names();
  std::vector<bool> trained(names.size());
  const auto rows = divide(dataset, division, 0);
  for (const Row row : rows[Part::train]) trained[pool.classes[row]] = true;
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < names.size(); ++i)
    if (!trained[i]) missing.push_back(in_quotes(names[i]));
  return missing;
}

// A network that never answers a class this rare still has a low error.
std::optional<std::string> imbalance(const Dataset& dataset) {
  constexpr double rare = 0.05, outnumbered = 10;
  const Frame& pool = dataset.frame(Part::train);
  if (pool.classes.empty()) return std::nullopt;
  std::vector<std::size_t> counts(width(dataset.schema->targets));
  for (const Row row : pool.rows) ++counts[pool.classes[row]];
  const auto [fewest, most] = std::ranges::minmax_element(counts);
  const double share = static_cast<double>(*fewest) / static_cast<double>(pool.rows.size());
  if (share > rare || outnumbered * static_cast<double>(*fewest) > static_cast<double>(*most))
    return std::nullopt;
  return fmt::format(
      "class {} is only {:.2g}% of {}, so plain error hides it; --metric test_balanced_error weighs all "
      "classes alike",
      in_quotes(dataset.schema->output_names()[fewest - counts.begin()]), 100 * share, dataset.name);
}

}  // namespace

std::vector<std::string> account(const Dataset& dataset, const Division& division, Scale scale) {
  std::vector<std::string> lines{task_line(dataset, division), parts_line(dataset, division, scale),
                                 repairs_line(dataset), apart_line(dataset, division),
                                 joined(dataset.leaks, "; ")};
  std::erase(lines, "");
  return lines;
}

std::vector<std::string> warnings(const Dataset& dataset, const Division& division) {
  auto all = dataset.warnings;
  if (division.split_unused)
    all.push_back(fmt::format("{} names its own parts, so --split is not used", dataset.name));
  const auto classes = dataset.schema->task == Task::classify ? width(dataset.schema->targets) : 0;
  if (division.sizes[Part::train] < classes)
    all.push_back(
        fmt::format("the training part of {} has fewer patterns than there are classes", dataset.name));
  if (const auto missing = untrained_classes(dataset, division); !missing.empty())
    all.push_back(fmt::format("with --ordered, the training part of {} has no pattern of class {}",
                              dataset.name, first_few(missing)));
  if (auto warning = imbalance(dataset)) all.push_back(std::move(*warning));
  return all;
}

}  // namespace slalom::data
