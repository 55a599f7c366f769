#include "datasets/dataset.hpp"

#include <numeric>
#include <set>

#include "core/support/error.hpp"
#include "core/support/hash.hpp"
#include "core/support/resources.hpp"
#include "core/support/wording.hpp"
#include "datasets/prepare/account.hpp"
#include "datasets/prepare/history.hpp"
#include "datasets/read/readers.hpp"

namespace slalom::data {
namespace {

std::optional<Reading> read_own_file(const Source& source, Part part, const Schema& training) {
  const auto& file = part == Part::test ? source.test : source.validation;
  if (!file) return std::nullopt;
  FileOptions options = source.file;
  options.skip.reset();  // the training file's titles say nothing of this one's
  auto reading = read_path(*file, following(training, options));
  std::error_code absent;
  if (!reading.tables[part] && std::filesystem::equivalent(*file, source.data, absent))
    refuse("--{} names the training file itself; leave it out to have the file split", name_of(part));
  if (part == Part::test && !reading.tables[part] && source.validation &&
      equivalent(*file, *source.validation, absent))
    refuse(
        "--validation and --test name one file, so the test data would choose the network; leave "
        "--validation out");
  if (!reading.tables[part]) reading.tables[part] = std::move(part_table(reading, part));
  return reading;
}

template <class Item>
std::uint64_t hash_of_items(const std::vector<Item>& items) {
  return extend_hash(0, std::as_bytes(std::span(items)));
}

Scale scale_of(const Dataset& dataset, const Preparation& preparation) {
  const bool sparse = dataset.frame(Part::train).listing.has_value();
  return preparation.scale.value_or(dataset.images ? Scale::shared
                                    : sparse       ? Scale::sparse
                                                   : Scale::standard);
}

std::string fingerprint(const Dataset& dataset, const Preparation& preparation, const Division& division) {
  const Schema& schema = *dataset.schema;
  auto facts = fmt::format("{} {} {}", static_cast<int>(scale_of(dataset, preparation)),
                           division.drawn && division.ordered, division.redrawn);
  if (schema.task == Task::classify) facts += fmt::format(" levels {} {}", preparation.low, preparation.high);
  for (const Part part : parts)
    facts += fmt::format(" {} {} {}", division.wanted[part],
                         dataset.frames[part] ? dataset.frame(part).digest : "",
                         hash_of_items(dataset.clusters[part].heads));
  if (const auto& start = preparation.start)
    facts += start->history ? fmt::format(" after {} {}", hash_of_items(start->history->trained),
                                          hash_of_items(start->history->validated))
                            : " after unknown rows";
  // Names and meanings count too, because a saved model holds them.
  facts += fmt::format("\n{} {}", schema.description.letter_case == Case::keep,
                       joined(schema.description.missing, "\t"));
  for (const auto* fields : {&schema.inputs, &schema.targets}) {
    facts += fmt::format("\n{} of {}", fields->size(), schema.columns);
    for (const auto& field : *fields)
      facts += fmt::format("\n{}\t{}\t{}\t{}", field.name, field.notation.day_first == false,
                           field.notation.unit, joined(field.categories, "\t"));
  }
  return hash_of(facts);
}

// The best constant outputs are the classes' shares in training.
void guess_classes(const Dataset& dataset, const PartRows& rows, double level_gap, Prepared& prepared) {
  std::vector<double> shares(width(dataset.schema->targets));
  for (const Row row : rows[Part::train]) ++shares[dataset.frame(Part::train).classes[row]];
  for (double& share : shares) share /= static_cast<double>(rows[Part::train].size());
  const auto commonest = std::ranges::max_element(shares) - shares.begin();
  const double rarest =
      0.5 / static_cast<double>(rows[Part::train].size());  // for a class that training lacks
  const double squared_shares = std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
  for (const Part part : parts) {
    if (rows[part].empty()) continue;
    double squares = 0, wrong = 0, entropy = 0;
    std::set<std::int32_t> present;
    for (const Row row : rows[part]) {
      const auto right = dataset.frame(part).classes[row];
      squares += squared_shares + (right < 0 ? 0 : 1 - 2 * shares[right]);
      wrong += right != commonest;
      if (right >= 0) entropy -= std::log(std::max(shares[right], rarest));
      present.insert(right);
    }
    const auto count = static_cast<double>(rows[part].size());
    prepared.guess[mse_of(part)] =
        level_gap * level_gap * squares / count / static_cast<double>(shares.size());
    prepared.guess[error_of(part)] = wrong / count;
    prepared.guess[loss_of(part)] = entropy / count;
    prepared.guess[{part, Score::balanced_error}] =
        1 - static_cast<double>(present.count(commonest)) / static_cast<double>(present.size());
  }
}

void guess_means(const Dataset& dataset, const PartRows& rows, const Scaling& scaling, Prepared& prepared) {
  for (const Part part : parts) {
    if (rows[part].empty()) continue;
    std::vector<double> sums(scaling.fill.size());
    visit_units(dataset.schema->targets, dataset.frame(part).targets, rows[part],
                [&](std::size_t unit, std::size_t, auto values) {
                  for (const double value : values)
                    sums[unit] += (value - scaling.fill[unit]) * (value - scaling.fill[unit]);
                });
    double squares = 0, scaled_squares = 0;
    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
      squares += sums[unit];
      scaled_squares += sums[unit] * scaling.factor[unit] * scaling.factor[unit];
    }
    const auto count = static_cast<double>(rows[part].size() * scaling.fill.size());
    prepared.guess[mse_of(part)] = prepared.guess[loss_of(part)] = scaled_squares / count;
    prepared.guess[rmse_of(part)] = std::sqrt(squares / count);
  }
}

}  // namespace

std::shared_ptr<const Dataset> load(const Source& source, const std::filesystem::path& shipped) {
  return within_memory(source.data, [&] {
    return assemble(read_data(source.data, shipped, {source.file}), source,
                    [&](Part part, const Schema& training) { return read_own_file(source, part, training); });
  });
}

DataInfo info_of(const Dataset& dataset, const Preparation& preparation) {
  const auto division = plan_division(dataset, preparation);
  const auto scale = scale_of(dataset, preparation);
  const auto inputs = width(dataset.schema->inputs), outputs = width(dataset.schema->targets);
  DataInfo info{.task = dataset.schema->task,
                .scale = scale,
                .inputs = inputs,
                .outputs = outputs,
                .patterns = division.sizes,
                .redrawn = division.redrawn,
                .fingerprint = fingerprint(dataset, preparation, division),
                .account = account(dataset, division, scale),
                .warnings = warnings(dataset, division),
                .split = division.split};
  for (const Part part : parts)
    if (const auto& listing = dataset.frame(part).listing) info.nonzeros[part] = listing->inputs_per_row;
  const auto patterns = std::reduce(division.sizes.begin(), division.sizes.end());
  require_memory(split_bytes(info, Precision::f32),
                 fmt::format("{}: {} of {} and {}", dataset.name, counted(patterns, "pattern"),
                             counted(inputs, "input"), counted(outputs, "output")));
  return info;
}

// A listed input is an index and a number, which take the room of two numbers.
double split_bytes(const DataInfo& info, Precision precision) {
  double numbers = 0;
  for (const Part part : parts) {
    const auto& nonzeros = info.nonzeros[part];
    const double inputs = nonzeros ? 2 * *nonzeros : static_cast<double>(info.inputs);
    numbers += static_cast<double>(info.patterns[part]) * (inputs + static_cast<double>(info.outputs));
  }
  return numbers * static_cast<double>(bytes_per_number(precision));
}

PerPart<std::size_t> part_sizes(const Dataset& dataset, const Preparation& preparation,
                                std::uint64_t random_state) {
  const Division division = plan_division(dataset, preparation);
  if (!division.redrawn) return division.sizes;
  const auto rows = divide(dataset, division, random_state);
  return {{rows[Part::train].size(), rows[Part::validation].size(), rows[Part::test].size()}};
}

Prepared prepare(const Dataset& dataset, const Preparation& preparation, std::uint64_t random_state,
                 Precision precision, const PerPart<Destination>& destinations) {
  const Division division = plan_division(dataset, preparation);
  const auto rows = divide(dataset, division, random_state);
  const auto encoding = std::make_shared<Encoding>(
      fit_encoding(dataset.schema, dataset.frame(Part::train), rows[Part::train],
                   scale_of(dataset, preparation), preparation.low, preparation.high));
  encoding->history = history_after(dataset, preparation, rows);
  for (const Part part : parts)
    encode(*encoding, dataset.frame(part), rows[part], precision, destinations[part]);

  Prepared prepared{.encoding = encoding, .blocks = assign_blocks(dataset, division, rows)};
  for (const double factor : encoding->targets.factor) prepared.target_units.push_back(1 / factor);
  if (dataset.schema->task == Task::classify)
    guess_classes(dataset, rows, preparation.high - preparation.low, prepared);
  else
    guess_means(dataset, rows, encoding->targets, prepared);
  return prepared;
}

}  // namespace slalom::data
