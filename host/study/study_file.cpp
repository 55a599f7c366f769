// Studies as TOML, in both directions.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "core/support/text.hpp"
#include "datasets/read/decoding.hpp"
#include "datasets/read/file.hpp"
#include "host/study/study.hpp"

namespace slalom {
namespace {

namespace fs = std::filesystem;

using Key = std::pair<std::string, const toml::node*>;

std::vector<Key> keys_as_written(const toml::table& table) {
  std::vector<Key> keys;
  for (const auto& [key, node] : table) keys.emplace_back(key.str(), &node);
  std::ranges::sort(
      keys, [](const Key& a, const Key& b) { return a.second->source().begin < b.second->source().begin; });
  return keys;
}

// A list's elements, or the value itself.
std::vector<const toml::node*> elements(const toml::node& node) {
  if (!node.is_array()) return {&node};
  std::vector<const toml::node*> all;
  for (const toml::node& element : *node.as_array()) all.push_back(&element);
  return all;
}

class Reader {
 public:
  explicit Reader(fs::path file) : file_(std::move(file)) {}

  Study read(const toml::table& top) const {
    if (top.empty())
      throw InputError(file_.string() + " sets nothing; a study has lines such as data = \"iris\"");
    Study study;
    for (const auto& [key, node] : keys_as_written(top)) {
      if (key == "trainer") {
        study.trainers = trainers(*node);
      } else if (key == "problem") {
        for (const toml::node* table : elements(*node)) study.problems.push_back(problem(*table));
      } else {
        add(study.settings, option(key, *node, /*in_problem=*/false), *node);
      }
    }
    return study;
  }

 private:
  std::string place(const toml::node& node) const {
    return fmt::format("{}:{}", file_.string(), node.source().begin.line);
  }

  [[noreturn]] void refuse(const toml::node& node, std::string_view message) const {
    throw InputError(fmt::format("{}: {}", place(node), message));
  }

  const CommandOption& option(const std::string& key, const toml::node& node, bool in_problem) const {
    const CommandOption* found = find_option(key);
    if (found == nullptr || found->group == Group::command) {
      auto known = option_names(
          {Group::data, Group::network, Group::stopping, Group::scoring, Group::race, Group::execution});
      known.emplace_back("problem");
      refuse(node, unknown_name("key", key, known));
    }
    if (in_problem && !found->of_problem())
      refuse(node, fmt::format("'{}' is the same for all problems; put it above the first [[table]]", key));
    return *found;
  }

  // A list within a list, such as hidden = [[30, 20]], is one value.
  std::string text(const toml::node& node, char separator = ',') const {
    if (node.is_string()) return node.as_string()->get();
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    if (node.is_floating_point()) return fmt::format("{}", node.as_floating_point()->get());
    if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
    if (!node.is_array())
      refuse(node, "a value must be text in quotes, a number, true, false or a list of them");
    std::string joined;
    for (const toml::node* element : elements(node)) joined += text(*element) + separator;
    return joined.substr(0, joined.size() - 1);
  }

  std::vector<Value> values(std::string_view key, const toml::node& node) const {
    std::vector<Value> all;
    for (const toml::node* element : elements(node))
      all.push_back({text(*element), fmt::format("{}: {}", place(*element), key), file_.parent_path()});
    if (all.empty())
      refuse(node, fmt::format("the list for '{}' is empty; fill it, or leave the key out", key));
    return all;
  }

  void add(Settings& settings, const CommandOption& option, const toml::node& node) const {
    if (option.type == OptionSpec::columns && elements(node).empty())
      return settings.set(option.name, std::vector<Value>{});
    auto all = values(option.name, node);
    if (option.name == "header" && node.is_boolean()) all[0].text = node.as_boolean()->get() ? "yes" : "no";
    const bool list_of_numbers = node.is_array() && node.as_array()->front().is_number();
    if (list_of_numbers && (option.name == "split" || option.name == "levels")) {
      all.resize(1);
      all[0].text = text(node, option.name == "split" ? '/' : ',');
    }
    if (option.type == OptionSpec::columns && !node.is_array()) return settings.add_columns(option, all[0]);
    if (all.size() > 1 && !option.of_problem() && !option.repeatable)
      refuse(node, fmt::format("'{}' takes one value, not a list", option.name));
    for (Value& value : all) settings.add(option, std::move(value));
  }

  ProblemTable problem(const toml::node& node) const {
    if (!node.is_table()) refuse(node, "a problem is a table; write [[problem]], then data = \"NAME\"");
    ProblemTable table;
    for (const auto& [key, value] : keys_as_written(*node.as_table())) {
      if (key == "trainer")
        table.trainers = trainers(*value);
      else
        add(table.settings, option(key, *value, /*in_problem=*/true), *value);
    }
    return table;
  }

  std::vector<TrainerRequest> trainers(const toml::node& node) const {
    std::vector<TrainerRequest> all;
    for (const toml::node* element : elements(node)) {
      if (element->is_table())
        std::ranges::move(trainer_grid(*element->as_table()), std::back_inserter(all));
      else
        all.push_back(parse_trainer(values("trainer", *element)[0]));
    }
    return all;
  }

  // A label names all the options that the table sets; one that the user gave, only those that vary.
  std::vector<TrainerRequest> trainer_grid(const toml::table& table) const {
    if (!table.contains("name")) refuse(table, "this trainer has no name; add name = \"NAME\"");
    std::vector<std::string> keys{"name"};
    std::vector<std::vector<Value>> axes{values("name", *table.get("name"))};
    for (const auto& [key, node] : keys_as_written(table)) {
      if (key == "name" || key == "label") continue;
      keys.push_back(key);
      axes.push_back(values(key, *node));
    }
    std::vector<std::size_t> sizes(axes.size());
    std::ranges::transform(axes, sizes.begin(), std::ranges::size);

    const toml::node* label = table.get("label");
    std::vector<TrainerRequest> grid;
    for (const auto& point : grid_points(sizes)) {
      TrainerRequest& request = grid.emplace_back(parse_trainer(axes[0][point[0]]));
      char separator = label != nullptr || request.options.empty() ? ':' : ',';
      if (label != nullptr) request.label = text(*label);
      for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const Value& value = axes[axis][point[axis]];
        if (axis > 0) request.options.emplace_back(keys[axis], value);
        if (label != nullptr ? sizes[axis] > 1 : axis > 0)
          request.label += fmt::format("{}{}={}", std::exchange(separator, ','), keys[axis], value.text);
      }
    }
    return grid;
  }

  fs::path file_;
};

std::string toml_string(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string to_toml(const Settings& settings) {
  std::string lines;
  for (const CommandOption& option : all_options()) {
    if (!settings.has(option.name)) continue;
    const bool bare = option.type == OptionSpec::flag || option.is_number();
    const auto texts = settings.texts(option.name);
    std::string joined;
    for (const std::string& text : texts)
      joined += (joined.empty() ? "" : ", ") + (bare ? text : toml_string(text));
    if (texts.size() != 1 || option.type == OptionSpec::columns) joined = fmt::format("[{}]", joined);
    lines += fmt::format("{} = {}\n", option.name, joined);
  }
  return lines;
}

std::string to_toml(const std::vector<TrainerRequest>& trainers, std::string_view table) {
  std::string lines;
  for (const TrainerRequest& trainer : trainers) {
    lines += fmt::format("\n[[{}]]\nname = {}\nlabel = {}\n", table, toml_string(trainer.name.text),
                         toml_string(trainer.label));
    for (const auto& [key, value] : trainer.options) {
      const bool bare = parse_number(value.text) || value.text == "true" || value.text == "false";
      lines += fmt::format("{} = {}\n", key, bare ? value.text : toml_string(value.text));
    }
  }
  return lines;
}

}  // namespace

Study parse_study(const std::string& text, const fs::path& file) try {
  return Reader(file).read(toml::parse(text));
} catch (const toml::parse_error& error) {
  throw InputError(fmt::format("{}:{}: {}. A study is TOML: KEY = VALUE, with text in straight quotes",
                               file.string(), error.source().begin.line, error.description()));
}

Study read_study(const fs::path& file) {
  const auto bytes = data::read_bytes(file);
  return parse_study(data::decode(bytes, data::encoding_of(bytes), file.string()), file);
}

std::string to_toml(const Study& study) {
  std::string text = to_toml(study.settings);
  for (const ProblemTable& problem : study.problems)
    text += "\n[[problem]]\n" + to_toml(problem.settings) + to_toml(problem.trainers, "problem.trainer");
  return text + to_toml(study.trainers, "trainer");
}

}  // namespace slalom
