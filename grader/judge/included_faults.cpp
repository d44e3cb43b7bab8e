#include "judge/included_faults.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "engine/language/diagnostics.hpp"
#include "engine/language/source_scan.hpp"

#include "problem/inclusion.hpp"
#include "problem/saved_tests.hpp"
#include "problem/tools.hpp"
#include "problem/unit_program.hpp"

namespace grader::judge {
namespace {

// Empty unless the reference gets the same included files as the source.
std::optional<engine::Source> reference_like(engine::Job& job, const problem::ProblemSpec& problem,
                                             const engine::Source& source, std::size_t build) {
  if (problem.reference.empty()) return std::nullopt;
  auto reference = problem::load_tool(job, problem, problem.reference);
  if (reference.language->file_extension != source.language->file_extension) return std::nullopt;
  reference.language = source.language;
  return problem::sources_for(job, problem, reference).at(build);
}

// The compiler's message; empty if it compiles.
std::string errors_of(engine::Job& job, const engine::Source& source) {
  const auto outcome = std::move(job.build_all({{&source}}).front());
  if (outcome.host_error) throw HostError(*outcome.host_error);
  return outcome.build.message;
}

// Only the included files, and in C an empty file in place of each of the student's, which they may
// name. A header that nothing else would read is included by the first of those.
engine::Source without_own_code(engine::Source source) {
  auto& files = source.files;
  for (auto& file : source.extras) file.compiled = false;
  if (source.language->layout != engine::Layout::C) {
    std::erase_if(files, [](const engine::SourceFile& file) { return !file.is_included; });
    return source;
  }
  const bool has_driver =
      std::any_of(files.begin(), files.end(),
                  [](const engine::SourceFile& file) { return file.is_included && file.compiled; });
  std::string includes;
  for (const auto& file : files) {
    if (file.is_included && !has_driver) includes += fmt::format("#include \"{}\"\n", file.name);
  }
  for (auto& file : files) {
    if (file.is_included || file.is_shared()) continue;
    file.text = "typedef int grader_nothing;\n" + (file.compiled ? includes : "");
  }
  return source;
}

// Whether they are compiled apart from the student's code, and meet it only in the linker.
bool stand_alone(const engine::Source& source) {
  const auto included = source.included_names();
  bool has_driver = false;
  for (const auto& file : source.files) {
    if (!file.is_included) continue;
    has_driver = has_driver || file.compiled;
    for (const auto& include : engine::includes_in(file.text)) {
      if (include.quoted && !contains(included, include.name)) return false;
    }
  }
  return has_driver;
}

// Whether no code of a student's could make that error go away.
bool is_their_own(const engine::Diagnostic& error, const engine::Source& source) {
  // javac parses each file by itself.
  static const Pattern java_syntax(
      "error: (.* expected$|reached end of file|illegal (start|character)|not a statement|unclosed "
      ")");
  if (source.language->layout == engine::Layout::Java)
    return java_syntax.find(error.headline).has_value();
  static const Pattern syntax(
      "error: (expected (.{1,3}[,;].{1,3} or )?.{1,3}[];)}].{1,3} (before|after|at end)|expected "
      "declaration or statement at end|"
      "missing terminating|stray |unterminated )");
  return stand_alone(source) || syntax.find(error.headline).has_value();
}

[[noreturn]] void blame_included_files(const engine::Source& source, const std::string& how,
                                       const std::string& cause) {
  throw JudgeError(
      fmt::format("what the problem includes ({}) {}; fix it, and run the same command:\n{}",
                  join(source.included_names(), ", "), how, cause));
}

}  // namespace

void require_included_files_compile(engine::Job& job, const problem::ProblemSpec& problem,
                                    const engine::Source& source, std::size_t build,
                                    const std::string& message) {
  const auto included = source.included_names();
  if (included.empty()) return;
  if (const auto reference = reference_like(job, problem, source, build)) {
    const auto errors = errors_of(job, *reference);
    if (errors.empty()) return;
    blame_included_files(source, "does not compile even with the reference " + reference->path,
                         errors);
  }
  const auto error = engine::first_error_in(message);
  const bool compiles_each_file_alone = source.language->layout == engine::Layout::Python;
  if (!compiles_each_file_alone &&
      !(error && contains(included, error->file) && is_their_own(*error, source)))
    return;
  const auto errors = errors_of(job, without_own_code(source));
  if (compiles_each_file_alone ? errors.empty() : !contains(errors, error->headline)) return;
  blame_included_files(source, "does not compile, whatever the student's code", message);
}

void DriverCheck::require_reference_passes(const engine::Source& source, std::size_t test) {
  const problem::Test& failed = problem_.tests[test];
  // A saved test may be there just because the reference fails it.
  if ((source.included_names().empty() && !problem_.has_unit_tests()) ||
      problem_.groups[failed.group].name == problem::kSavedFolder)
    return;
  if (!decisions_.contains({source.language, test})) {
    Decision decision;
    const auto reference =
        reference_like(job_, problem_, source, problem_.setup_of(failed).build());
    if (reference && errors_of(job_, *reference).empty()) {
      const TestData data(failed, problem_);
      decision = runner_
                     .run(job_.build_tool(*reference), job_.sandbox(), data.as_case(),
                          {.limits = limits_for(*source.language, problem_), .may_rerun = false})
                     .decision;
    }
    decisions_[{source.language, test}] = std::move(decision);
  }
  // The reference may be a brute force, so its being too slow proves nothing.
  const Decision& decision = decisions_.at({source.language, test});
  const bool crashed = decision.verdict == Verdict::RuntimeError;
  if (!crashed && (decision.verdict != Verdict::WrongAnswer || decision.earns_something())) return;
  blame_included_files(problem::source_for(job_, problem_, source, problem_.setup_of(failed)),
                       fmt::format("{} even with the reference {}, on the test {}",
                                   crashed ? "crashes" : "gives a wrong answer",
                                   problem_.reference.string(), failed.name),
                       decision.message);
}

}  // namespace grader::judge
