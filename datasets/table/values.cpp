#include "datasets/table/values.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

namespace slalom::data {
namespace {

template <class Stored>
void gather_as(const char* first, std::size_t stride, std::span<const Row> rows, double* numbers) {
  for (const Row row : rows) {
    Stored stored;
    std::memcpy(&stored, first + row * stride, sizeof stored);
    *numbers++ = static_cast<double>(stored);
  }
}

void gather_mentions(const Mentions& mentions, std::span<const Row> rows, double* numbers) {
  if (rows.empty()) return;
  std::size_t at = std::ranges::lower_bound(mentions.rows, rows.front()) - mentions.rows.begin();
  for (const Row row : rows) {
    while (at < mentions.rows.size() && mentions.rows[at] < row) ++at;
    *numbers++ = at < mentions.rows.size() && mentions.rows[at] == row ? mentions.numbers[at] : mentions.rest;
  }
}

}  // namespace

std::vector<Row> all_rows(std::size_t count) {
  std::vector<Row> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Values::Values() {
  static const Mentions none;
  mentions_ = &none;
}

Values::Values(std::vector<double> numbers) : stride_(sizeof(double)) {
  const auto kept = std::make_shared<const std::vector<double>>(std::move(numbers));
  first_ = reinterpret_cast<const char*>(kept->data());
  owner_ = kept;
}

Values::Values(Mentions mentions)
    : owner_(std::make_shared<const Mentions>(std::move(mentions))),
      mentions_(static_cast<const Mentions*>(owner_.get())) {}

Values::Values(std::shared_ptr<const void> owner, const void* first, std::size_t stride, Storage storage)
    : owner_(std::move(owner)), first_(static_cast<const char*>(first)), stride_(stride), storage_(storage) {}

void Values::gather(std::span<const Row> rows, double* numbers) const {
  if (mentions_) return gather_mentions(*mentions_, rows, numbers);
  static constexpr std::array gatherers{
      // in the order of Storage
      gather_as<std::uint8_t>,  gather_as<std::int8_t>,  gather_as<std::uint16_t>, gather_as<std::int16_t>,
      gather_as<std::uint32_t>, gather_as<std::int32_t>, gather_as<std::uint64_t>, gather_as<std::int64_t>,
      gather_as<float>,         gather_as<double>};
  gatherers[static_cast<std::size_t>(storage_)](first_, stride_, rows, numbers);
}

std::vector<double> Values::first(std::size_t rows) const {
  std::vector<double> numbers(rows);
  gather(all_rows(rows), numbers.data());
  return numbers;
}

Mentions Values::other_than(double usual, std::size_t rows) const {
  const bool in_short = mentions_ && mentions_->rest == usual;
  const auto numbers = in_short ? mentions_->numbers : first(rows);
  Mentions others{.rest = usual};
  for (Row at = 0; at < numbers.size(); ++at) {
    if (numbers[at] == usual) continue;
    others.rows.push_back(in_short ? mentions_->rows[at] : at);
    others.numbers.push_back(numbers[at]);
  }
  return others;
}

void ValuesBuilder::add(Row row, double number) {
  if (row != numbers_.size()) {
    if (rows_.empty()) rows_ = all_rows(numbers_.size());
    rows_.push_back(row);
  }
  numbers_.push_back(number);
}

Values ValuesBuilder::finish(std::size_t rows, double rest) && {
  if (count() == rows) return Values(std::move(numbers_));
  const bool few = 4 * count() <= rows;
  if (rows_.empty()) rows_ = all_rows(count());
  const Values values(Mentions{std::move(rows_), std::move(numbers_), rest});
  return few ? values : Values(values.first(rows));
}

}  // namespace slalom::data
