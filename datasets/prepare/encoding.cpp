#include "datasets/prepare/encoding.hpp"

namespace slalom::data {
namespace {

// Sums are taken about the first value, so that a timestamp keeps its digits and a constant is exact.
struct Moments {
  double origin = no_value, sum = 0, squares = 0, count = 0, lowest = HUGE_VAL, highest = -HUGE_VAL;

  Moments with(std::span<const double> values) const {
    Moments more = *this;
    for (const double value : values) {
      if (std::isnan(value)) continue;
      if (more.count++ == 0) more.origin = value;
      more.sum += value - more.origin;
      more.squares += (value - more.origin) * (value - more.origin);
      more.lowest = std::min(more.lowest, value);
      more.highest = std::max(more.highest, value);
    }
    return more;
  }
  double mean() const { return count > 0 ? origin + sum / count : 0; }
  double scatter() const { return count > 0 ? std::max(0.0, squares - sum * sum / count) : 0; }
};

// `if_constant` is the factor of a unit that never varies.
Scaling fit_scaling(const std::vector<Field>& fields, const std::vector<Values>& columns,
                    std::span<const Row> rows, Scale scale, double if_constant) {
  std::vector<Moments> units(width(fields));
  visit_units(fields, columns, rows,
              [&](std::size_t unit, std::size_t, auto values) { units[unit] = units[unit].with(values); });
  const auto count = static_cast<double>(rows.size());
  double shared_scatter = 0;
  for (const auto& unit : units) shared_scatter += unit.scatter() / static_cast<double>(units.size());

  Scaling scaling;
  for (const auto& unit : units) {
    double offset = unit.mean(),
           spread = std::sqrt((scale == Scale::shared ? shared_scatter : unit.scatter()) / count);
    if (scale == Scale::range && unit.count > 0) offset = unit.lowest, spread = unit.highest - unit.lowest;
    if (scale == Scale::none) offset = 0, spread = 1;
    scaling.fill.push_back(unit.mean());
    scaling.offset.push_back(offset);
    scaling.factor.push_back(std::isnormal(spread) ? 1 / spread : if_constant);
  }
  // Under any scale, a category that training never shows must act as one that the file does not have.
  for (std::size_t unit = 0; const Field& field : fields) {
    if (field.kind != Kind::text) ++unit;
    for (const std::size_t end = unit + field.categories.size(); unit < end; ++unit)
      if (units[unit].highest <= 0) scaling.factor[unit] = if_constant;
  }
  return scaling;
}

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

template <class Real>
void encode_as(const Encoding& encoding, const Frame& frame, std::span<const Row> rows,
               const Destination& destination) {
  const Schema& schema = *encoding.schema;
  if (destination.inputs)
    write_scaled(schema.inputs, frame.inputs, encoding.inputs, rows, static_cast<Real*>(destination.inputs));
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
  // The weights of an input that never varies in training learn nothing, so it must stay 0 elsewhere.
  Encoding encoding{
      .inputs = fit_scaling(schema->inputs, frame.inputs, rows, scale, 0), .low = low, .high = high};
  if (schema->task == Task::regress)
    encoding.targets = fit_scaling(schema->targets, frame.targets, rows, scale, 1);
  encoding.schema = std::move(schema);
  return encoding;
}

void encode(const Encoding& encoding, const Frame& frame, std::span<const Row> rows, Precision precision,
            const Destination& destination) {
  (precision == Precision::f32 ? encode_as<float> : encode_as<double>)(encoding, frame, rows, destination);
}

}  // namespace slalom::data
