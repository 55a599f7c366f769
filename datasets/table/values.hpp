// A column's numbers, in no more room than the file needed for them. NaN is a gap.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace slalom::data {

using Row = std::uint32_t;

std::vector<Row> all_rows(std::size_t count);

enum class Storage : std::uint8_t { u8, i8, u16, i16, u32, i32, u64, i64, f32, f64 };

// The numbers of a few rows, which rise. All the other rows, and there are some, have `rest`.
struct Mentions {
  std::vector<Row> rows;
  std::vector<double> numbers;
  double rest = 0;
};

// Byte images stay bytes, and a sparse column is only its mentions.
class Values {
 public:
  Values();  // zeros
  explicit Values(std::vector<double> numbers);
  explicit Values(Mentions mentions);
  Values(std::shared_ptr<const void> owner, const void* first, std::size_t stride, Storage storage);

  void gather(std::span<const Row> rows, double* numbers) const;  // the rows rise
  std::vector<double> first(std::size_t rows) const;

  const Mentions* mentions() const { return mentions_; }  // null if every row is stored

  // With change(value) in place of each value.
  template <class Change>
  Values changed(std::size_t rows, Change change) const {
    auto numbers = mentions_ ? mentions_->numbers : first(rows);
    for (double& number : numbers) number = change(number);
    if (!mentions_) return Values(std::move(numbers));
    return Values(Mentions{mentions_->rows, std::move(numbers), change(mentions_->rest)});
  }

  // The rows whose value is not `usual`, among them every gap.
  Mentions other_than(double usual, std::size_t rows) const;

 private:
  std::shared_ptr<const void> owner_;
  const Mentions* mentions_ = nullptr;
  const char* first_ = nullptr;
  std::size_t stride_ = 0;  // in bytes
  Storage storage_ = Storage::f64;
};

// Calls visit(value, times) until each row's value has been counted.
template <class Visitor>
void visit_stored(const Values& values, std::size_t rows, Visitor visit) {
  const Mentions* mentions = values.mentions();
  for (const double number : mentions ? mentions->numbers : values.first(rows)) visit(number, 1);
  if (mentions) visit(mentions->rest, rows - mentions->rows.size());
}

// Collects a column from a file that may pass over rows.
class ValuesBuilder {
 public:
  void add(Row row, double number);  // the rows rise
  bool has(Row row) const {
    return rows_.empty() ? row < numbers_.size() : row == rows_.back();
  }  // the latest
  std::size_t count() const { return numbers_.size(); }

  // The rows that were passed over get `rest`.
  Values finish(std::size_t rows, double rest = 0) &&;

 private:
  std::vector<Row> rows_;  // empty until one is passed over
  std::vector<double> numbers_;
};

}  // namespace slalom::data
