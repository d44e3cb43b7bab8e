// What we add to SQLiteCpp: a private file, errors that name a remedy, and a few more value types.
#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>

#include <mutex>
#include <optional>

#include "base/error.hpp"
#include "base/files.hpp"

namespace grader::course {

// Safe to share between threads.
class SqliteFile {
 public:
  explicit SqliteFile(const fs::path& file);  // makes it if need be; throws InputError

  // Calls `work` with the database, one thread at a time. SQLite's failures become JudgeErrors, or
  // InputErrors when the file is no sound database. After one of them every call fails, since
  // SQLite may have rolled back rows whose ids the caller still holds.
  template <typename Work>
  auto use(Work work) {
    const std::lock_guard lock(mutex_);
    if (!failure_.empty()) throw JudgeError(failure_);
    try {
      return work(database_);
    } catch (const SQLite::Exception& error) {
      fail(error);
    }
  }

  // For one who keeps nothing between calls. It also leaves SQLite's exceptions as they are.
  template <typename Work>
  auto use_afresh(Work work) {
    const std::lock_guard lock(mutex_);
    return work(database_);
  }

 private:
  [[noreturn]] void fail(const SQLite::Exception& error);

  fs::path file_;
  SQLite::Database database_;
  std::mutex mutex_;
  std::string failure_;
};

struct Blob {
  std::string_view bytes;
};

template <typename Value>
void bind_value(SQLite::Statement& statement, int place, const Value& value) {
  if constexpr (std::is_same_v<Value, Blob>) {
    statement.bind(place, value.bytes.data(), static_cast<int>(value.bytes.size()));
  } else if constexpr (std::is_integral_v<Value>) {
    statement.bind(place, static_cast<std::int64_t>(value));
  } else if constexpr (std::is_same_v<Value, std::string_view>) {
    statement.bind(place, std::string(value));
  } else if constexpr (requires { value.has_value(); }) {
    if (value) bind_value(statement, place, *value);  // what is not bound is NULL
  } else {
    statement.bind(place, value);
  }
}

// The statement, with a copy of each value in the place of a question mark.
template <typename... Values>
SQLite::Statement query(const SQLite::Database& database, const std::string& sql,
                        const Values&... values) {
  SQLite::Statement statement(database, sql);
  [[maybe_unused]] int place = 0;
  (bind_value(statement, ++place, values), ...);
  return statement;
}

inline std::optional<double> optional_real(const SQLite::Column& column) {
  return column.isNull() ? std::nullopt : std::optional(column.getDouble());
}

}  // namespace grader::course
