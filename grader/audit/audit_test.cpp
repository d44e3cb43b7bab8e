// Audits small problems through the library.
#include "audit/audit.hpp"

#include "judge/testing.hpp"

namespace grader::audit {
namespace {

class AnAudit : public judge::WithEngine {
 protected:
  void add_solution(const std::string& name, const std::string& does,
                    const std::string& head = "") const {
    write("solutions/" + name, head + program_that(does));
  }

  // As "check: file".
  Strings errors_in(problem::ProblemSpec problem) {
    problem.solutions = path() / "solutions";
    result_ = audit(*job_, problem, {}, {.mutation = {.mutants = 0}});
    Strings errors;
    for (const auto& finding : result_.findings) {
      if (finding.severity == AuditFinding::Error)
        errors.push_back(finding.check + ": " + fs::path(finding.file).filename().string());
    }
    return errors;
  }

  AuditResult result_;
};

TEST_F(AnAudit, HoldsEachSolutionToItsComment) {
  add_solution("right.c", kEcho);
  add_solution("wrong/as_said.c", std::string("n += n == 2;") + kEcho, "// expect: WA\n");
  add_solution("wrong/broken.c", "not C", "// expect: CE\n");
  add_solution("wrong/crashes.c", "return 1;", "/* Off by one.\n   expect: WA or TLE */\n");
  add_solution("wrong/passes.c", kEcho);
  EXPECT_THAT(errors_in(echo_problem(3)),
              ElementsAre("solutions: crashes.c", "solutions: passes.c"));
  ASSERT_EQ(result_.solutions.size(), 4);
  EXPECT_EQ(result_.solutions[0].score, 100);
  EXPECT_EQ(result_.solutions[1].tests_run, 2);
}

TEST_F(AnAudit, NamesInvalidAndDuplicateInputs) {
  add_solution("right.c", kEcho);
  write("echo/4.in", "1\n");
  write("echo/4.ans", "1\n");
  auto problem = echo_problem(3);
  problem.validators = {write("valid.c", program_that("return n == 3;"))};
  EXPECT_THAT(errors_in(problem), ElementsAre("inputs: 3.in", "duplicates: 4.in"));
}

TEST_F(AnAudit, ReportsACheckerThatAcceptsAnything) {
  add_solution("right.c", kEcho);
  auto problem = echo_problem(3);
  problem.checker = write("checker.c", "int main(void) { return 0; }\n");
  EXPECT_THAT(errors_in(problem), AllOf(Not(IsEmpty()), testing::Each("checker: checker.c")));
}

}  // namespace
}  // namespace grader::audit
