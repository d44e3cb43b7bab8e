#include "classroom/database.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "base/error.hpp"

namespace grader {
namespace {

struct SqlBinder {
  sqlite3_stmt* statement;
  int place;

  int operator()(std::nullptr_t) const { return sqlite3_bind_null(statement, place); }
  int operator()(std::int64_t value) const { return sqlite3_bind_int64(statement, place, value); }
  int operator()(double value) const { return sqlite3_bind_double(statement, place, value); }
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, place, text.empty() ? "" : text.data(), text.size(),
                               SQLITE_TRANSIENT, SQLITE_UTF8);
  }
  int operator()(Blob blob) const {
    return sqlite3_bind_blob64(statement, place, blob.bytes.empty() ? "" : blob.bytes.data(),
                               blob.bytes.size(), SQLITE_TRANSIENT);
  }
};

}  // namespace

Database::Database(fs::path file) : file_(std::move(file)) {
  // SQLite would let anyone read a new file. Its journal gets the same mode as the file.
  Fd(::open(file_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)).reset();
  // An absolute name is never taken for a URI.
  if (sqlite3_open(fs::absolute(file_).c_str(), &connection_) != SQLITE_OK) {
    const std::string why = sqlite3_errmsg(connection_);
    sqlite3_close(connection_);
    throw InputError(fmt::format("{}: {}; check its permissions", file_.string(), why));
  }
  constexpr int kPatienceMs = 30'000;  // with a reader, such as a teacher's database browser
  sqlite3_busy_timeout(connection_, kPatienceMs);
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

void Database::require_sound() const {
  if (!failure_.empty()) throw JudgeError(failure_);
}

void Database::fail() {
  const int code = sqlite3_errcode(connection_);
  const auto cause = fmt::format("{}: {}", file_.string(), sqlite3_errmsg(connection_));
  failure_ = cause;
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
    throw InputError(cause + "; move it away, and the class is graded afresh");
  }
  if (code == SQLITE_READONLY) throw InputError(cause + "; check its permissions");
  const char* remedy = code == SQLITE_BUSY ? "close the program that has it open"
                                           : "if the disk is full, free some space";
  failure_ = fmt::format("{}; {}, and run the same command to resume", cause, remedy);
  throw JudgeError(failure_);
}

Database::Rows Database::query(const std::string& sql, const std::vector<SqlValue>& values) {
  require_sound();
  auto& statement = statements_[sql];
  if (statement == nullptr &&
      sqlite3_prepare_v2(connection_, sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) {
    fail();
  }
  int place = 0;
  for (const auto& value : values) {
    if (std::visit(SqlBinder{statement, ++place}, value) != SQLITE_OK) fail();
  }
  return {*this, statement};
}

bool Database::has_table(const std::string& name) {
  return query("SELECT 1 FROM sqlite_master WHERE name = ?", {name}).next();
}

void Database::execute(const std::string& sql, const std::vector<SqlValue>& values) {
  begin();
  query(sql, values).next();
}

void Database::execute_script(const std::string& sql) {
  require_sound();
  if (sqlite3_exec(connection_, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

void Database::begin() {
  if (sqlite3_get_autocommit(connection_) != 0) execute_script("BEGIN");
}

void Database::commit() {
  require_sound();
  if (sqlite3_get_autocommit(connection_) == 0) execute_script("COMMIT");
}

Database::Rows::~Rows() { sqlite3_reset(statement_); }

bool Database::Rows::next() {
  const int code = sqlite3_step(statement_);
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_.fail();
  return code == SQLITE_ROW;
}

std::int64_t Database::Rows::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

std::optional<double> Database::Rows::real(int column) const {
  if (sqlite3_column_type(statement_, column) == SQLITE_NULL) return std::nullopt;
  return sqlite3_column_double(statement_, column);
}

std::string Database::Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(statement_, column));
}

}  // namespace grader
