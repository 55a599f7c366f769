#include "datasets/prepare/roles.hpp"

#include <algorithm>
#include <cmath>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "core/support/wording.hpp"
#include "datasets/guess/leaks.hpp"
#include "datasets/guess/roles.hpp"
#include "datasets/prepare/fields.hpp"
#include "datasets/table/limits.hpp"

namespace slalom::data {
namespace {

using Positions = std::vector<std::size_t>;

bool includes(const Positions& positions, std::size_t position) {
  return std::ranges::find(positions, position) != positions.end();
}

Positions find_columns(const Table& table, const std::vector<std::string>& wanted, std::string_view option) {
  Positions positions;
  for (const auto& name : wanted)
    if (const auto position = find_column(table, name, option); !includes(positions, position))
      positions.push_back(position);
  return positions;
}

// The outputs that the format declares, else the last column. One without a name must hold something.
Positions default_targets(const Table& table, std::optional<std::size_t> outputs,
                          const Positions& ruled_out) {
  Positions targets;
  for (std::size_t position = table.columns.size() - outputs.value_or(0); position < table.columns.size();
       ++position)
    if (!includes(ruled_out, position)) targets.push_back(position);
  for (std::size_t position = table.columns.size(); !outputs && targets.empty() && position-- > 0;)
    if (const Column& column = table.columns[position];
        !includes(ruled_out, position) && !(column.nameless && is_empty(column, table.rows)))
      targets.push_back(position);
  if (targets.empty() && !table.row_names.empty())
    refuse(
        "{} has recordings, but no folders that name their words; move each to WORD/NAME.wav, or to keep "
        "speakers apart to train/WORD/NAME.wav and test/WORD/NAME.wav",
        table.origin);
  if (targets.empty())
    refuse("{} has no target; {}", table.origin,
           outputs == 0 ? "give an .npz with x and y, a folder of IDX files, or a folder of WORD/*.wav"
                        : "name one with --target");
  return targets;
}

// What the user has named.
struct Choices {
  Positions targets, ignored, kept;
  std::optional<std::size_t> group;
};

Choices read_choices(const Reading& reading, const Source& source) {
  const Table& table = *reading.tables[Part::train];
  Choices choices{find_columns(table, source.target, "--target"),
                  find_columns(table, source.ignore, "--ignore"), find_columns(table, source.keep, "--keep")};
  if (!source.group.empty() && source.group != "none")
    choices.group = find_column(table, source.group, "--group");
  const auto refuse_both = [&](const Positions& some, const Positions& others, const char* one,
                               const char* other) {
    for (const auto position : some)
      if (includes(others, position))
        refuse("{} is in both --{} and --{}; take it out of one", in_quotes(table.columns[position].name),
               one, other);
  };
  const auto grouped_by = choices.group ? Positions{*choices.group} : Positions{};
  refuse_both(choices.targets, choices.ignored, "target", "ignore");
  refuse_both(choices.targets, choices.kept, "target", "keep");
  refuse_both(choices.targets, grouped_by, "target", "group");
  refuse_both(choices.kept, choices.ignored, "keep", "ignore");
  if (!choices.targets.empty()) return choices;
  Positions ruled_out = choices.ignored;
  for (const auto& more : {choices.kept, grouped_by})
    ruled_out.insert(ruled_out.end(), more.begin(), more.end());
  choices.targets = default_targets(table, reading.outputs, ruled_out);
  return choices;
}

Task choose_task(const Reading& reading, const Positions& targets) {
  const Table& table = *reading.tables[Part::train];
  // What the format says of the task holds for its own targets only.
  const bool own =
      targets.back() + 1 == table.columns.size() && targets.size() == reading.outputs.value_or(1);
  if (own && reading.task) return *reading.task;
  if (reading.typed && targets.size() == 1 && (own || !reading.outputs))
    return table.columns[targets.front()].kind == Kind::text ? Task::classify : Task::regress;
  return infer_task(table, targets);
}

Answers answers_of(const Table& table, const Schema& schema) {
  std::vector<Values> targets;
  for (const Field& field : schema.targets) targets.push_back(table.columns[field.position].values);
  if (schema.task == Task::regress || targets.size() == 1)
    return make_answers(table, targets.front().first(table.rows), schema.task);
  const auto classes = marked_columns(targets, table.rows);
  return make_answers(table, {classes.begin(), classes.end()}, schema.task);
}

// Leaving a column of subjects out of the inputs does not keep them apart, so an ignored one counts too.
std::optional<Grouping> guess_group(const Table& table, const std::vector<Suspect>& suspects,
                                    const Positions& ignored) {
  const auto likeliest = std::ranges::min_element(suspects, {}, [](const Suspect& suspect) {
    return std::pair(suspect.suspicion, suspect.distinct);  // larger groups hold the smaller ones
  });
  if (likeliest->suspicion == Suspicion::subject) {
    const std::size_t position = likeliest - suspects.begin();
    return Grouping{table.columns[position].name, position, true};
  }
  for (std::size_t position = 0; position < suspects.size(); ++position)
    if (suspects[position].suspicion == Suspicion::perhaps_subject && !includes(ignored, position))
      refuse(
          "{0}: column {1} has {2} values that repeat, and may name subjects that must not be both trained "
          "and tested on; say --group {3} if so, or else --keep {3} or --group none",
          table.origin, in_quotes(table.columns[position].name), grouped(suspects[position].distinct),
          position + 1);
  for (std::size_t position = 0; position < suspects.size(); ++position)
    if (const Suspect& suspect = suspects[position];
        suspect.suspicion <= Suspicion::perhaps_subject && suspect.distinct >= many_subjects)
      return Grouping{table.columns[position].name, position, true};
  return std::nullopt;
}

// Formats that declare their inputs are taken at their word. So is a lone input: it is the x of a curve.
std::vector<Suspect> examine_columns(const Reading& reading, const Choices& choices, const Answers& answers) {
  const Table& table = *reading.tables[Part::train];
  std::vector<Suspect> suspects(table.columns.size());
  if (reading.outputs) return suspects;
  const bool lone = table.columns.size() <= choices.targets.size() + choices.ignored.size() + 1;
  for (std::size_t position = 0; position < suspects.size(); ++position) {
    if (includes(choices.targets, position) || includes(choices.kept, position)) continue;
    if (is_saved_index(table, position))
      suspects[position] = {Suspicion::identifier, "a saved index"};
    else if (!lone || includes(choices.ignored, position))
      suspects[position] = examine(table.columns[position], answers);
  }
  return suspects;
}

void choose_inputs(const Reading& reading, const Choices& choices, const std::vector<Suspect>& suspects,
                   Roles& roles) {
  const Table& table = *reading.tables[Part::train];
  const auto outputs_start = table.columns.size() - reading.outputs.value_or(0);
  std::vector<bool> is_target(table.columns.size());
  for (const auto position : choices.targets) is_target[position] = true;
  for (std::size_t position = 0; position < table.columns.size(); ++position) {
    const bool kept = includes(choices.kept, position);
    if (is_target[position] || (roles.group && roles.group->position == position && !kept)) continue;
    const Column& column = table.columns[position];
    std::string reason = includes(choices.ignored, position)  ? "ignored"
                         : position >= outputs_start && !kept ? "another output"
                         : is_empty(column, table.rows)       ? "empty"
                                                              : suspects[position].reason;
    if (reason.empty() && suspects[position].suspicion == Suspicion::perhaps_index)
      refuse(
          "{0}: column {1} counts the rows in the order of their classes, so it may be an index that gives "
          "them away; say --ignore {2} if so, or else --keep {2}",
          table.origin, in_quotes(column.name), position + 1);
    if (reason.empty())
      roles.schema.inputs.push_back(make_field(table, column, position, "leave it out with --ignore"));
    else
      roles.dropped.push_back({column.name, position, std::move(reason)});
  }
  if (roles.schema.inputs.empty())
    refuse("{} has no column to use as an input, beside the target {}; {}", table.origin,
           in_quotes(table.columns[choices.targets.front()].name),
           table.columns.size() == 1 ? "name what separates the columns with --separator"
                                     : "name one with --keep");
  if (width(roles.schema.inputs) > limits::columns)
    refuse("{} makes {} inputs, and the limit is {}; leave out text columns with --ignore", table.origin,
           grouped(width(roles.schema.inputs)), grouped(limits::columns));
}

void warn_of_likelier_target(const Table& table, Roles& roles) {
  const Column& chosen = table.columns[roles.schema.targets.front().position];
  if (named_as_target(chosen)) return;
  for (const auto& field : roles.schema.inputs)
    if (named_as_target(table.columns[field.position]))
      roles.warnings.push_back(
          fmt::format("the target is the last column, {}; if {} is meant, use --target {}",
                      in_quotes(chosen.name), in_quotes(field.name), field.name));
}

}  // namespace

Roles assign_roles(const Reading& reading, const Source& source) {
  const Table& table = *reading.tables[Part::train];
  const Choices choices = read_choices(reading, source);
  Roles roles{{.task = source.task ? *source.task : choose_task(reading, choices.targets),
               .columns = table.columns.size(),
               .named = table.named,
               .description = reading.description}};
  Schema& schema = roles.schema;
  schema.targets = target_fields(table, choices.targets, schema.task);

  const Answers answers = answers_of(table, schema);
  const auto suspects = examine_columns(reading, choices, answers);
  if (choices.group) roles.group = {table.columns[*choices.group].name, *choices.group, false};
  if (source.group.empty()) roles.group = guess_group(table, suspects, choices.ignored);
  choose_inputs(reading, choices, suspects, roles);

  for (const Field& field : schema.inputs)
    if (schema.inputs.size() > 1 && gives_away(table.columns[field.position], answers))
      roles.giveaways.push_back(in_quotes(field.name));
  if (source.target.empty()) warn_of_likelier_target(table, roles);
  return roles;
}

}  // namespace slalom::data
