#include "course/missing_libraries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/pattern.hpp"
#include "engine/language/diagnostics.hpp"

namespace grader::course {
namespace {

// The line that names it; empty if none is missing.
std::string missing_library_in(const judge::SubmissionResult& result) {
  if (result.verdict == Verdict::CompileError) {
    // Where there is a hint, the header is a known slip, such as conio.h.
    const auto lines = split_lines(result.hints.empty() ? std::string_view(result.message) : "");
    const auto line = std::find_if(lines.begin(), lines.end(), engine::lacks_library);
    return line == lines.end() ? "" : std::string(*line);
  }
  static const Pattern missing(
      "(ModuleNotFoundError|ImportError|NoClassDefFoundError|UnsatisfiedLinkError|exit status "
      "127).*");
  for (const auto& test : result.tests) {
    if (test.verdict != Verdict::RuntimeError) continue;
    if (const auto match = missing.find(test.message)) return match->front();
  }
  return {};
}

}  // namespace

void warn_of_missing_libraries(ClassResults& results) {
  std::size_t count = 0;
  std::string example;
  for (const auto& student : results.students) {
    for (const auto& mark : student.marks) {
      const auto line = missing_library_in(mark.result);
      if (!line.empty() && count++ == 0) example = student.student.name + ": " + line;
    }
  }
  if (count == 0) return;
  results.warnings.push_back(fmt::format(
      "{} failed as if a library were missing ({}); if the course uses it, install it and run the "
      "same command with --rejudge",
      count_of(count, "program"), cut(example, 200)));
}

}  // namespace grader::course
