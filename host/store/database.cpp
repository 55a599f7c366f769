#include "host/store/database.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>

#include "core/support/error.hpp"
#include "core/support/text.hpp"
#include "core/support/wording.hpp"

namespace slalom {

static_assert(std::endian::native == std::endian::little);

Query::~Query() { sqlite3_reset(statement_); }

bool Query::next() {
  const int code = sqlite3_step(statement_);
  database_.check(code);
  for (auto column = static_cast<int>(names_.size()); column < sqlite3_data_count(statement_); ++column)
    names_.emplace_back(sqlite3_column_name(statement_, column));
  return code == SQLITE_ROW;
}

void Query::put(const sqlite3_value* value) {
  database_.check(sqlite3_bind_value(statement_, ++parameter_, value));
}

void Query::put_integer(std::int64_t value) {
  database_.check(sqlite3_bind_int64(statement_, ++parameter_, value));
}

void Query::put(double value) { database_.check(sqlite3_bind_double(statement_, ++parameter_, value)); }

void Query::put(std::string_view text) {
  database_.check(sqlite3_bind_text64(statement_, ++parameter_, text.empty() ? "" : text.data(), text.size(),
                                      SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Query::put_bytes(std::span<const std::byte> bytes) {
  database_.check(sqlite3_bind_blob64(statement_, ++parameter_, bytes.empty() ? nullptr : bytes.data(),
                                      bytes.size(), SQLITE_TRANSIENT));
}

void Query::put(const std::vector<std::string>& texts) {
  std::string joined;
  for (const std::string& text : texts) joined.append(text.c_str()).push_back('\0');
  put_bytes(std::as_bytes(std::span(joined)));
}

bool Query::find(std::string_view name) {
  const auto found = std::ranges::find(names_, name);
  return found != names_.end() && select(static_cast<int>(found - names_.begin()));
}

bool Query::select(int column) {
  column_ = column;
  return sqlite3_column_type(statement_, column) != SQLITE_NULL;
}

const sqlite3_value* Query::value_at(int column) const { return sqlite3_column_value(statement_, column); }

std::int64_t Query::get_integer() { return sqlite3_column_int64(statement_, column_); }

void Query::get(double& value) { value = sqlite3_column_double(statement_, column_); }

std::string_view Query::get_bytes(std::size_t multiple_of) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column_));
  const std::size_t size = sqlite3_column_bytes(statement_, column_);
  if (size % multiple_of != 0) database_.damaged();
  return {bytes, size};
}

void Query::get(Metric& metric) {
  const auto known = metric_named(get_bytes());
  if (!known)
    refuse("{} ranks by a score that this slalom lacks; use a newer slalom", database_.file().string());
  metric = *known;
}

std::size_t Query::get_name(std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, get_bytes());
  if (found == names.end()) database_.damaged();
  return found - names.begin();
}

void Query::get(std::vector<std::string>& texts) {
  texts.clear();
  for (auto rest = get_bytes(); !rest.empty();) {
    const auto end = rest.find('\0');
    if (end == std::string_view::npos) database_.damaged();
    texts.emplace_back(rest.substr(0, end));
    rest.remove_prefix(end + 1);
  }
}

void Database::Closer::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Database::Closer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

// An absolute path is never taken for a URI.
Database::Database(const std::filesystem::path& file, bool create, const std::filesystem::path& copy)
    : file_(file), connection_(open(absolute(copy.empty() ? file : copy), create)) {}

Database::Connection Database::open(const std::filesystem::path& file, bool create) const {
  sqlite3* opened = nullptr;
  const int code = sqlite3_open_v2(
      file.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0),
      nullptr);
  Connection connection(opened);
  check(code);
  sqlite3_busy_timeout(opened, 3000);
  return connection;
}

void Database::detach() {
  Connection copy = open("", true);
  sqlite3_backup* backup = sqlite3_backup_init(copy.get(), "main", connection(), "main");
  check(sqlite3_errcode(copy.get()));
  const int code = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  check(code);
  statements_.clear();
  inserts_.clear();
  connection_ = std::move(copy);
}

void Database::execute(const std::string& script) const {
  check(sqlite3_exec(connection_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

sqlite3_stmt* Database::prepared(std::string_view sql) const {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second.get();
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(connection(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr));
  statements_[std::string(sql)].reset(statement);
  return statement;
}

sqlite3_stmt* Database::prepared_insert(std::string_view table, const std::string& names) const {
  sqlite3_stmt*& statement = inserts_[std::string(table) + '\0' + names];
  if (statement != nullptr) return statement;
  std::vector<std::string> columns;
  for (const std::string& name : split(names.substr(0, names.size() - 1), '\0')) {
    columns.push_back(fmt::format("\"{}\"", escaped(name, {{'"', "\"\""}})));
    if (!ask<bool>("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table, name))
      execute(fmt::format("ALTER TABLE {} ADD COLUMN {}", table, columns.back()));
  }
  return statement = prepared(fmt::format("REPLACE INTO {} ({}) VALUES ({})", table, joined(columns),
                                          joined(std::vector<std::string>(columns.size(), "?"))));
}

void Database::damaged() const {
  throw InputError(fmt::format(
      "{} is damaged, and was left as it is. Choose another --out; sqlite3's .recover may rescue its runs",
      file_.string()));
}

void Database::check(int code) const {
  switch (code) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
      return;
    case SQLITE_ERROR:  // a table or its key has gone
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      damaged();
    case SQLITE_BUSY:
      throw InputError(fmt::format("{} is in use by another command; wait for it to end", file_.string()));
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
      throw InputError(fmt::format("cannot use {}: {}; check its permissions, or choose another --out",
                                   file_.string(), sqlite3_errstr(code)));
    default:
      throw std::runtime_error(fmt::format(
          "cannot write {}: {}. The runs stored so far are safe; free some space, then repeat the command",
          file_.string(), sqlite3_errstr(code)));
  }
}

}  // namespace slalom
