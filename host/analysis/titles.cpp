#include "host/analysis/titles.hpp"

#include <fmt/format.h>

#include <cmath>

namespace slalom {

std::string number_text(double number) {
  if (std::isnan(number)) return "-";
  if (number == 0) return "0";
  const double size = std::abs(number);
  if (size >= 99.95 && size < 1e6) return fmt::format("{:.0f}", number);
  if (std::isinf(size) || (size >= 0.9995e-4 && size < 1e6)) return fmt::format("{:#.3g}", number);
  const std::string text = fmt::format("{:.2e}", number);
  const std::size_t exponent = text.find('e') + 1;
  return text.substr(0, exponent) + std::to_string(std::stoi(text.substr(exponent)));
}

std::string p_text(double p) {
  return std::isnan(p) ? "-" : p < 0.001 ? "< 0.001" : fmt::format("{:.3f}", p);
}

std::string percent_text(double share) {
  return std::isnan(share) ? "-" : fmt::format("{:.0f}%", 100 * share);
}

std::string score_text(Metric metric, double score) {
  if (std::isinf(score)) return "failed";
  return metric.info().of_classes && !std::isnan(score) ? fmt::format("{:.2f}%", 100 * score)
                                                        : number_text(score);
}

std::string cost_text(Cost cost, double spent) {
  if (!std::isfinite(spent)) return std::isnan(spent) ? "-" : "missed";
  if (cost != Cost::seconds)
    return spent == std::round(spent) ? fmt::format("{:.0f}", spent) : number_text(spent);
  return std::abs(spent) < 1 ? number_text(1000 * spent) + " ms" : number_text(spent) + " s";
}

std::string value_text(const Measure& measure, double value) {
  return measure.metric ? score_text(*measure.metric, value)
                        : cost_text(measure.cost.value_or(Cost::work), value);
}

std::string title_of(Metric metric) {
  const Part part = metric.part;
  return fmt::format("{} {}", part == Part::train ? "training" : name_of(part), metric.info().title);
}

std::string title_of(const Measure& measure) {
  const std::string_view cost = measure.cost ? name_of(*measure.cost) : "";
  if (!measure.metric) return fmt::format("{} to reach a level", cost);
  return fmt::format("{}{}{}", title_of(*measure.metric), measure.cost ? " at equal " : "", cost);
}

std::string title_of(const ProblemResults& problem) {
  return fmt::format("{}, {}", problem.dataset, problem.network);
}

std::string goal_text(const ProblemResults& problem, double level) {
  const StopRules& stop = problem.stop;
  const std::string loss = title_of(problem.loss);
  if (!stop.goal && !stop.tolerance) return fmt::format("a {} of {}", loss, number_text(level));
  std::vector<std::string> goals;
  if (stop.goal) goals.push_back(fmt::format("a {} of {}", loss, *stop.goal));
  if (stop.tolerance) goals.push_back(fmt::format("outputs within {} of their targets", *stop.tolerance));
  return joined(goals, " or ");
}

std::string median_text(const ProblemAnalysis& analysis, const Measure& measure, std::size_t trainer) {
  const double median = measure.medians[trainer].value;
  if (measure.metric || !measure.cost || !std::isinf(median)) return value_text(measure, median);
  const double least = analysis.standings[trainer].least[static_cast<std::size_t>(*measure.cost)];
  return (std::isfinite(least) ? "> " : "") + value_text(measure, least);
}

}  // namespace slalom
