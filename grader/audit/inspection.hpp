// What the checks of one audit share, and where they put what they find. Use it between batches.
#pragma once

#include <map>

#include "audit/audit.hpp"
#include "base/error.hpp"

namespace grader {

class Inspection {
 public:
  static constexpr std::size_t kMostFindingsOfACheck = 25;

  Inspection(Pipeline& its_pipeline, Problem& its_problem, const AuditOptions& its_options)
      : pipeline(its_pipeline), problem(its_problem), options(its_options) {}

  Pipeline& pipeline;
  Problem& problem;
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
    Program program;
    bool draws;  // whether it includes draw.hpp
  };
  const Tool* tool(const fs::path& path) const;  // null unless it compiled; from any worker

  // For a JudgeError that may be the problem's fault or the host's: throws it in the second case.
  void require_sound_host(const std::string& error);

  // The file to mend if a test's input is at fault.
  static const fs::path& origin_of(const Test& test) {
    return test.generator ? test.generator->program : test.input;
  }

  AuditResult finish();

 private:
  std::map<fs::path, std::optional<Tool>> tools_;
  std::map<std::string, std::size_t> counts_;
};

// Up to `count` numbers below `size`, evenly spread, with the first and the last.
std::vector<std::size_t> spread_over(std::size_t size, std::size_t count);

}  // namespace grader
