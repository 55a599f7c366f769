#include "datasets/read/sparse_matrix.hpp"

#include "core/support/error.hpp"

namespace slalom::data {

bool is_sparse_matrix(const Arrays& arrays) {
  return arrays.contains("format") && arrays.contains("shape") && arrays.contains("data");
}

Table sparse_matrix_table(const Arrays& arrays, const std::string& origin) {
  const auto require = [&](bool sound) {
    if (!sound)
      refuse(
          "{} is not a sparse matrix in canonical CSR form; call tocsr() and sum_duplicates(), and save it "
          "again",
          origin);
  };
  const auto counts = [&](const char* name) {
    require(arrays.contains(name) && arrays.at(name).checked().integral());
    auto numbers = arrays.at(name).numbers();
    require(std::ranges::all_of(numbers, [](double number) { return number >= 0; }));
    return numbers;
  };
  require(arrays.at("format").checked().texts == std::vector<std::string>{"csr"});
  const auto shape = counts("shape"), starts = counts("indptr"), indices = counts("indices");
  const auto numbers = arrays.at("data").checked().numbers();
  require(shape.size() == 2 && static_cast<double>(starts.size()) == shape[0] + 1 &&
          std::ranges::is_sorted(starts) && starts.back() == static_cast<double>(numbers.size()) &&
          indices.size() == numbers.size());
  if (shape[0] == 0 || shape[1] == 0) refuse("{} is empty", origin);
  check_room(origin, shape[0], shape[1], starts.back());

  Table table{origin, starts.size() - 1};
  std::vector<ValuesBuilder> columns(static_cast<std::size_t>(shape[1]));
  for (Row row = 0; row < table.rows; ++row)
    for (auto at = static_cast<std::size_t>(starts[row]); at < static_cast<std::size_t>(starts[row + 1]);
         ++at) {
      require(indices[at] < shape[1]);
      ValuesBuilder& column = columns[static_cast<std::size_t>(indices[at])];
      require(!column.has(row));
      column.add(row, numbers[at]);
    }
  for (auto& column : columns)
    table.columns.push_back({input_name(table.columns.size()), std::move(column).finish(table.rows)});
  return table;
}

}  // namespace slalom::data
