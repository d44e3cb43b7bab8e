#include "course/sqlite_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>

namespace grader::course {
namespace {

SQLite::Database open_database(const fs::path& file) {
  // SQLite would let anyone read a new file. Its journal gets the same mode as the file.
  Fd(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)).reset();
  constexpr int kPatienceMs = 30'000;  // with a reader, such as a teacher's database browser
  try {
    // An absolute name is never taken for a URI.
    return {fs::absolute(file).native(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, kPatienceMs};
  } catch (const SQLite::Exception& error) {
    throw InputError(fmt::format("{}: {}; check its permissions", file.string(), error.what()));
  }
}

}  // namespace

SqliteFile::SqliteFile(const fs::path& file) : file_(file), database_(open_database(file)) {}

void SqliteFile::fail(const SQLite::Exception& error) {
  const int code = error.getErrorCode();
  const auto cause = fmt::format("{}: {}", file_.string(), error.what());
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

}  // namespace grader::course
