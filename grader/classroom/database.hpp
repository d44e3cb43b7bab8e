// An SQLite file. Failures are JudgeErrors, or InputErrors when the file is no sound database.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/files.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace grader {

struct Blob {
  std::string_view bytes;
};
using SqlValue = std::variant<std::nullptr_t, std::int64_t, double, std::string_view, Blob>;

// For one thread at a time. After a failure every call fails, since SQLite may have rolled back
// rows whose ids the caller still holds.
class Database {
 public:
  explicit Database(fs::path file);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // A query's result. Only one of the same SQL may be alive.
  class Rows {
   public:
    Rows(Database& database, sqlite3_stmt* statement)
        : database_(database), statement_(statement) {}
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows();

    bool next();

    std::int64_t integer(int column) const;
    std::optional<double> real(int column) const;
    std::string text(int column) const;  // also of a blob

   private:
    Database& database_;
    sqlite3_stmt* statement_;
  };

  Rows query(const std::string& sql, const std::vector<SqlValue>& values = {});
  bool has_table(const std::string& name);
  void execute(const std::string& sql, const std::vector<SqlValue>& values = {});
  void execute_script(const std::string& sql);

  // Writes gather in one transaction until `commit`, and are dropped without it.
  void begin();
  void commit();

 private:
  [[noreturn]] void fail();
  void require_sound() const;

  fs::path file_;
  sqlite3* connection_ = nullptr;
  std::string failure_;
  std::map<std::string, sqlite3_stmt*> statements_;
};

}  // namespace grader
