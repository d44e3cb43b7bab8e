// Checks a folder of solutions through the library.
#include "ci/check.hpp"

#include "judge/testing.hpp"

namespace grader::ci {
namespace {

class ARepository : public judge::WithEngine {
 protected:
  using Outcome = CheckedSolution::Outcome;

  RepoResults check(Shard shard = {}) const {
    echo_problem(4, "repo/tests/7001");
    return check_repository(
        {.folder = path() / "repo", .shard = shard, .engine = engine_options()});
  }
};

TEST_F(ARepository, HasEachSolutionJudgedByTheProblemThatItsPathNames) {
  write("repo/ana/7001.c", program_that(kEcho));
  write("repo/bo/7001.c", program_that(std::string("n += n == 2;") + kEcho));
  write("repo/bo/7002.c", program_that(kEcho));
  const auto results = check();
  ASSERT_EQ(results.solutions.size(), 2);
  EXPECT_EQ(results.solutions[0].outcome, Outcome::Passed);
  EXPECT_EQ(results.solutions[1].outcome, Outcome::Failed);
  EXPECT_EQ(results.solutions[1].result.score, 75);
  ASSERT_EQ(results.skipped.size(), 1);
  EXPECT_EQ(results.skipped[0].file, "bo/7002.c");
  EXPECT_EQ(check({2, 2}).solutions.at(0).result.file, "bo/7001.c");
}

TEST_F(ARepository, MayExpectASolutionToFail) {
  write("repo/.grader.yaml", "expect: {wrong: WA or RTE}\n");
  write("repo/wrong/7001_fails.c", program_that("return 1;"));
  write("repo/wrong/7001_passes.c", program_that(kEcho));
  const auto results = check();
  ASSERT_EQ(results.solutions.size(), 2);
  EXPECT_EQ(results.solutions[0].outcome, Outcome::Passed);
  EXPECT_EQ(results.solutions[1].outcome, Outcome::Failed);
}

}  // namespace
}  // namespace grader::ci
