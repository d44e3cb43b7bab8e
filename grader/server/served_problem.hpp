// One version of a problem on a server. An edit to its files makes another.
#pragma once

#include <mutex>

#include "base/file_watch.hpp"
#include "course/class_results.hpp"
#include "judge/prepared_problem.hpp"
#include "server/statement.hpp"

namespace grader::server {

struct Sample {
  std::string name{}, input{}, answer{};
  std::vector<judge::GivenPart> given{};
};

// What pages show of it.
struct ProblemFacts {
  course::GradedProblem graded{};
  course::Mark missing{};  // of a student who has not handed it in
  std::vector<Sample> samples{};
  std::string key{};  // of all that bears on a score; empty until it is prepared
};

// Safe to share between threads.
class ServedProblem {
 public:
  // `given` is its name or path in the assignment. Throws InputError.
  ServedProblem(std::string given, problem::ProblemSpec loaded);

  const std::string given;
  const std::string id;  // in addresses
  const problem::ProblemSpec spec;
  const Statement statement;

  // The first call builds its tests, and throws what PreparedProblem does.
  const judge::PreparedProblem& prepared(engine::Engine& engine);
  // Never waits for that. Until then the time limit and the generated samples may be missing.
  std::shared_ptr<const ProblemFacts> facts() const;
  // Since the last call.
  bool has_changed() { return files_.refresh(); }

  const std::string& title() const { return spec.title.empty() ? spec.name : spec.title; }

 private:
  FileWatch files_;
  std::mutex preparing_;
  std::optional<judge::PreparedProblem> prepared_;
  mutable std::mutex mutex_;
  std::shared_ptr<const ProblemFacts> facts_;
};

}  // namespace grader::server
