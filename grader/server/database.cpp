#include "server/database.hpp"

#include <fmt/format.h>

#include "course/codec.hpp"
#include "server/tokens.hpp"

namespace grader::server {
namespace {

using course::Blob;
using course::query;

constexpr int kServerApplicationId = 0x47524453;  // "GRDS"

// A verdict is NULL until there is one, and empty for files that make no program.
constexpr const char* kServerSchema = R"(
CREATE TABLE people (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, token_hash TEXT NOT NULL UNIQUE);
CREATE TABLE submissions (
  id INTEGER PRIMARY KEY AUTOINCREMENT, person INTEGER NOT NULL REFERENCES people,
  assignment TEXT NOT NULL, problem TEXT NOT NULL, arrived INTEGER NOT NULL,
  stage INTEGER NOT NULL DEFAULT 0, verdict TEXT, score REAL, verdict_before TEXT, score_before REAL,
  problem_key TEXT NOT NULL DEFAULT '', has_example INTEGER NOT NULL DEFAULT 0);
CREATE INDEX submissions_by_person ON submissions (assignment, person);
CREATE INDEX unfinished ON submissions (id) WHERE stage < 3;
CREATE TABLE files (
  submission INTEGER NOT NULL REFERENCES submissions, name TEXT NOT NULL, bytes BLOB NOT NULL,
  PRIMARY KEY (submission, name));
CREATE TABLE marks (submission INTEGER PRIMARY KEY REFERENCES submissions, mark BLOB NOT NULL);
CREATE TABLE extensions (
  assignment TEXT NOT NULL, person INTEGER NOT NULL REFERENCES people, seconds INTEGER,
  PRIMARY KEY (assignment, person));
CREATE TABLE reviews (
  assignment TEXT NOT NULL, person INTEGER NOT NULL REFERENCES people, part TEXT NOT NULL,
  points REAL, comment TEXT NOT NULL, private_note TEXT NOT NULL,
  PRIMARY KEY (assignment, person, part));
)";

std::optional<Outcome> outcome_at(const SQLite::Statement& row, int column) {
  if (row.isColumnNull(column)) return std::nullopt;
  return Outcome{verdict_named(row.getColumn(column).getString()),
                 row.getColumn(column + 1).getDouble()};
}

// Both bounds of "person BETWEEN ? AND ?", which can use an index.
Id first_of(std::optional<Id> person) { return person.value_or(0); }
Id last_of(std::optional<Id> person) { return person.value_or(INT64_MAX); }

void set_up(SQLite::Database& database, const fs::path& file) {
  if (database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) {
    database.exec(
        fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {} COMMIT;",
                    kServerApplicationId, Database::kFormat, kServerSchema));
  }
  if (database.execAndGet("PRAGMA application_id").getInt() != kServerApplicationId)
    throw InputError(file.string() + " is another program's database", "choose another --data");
  if (const int format = database.execAndGet("PRAGMA user_version").getInt();
      format != Database::kFormat) {
    throw InputError(fmt::format("{} has format {}, and this grader reads {}", file.string(),
                                 format, Database::kFormat),
                     "upgrade the grader");
  }
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
}

}  // namespace

Database::Database(const fs::path& file) : file_(file) {
  try {
    file_.use_afresh([&](SQLite::Database& database) { set_up(database, file); });
  } catch (const SQLite::Exception& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()),
                     "see that the disk has room, or put a backup in its place");
  }
}

void Database::back_up(const fs::path& file, const fs::path& copy) {
  if (!is_file(file))
    throw InputError(file.string() + " does not exist", "give the server's folder as --data");
  if (is_taken(copy)) throw InputError(copy.string() + " is there already", "choose another name");
  write_user_file(copy, "");  // so that only its owner can read it
  try {
    const SQLite::Database database(fs::absolute(file).native(), SQLite::OPEN_READONLY, 30'000);
    query(database, "VACUUM INTO ?", fs::absolute(copy).native()).exec();
  } catch (const SQLite::Exception& error) {
    ::unlink(copy.c_str());
    throw InputError(fmt::format("cannot back {} up: {}", file.string(), error.what()),
                     "see that the disk has room");
  }
}

template <typename... Values>
void Database::change(const std::string& sql, const Values&... values) {
  file_.use_afresh([&](SQLite::Database& database) { query(database, sql, values...).exec(); });
}

void Database::enrol(std::vector<Person>& people,
                     const std::function<void(const NewTokens&)>& deliver) {
  file_.use_afresh([&](SQLite::Database& database) {
    SQLite::Transaction transaction(database);
    NewTokens tokens;
    for (auto& person : people) {
      auto known = query(database, "SELECT id FROM people WHERE key = ?", person.student.key);
      if (known.executeStep()) {
        person.id = known.getColumn(0).getInt64();
        continue;
      }
      const auto& token = tokens.emplace_back(&person, new_token()).second;
      query(database, "INSERT INTO people (key, token_hash) VALUES (?, ?)", person.student.key,
            stored_hash_of(session_of(token)))
          .exec();
      person.id = database.getLastInsertRowid();
    }
    if (!tokens.empty()) deliver(tokens);
    transaction.commit();
  });
}

std::string Database::replace_token(Id person) {
  auto token = new_token();
  change("UPDATE people SET token_hash = ? WHERE id = ?", stored_hash_of(session_of(token)),
         person);
  return token;
}

std::optional<Id> Database::person_with(const std::string& session) {
  return file_.use_afresh([&](SQLite::Database& database) {
    auto row =
        query(database, "SELECT id FROM people WHERE token_hash = ?", stored_hash_of(session));
    return row.executeStep() ? std::optional<Id>(row.getColumn(0).getInt64()) : std::nullopt;
  });
}

std::optional<Id> Database::add(const Entry& entry, const Files& files, std::size_t most) {
  return file_.use_afresh([&](SQLite::Database& database) -> std::optional<Id> {
    SQLite::Transaction transaction(database);
    if (query(
            database,
            "INSERT INTO submissions (person, assignment, problem, arrived) SELECT ?1, ?2, ?3, ?4 "
            "WHERE ?5 > (SELECT count(*) FROM submissions WHERE person = ?1 AND assignment = ?2 "
            "AND problem = ?3 AND verdict IS NOT 'JE')",
            entry.person, entry.assignment, entry.problem, entry.arrived, most)
            .exec() == 0)
      return std::nullopt;
    const Id id = database.getLastInsertRowid();
    for (const auto& [name, bytes] : files)
      query(database, "INSERT INTO files VALUES (?, ?, ?)", id, name, Blob{bytes}).exec();
    transaction.commit();
    return id;
  });
}

template <typename... Values>
std::vector<Entry> Database::entries_where(const std::string& condition, const Values&... values) {
  return file_.use_afresh([&](SQLite::Database& database) {
    std::vector<Entry> found;
    for (auto row = query(database, "SELECT * FROM submissions WHERE " + condition + " ORDER BY id",
                          values...);
         row.executeStep();) {
      found.push_back({row.getColumn(0).getInt64(), row.getColumn(1).getInt64(),
                       row.getColumn(2).getString(), row.getColumn(3).getString(),
                       row.getColumn(4).getInt64(), static_cast<Stage>(row.getColumn(5).getInt()),
                       outcome_at(row, 6), outcome_at(row, 8), row.getColumn(10).getString(),
                       row.getColumn(11).getInt() != 0});
    }
    return found;
  });
}

std::optional<Entry> Database::entry(Id id) {
  auto found = entries_where("id = ?", id);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<Entry> Database::entries(const std::string& assignment, std::optional<Id> person) {
  return entries_where("assignment = ? AND person BETWEEN ? AND ?", assignment, first_of(person),
                       last_of(person));
}

std::vector<Entry> Database::unfinished() { return entries_where("stage < 3"); }

Files Database::files(Id id) {
  return file_.use_afresh([&](SQLite::Database& database) {
    Files found;
    for (auto row = query(database, "SELECT name, bytes FROM files WHERE submission = ?", id);
         row.executeStep();)
      found[row.getColumn(0).getString()] = row.getColumn(1).getString();
    return found;
  });
}

std::optional<course::Mark> Database::mark(Id id) {
  return course::decode_record<course::Mark>(file_.use_afresh([&](SQLite::Database& database) {
    auto row = query(database, "SELECT mark FROM marks WHERE submission = ?", id);
    return row.executeStep() ? row.getColumn(0).getString() : "";
  }));
}

void Database::save(const Entry& entry, Stage from, const course::Mark& mark) {
  const auto bytes = course::encode_record(mark);
  const auto verdict = mark.state == course::Mark::State::Judged ? mark.status() : "";
  file_.use_afresh([&](SQLite::Database& database) {
    SQLite::Transaction transaction(database);
    if (query(database,
              "UPDATE submissions SET stage = ?, verdict = ?, score = ?, problem_key = ?, "
              "has_example = ? WHERE id = ? AND stage = ?",
              static_cast<int>(entry.stage), verdict, mark.result.score, entry.problem_key,
              entry.has_example, entry.id, static_cast<int>(from))
            .exec() == 0)
      return;
    query(database, "INSERT OR REPLACE INTO marks VALUES (?, ?)", entry.id, Blob{bytes}).exec();
    transaction.commit();
  });
}

void Database::start_rejudge(const std::string& assignment) {
  change(
      "UPDATE submissions SET stage = ?, verdict_before = verdict, score_before = score "
      "WHERE assignment = ? AND verdict IS NOT NULL",
      static_cast<int>(Stage::Rejudge), assignment);
}

std::map<Id, course::AttemptLog> Database::staff_decisions(const std::string& assignment,
                                                           std::optional<Id> person) {
  return file_.use_afresh([&](SQLite::Database& database) {
    const auto rows_of = [&](const std::string& start) {
      return query(database, start + " WHERE assignment = ? AND person BETWEEN ? AND ?", assignment,
                   first_of(person), last_of(person));
    };
    std::map<Id, course::AttemptLog> logs;
    for (auto row = rows_of("SELECT person, seconds FROM extensions"); row.executeStep();) {
      if (!row.isColumnNull(1))
        logs[row.getColumn(0).getInt64()].extension = row.getColumn(1).getInt64();
    }
    for (auto row = rows_of("SELECT person, part, points, comment, private_note FROM reviews");
         row.executeStep();) {
      logs[row.getColumn(0).getInt64()].reviews.push_back(
          {row.getColumn(1).getString(), course::optional_real(row.getColumn(2)),
           row.getColumn(3).getString(), row.getColumn(4).getString()});
    }
    return logs;
  });
}

void Database::set_extension(const std::string& assignment, Id person,
                             std::optional<course::WallTime> span) {
  change("INSERT OR REPLACE INTO extensions VALUES (?, ?, ?)", assignment, person, span);
}

void Database::set_review(const std::string& assignment, Id person,
                          const course::LoggedReview& review) {
  if (!review.points && review.comment.empty() && review.private_note.empty()) {
    return change("DELETE FROM reviews WHERE assignment = ? AND person = ? AND part = ?",
                  assignment, person, review.part);
  }
  change("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?)", assignment, person,
         review.part, review.points, review.comment, review.private_note);
}

}  // namespace grader::server
