#include "host/store/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <bit>

#include "core/support/error.hpp"

namespace slalom {

static_assert(std::endian::native == std::endian::little);

Query::~Query() { sqlite3_reset(statement_); }

bool Query::next() {
  column_ = 0;
  const int code = sqlite3_step(statement_);
  database_.check(code);
  return code == SQLITE_ROW;
}

void Query::bind_row_of(const Query& other) {
  for (int column = 0; column < sqlite3_column_count(other.statement_); ++column)
    database_.check(
        sqlite3_bind_value(statement_, ++parameter_, sqlite3_column_value(other.statement_, column)));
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

bool Query::skip_null() {
  const bool null = sqlite3_column_type(statement_, column_) == SQLITE_NULL;
  if (null) ++column_;
  return null;
}

std::int64_t Query::get_integer() { return sqlite3_column_int64(statement_, column_++); }

void Query::get(double& value) {
  value = skip_null() ? no_value : sqlite3_column_double(statement_, column_++);
}

std::string_view Query::get_bytes(std::size_t multiple_of) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column_));
  const std::size_t size = sqlite3_column_bytes(statement_, column_++);
  if (size % multiple_of != 0) database_.damaged();
  return {bytes, size};
}

void Query::get_exactly(std::span<std::byte> bytes) {
  const auto stored = get_bytes();
  if (stored.size() != bytes.size()) database_.damaged();
  std::memcpy(bytes.data(), stored.data(), bytes.size());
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

Database::Database(const std::filesystem::path& file, bool create) : file_(file) {
  sqlite3* connection = nullptr;
  // An absolute path is never taken for a URI.
  const int code = sqlite3_open_v2(
      file.empty() ? ":memory:" : absolute(file).c_str(), &connection,
      SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0), nullptr);
  connection_.reset(connection);
  check(code);
  sqlite3_busy_timeout(connection, 3000);
}

void Database::execute(const std::string& script) const {
  check(sqlite3_exec(connection_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

sqlite3_stmt* Database::prepared(std::string_view sql) const {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second.get();
  sqlite3_stmt* statement = nullptr;
  const int code =
      sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr);
  if (code == SQLITE_ERROR) damaged();  // a table or a column has gone
  check(code);
  statements_[std::string(sql)].reset(statement);
  return statement;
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
