#include "datasets/prepare/loaded.hpp"

#include "core/support/error.hpp"
#include "core/support/wording.hpp"
#include "datasets/guess/roles.hpp"

namespace slalom::data {
namespace {

// The groups of a table's rows; none if it lacks their column.
std::vector<Key> groups_in(const Table& table, const Dataset& dataset) {
  if (!dataset.group) return {};
  const auto found = std::ranges::find(table.columns, folded(dataset.group->name),
                                       [](const Column& column) { return folded(column.name); });
  const bool by_name = table.named && dataset.schema->named;
  if (by_name ? found == table.columns.end() : table.columns.size() != dataset.schema->columns) return {};
  const Column& column = by_name ? *found : table.columns[dataset.group->position];
  if (column.kind == Kind::mixed) throw InputError(column.fault);
  return group_keys(column, table.rows);
}

void add_frame(Dataset& dataset, Part part, const Table& table, std::vector<std::string> notes,
               bool join_copies) {
  Frame& frame = dataset.frames[part].emplace(make_frame(table, *dataset.schema, true));
  if (dataset.complete) frame.listing.reset();  // the encoder problem is treated alike at every size
  dataset.clusters[part] = find_clusters(frame, groups_in(table, dataset), join_copies,
                                         part == Part::train ? nullptr : &dataset.clusters[Part::train]);
  dataset.warnings.insert(dataset.warnings.end(), frame.warnings.begin(), frame.warnings.end());
  notes.insert(notes.end(), frame.notes.begin(), frame.notes.end());
  for (const auto& note : notes)
    dataset.notes.push_back(part == Part::train ? note
                                                : fmt::format("{} in the {} file", note, name_of(part)));
}

// Parts that are given stay as they are, so what they share can only be counted, or refused if it is all.
void check_overlap(Dataset& dataset, Part earlier, Part later, bool own_file) {
  const Frame &first = *dataset.frames[earlier], &second = *dataset.frames[later];
  const Clusters &known = dataset.clusters[earlier], &ours = dataset.clusters[later];
  const auto shared = [&](std::vector<Key> Clusters::*keys) -> std::size_t {
    if ((known.*keys).empty() || (ours.*keys).empty()) return 0;
    return std::ranges::count(found_among(ours.*keys, second.rows, keys_at(known.*keys, first.rows)), true);
  };
  const auto copies = known.few_patterns ? 0 : shared(&Clusters::keys), members = shared(&Clusters::groups);
  // The same inputs with other targets, such as those without noise, do test something.
  const auto repeats_whole_rows = [&] {
    const auto rows = keys_at(numbered_keys(first, known, first.rows), first.rows);
    const auto found = found_among(numbered_keys(second, ours, second.rows), second.rows, rows);
    return std::ranges::count(found, true) == std::ssize(second.rows);
  };
  if (own_file && (first.digest == second.digest || (copies == second.rows.size() && repeats_whole_rows())))
    refuse("every row of the {0} file is in the {1} data too, so it can test nothing; leave --{0} out",
           name_of(later), earlier == Part::train ? "training" : "validation");
  const auto state = [&](std::size_t count, const std::string& what) {
    if (count > 0)
      dataset.leaks.push_back(fmt::format("{} of the {} {} patterns {} the {} part", grouped(count),
                                          grouped(second.rows.size()), name_of(later), what,
                                          name_of(earlier)));
  };
  state(copies, "repeat the inputs of one in");
  if (dataset.group)
    state(members, fmt::format("share their {} with one in", in_quotes(dataset.group->name)));
}

std::string name_of_data(const std::string& data) {
  if (data == standard_input) return "standard input";
  auto path = std::filesystem::path(data).lexically_normal();
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

}  // namespace

std::shared_ptr<const Dataset> assemble(const Reading& reading, Source source, const PartReader& read_part) {
  if (!reading.tables[Part::train]) refuse("{} has no training part", source.data);
  if (source.target.empty() && !reading.target.empty()) source.target = {reading.target};
  auto roles = assign_roles(reading, source);
  Dataset dataset{.name = name_of_data(source.data),
                  .format = reading.format,
                  .divided = reading.divided,
                  .complete = reading.complete,
                  .schema = std::make_shared<const Schema>(std::move(roles.schema)),
                  .group = std::move(roles.group),
                  .dropped = std::move(roles.dropped),
                  .notes = reading.notes,
                  .warnings = std::move(roles.warnings)};
  if (!roles.giveaways.empty())
    dataset.leaks.push_back(
        fmt::format("{} alone gives the target away; if that is a leak, use --ignore",
                    (roles.giveaways.size() > 1 ? "each of " : "") + first_few(roles.giveaways)));

  for (const Part part : parts) {
    const auto own = part != Part::train && read_part ? read_part(part, *dataset.schema) : std::nullopt;
    const auto& table = own ? own->tables[part] : reading.tables[part];
    if (!table) continue;
    dataset.divided |= own.has_value();
    add_frame(dataset, part, *table, own ? own->notes : std::vector<std::string>{}, source.group != "none");
    for (const Part earlier : parts)
      if (earlier < part && dataset.frames[earlier]) check_overlap(dataset, earlier, part, own.has_value());
  }
  const Frame& training = dataset.frame(Part::train);
  const bool all_numbers = std::ranges::all_of(dataset.schema->inputs,
                                               [](const Field& field) { return field.kind == Kind::number; });
  dataset.images = reading.images ||
                   (all_numbers && !training.listing && looks_like_images(training.inputs, training.size));
  return std::make_shared<const Dataset>(std::move(dataset));
}

}  // namespace slalom::data
