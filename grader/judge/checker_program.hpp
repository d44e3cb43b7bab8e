// A checker or an interactor, built: how it is called, and what it decided.
#pragma once

#include "engine/job.hpp"
#include "judge/test_run.hpp"

namespace grader::judge {

class CheckerProgram {
 public:
  enum class Role { Checker, Interactor };

  // Throws JudgeError if it does not compile.
  CheckerProgram(engine::Job& job, const problem::ProblemSpec& problem, Role role,
                 bool hurries = false);

  // Runs it alone, on all that a program printed. Its files stay in the sandbox's scratch folder.
  Decision judge(engine::Sandbox& sandbox, const Case& test, std::string_view output,
                 const std::function<bool()>& cancelled = {}) const;

  // For a dialogue. The case must outlive it.
  engine::Partner as_partner(const Case& test) const;
  // `folder` is where it ran.
  Decision decision_on(const engine::RunStats& run, const Case& test, const fs::path& folder,
                       std::string_view printed = {}) const;
  // What a testlib interactor wrote for the checker.
  static Contents log_in(const fs::path& folder);
  // What a package's validator keeps for the next pass.
  static Feedback feedback_for_next_pass(const fs::path& folder);

 private:
  engine::Limits limits() const;
  Strings arguments(const Case& test) const;
  void lay_out(const fs::path& folder, const Case& test) const;

  const problem::ProblemSpec& problem_;
  Role role_;
  std::string who_;
  engine::Program program_;
};

}  // namespace grader::judge
