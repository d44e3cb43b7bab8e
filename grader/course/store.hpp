// results.sqlite: every run that need not be repeated, and the marks that the last run gave.
//
// A run is filed under the content of the program and of the test, limits included. So nothing is
// ever invalidated: what has changed is simply not found.
#pragma once

#include <set>

#include "course/assignment.hpp"
#include "course/finding.hpp"
#include "course/sqlite_file.hpp"

namespace grader::course {

// Safe to share between workers. A write is on disk within a second or so, or at `flush`.
class ResultStore {
 public:
  static constexpr std::int64_t kFormat = 1;
  using Id = std::int64_t;

  // Throws InputError for a file of another program, or of a later format.
  explicit ResultStore(const fs::path& file);
  ~ResultStore();

  // As the constructor, for one who only reads the file.
  static void require_format(SQLite::Database& database, const fs::path& file);

  // The problems whose results the file holds.
  static std::vector<ProblemIdentity> problems_in(SQLite::Database& database);
  // Throws InputError if the results are another assignment's. Follows a problem's new name.
  void require_same_assignment(const Assignment& now, const fs::path& out);
  void replace_problems(const std::vector<ProblemIdentity>& problems);

  // Removes every run and finding. The marks stay.
  void forget_runs();

  // `source` is the program's portable_key.
  Id program_id(const std::string& key, const std::string& source);
  Id test_id(const std::string& key);

  // By test. They have no name or group.
  std::map<Id, judge::TestResult> runs_of(Id program);
  void add_run(Id program, Id test, const judge::TestResult& result);

  std::optional<ProgramFinding> finding(Id program, const std::string& topic);
  void add_finding(Id program, const std::string& topic, const ProgramFinding& finding);

  // Where the program ran on these tests, or got this finding; the busiest host first. If nowhere,
  // this host.
  std::vector<Host> hosts_of(Id program, const std::set<Id>& tests, const std::string& topic);

  // Copies another store's runs and findings: all, or those of the given portable keys.
  enum class OnClash { KeepOurs, TakeTheirs };
  void import(const fs::path& file, OnClash on_clash,
              const std::optional<Strings>& sources = std::nullopt);

  // Fills in `changes`, and warns of students who are gone and of adjustments whose judged score
  // has changed.
  void compare_with_last_marks(ClassResults& results);
  void replace_marks(const ClassResults& results);

  void flush();

 private:
  // Writes gather in one transaction until `commit`, and are dropped without it.
  template <typename... Values>
  void write(SQLite::Database& database, const std::string& sql, const Values&... values);
  void commit();
  void commit_if_due();
  Id host_id(SQLite::Database& database);

  SqliteFile file_;  // its lock guards the members below too
  std::optional<SQLite::Transaction> transaction_;
  Host host_;
  Id host_id_ = 0;
  Clock::time_point flushed_ = Clock::now();
};

}  // namespace grader::course
