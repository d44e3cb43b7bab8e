// From evidence to a verdict. Pure functions: no process, no file.
#pragma once

#include <optional>
#include <string>

#include "engine/language/language.hpp"
#include "engine/run_stats.hpp"
#include "judge/check/check.hpp"
#include "problem/spec.hpp"

namespace grader::judge {

struct Decision {
  Verdict verdict = Verdict::Accepted;
  std::string message{};
  std::optional<Mismatch> mismatch{};
  std::optional<double> share{}, points{};  // as in TestResult
  std::string hint{};
  std::optional<double> printed_number{};  // if that is all that the checker wrote to stdout

  std::optional<std::string> next_input{};  // if a validator asks for another pass

  bool earns_something() const { return verdict == Verdict::Accepted || share.value_or(0) > 0; }
};

// What the language's runtime said as the program died: "std::bad_alloc", "KeyError: 3".
std::string crash_in(const engine::RunStats& run, const engine::Language& language);

// Empty when the run was clean, and the check should decide.
std::optional<Decision> run_failure(const engine::RunStats& run, const engine::Limits& limits,
                                    const engine::Language& language);

// The same for a test that asks for an exit code or for a message among the `errors`.
std::optional<Decision> ending_failure(engine::RunStats run, std::string_view errors,
                                       const engine::Limits& limits,
                                       const engine::Language& language,
                                       const problem::TestSetup& setup, bool ignores_case);

Decision compare(std::string_view output, std::string_view answer, const problem::CheckRule& rule);

// Java and Python exit with 0 when only a thread died, as the one with the large stack does. That,
// and not the output, is then the cause of a wrong answer.
void report_dead_thread(Decision& decision, const engine::RunStats& run,
                        const engine::Language& language);

void note_denied_call(Decision& decision, const engine::RunStats& run);

// Whether a run that failed should be repeated with the machine to itself: it passed the time limit
// only by a little, or other work may have slowed it.
bool needs_rerun(const engine::RunStats& run, const engine::Limits& limits, bool was_concurrent);

}  // namespace grader::judge
