#include "judge/unit_report.hpp"

#include <fmt/format.h>

#include <random>

#include "problem/unit_program.hpp"

namespace grader::judge {

UnitReport::UnitReport(const problem::UnitCase& unit) : filter_(unit.filter) {
  std::random_device random;
  word_ = fmt::format("{:x}{:x}{:x}\n", random(), random(), random());
}

void UnitReport::prepare(const fs::path& scratch) const {
  write_file(scratch / problem::kCaseFile, word_ + filter_);
}

Decision UnitReport::decision(const fs::path& scratch) const {
  const auto file = read_own_file(scratch / problem::kReportFile);
  if (!file || !file->view().starts_with(word_))
    return {Verdict::RuntimeError, "the program exited before the test case was over"};
  const auto report = cut(file->view().substr(word_.size()), 2000);
  if (report.starts_with("passed\n")) return {};
  if (report.starts_with("missing\n")) {
    return {Verdict::JudgeError,
            "this case is not in the compiled tests; see whether an #if leaves it out"};
  }
  const auto said = join(split_words(report.substr(report.find('\n') + 1)), " ");
  return {Verdict::WrongAnswer, said.empty() ? "the test case failed" : printable(cut(said, 600))};
}

}  // namespace grader::judge
