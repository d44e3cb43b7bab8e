// One distinct program of a class. Those who handed in the same text share it, and so its results.
#pragma once

#include "course/import/intake.hpp"
#include "course/store.hpp"
#include "engine/job.hpp"

namespace grader::course {

struct ClassEntry {
  ResultStore::Id id = 0;
  std::vector<const Submission*> submissions{};

  // Read anew for each use, so that a class's sources are never all in memory. Its files go by the
  // compiler's names for them, so that what is stored holds no student's.
  engine::Source load() const;
};

engine::Source load_submission(const Submission& submission);

// Equal for programs that share an entry, and the same on every host.
std::string portable_key(const engine::Source& source);

// Covers how it is compiled and run. Throws JudgeError if the language's tools are missing.
std::string entry_key(engine::Job& job, const engine::Source& source);

// What a mark needs of one student's own copy of a program, so that it is read only once.
class OwnCopy {
 public:
  explicit OwnCopy(const engine::Source& source);

  const engine::Language& language() const { return *language_; }
  // Gives the mark the source as a report shows it. Call it once.
  void show_in(Mark& mark);
  // Put the file names that the student chose into the messages of an entry's results.
  void use_own_names(Mark& mark) const;
  void use_own_names(FailingInput& failing) const;

 private:
  void rename(std::string& text) const;
  void rename(judge::FailureDetail& detail) const;

  const engine::Language* language_;
  std::string assumed_encoding_;
  std::vector<ShownFile> shown_;
  std::string digest_;
  std::vector<std::pair<std::string, std::string>> renamed_;  // the compiler's name, and their own
};

}  // namespace grader::course
