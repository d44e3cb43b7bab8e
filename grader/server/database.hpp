// server.sqlite: all that a server must not lose. The queue is the submissions that are not Done,
// so a restart needs nothing else.
#pragma once

#include <functional>
#include <map>

#include "course/attempt_log.hpp"
#include "course/sqlite_file.hpp"
#include "server/roster.hpp"

namespace grader::server {

using Files = std::map<std::string, std::string>;  // their bytes, by name

// What a submission still needs. These are stored by number.
enum class Stage { Verdict, Feedback, Rejudge, Done };

// Enough of a mark for a list, and to find the attempt that counts.
struct Outcome {
  std::optional<Verdict> verdict{};  // none if its files no longer make a program
  double score = 0;
};

struct Entry {
  Id id = 0, person = 0;
  std::string assignment{}, problem{};
  course::UnixTime arrived = 0;
  Stage stage = Stage::Verdict;
  std::optional<Outcome> outcome{}, before_rejudge{};
  std::string problem_key{};  // of the problem as it was judged
  bool has_example = false;   // its student was shown a generated input

  bool is_judge_error() const { return outcome && outcome->verdict == Verdict::JudgeError; }
};

// Safe to share between threads. Each change is on disk when its function returns. A function that
// throws SQLite::Exception has changed nothing, and may be called again.
class Database {
 public:
  static constexpr const char* kFileName = "server.sqlite";
  static constexpr int kFormat = 1;

  // Throws InputError for a file of another program, or of a later format.
  explicit Database(const fs::path& file);
  // A whole copy, which can be made while a server has `file` open. Throws InputError.
  static void back_up(const fs::path& file, const fs::path& copy);

  // Gives each their `id`, and a token to each who had none. Nothing is kept if `deliver` throws.
  using NewTokens = std::vector<std::pair<const Person*, std::string>>;
  void enrol(std::vector<Person>& people, const std::function<void(const NewTokens&)>& deliver);
  std::string replace_token(Id person);
  std::optional<Id> person_with(const std::string& session);

  // Empty if the student has `most` attempts at the problem already. A judge error is no attempt.
  std::optional<Id> add(const Entry& entry, const Files& files, std::size_t most);
  std::optional<Entry> entry(Id id);
  // The oldest first. With a `person`, only theirs.
  std::vector<Entry> entries(const std::string& assignment, std::optional<Id> person);
  std::vector<Entry> unfinished();
  Files files(Id id);

  std::optional<course::Mark> mark(Id id);
  // Does nothing if the submission is no longer at the stage `from`.
  void save(const Entry& entry, Stage from, const course::Mark& mark);
  void start_rejudge(const std::string& assignment);

  // Their `extension` and `reviews`, by person.
  std::map<Id, course::AttemptLog> staff_decisions(const std::string& assignment,
                                                   std::optional<Id> person);
  void set_extension(const std::string& assignment, Id person,
                     std::optional<course::WallTime> span);
  void set_review(const std::string& assignment, Id person, const course::LoggedReview& review);

 private:
  template <typename... Values>
  void change(const std::string& sql, const Values&... values);
  template <typename... Values>
  std::vector<Entry> entries_where(const std::string& condition, const Values&... values);

  course::SqliteFile file_;
};

}  // namespace grader::server
