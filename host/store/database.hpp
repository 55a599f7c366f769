// SQLite with RAII and typed columns. Its failures become messages with a remedy.
#pragma once

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/training/outcome.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace slalom {

class Database;

// A statement with its parameters bound. It is reset when this goes.
//
// NULL stands for NaN and for an empty optional. Arrays of plain values are blobs in this machine's layout,
// which is little-endian IEEE on all that we support. A list of texts is a blob with a zero after each.
class Query {
 public:
  Query(const Database& database, sqlite3_stmt* statement) : database_(database), statement_(statement) {}
  ~Query();
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;

  template <class... Values>
  void bind(const Values&... values) {
    (put(values), ...);
  }
  void bind_row_of(const Query& other);

  bool next();  // false after the last row

  // Reads the row's next columns.
  template <class... Values>
  void read(Values&... values) {
    (get(values), ...);
  }

 private:
  void put_integer(std::int64_t value);
  void put_bytes(std::span<const std::byte> bytes);
  void put(double value);
  void put(std::string_view text);
  void put(const std::string& text) { put(std::string_view(text)); }
  void put(const std::vector<std::string>& texts);
  void put(Status status) { put(name_of(status)); }
  void put(Metric metric) { put(name_of(metric)); }
  void put(std::integral auto value) { put_integer(static_cast<std::int64_t>(value)); }
  template <class Value>
  void put(const std::optional<Value>& value) {
    value ? put(*value) : put(no_value);
  }
  template <class Value>
  void put(const std::vector<Value>& values) {
    put_bytes(std::as_bytes(std::span(values)));
  }
  template <std::size_t size>
  void put(const std::array<double, size>& values) {
    put_bytes(std::as_bytes(std::span(values)));
  }

  bool skip_null();
  std::int64_t get_integer();
  std::string_view get_bytes(std::size_t multiple_of = 1);
  std::size_t get_name(std::span<const std::string_view> names);
  void get_exactly(std::span<std::byte> bytes);
  void get(double& value);
  void get(std::string& text) { text = get_bytes(); }
  void get(std::vector<std::string>& texts);
  void get(Status& status) { status = static_cast<Status>(get_name(status_names)); }
  void get(Metric& metric) { metric = static_cast<Metric>(get_name(metric_names)); }
  template <std::integral Value>
  void get(Value& value) {
    value = static_cast<Value>(get_integer());
  }
  template <class Value>
  void get(std::optional<Value>& value) {
    skip_null() ? value.reset() : get(value.emplace());
  }
  template <class Value>
  void get(std::vector<Value>& values) {
    static_assert(std::is_trivially_copyable_v<Value>);
    const auto bytes = get_bytes(sizeof(Value));
    values.resize(bytes.size() / sizeof(Value));
    if (!bytes.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
  }
  template <std::size_t size>
  void get(std::array<double, size>& values) {
    get_exactly(std::as_writable_bytes(std::span(values)));
  }

  const Database& database_;
  sqlite3_stmt* statement_;
  int parameter_ = 0, column_ = 0;
};

class Database {
 public:
  Database(const std::filesystem::path& file, bool create);
  Database() : Database({}, true) {}  // empty, and private to this process

  void execute(const std::string& script) const;

  // Each text is prepared once, so only one Query of it may live at a time.
  template <class... Values>
  std::unique_ptr<Query> query(std::string_view sql, const Values&... parameters) const {
    auto bound = std::make_unique<Query>(*this, prepared(sql));
    bound->bind(parameters...);
    return bound;
  }

  template <class... Values>
  void change(std::string_view sql, const Values&... parameters) const {
    query(sql, parameters...)->next();
  }

  // The first column of the first row.
  template <class Value, class... Values>
  Value ask(std::string_view sql, const Values&... parameters) const {
    Value value{};
    if (const auto rows = query(sql, parameters...); rows->next()) rows->read(value);
    return value;
  }

  bool in_transaction() const;
  const std::filesystem::path& file() const { return file_; }

  void check(int code) const;
  [[noreturn]] void damaged() const;

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepared(std::string_view sql) const;

  std::filesystem::path file_;
  std::unique_ptr<sqlite3, Closer> connection_;
  mutable std::map<std::string, std::unique_ptr<sqlite3_stmt, Closer>, std::less<>> statements_;
};

}  // namespace slalom
