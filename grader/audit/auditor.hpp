// What the checks of one audit share, and where they put what they find. Only the job's own thread
// may use it.
#pragma once

#include <map>

#include "audit/audit.hpp"
#include "base/error.hpp"

namespace grader::audit {

class Auditor {
 public:
  static constexpr std::size_t kMostFindingsOfACheck = 25;

  Auditor(engine::Job& its_job, problem::ProblemSpec its_problem, const AuditOptions& its_options)
      : job(its_job), problem(std::move(its_problem)), options(its_options) {}

  engine::Job& job;
  problem::ProblemSpec problem;  // without the tests that cannot be made
  const AuditOptions& options;
  AuditResult result;

  void add(AuditFinding finding);
  void error(const std::string& check, const fs::path& file, const std::string& message);
  void warn(const std::string& check, const fs::path& file, const std::string& message);
  void note(const std::string& text);
  void summarise(const std::string& check, const std::string& summary);

  // Compiles those of the problem's own programs that it has not yet. One that cannot be had is a
  // finding of `check`.
  void build_tools(const std::string& check, const std::vector<fs::path>& paths);
  struct Tool {
    engine::Program program;
    bool draws;  // whether it includes draw.hpp
  };
  const Tool* tool(const fs::path& path) const;  // null unless it compiled; from any worker

  // Before a failure is held against the problem: throws HostError if a language of its programs
  // does not work here at all.
  void require_sound_host();

  // The file to fix if a test's input is at fault.
  static const fs::path& origin_of(const problem::Test& test) {
    return test.generator ? test.generator->program : test.input;
  }

  AuditResult finish();

 private:
  std::map<fs::path, std::optional<Tool>> tools_;
  std::map<std::string, std::size_t> counts_;
};

// Up to `count` numbers below `size`, evenly spread, with the first and the last.
std::vector<std::size_t> spread_over(std::size_t size, std::size_t count);

}  // namespace grader::audit
