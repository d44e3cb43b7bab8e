// Grades a class through the library, without the command line or its pages.
#include "course/grading.hpp"

#include "judge/testing.hpp"

namespace grader::course {
namespace {

class AClass : public judge::WithEngine {
 protected:
  void hand_in(const std::string& name, const std::string& does) const {
    write("class/" + name + ".c", program_that(does));
  }

  // Each student's score, or -1 for none.
  std::vector<double> scores(const problem::ProblemSpec& problem,
                             const GradingOptions& options = {}) {
    const TempFolder work;
    const auto intake =
        take_in(path() / "class", languages_, {.problems = {problem.summary()}}, work.path());
    ResultStore store(path() / "results.sqlite");
    results_ = unjudged_class(intake, {problem});
    grade(*job_, store, intake, {problem}, options, path(), results_);
    std::vector<double> found;
    for (const auto& student : results_.students) found.push_back(student.total().value_or(-1));
    return found;
  }
  const judge::TestResult& test_of(std::size_t student, std::size_t test) const {
    return results_.students.at(student).marks.at(0).result.tests.at(test);
  }

  ClassResults results_;
};

TEST_F(AClass, GetsAShareForEachTestUnlessOnlyAFullScoreCounts) {
  hand_in("ana", kEcho);
  hand_in("bo", std::string("n += n == 2;") + kEcho);
  hand_in("cy", "not C");
  const auto problem = echo_problem(4);
  EXPECT_THAT(scores(problem), ElementsAre(100, 75, 0));
  EXPECT_THAT(scores(problem, {.all_or_nothing = true}), ElementsAre(100, 0, 0));
}

TEST_F(AClass, RunsEqualProgramsOnceAndThenOnlyTheTestsThatChanged) {
  hand_in("ana", kEcho);
  hand_in("bo", kEcho);
  const auto problem = echo_problem(2);
  ASSERT_THAT(scores(problem), ElementsAre(100, 100));
  const auto first = test_of(0, 0).wall;
  EXPECT_EQ(test_of(1, 0).wall, first);
  write("echo/2.ans", "5\n");
  EXPECT_THAT(scores(problem), ElementsAre(50, 50));
  EXPECT_EQ(test_of(0, 0).wall, first);
}

TEST_F(AClass, GetsNoMarksWhileTheCheckerIsBroken) {
  hand_in("ana", kEcho);
  auto problem = echo_problem(2);
  problem.checker = write("checker.c", "not C");
  EXPECT_THAT(scores(problem), ElementsAre(-1));
  EXPECT_TRUE(results_.students[0].marks[0].is_judge_error());
}

}  // namespace
}  // namespace grader::course
