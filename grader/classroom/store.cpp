#include "classroom/store.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/log.hpp"
#include "classroom/hosts.hpp"
#include "classroom/out_folder.hpp"

namespace grader {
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

SqlValue or_null(std::optional<double> value) { return value ? SqlValue(*value) : nullptr; }

std::int64_t first_integer(Database& database, const std::string& sql) {
  auto rows = database.query(sql);
  return rows.next() ? rows.integer(0) : 0;
}

Digests digests_in(std::string_view text) {
  const auto words = split_words(text);
  return {words.begin(), words.end()};
}

std::string digests_text(const Digests& digests) {
  return join({digests.begin(), digests.end()}, " ");
}

std::optional<double> judged_score(const Mark& mark) {
  if (mark.state != Mark::State::Judged || mark.is_judge_error()) return std::nullopt;
  return mark.result.score;
}

std::string judged_score_text(std::optional<double> score) {
  return score ? fmt::format("{:g}", *score) : "no mark";
}

}  // namespace

ResultStore::ResultStore(const fs::path& file) : database_(file), host_(this_host()) {
  if (first_integer(database_, "SELECT count(*) FROM sqlite_master") == 0) {
    database_.execute_script(
        fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {} COMMIT;",
                    kApplicationId, kFormat, kSchema));
  }
  require_format(database_, file);
  database_.execute_script(fmt::format("BEGIN; {} COMMIT;", kAddedTables));
}

void ResultStore::require_format(Database& database, const fs::path& file) {
  if (first_integer(database, "PRAGMA application_id") != kApplicationId) {
    throw InputError(file.string() + " is another program's database; choose another --out");
  }
  if (const auto format = first_integer(database, "PRAGMA user_version"); format != kFormat) {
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

std::vector<ProblemIdentity> ResultStore::problems_in(Database& database) {
  std::vector<ProblemIdentity> problems;
  if (database.has_table("problems")) {
    for (auto rows = database.query("SELECT name, location, inputs, tests FROM problems");
         rows.next();) {
      problems.push_back(
          {rows.text(0), rows.text(1), digests_in(rows.text(2)), digests_in(rows.text(3))});
    }
  }
  if (!problems.empty()) return problems;
  for (auto rows = database.query("SELECT DISTINCT problem FROM marks"); rows.next();) {
    problems.push_back({rows.text(0)});
  }
  return problems;
}

void ResultStore::require_same_assignment(const Assignment& now, const fs::path& out) {
  const std::lock_guard lock(mutex_);
  const auto programs = [&] {
    Digests sources;
    for (auto rows = database_.query("SELECT source FROM programs"); rows.next();) {
      sources.insert(rows.text(0));
    }
    return sources;
  };
  for (const auto& [old, name] : match_problems({problems_in(database_), programs}, now, out)) {
    if (old == name) continue;
    database_.execute("UPDATE problems SET name = ? WHERE name = ?", {name, old});
    database_.execute("UPDATE OR REPLACE marks SET problem = ? WHERE problem = ?", {name, old});
    database_.execute("UPDATE OR REPLACE judged_scores SET problem = ? WHERE problem = ?",
                      {name, old});
  }
  database_.commit();
}

void ResultStore::replace_problems(const std::vector<ProblemIdentity>& problems) {
  const std::lock_guard lock(mutex_);
  database_.execute("DELETE FROM problems");
  for (const auto& [name, location, inputs, tests] : problems) {
    database_.execute("INSERT INTO problems VALUES (?, ?, ?, ?)",
                      {name, location.native(), digests_text(inputs), digests_text(tests)});
  }
  database_.commit();
}

void ResultStore::forget_runs() {
  const std::lock_guard lock(mutex_);
  database_.execute("DELETE FROM runs");
  database_.execute("DELETE FROM findings");
  database_.commit();
}

// 0 if there is none.
ResultStore::Id ResultStore::id_in(const std::string& table, const std::string& key) {
  auto rows = database_.query("SELECT id FROM " + table + " WHERE key = ?", {key});
  return rows.next() ? rows.integer(0) : 0;
}

ResultStore::Id ResultStore::program_id(const std::string& key, const std::string& source) {
  const std::lock_guard lock(mutex_);
  if (const auto id = id_in("programs", key)) return id;
  database_.execute("INSERT INTO programs (key, source) VALUES (?, ?)", {key, source});
  return id_in("programs", key);
}

ResultStore::Id ResultStore::test_id(const std::string& key) {
  const std::lock_guard lock(mutex_);
  if (const auto id = id_in("tests", key)) return id;
  database_.execute("INSERT INTO tests (key) VALUES (?)", {key});
  return id_in("tests", key);
}

ResultStore::Id ResultStore::host_id() {
  if (host_id_ != 0) return host_id_;
  const std::vector<SqlValue> host{host_.name, host_.architecture, host_.processor};
  database_.execute("INSERT OR IGNORE INTO hosts (name, architecture, processor) VALUES (?, ?, ?)",
                    host);
  auto rows = database_.query(
      "SELECT id FROM hosts WHERE name = ? AND architecture = ? AND processor = ?", host);
  rows.next();
  return host_id_ = rows.integer(0);
}

std::map<ResultStore::Id, TestResult> ResultStore::runs_of(Id program) {
  const std::lock_guard lock(mutex_);
  std::map<Id, TestResult> runs;
  auto rows = database_.query(
      "SELECT test, verdict, cpu_us, wall_us, memory_bytes, message, share, points FROM runs WHERE "
      "program = ?",
      {program});
  while (rows.next()) {
    const auto verdict = verdict_named(rows.text(1));
    if (!verdict) continue;
    runs[rows.integer(0)] = {.verdict = *verdict,
                             .cpu = Duration(rows.integer(2)),
                             .wall = Duration(rows.integer(3)),
                             .memory = {static_cast<std::uint64_t>(rows.integer(4))},
                             .message = rows.text(5),
                             .share = rows.real(6),
                             .points = rows.real(7)};
  }
  return runs;
}

void ResultStore::add_run(Id program, Id test, const TestResult& result) {
  const std::lock_guard lock(mutex_);
  database_.execute("INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    {program, test, code_of(result.verdict), result.cpu.count(),
                     result.wall.count(), static_cast<std::int64_t>(result.memory.count),
                     result.message, or_null(result.share), or_null(result.points), host_id()});
  flush_if_due();
}

std::optional<ProgramFinding> ResultStore::finding(Id program, const std::string& topic) {
  const std::lock_guard lock(mutex_);
  auto rows = database_.query("SELECT finding FROM findings WHERE program = ? AND topic = ?",
                              {program, topic});
  return rows.next() ? decode_finding(rows.text(0)) : std::nullopt;
}

void ResultStore::add_finding(Id program, const std::string& topic, const ProgramFinding& finding) {
  const auto bytes = encode_finding(finding);
  const std::lock_guard lock(mutex_);
  database_.execute("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?)",
                    {program, topic, Blob{bytes}, host_id()});
  flush_if_due();
}

std::vector<Host> ResultStore::hosts_of(Id program, const std::set<Id>& tests,
                                        const std::string& topic) {
  const std::lock_guard lock(mutex_);
  std::map<Id, std::size_t> counts;
  for (auto rows = database_.query("SELECT test, host FROM runs WHERE program = ?", {program});
       rows.next();) {
    if (tests.contains(rows.integer(0))) ++counts[rows.integer(1)];
  }
  for (auto rows = database_.query("SELECT host FROM findings WHERE program = ? AND topic = ?",
                                   {program, topic});
       rows.next();) {
    ++counts[rows.integer(0)];
  }
  std::multimap<std::size_t, Id, std::greater<>> by_count;
  for (const auto& [host, count] : counts) by_count.emplace(count, host);
  std::vector<Host> hosts;
  for (const auto& [count, host] : by_count) {
    auto rows =
        database_.query("SELECT name, architecture, processor FROM hosts WHERE id = ?", {host});
    if (rows.next()) hosts.push_back({rows.text(0), rows.text(1), rows.text(2)});
  }
  if (hosts.empty()) hosts.push_back(host_);
  return hosts;
}

void ResultStore::import(const fs::path& file, OnClash on_clash,
                         const std::optional<Strings>& sources) {
  const std::lock_guard lock(mutex_);
  database_.commit();
  database_.query("ATTACH ? AS other", {fs::absolute(file).native()}).next();
  // The keys are hexadecimal.
  const auto wanted = sources ? "theirs.source IN ('" + join(*sources, "', '") + "')" : "1";
  database_.execute_script(
      fmt::format(kImport, fmt::arg("wanted", wanted),
                  fmt::arg("on_clash", on_clash == OnClash::KeepOurs ? "IGNORE" : "REPLACE")));
}

void ResultStore::compare_with_last_marks(ClassResults& results) {
  const std::lock_guard lock(mutex_);
  std::map<std::pair<std::string, std::string>, std::optional<double>> before;
  std::map<std::string, std::string> gone;
  for (auto rows = database_.query("SELECT student_key, problem, score, student FROM marks");
       rows.next();) {
    before[{rows.text(0), rows.text(1)}] = rows.real(2);
    gone[rows.text(0)] = rows.text(3);
  }
  results.is_rerun = !before.empty();
  for (std::size_t s = 0; results.is_rerun && s < results.students.size(); ++s) {
    const auto& [student, marks] = results.students[s];
    gone.erase(student.key);
    for (std::size_t p = 0; p < marks.size(); ++p) {
      const auto old = before[{student.key, results.problems[p].summary.name}];
      if (old != marks[p].score()) results.changes.push_back({s, p, old, marks[p].score()});
    }
  }
  for (const auto& [key, name] : gone) {
    results.warnings.push_back(name + " was in the last run, but is not among these submissions");
  }
  warn_of_stale_adjustments(results);
}

void ResultStore::warn_of_stale_adjustments(ClassResults& results) {
  for (const auto& [student, marks] : results.students) {
    for (std::size_t p = 0; p < marks.size(); ++p) {
      const Mark& mark = marks[p];
      if (!mark.adjustment) continue;
      const auto& problem = results.problems[p].summary.name;
      auto last = database_.query(
          "SELECT judged.problem IS NOT NULL, judged.score, verdict FROM marks LEFT JOIN "
          "judged_scores AS judged USING (student_key, problem) WHERE student_key = ? AND "
          "marks.problem = ?",
          {student.key, problem});
      if (!last.next()) continue;
      auto before = judged_score_text(last.real(1));
      auto after = judged_score_text(judged_score(mark));
      if (last.integer(0) == 0) {  // an earlier grader kept only the verdict
        before = last.text(2).empty() ? "no mark" : last.text(2);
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

void ResultStore::replace_marks(const ClassResults& results) {
  const std::lock_guard lock(mutex_);
  database_.commit();
  database_.execute("DELETE FROM marks");
  database_.execute("DELETE FROM judged_scores");
  for (const auto& [student, marks] : results.students) {
    for (std::size_t p = 0; p < marks.size(); ++p) {
      const Mark& mark = marks[p];
      database_.execute(
          "INSERT INTO judged_scores VALUES (?, ?, ?)",
          {student.key, results.problems[p].summary.name, or_null(judged_score(mark))});
      database_.execute(
          "INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
          {student.key, student.name, student.id, results.problems[p].summary.name,
           mark.result.file,
           mark.state == Mark::State::Judged ? SqlValue(code_of(mark.result.verdict)) : nullptr,
           or_null(mark.score()), mark.late ? SqlValue(std::int64_t{*mark.late}) : nullptr});
    }
  }
  database_.commit();
}

void ResultStore::flush() {
  const std::lock_guard lock(mutex_);
  database_.commit();
  flushed_ = Clock::now();
}

void ResultStore::flush_if_due() {
  if (since(flushed_) < kFlushPeriod) return;
  database_.commit();
  flushed_ = Clock::now();
}

}  // namespace grader
