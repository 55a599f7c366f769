#include "host/report/page/chart_store.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/support/wording.hpp"

namespace slalom::report {
namespace {

using Json = nlohmann::json;

std::string dumped(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

// Five digits are more than a screen can show, and a third of the full length. JavaScript reads 1e999 as
// infinity.
std::string numbers(const std::vector<double>& values) {
  std::string text = "[";
  for (const double value : values)
    text.append(text.size() == 1 ? "" : ",")
        .append(std::isfinite(value) ? fmt::format("{:.5g}", value)
                : value > 0          ? "1e999"
                                     : "null");
  return text + ']';
}

Json describe(const Axis& axis) {
  Json result;
  result["title"] = axis.title;
  result["logarithmic"] = axis.logarithmic;
  result["suffix"] = axis.suffix;
  if (std::isfinite(axis.low)) result["low"] = axis.low;
  if (std::isfinite(axis.high)) result["high"] = axis.high;
  if (std::isfinite(axis.ceiling)) result["ceiling"] = axis.ceiling;
  result["infinite"] = axis.infinite;
  if (axis.whole) result["whole"] = true;
  if (axis.skips_start) result["skipsStart"] = true;
  if (!axis.quantity.empty()) result["quantity"] = axis.quantity;
  for (const Category& category : axis.categories) {
    Json& row = result["categories"].emplace_back();
    row["label"] = category.label;
    if (category.trainer) row["trainer"] = *category.trainer;
  }
  return result;
}

}  // namespace

std::size_t ChartStore::add(const Chart& chart) {
  Json described;
  described["x"] = describe(chart.x);
  described["y"] = describe(chart.y);
  described["series"] = Json::array();
  for (const Series& series : chart.series) {
    if (series.x.empty()) continue;
    Json& item = described["series"].emplace_back();
    const Look look = look_of(series.trainer);
    item["label"] = series.label;
    item["mark"] = mark_names[static_cast<std::size_t>(series.mark)];
    item["colour"] = fmt::format("#{:06x}", look.colour);
    item["dash"] = look.dash;
    item["x"] = add_column(numbers(series.x));
    item["y"] = add_column(numbers(series.y));
    if (series.trainer) item["trainer"] = *trainers_.insert(*series.trainer).first;
    if (!series.names.empty()) item["names"] = series.names;
    if (series.low.empty()) continue;
    item["low"] = add_column(numbers(series.low));
    item["high"] = add_column(numbers(series.high));
  }
  charts_.append(charts_.empty() ? "" : ",").append(dumped(described));
  return count_++;
}

std::size_t ChartStore::add_column(std::string column) {
  const auto [place, added] = column_numbers_.emplace(std::move(column), column_numbers_.size());
  if (added) columns_.append(columns_.empty() ? "" : ",").append(place->first);
  return place->second;
}

std::string ChartStore::json() const {
  return fmt::format(R"({{"columns":[{}],"charts":[{}]}})", columns_, escaped(charts_, {{'<', "\\u003c"}}));
}

}  // namespace slalom::report
