#include "host/analysis/wording.hpp"

#include <fmt/core.h>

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

bool is_error(Metric metric) { return metric == error_of(part_of(metric)); }

std::string score_text(Metric metric, double score) {
  if (std::isinf(score)) return "failed";
  return is_error(metric) && !std::isnan(score) ? fmt::format("{:.2f}%", 100 * score) : number_text(score);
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
  const Part part = part_of(metric);
  return fmt::format("{} {}", part == Part::train ? "training" : name_of(part),
                     is_error(metric) ? "error" : "MSE");
}

std::string title_of(const Measure& measure) {
  const std::string_view cost = measure.cost ? name_of(*measure.cost) : "";
  if (!measure.metric) return fmt::format("{} to the goal", cost);
  return fmt::format("{}{}{}", title_of(*measure.metric), measure.cost ? " at equal " : "", cost);
}

std::string title_of(const ProblemResults& problem) {
  return fmt::format("{}, {}", problem.dataset, problem.network);
}

std::string goal_text(const ProblemResults& problem, const ProblemAnalysis& analysis) {
  std::string text = std::isnan(analysis.goal) ? "" : fmt::format("a training MSE of {}", analysis.goal);
  if (problem.stop.tolerance)
    text += fmt::format("{}outputs within {} of their targets", text.empty() ? "" : " or ",
                        *problem.stop.tolerance);
  return text.empty() ? "the goal" : text;
}

}  // namespace slalom
