#include "problem/formats/problem_file.hpp"

#include "base/testing.hpp"

namespace grader::problem {
namespace {

using namespace std::chrono_literals;

class ProblemFile : public InFolder {
 protected:
  ProblemFile() {
    for (const char* name : {"testdata/sum/1.in", "testdata/sum/1.ans", "reference/sum/sum.c",
                             "generators/sum/random.c"}) {
      write(name, "");
    }
  }
  ProblemSpec load(const std::string& yaml) const {
    return load_problem_file(write("sum.yaml", yaml), path());
  }
};

TEST_F(ProblemFile, EveryKeyReachesTheProblem) {
  const auto problem = load(R"(
title: Sum
aliases: 1000
time_limit: 1500ms
memory_limit: 64
output_limit: 1KB
tolerance: 1e-4
reference: sum.c
stress: [random.c, [random.c, "a b"]]
groups: [{name: z, public: yes}, {name: a, points: 12.5, per_test: true}]
tests:
  - {name: big, group: a, generate: random.c 7 n=9}
  - {name: 1, group: z}
)");
  EXPECT_EQ(problem.title, "Sum");
  EXPECT_THAT(problem.aliases, ElementsAre("1000"));
  EXPECT_EQ(problem.limits.cpu, 1500ms);
  EXPECT_EQ(problem.limits.memory, mebibytes(64));
  EXPECT_EQ(problem.limits.output, kibibytes(1));
  EXPECT_EQ(describe(problem.check), "float, absolute 1e-4");
  EXPECT_THAT(problem.defaults, IsEmpty());
  EXPECT_THAT(problem.stress.at(1).arguments, ElementsAre("a b"));
  EXPECT_THAT(problem.groups,
              ElementsAre(testing::FieldsAre("z", 0, true, false, false, IsEmpty()),
                          testing::FieldsAre("a", 12.5, false, true, false, IsEmpty())));
  EXPECT_EQ(problem.tests.at(0).group, 1);
  EXPECT_THAT(problem.tests.at(0).generator.value().arguments, ElementsAre("7", "n=9"));
  EXPECT_EQ(problem.tests.at(1).answer, path() / "testdata/sum/1.ans");
}

TEST_F(ProblemFile, WithoutAListTheTestsAreFoundAndDefaultsAreOwnedUpTo) {
  const auto problem = load("time_limit: 1");
  EXPECT_EQ(problem.tests.at(0).name, "1");
  EXPECT_THAT(problem.defaults, ElementsAre("--memory-limit", "--check"));
}

TEST_F(ProblemFile, AMistakeIsGivenByFileAndLineWithItsRemedy) {
  write("testdata/sum/2.in", "");
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"timelimit: 1", "\"time_limit\"?"},
      {"time_limit: 1,5", "1.5s"},
      {"memory_limit: [1]", "single value"},
      {"format: 2", "upgrade"},
      {"check: exact\ntolerance: 0.1", "`check: float`"},
      {"reference: sun.c", "\"sum.c\"?"},
      {"stress: ['']", "name a generator"},
      {"groups: [{name: a, points: -1}]", "must be a number"},
      {"groups: [{name: a}, {name: a}]", "stands twice"},
      {"tests: []", "no tests"},
      {"tests: [{name: 1}, {name: 1}]", "stands twice"},
      {"tests: [{name: ../1}]", "cannot name a file"},
      {"tests: [{name: 3}]", "3.in does not exist"},
      {"tests: [{name: 2}]", "2.ans"},
      {"tests: [{name: g, generate: random.c 1}]", "name a `reference`"},
      {"tests: [{name: 1, group: smal}]\ngroups: [{name: small}]", "\"small\"?"},
      {"tests: [{name: 1}]\ngroups: [{name: a}, {name: b}]", "\"group\" is missing"},
      {"tests: [{name: 1, group: a}]\ngroups: [{name: a}, {name: b}]",
       "no test is in the group \"b\""}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal_of([&] { load("title: Sum\n" + mistake.first); }),
                AllOf(HasSubstr("sum.yaml:2: "), HasSubstr(mistake.second)));
  }
}

TEST_F(ProblemFile, AliasesAreReadEvenFromAFileWithMistakes) {
  EXPECT_THAT(aliases_in(write("sum.yaml", "aliases: [합]\ntime_limit: soon")), ElementsAre("합"));
  EXPECT_TRUE(aliases_in(write("sum.yaml", "")).empty());
}

}  // namespace
}  // namespace grader::problem
