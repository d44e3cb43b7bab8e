// From evidence to a verdict. Pure functions: no process, no file.
#pragma once

#include <optional>
#include <string>

#include "engine/language/language.hpp"
#include "engine/run_stats.hpp"
#include "judge/check/check.hpp"

namespace grader {

struct Decision {
  Verdict verdict = Verdict::Accepted;
  std::string message{};
  std::optional<Mismatch> mismatch{};
  std::optional<double> share{}, points{};  // as in TestResult
  std::string hint{};
  std::optional<double> printed_number{};  // if that is all that the checker wrote to stdout

  bool earns_something() const { return verdict == Verdict::Accepted || share.value_or(0) > 0; }
};

// What the language's runtime said as the program died: "std::bad_alloc", "KeyError: 3".
std::string crash_in(const RunStats& run, const Language& language);

// Empty when the run was clean, and the check should decide.
std::optional<Decision> run_failure(const RunStats& run, const Limits& limits,
                                    const Language& language);

Decision compare(std::string_view output, std::string_view answer, const CheckRule& rule);

// Java and Python exit with 0 when only a thread died, as the one with the large stack does. That,
// and not the output, is then the cause of a wrong answer.
void report_dead_thread(Decision& decision, const RunStats& run, const Language& language);

void note_denied_call(Decision& decision, const RunStats& run);

// Whether a run that failed should be repeated with the machine to itself: it passed the time limit
// only by a little, or other work may have slowed it.
bool needs_rerun(const RunStats& run, const Limits& limits, bool was_concurrent);

}  // namespace grader
