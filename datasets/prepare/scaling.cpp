#include "datasets/prepare/scaling.hpp"

namespace slalom::data {
namespace {

// Sums are taken about the first value, so that a timestamp keeps its digits and a constant is exact.
struct Moments {
  double origin = no_value, sum = 0, squares = 0, lowest = HUGE_VAL, highest = -HUGE_VAL;
  std::size_t count = 0, zeros = 0;

  void add(double value, std::size_t times = 1) {
    if (std::isnan(value) || times == 0) return;
    if (count == 0) origin = value;
    count += times;
    zeros += value == 0 ? times : 0;
    sum += static_cast<double>(times) * (value - origin);
    squares += static_cast<double>(times) * (value - origin) * (value - origin);
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  double mean() const { return count > 0 ? origin + sum / static_cast<double>(count) : 0; }
  double scatter() const {
    return count > 0 ? std::max(0.0, squares - sum * sum / static_cast<double>(count)) : 0;
  }
  double size_of_nonzeros() const {  // their root mean square
    return std::sqrt((scatter() + static_cast<double>(count) * mean() * mean()) /
                     static_cast<double>(count - zeros));
  }
};

std::vector<Moments> moments_of(const std::vector<Field>& fields, const std::vector<Values>& columns,
                                std::span<const Row> rows) {
  std::vector<Moments> units(width(fields));
  visit_units(fields, columns, rows, [&](std::size_t unit, std::size_t, auto values) {
    Moments moments = units[unit];
    for (const double value : values) moments.add(value);
    units[unit] = moments;
  });
  return units;
}

std::vector<Moments> moments_of(const std::vector<Field>& fields, const Listing& listing,
                                std::span<const Row> rows) {
  const auto firsts = first_units(fields);
  std::vector<Moments> units(firsts.back());
  std::vector<std::size_t> listed(fields.size()), gaps(fields.size());
  const auto add = [&](std::size_t field, double value, std::size_t times) {
    if (fields[field].kind != Kind::text)
      units[firsts[field]].add(value, times);
    else if (value >= 0)
      units[firsts[field] + static_cast<std::size_t>(value)].add(1, times);
  };
  for (const Row row : rows)
    for (const auto [field, value] : listing.of(row)) {
      add(field, value, 1);
      ++listed[field];
      gaps[field] += std::isnan(value);
    }
  for (std::size_t field = 0; field < fields.size(); ++field) {
    add(field, listing.usual[field], rows.size() - listed[field]);
    for (std::size_t unit = firsts[field]; unit < firsts[field + 1]; ++unit)
      units[unit].add(0, rows.size() - gaps[field] - units[unit].count);  // where a category is absent
  }
  return units;
}

// `if_constant` is the factor of a unit that never varies.
Scaling fit_scaling(const std::vector<Field>& fields, const std::vector<Moments>& units, std::size_t rows,
                    Scale scale, double if_constant) {
  double shared_scatter = 0;
  for (const auto& unit : units) shared_scatter += unit.scatter() / static_cast<double>(units.size());
  Scaling scaling;
  const auto add = [&](const Moments& unit, bool is_category) {
    double offset = unit.mean(),
           spread = std::sqrt((scale == Scale::shared ? shared_scatter : unit.scatter()) /
                              static_cast<double>(rows));
    if (scale == Scale::range && unit.count > 0) offset = unit.lowest, spread = unit.highest - unit.lowest;
    if (scale == Scale::none) offset = 0, spread = 1;
    // Standardising would make a value that occurs once in n rows about sqrt(n) in size.
    if (scale == Scale::sparse && is_category)
      offset = 2 * unit.zeros < unit.count, spread = unit.highest - unit.lowest;
    if (scale == Scale::sparse && !is_category && 2 * unit.zeros > unit.count)
      offset = 0, spread = unit.size_of_nonzeros();
    // Under any scale, a category that training never shows must act as one that the file does not have.
    if (is_category && unit.highest <= 0) spread = 0;
    scaling.fill.push_back(unit.mean());
    scaling.offset.push_back(offset);
    scaling.factor.push_back(std::isnormal(spread) ? 1 / spread : if_constant);
  };
  for (const Field& field : fields)
    for (std::size_t i = 0; i < field.width(); ++i) add(units[scaling.fill.size()], field.kind == Kind::text);
  return scaling;
}

// Otherwise one gap would set an input for each of thousands of categories.
void fill_only_common_categories(const std::vector<Field>& fields, Scaling& scaling) {
  for (std::size_t unit = 0; const Field& field : fields)
    for (const std::size_t end = unit + field.width(); unit < end; ++unit)
      if (field.kind == Kind::text && scaling.fill[unit] < sparse_share) scaling.fill[unit] = 0;
}

}  // namespace

// The weights of an input that never varies in training learn nothing, so it must stay 0 elsewhere.
Scaling fit_inputs(const Schema& schema, const Frame& frame, std::span<const Row> rows, Scale scale) {
  const auto& fields = schema.inputs;
  const auto units =
      frame.listing ? moments_of(fields, *frame.listing, rows) : moments_of(fields, frame.inputs, rows);
  auto scaling = fit_scaling(fields, units, rows.size(), scale, 0);
  if (frame.listing) fill_only_common_categories(fields, scaling);
  return scaling;
}

Scaling fit_targets(const Schema& schema, const Frame& frame, std::span<const Row> rows, Scale scale) {
  return fit_scaling(schema.targets, moments_of(schema.targets, frame.targets, rows), rows.size(),
                     scale == Scale::sparse ? Scale::standard : scale, 1);
}

}  // namespace slalom::data
