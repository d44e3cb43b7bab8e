#include "course/conclusion.hpp"

#include <map>

#include "base/encoding.hpp"
#include "course/form_advice.hpp"
#include "course/hosts.hpp"
#include "course/missing_libraries.hpp"
#include "course/standing.hpp"

namespace grader::course {
namespace {

// A wrong guess changes what a program prints, so it may be why the program failed.
void warn_of_assumed_encodings(ClassResults& results) {
  std::map<std::string, Strings> files;  // by encoding
  for (auto& row : results.students) {
    for (auto& mark : row.marks) {
      if (mark.assumed_encoding.empty() || mark.passed_all() || mark.is_judge_error()) continue;
      mark.notes.push_back(assumption_note("the source is", mark.assumed_encoding));
      files[mark.assumed_encoding].push_back(printable(mark.result.file));
    }
  }
  for (const auto& [encoding, names] : files) {
    const auto subject =
        join(names, ", ") + (names.size() == 1 ? " failed and is" : " failed and are");
    results.warnings.push_back(assumption_note(subject, encoding));
  }
}

}  // namespace

void conclude(ClassResults& results) {
  settle_standings(results);
  warn_of_form(results);
  warn_of_unlike_hosts(results);
  warn_of_missing_libraries(results);
  warn_of_assumed_encodings(results);
}

}  // namespace grader::course
