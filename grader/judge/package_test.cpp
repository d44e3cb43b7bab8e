// Packages from their files to their scores, without running anything.
#include "problem/formats/package.hpp"

#include <sstream>

#include "base/archive/zip_writer.hpp"
#include "base/testing.hpp"
#include "judge/scoring.hpp"
#include "problem/solutions.hpp"

namespace grader::judge {
namespace {

class APackage : public InFolder {
 protected:
  void legacy(const std::string& more = "") const { write("problem.yaml", more); }
  void current(const std::string& more = "") const {
    legacy("problem_format_version: 2025-09\n" + more);
  }
  void tests(const Strings& names) const {
    for (const auto& name : names) {
      write("data/" + name + ".in", "1\n");
      write("data/" + name + ".ans", "1\n");
    }
  }
  problem::ProblemSpec load() const { return problem::load_package(path()); }
  std::string refusal() const {
    return refusal_of([&] { load(); });
  }

  // From "AC WA AC=2.5 AC*0.5" to "verdict points score".
  std::string graded(const std::string& runs) const {
    SubmissionResult result;
    for (const auto& word : split_words(runs)) {
      const auto mark = std::min(word.find_first_of("=*"), word.size());
      auto& test = result.tests.emplace_back();
      test.verdict = verdict_named(word.substr(0, mark)).value();
      if (mark < word.size())
        (word[mark] == '=' ? test.points : test.share) = std::stod(word.substr(mark + 1));
    }
    score(load(), result);
    std::ostringstream text;
    text << code_of(result.verdict) << ' ' << result.points.value_or(-1) << ' ' << result.score;
    return text.str();
  }
};

TEST_F(APackage, NeedsAMarkAndOrdersItsTestsByBytes) {
  tests({"secret/2", "secret/10", "secret/-skipped", "sample/z"});
  EXPECT_FALSE(problem::is_package(path()));
  write(".timelimit", "2.5\r\n");
  ASSERT_TRUE(problem::is_package(path()));
  const auto problem = load();
  ASSERT_EQ(problem.tests.size(), 3);
  EXPECT_TRUE(problem.is_sample(problem.tests[0]));
  EXPECT_EQ(problem.tests[1].name, "secret/10");
  EXPECT_EQ(problem.limits.cpu, std::chrono::milliseconds(2500));
  EXPECT_FALSE(problem.lacks_time_limit());
}

TEST_F(APackage, VariesItsCheckArgumentsAndFilesByTest) {
  current("constants: {eps: {value: 0.5}}");
  tests({"secret/1", "secret/2"});
  write("data/secret/test_group.yaml",
        "output_validator_args: [float_relative_tolerance, {{eps}}]");
  write("data/secret/2.yaml", "args: [a b]\noutput_validator_args: [case_sensitive]");
  write("data/secret/2.files/x", "");
  const auto problem = load();
  EXPECT_EQ(problem::describe(problem.check), "float, relative 0.5, any letter case");
  const auto& own = problem.setup_of(problem.tests[1]);
  EXPECT_EQ(problem::describe(problem.check_of(own)), "tokens");
  EXPECT_THAT(own.arguments, ElementsAre("a b"));
  EXPECT_EQ(own.files.filename(), "2.files");
}

TEST_F(APackage, RefusesWhatItCannotJudgeByName) {
  tests({"secret/1"});
  for (const auto& [yaml, words] :
       std::map<std::string, std::string>{{"type: [scoring, multi-pass]", "output_validators: "},
                                          {"type: submit-answer", "submit-answer"},
                                          {"problem_format_version: 2031-01", "2031-01"},
                                          {"validaton: custom", "did you mean \"validation\""},
                                          {"validation: custom", "output_validators"},
                                          {"validator_flags: float_tolerance", "needs a number"},
                                          {"validator_flags: sorted", "\"sorted\""}}) {
    legacy(yaml);
    EXPECT_THAT(refusal(), HasSubstr(words));
  }
  legacy();
  write("data/testdata.yaml", "\ngrading: custom");
  EXPECT_THAT(refusal(), HasSubstr("graders: `grading: custom` needs one program"));
}

TEST_F(APackage, FollowsLinksOnlyWithinItself) {
  tests({"secret/1"});
  fs::create_directory_symlink("secret", path() / "data/sample");
  EXPECT_EQ(load().tests.size(), 2);
  fs::create_symlink("../../..", path() / "data/secret/out");
  EXPECT_THAT(refusal(), HasSubstr("out of the package"));
}

TEST_F(APackage, NamesItsZipInErrors) {
  ZipWriter zip(path() / "sum.zip");
  zip.add("sum/data/secret/1.in", "");
  zip.add("sum/problem.yaml", "name: Sum\nlimits: {memory: lots}");
  zip.finish();
  EXPECT_THAT(refusal_of([&] { problem::load_package(path() / "sum.zip"); }),
              StartsWith(path() / "sum.zip/sum/problem.yaml:2: "));
}

TEST_F(APackage, ShowsAValidatorWithConstantsUnderItsOwnPath) {
  current("constants: {most: 7}");
  tests({"secret/1"});
  const auto file = write("output_validator/v.c", "int most = {{most}};");
  const auto problem = load();
  EXPECT_EQ(text_of(problem.checker), "int most = 7;");
  EXPECT_EQ(problem::shown_path(problem, problem.checker), real_path(file));
}

TEST_F(APackage, GradesLegacyGroupsByTheirFlags) {
  legacy("type: scoring");
  tests({"secret/1", "secret/2", "secret/3", "secret/4"});
  const auto with = [&](const std::string& settings) {
    write("data/secret/testdata.yaml", "accept_score: 4\n" + settings);
    return graded("AC WA RE AC");
  };
  EXPECT_EQ(with(""), "WA 0 0");
  EXPECT_EQ(with("grader_flags: always_accept"), "AC 4 25");
  const std::string goes_on = "on_reject: continue\ngrader_flags: ";
  EXPECT_EQ(with(goes_on + "sum"), "RE 0 0");
  EXPECT_EQ(with(goes_on + "first_error"), "WA 0 0");
  EXPECT_EQ(with(goes_on + "avg accept_if_any_accepted"), "AC 2 50");
  EXPECT_EQ(with(goes_on + "max always_accept"), "AC 4 100");
  EXPECT_EQ(with(goes_on + "min always_accept\nreject_score: 1"), "AC 1 25");
  EXPECT_EQ(with(goes_on + "always_accept\nrange: 0 7"), "JE 0 0");
}

TEST_F(APackage, MinimisesAValidatorsScoresWithinTheRange) {
  legacy("type: scoring\nvalidation: custom score\ngrading: {objective: min}");
  write("output_validators/v.c", "int main;");
  write("data/testdata.yaml", "range: 0 20");
  tests({"secret/1", "secret/2"});
  EXPECT_EQ(graded("AC=2 AC=3"), "AC 5 75");
}

TEST_F(APackage, AggregatesCurrentGroupsThatPassTheirRequirements) {
  current("type: scoring");
  tests({"sample/1", "secret/a/1", "secret/b/1", "secret/b/2", "secret/c/1", "secret/c/2"});
  write("data/secret/a/test_group.yaml", "max_score: 20");
  write("data/secret/b/test_group.yaml", "max_score: 30\nscore_aggregation: sum");
  write("data/secret/c/test_group.yaml",
        "max_score: 50\nscore_aggregation: min\nrequire_pass: secret/a");
  EXPECT_EQ(graded("WA AC AC AC AC AC"), "WA 100 100");
  EXPECT_EQ(graded("AC TLE AC WA AC AC"), "TLE 15 15");
  EXPECT_EQ(graded("AC AC AC=5 AC AC*0.5 AC"), "AC 65 65");
  EXPECT_EQ(graded("AC AC AC=16 AC AC AC"), "JE 0 0");
  EXPECT_EQ(graded("AC AC=1 AC AC AC AC"), "JE 0 0");
}

TEST_F(APackage, NeedsAScoreForEachUnboundedTest) {
  current("type: scoring");
  tests({"secret/1", "secret/2"});
  write("data/secret/test_group.yaml", "max_score: unbounded");
  EXPECT_EQ(graded("AC=700 WA"), "WA 700 50");
  EXPECT_EQ(graded("AC=700 AC"), "JE 0 0");
}

}  // namespace
}  // namespace grader::judge
