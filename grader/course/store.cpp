#include "course/store.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/log.hpp"
#include "course/hosts.hpp"
#include "course/out_folder.hpp"
#include "course/standing.hpp"

namespace grader::course {
namespace {

constexpr std::int64_t kApplicationId = 0x47524452;  // "GRDR"
constexpr Duration kFlushPeriod = std::chrono::milliseconds(500);

constexpr const char* kSchema = R"(
CREATE TABLE programs (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, source TEXT NOT NULL);
CREATE TABLE hosts (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, architecture TEXT NOT NULL, processor TEXT NOT NULL,
  UNIQUE (name, architecture, processor));
CREATE TABLE tests (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE);
CREATE TABLE runs (
  program INTEGER NOT NULL REFERENCES programs, test INTEGER NOT NULL REFERENCES tests,
  verdict TEXT NOT NULL, cpu_us INTEGER NOT NULL, wall_us INTEGER NOT NULL,
  memory_bytes INTEGER NOT NULL, message TEXT NOT NULL, share REAL, points REAL,
  host INTEGER NOT NULL REFERENCES hosts,
  PRIMARY KEY (program, test)) WITHOUT ROWID;
CREATE TABLE findings (
  program INTEGER NOT NULL REFERENCES programs, topic TEXT NOT NULL, finding BLOB NOT NULL,
  host INTEGER NOT NULL REFERENCES hosts,
  PRIMARY KEY (program, topic));
CREATE TABLE marks (
  student_key TEXT NOT NULL, student TEXT NOT NULL, student_id TEXT NOT NULL,
  problem TEXT NOT NULL, file TEXT NOT NULL, verdict TEXT, score REAL, late INTEGER,
  PRIMARY KEY (student_key, problem));
)";

// Format 1 was released without these. They are added to a file that lacks them, and an earlier
// grader ignores them.
constexpr const char* kAddedTables = R"(
CREATE TABLE IF NOT EXISTS problems (
  name TEXT PRIMARY KEY, location TEXT NOT NULL, inputs TEXT NOT NULL, tests TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS judged_scores (
  student_key TEXT NOT NULL, problem TEXT NOT NULL, score REAL, PRIMARY KEY (student_key, problem));
)";

// Rows have other ids in each store, so they are matched by their keys.
constexpr const char* kImport = R"(
BEGIN;
INSERT OR IGNORE INTO main.programs (key, source)
  SELECT key, source FROM other.programs AS theirs WHERE {wanted};
INSERT OR IGNORE INTO main.tests (key) SELECT key FROM other.tests;
INSERT OR IGNORE INTO main.hosts (name, architecture, processor)
  SELECT name, architecture, processor FROM other.hosts;
CREATE TEMP TABLE ids (kind TEXT, old INTEGER, new INTEGER, PRIMARY KEY (kind, old)) WITHOUT ROWID;
INSERT INTO ids SELECT 'program', theirs.id, ours.id
  FROM other.programs AS theirs JOIN main.programs AS ours USING (key) WHERE {wanted};
INSERT INTO ids SELECT 'test', theirs.id, ours.id
  FROM other.tests AS theirs JOIN main.tests AS ours USING (key);
INSERT INTO ids SELECT 'host', theirs.id, ours.id
  FROM other.hosts AS theirs JOIN main.hosts AS ours USING (name, architecture, processor);
INSERT OR {on_clash} INTO main.runs
  SELECT p.new, t.new, verdict, cpu_us, wall_us, memory_bytes, message, share, points, h.new
  FROM ids AS p CROSS JOIN other.runs CROSS JOIN ids AS t CROSS JOIN ids AS h
  WHERE p.kind = 'program' AND program = p.old AND t.kind = 'test' AND t.old = test
    AND h.kind = 'host' AND h.old = host;
INSERT OR {on_clash} INTO main.findings
  SELECT p.new, topic, finding, h.new
  FROM ids AS p CROSS JOIN other.findings CROSS JOIN ids AS h
  WHERE p.kind = 'program' AND program = p.old AND h.kind = 'host' AND h.old = host;
DROP TABLE ids;
COMMIT;
DETACH other;
)";

// 0 if there is none.
ResultStore::Id id_in(SQLite::Database& database, const std::string& table,
                      const std::string& key) {
  auto row = query(database, "SELECT id FROM " + table + " WHERE key = ?", key);
  return row.executeStep() ? row.getColumn(0).getInt64() : 0;
}

Digests digests_in(std::string_view text) {
  const auto words = split_words(text);
  return {words.begin(), words.end()};
}

std::string digests_text(const Digests& digests) {
  return join({digests.begin(), digests.end()}, " ");
}

void warn_of_stale_adjustments(SQLite::Database& database, ClassResults& results) {
  for (const auto& each : results.students) {
    const auto& student = each.student;
    const auto& marks = each.marks;
    for (std::size_t p = 0; p < marks.size(); ++p) {
      const Mark& mark = marks[p];
      if (!mark.adjustment) continue;
      const auto& problem = results.problems[p].summary.name;
      auto last =
          query(database,
                "SELECT judged.problem, judged.score, verdict FROM marks LEFT JOIN "
                "judged_scores AS judged USING (student_key, problem) WHERE student_key = ? AND "
                "marks.problem = ?",
                student.key, problem);
      if (!last.executeStep()) continue;
      auto before = mark_text(optional_real(last.getColumn(1)));
      auto after = mark_text(mark.judged_score());
      if (last.isColumnNull(0)) {  // an earlier grader kept only the verdict
        before = last.getColumn(2).getText("no mark");
        after = mark.state == Mark::State::Judged ? code_of(mark.result.verdict) : "no mark";
      }
      if (before == after) continue;
      results.warnings.push_back(fmt::format(
          "{}: the judged score for {} changed from {} to {}, but the adjustment to {:g} still "
          "applies; check it in {}",
          student.name, problem, before, after, mark.adjustment->score, OutFolder::kAdjustments));
    }
  }
}

}  // namespace

ResultStore::ResultStore(const fs::path& file) : file_(file), host_(this_host()) {
  file_.use([&](SQLite::Database& database) {
    if (database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) {
      database.exec(
          fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {} COMMIT;",
                      kApplicationId, kFormat, kSchema));
    }
    require_format(database, file);
    database.exec(fmt::format("BEGIN; {} COMMIT;", kAddedTables));
  });
}

void ResultStore::require_format(SQLite::Database& database, const fs::path& file) {
  if (database.execAndGet("PRAGMA application_id").getInt64() != kApplicationId) {
    throw InputError(file.string() + " is another program's database; choose another --out");
  }
  if (const auto format = database.execAndGet("PRAGMA user_version").getInt64();
      format != kFormat) {
    throw InputError(fmt::format(
        "{} has format {}, and this grader reads {}; upgrade it, or choose another --out",
        file.string(), format, kFormat));
  }
}

ResultStore::~ResultStore() {
  try {
    flush();
  } catch (const std::runtime_error& error) {
    log::debug("{}", error.what());  // those runs are repeated the next time
  }
}

template <typename... Values>
void ResultStore::write(SQLite::Database& database, const std::string& sql,
                        const Values&... values) {
  if (!transaction_) transaction_.emplace(database);
  query(database, sql, values...).exec();
}

void ResultStore::commit() {
  if (transaction_) transaction_->commit();
  transaction_.reset();
  flushed_ = Clock::now();
}

void ResultStore::commit_if_due() {
  if (since(flushed_) >= kFlushPeriod) commit();
}

void ResultStore::flush() {
  file_.use([&](SQLite::Database& /*database*/) { commit(); });
}

std::vector<ProblemIdentity> ResultStore::problems_in(SQLite::Database& database) {
  std::vector<ProblemIdentity> problems;
  if (database.tableExists("problems")) {
    for (auto row = query(database, "SELECT name, location, inputs, tests FROM problems");
         row.executeStep();) {
      problems.push_back({row.getColumn(0).getString(), row.getColumn(1).getString(),
                          digests_in(row.getColumn(2).getString()),
                          digests_in(row.getColumn(3).getString())});
    }
  }
  if (!problems.empty()) return problems;
  for (auto row = query(database, "SELECT DISTINCT problem FROM marks"); row.executeStep();) {
    problems.push_back({row.getColumn(0).getString()});
  }
  return problems;
}

void ResultStore::require_same_assignment(const Assignment& now, const fs::path& out) {
  file_.use([&](SQLite::Database& database) {
    const auto programs = [&] {
      Digests sources;
      for (auto row = query(database, "SELECT source FROM programs"); row.executeStep();) {
        sources.insert(row.getColumn(0).getString());
      }
      return sources;
    };
    for (const auto& [old, name] : match_problems({problems_in(database), programs}, now, out)) {
      if (old == name) continue;
      write(database, "UPDATE problems SET name = ? WHERE name = ?", name, old);
      write(database, "UPDATE OR REPLACE marks SET problem = ? WHERE problem = ?", name, old);
      write(database, "UPDATE OR REPLACE judged_scores SET problem = ? WHERE problem = ?", name,
            old);
    }
    commit();
  });
}

void ResultStore::replace_problems(const std::vector<ProblemIdentity>& problems) {
  file_.use([&](SQLite::Database& database) {
    write(database, "DELETE FROM problems");
    for (const auto& [name, location, inputs, tests] : problems) {
      write(database, "INSERT INTO problems VALUES (?, ?, ?, ?)", name, location.native(),
            digests_text(inputs), digests_text(tests));
    }
    commit();
  });
}

void ResultStore::forget_runs() {
  file_.use([&](SQLite::Database& database) {
    write(database, "DELETE FROM runs");
    write(database, "DELETE FROM findings");
    commit();
  });
}

ResultStore::Id ResultStore::program_id(const std::string& key, const std::string& source) {
  return file_.use([&](SQLite::Database& database) -> Id {
    if (const auto id = id_in(database, "programs", key)) return id;
    write(database, "INSERT INTO programs (key, source) VALUES (?, ?)", key, source);
    return database.getLastInsertRowid();
  });
}

ResultStore::Id ResultStore::test_id(const std::string& key) {
  return file_.use([&](SQLite::Database& database) -> Id {
    if (const auto id = id_in(database, "tests", key)) return id;
    write(database, "INSERT INTO tests (key) VALUES (?)", key);
    return database.getLastInsertRowid();
  });
}

ResultStore::Id ResultStore::host_id(SQLite::Database& database) {
  if (host_id_ != 0) return host_id_;
  write(database, "INSERT OR IGNORE INTO hosts (name, architecture, processor) VALUES (?, ?, ?)",
        host_.name, host_.architecture, host_.processor);
  auto row =
      query(database, "SELECT id FROM hosts WHERE name = ? AND architecture = ? AND processor = ?",
            host_.name, host_.architecture, host_.processor);
  row.executeStep();
  return host_id_ = row.getColumn(0).getInt64();
}

std::map<ResultStore::Id, judge::TestResult> ResultStore::runs_of(Id program) {
  return file_.use([&](SQLite::Database& database) {
    std::map<Id, judge::TestResult> runs;
    for (auto row = query(database, "SELECT * FROM runs WHERE program = ?", program);
         row.executeStep();) {
      const auto verdict = verdict_named(row.getColumn("verdict").getString());
      if (!verdict) continue;
      runs[row.getColumn("test").getInt64()] = {
          .verdict = *verdict,
          .cpu = Duration(row.getColumn("cpu_us").getInt64()),
          .wall = Duration(row.getColumn("wall_us").getInt64()),
          .memory = {static_cast<std::uint64_t>(row.getColumn("memory_bytes").getInt64())},
          .message = row.getColumn("message").getString(),
          .share = optional_real(row.getColumn("share")),
          .points = optional_real(row.getColumn("points"))};
    }
    return runs;
  });
}

void ResultStore::add_run(Id program, Id test, const judge::TestResult& result) {
  file_.use([&](SQLite::Database& database) {
    write(database, "INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", program,
          test, code_of(result.verdict), result.cpu.count(), result.wall.count(),
          result.memory.count, result.message, result.share, result.points, host_id(database));
    commit_if_due();
  });
}

std::optional<ProgramFinding> ResultStore::finding(Id program, const std::string& topic) {
  return file_.use([&](SQLite::Database& database) {
    auto row = query(database, "SELECT finding FROM findings WHERE program = ? AND topic = ?",
                     program, topic);
    return row.executeStep() ? decode_record<ProgramFinding>(row.getColumn(0).getString())
                             : std::nullopt;
  });
}

void ResultStore::add_finding(Id program, const std::string& topic, const ProgramFinding& finding) {
  const auto bytes = encode_record(finding);
  file_.use([&](SQLite::Database& database) {
    write(database, "INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?)", program, topic,
          Blob{bytes}, host_id(database));
    commit_if_due();
  });
}

std::vector<Host> ResultStore::hosts_of(Id program, const std::set<Id>& tests,
                                        const std::string& topic) {
  return file_.use([&](SQLite::Database& database) {
    std::map<Id, std::size_t> counts;
    for (auto row = query(database, "SELECT test, host FROM runs WHERE program = ?", program);
         row.executeStep();) {
      if (tests.contains(row.getColumn(0).getInt64())) ++counts[row.getColumn(1).getInt64()];
    }
    for (auto row = query(database, "SELECT host FROM findings WHERE program = ? AND topic = ?",
                          program, topic);
         row.executeStep();) {
      ++counts[row.getColumn(0).getInt64()];
    }
    std::multimap<std::size_t, Id, std::greater<>> by_count;
    for (const auto& [host, count] : counts) by_count.emplace(count, host);
    std::vector<Host> hosts;
    for (const auto& [count, host] : by_count) {
      auto row =
          query(database, "SELECT name, architecture, processor FROM hosts WHERE id = ?", host);
      if (row.executeStep()) hosts.push_back(row.getColumns<Host, 3>());
    }
    if (hosts.empty()) hosts.push_back(host_);
    return hosts;
  });
}

void ResultStore::import(const fs::path& file, OnClash on_clash,
                         const std::optional<Strings>& sources) {
  // The keys are hexadecimal.
  const auto wanted = sources ? "theirs.source IN ('" + join(*sources, "', '") + "')" : "1";
  file_.use([&](SQLite::Database& database) {
    commit();
    query(database, "ATTACH ? AS other", fs::absolute(file).native()).exec();
    database.exec(
        fmt::format(kImport, fmt::arg("wanted", wanted),
                    fmt::arg("on_clash", on_clash == OnClash::KeepOurs ? "IGNORE" : "REPLACE")));
  });
}

void ResultStore::compare_with_last_marks(ClassResults& results) {
  std::map<std::pair<std::string, std::string>, std::optional<double>> before;
  std::map<std::string, std::string> gone;
  file_.use([&](SQLite::Database& database) {
    for (auto row = query(database, "SELECT student_key, problem, score, student FROM marks");
         row.executeStep();) {
      const auto student = row.getColumn(0).getString();
      before[{student, row.getColumn(1).getString()}] = optional_real(row.getColumn(2));
      gone[student] = row.getColumn(3).getString();
    }
  });
  results.is_rerun = !before.empty();
  for (std::size_t s = 0; results.is_rerun && s < results.students.size(); ++s) {
    const auto& student = results.students[s].student;
    const auto& marks = results.students[s].marks;
    gone.erase(student.key);
    for (std::size_t p = 0; p < marks.size(); ++p) {
      const auto old = before[{student.key, results.problems[p].summary.name}];
      if (old != marks[p].score()) results.changes.push_back({s, p, old, marks[p].score()});
    }
  }
  for (const auto& [key, name] : gone) {
    results.warnings.push_back(name + " was in the last run, but is not among these submissions");
  }
  file_.use([&](SQLite::Database& database) { warn_of_stale_adjustments(database, results); });
}

void ResultStore::replace_marks(const ClassResults& results) {
  file_.use([&](SQLite::Database& database) {
    commit();
    write(database, "DELETE FROM marks");
    write(database, "DELETE FROM judged_scores");
    for (const auto& each : results.students) {
      const auto& student = each.student;
      const auto& marks = each.marks;
      for (std::size_t p = 0; p < marks.size(); ++p) {
        const Mark& mark = marks[p];
        const auto& problem = results.problems[p].summary.name;
        std::optional<std::string> verdict;
        if (mark.state == Mark::State::Judged) verdict = code_of(mark.result.verdict);
        write(database, "INSERT INTO judged_scores VALUES (?, ?, ?)", student.key, problem,
              mark.judged_score());
        write(database, "INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", student.key,
              student.name, student.id, problem, mark.result.file, verdict, mark.score(),
              mark.late);
      }
    }
    commit();
  });
}

}  // namespace grader::course
