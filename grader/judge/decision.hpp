// From evidence to a verdict. Pure functions: no process, no file.
#pragma once

#include <optional>
#include <string>

#include "check/check.hpp"
#include "compile/language.hpp"
#include "model/evidence.hpp"

namespace grader {

struct Decision {
  Verdict verdict = Verdict::Accepted;
  std::string message{};
  std::optional<Mismatch> mismatch{};
};

// What the language's runtime said as the program died: "std::bad_alloc", "KeyError: 3".
std::string crash_in(const Evidence& run, const Language& language);

// Empty when the run was clean, and the check should decide.
std::optional<Decision> run_failure(const Evidence& run, const Limits& limits,
                                    const Language& language);

// With no answer, a clean run is accepted.
Decision decide(const Evidence& run, std::string_view output,
                std::optional<std::string_view> answer, const Limits& limits,
                const Language& language, const CheckRule& rule);

// Whether a run over the time limit deserves another, with the machine to itself: it came close,
// or it had to share the machine, which inflates CPU time too.
bool deserves_rerun(const Evidence& run, const Limits& limits, bool had_company);

}  // namespace grader
