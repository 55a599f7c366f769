#include "datasets/prepare/encoding.hpp"

namespace slalom::data {
namespace {

template <class Real>
void write_scaled(const std::vector<Field>& fields, const std::vector<Values>& columns,
                  const Scaling& scaling, std::span<const Row> rows, Real* numbers) {
  const auto units = scaling.fill.size();
  visit_units(fields, columns, rows, [&](std::size_t unit, std::size_t first, auto values) {
    const double fill = scaling.fill[unit], offset = scaling.offset[unit], factor = scaling.factor[unit];
    for (std::size_t i = 0; i < values.size(); ++i)
      numbers[(first + i) * units + unit] =
          static_cast<Real>(((std::isnan(values[i]) ? fill : values[i]) - offset) * factor);
  });
}

// One of a field's units, before scaling.
double unit_value(const Field& field, std::size_t unit, double value) {
  return field.kind != Kind::text || std::isnan(value) ? value : value == static_cast<double>(unit);
}

// Each unit's base is what it is where a row does not list its field.
template <class Real>
SparseRows<Real> list_scaled(const std::vector<Field>& fields, const Listing& listing, const Scaling& scaling,
                             std::span<const Row> rows) {
  const auto firsts = first_units(fields);
  const auto scaled = [&](std::size_t field, std::size_t unit, double value) {
    return scaling(firsts[field] + unit, unit_value(fields[field], unit, value));
  };
  std::vector<double> bases;
  std::vector<std::vector<std::uint32_t>> filled(fields.size());  // the units that a gap moves
  for (std::size_t field = 0; field < fields.size(); ++field)
    for (std::uint32_t unit = 0; unit < fields[field].width(); ++unit) {
      bases.push_back(std::isnan(listing.usual[field]) ? 0 : scaled(field, unit, listing.usual[field]));
      if (scaled(field, unit, no_value) != bases.back()) filled[field].push_back(unit);
    }

  SparseRows<Real> listed{{bases.begin(), bases.end()}};
  const auto add = [&](std::size_t field, std::size_t unit, double value) {
    const auto deviation = static_cast<Real>(scaled(field, unit, value) - bases[firsts[field] + unit]);
    if (deviation == 0) return;
    listed.indices.push_back(static_cast<std::uint32_t>(firsts[field] + unit));
    listed.deviations.push_back(deviation);
  };
  for (const Row row : rows) {
    for (const auto [field, value] : listing.of(row)) {
      if (fields[field].kind != Kind::text) {
        add(field, 0, value);
      } else if (std::isnan(value)) {
        for (const auto unit : filled[field]) add(field, unit, value);
      } else {
        for (const double category :
             {std::min(value, listing.usual[field]), std::max(value, listing.usual[field])})
          if (category >= 0) add(field, static_cast<std::size_t>(category), value);
      }
    }
    listed.starts.push_back(listed.indices.size());
  }
  return listed;
}

template <class Real>
void encode_as(const Encoding& encoding, const Frame& frame, std::span<const Row> rows,
               const Destination& destination) {
  const Schema& schema = *encoding.schema;
  if (destination.inputs)
    write_scaled(schema.inputs, frame.inputs, encoding.inputs, rows, static_cast<Real*>(destination.inputs));
  else if (destination.nonzeros && frame.listing && !rows.empty())
    *destination.nonzeros =
        index_nonzeros(list_scaled<Real>(schema.inputs, *frame.listing, encoding.inputs, rows));
  auto* targets = static_cast<Real*>(destination.targets);
  if (!targets) return;
  if (schema.task == Task::regress)
    return write_scaled(schema.targets, frame.targets, encoding.targets, rows, targets);
  const auto outputs = width(schema.targets);
  std::fill_n(targets, rows.size() * outputs, static_cast<Real>(encoding.low));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto right = frame.classes[rows[i]];
    if (right >= 0) targets[i * outputs + right] = static_cast<Real>(encoding.high);
    if (destination.classes) destination.classes[i] = right;
  }
}

}  // namespace

Encoding fit_encoding(std::shared_ptr<const Schema> schema, const Frame& frame, std::span<const Row> rows,
                      Scale scale, double low, double high) {
  Encoding encoding{.inputs = fit_inputs(*schema, frame, rows, scale), .low = low, .high = high};
  if (schema->task == Task::regress) encoding.targets = fit_targets(*schema, frame, rows, scale);
  encoding.schema = std::move(schema);
  return encoding;
}

void encode(const Encoding& encoding, const Frame& frame, std::span<const Row> rows, Precision precision,
            const Destination& destination) {
  (precision == Precision::f32 ? encode_as<float> : encode_as<double>)(encoding, frame, rows, destination);
}

}  // namespace slalom::data
