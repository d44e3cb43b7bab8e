// The roster and the assignments, as their files last described them well.
#pragma once

#include <condition_variable>
#include "course/import/intake.hpp"
#include "server/database.hpp"
#include "server/served_problem.hpp"

namespace grader::server {

inline constexpr std::size_t kNoLimit = 1'000'000;  // on attempts and examples

struct ServedAssignment {
  std::string id{};
  course::AssignmentFile file{};
  std::vector<std::shared_ptr<ServedProblem>> problems{};
  course::IntakeOptions intake{};
  std::map<Id, course::WallTime> extensions{};  // those in the file, by person

  course::WallTime listed_extension(Id person) const;
  bool is_open(course::UnixTime now) const;
  // By its id or its name.
  std::optional<std::size_t> problem_called(const std::string& name) const;
  std::optional<std::size_t> problem_of(const Entry& entry) const;
};

// It never changes, so a request or a judgement that holds it sees one version of everything.
struct Course {
  std::vector<Person> people{};
  std::vector<std::shared_ptr<const ServedAssignment>> assignments{};
  Strings faults{};  // in edits that have therefore not taken effect

  // Null if there is none.
  const Person* person(Id id) const;
  const ServedAssignment* assignment(const std::string& id) const;
  std::vector<const Person*> students() const;
};

struct CourseFiles {
  Strings assignments{};  // if none, `practice` is served, without limits
  Strings practice{};
  fs::path roster{};  // if none, there is one student
  std::string encoding{};
  std::function<problem::ProblemSpec(const std::string&)> load_problem{};
};

class Catalogue {
 public:
  using Delivery = std::function<void(const Database::NewTokens&)>;

  // Reads the files, and runs nothing. Throws InputError.
  explicit Catalogue(CourseFiles files);
  // Gives new people their tokens, now and whenever the roster changes.
  void enrol(Database& database, Delivery deliver);

  // From any thread.
  std::shared_ptr<const Course> current() const;
  // From another thread than that of `refresh`: until edits made before now have been dealt with,
  // or for a minute.
  void wait_until_current() const;

  // Call it every now and then. True if there is a new Course, whose problems are prepared. It
  // warns of a broken edit, and keeps the last good version of that file.
  bool refresh(engine::Engine& engine);

 private:
  std::vector<Person> load_people() const;
  std::shared_ptr<ServedAssignment> load(const std::string& name, const Course& course,
                                         const ServedAssignment* last) const;
  void reload(engine::Engine& engine);
  void publish(const Course& course);

  CourseFiles sources_;
  FileWatch files_;
  Database* database_ = nullptr;
  Delivery deliver_;
  std::set<std::shared_ptr<ServedProblem>> edited_;
  bool is_due_ = false;
  Clock::time_point loaded_ = Clock::now();
  mutable std::mutex mutex_;
  std::shared_ptr<const Course> course_;
  mutable std::condition_variable looked_;
  Clock::time_point current_at_{};  // when a look last began that found no edit
};

course::UnixTime unix_now();

}  // namespace grader::server
