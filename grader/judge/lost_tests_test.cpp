#include "judge/lost_tests.hpp"

#include "base/testing.hpp"
#include "judge/scoring.hpp"
#include "problem/formats/package.hpp"

namespace grader::judge {
namespace {

class LostTests : public InFolder {
 protected:
  // A sample and two groups of two tests, with these settings for data/, secret/ and each group.
  problem::ProblemSpec package(const std::string& metadata, const std::string& file,
                               const Strings& settings) const {
    empty_folder(path());
    write("problem.yaml", metadata);
    const Strings folders{"data/", "data/secret/", "data/secret/a/", "data/secret/b/"};
    for (std::size_t i = 0; i < folders.size(); ++i) {
      if (!settings[i].empty()) write(folders[i] + file, settings[i]);
    }
    for (const std::string name :
         {"sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"}) {
      write("data/" + name + ".in", "1\n");
      write("data/" + name + ".ans", "1\n");
    }
    return problem::load_package(path());
  }

  // Whatever the tests would give, leaving out the lost ones gives the same score.
  static void expect_same_scores(const problem::ProblemSpec& problem) {
    const std::size_t count = problem.tests.size();
    for (unsigned timeouts = 0; timeouts < 1U << count; ++timeouts) {
      SubmissionResult all;
      for (std::size_t i = 0; i < count; ++i)
        all.tests.push_back(
            {.verdict = (timeouts >> i & 1) != 0 ? Verdict::TimeLimit : Verdict::Accepted});
      auto fewer = all;
      std::vector<bool> is_skipped(count);
      for (std::size_t i = 0; i < count; ++i) {
        if (is_skipped[i] || all.tests[i].verdict == Verdict::Accepted) continue;
        for (const auto lost : tests_lost_with(problem, i)) {
          is_skipped[lost] = true;
          fewer.tests[lost].verdict = Verdict::TimeLimit;
        }
      }
      score(problem, all);
      score(problem, fewer);
      RC_ASSERT(fewer.score == all.score);
    }
  }
  static std::string one_of(const Strings& choices) { return choices[pick_below(choices.size())]; }
};

TEST_F(LostTests, ATimeoutLosesTheRestOfItsGroupAndOfAPassFailPackage) {
  const auto scored = package("problem_format_version: 2025-09\ntype: scoring\n", "test_group.yaml",
                              {"", "", "max_score: 40", "max_score: 60"});
  EXPECT_THAT(tests_lost_with(scored, 1), ElementsAre(2));
  EXPECT_THAT(tests_lost_with(scored, 0), IsEmpty());
  EXPECT_THAT(tests_lost_with(package("", "testdata.yaml", Strings(4)), 1), ElementsAre(2, 3, 4));
}

TEST_F(LostTests, SkippingThemNeverChangesALegacyPackagesScore) {
  EXPECT_TRUE(rc::check([&] {
    const bool is_scored = pick_below(4) > 0;
    Strings settings;
    for (int i = 0; i < 4; ++i) {
      auto flags = one_of({"sum", "min", "max", "avg"});
      if (is_scored)
        flags += one_of({"", " first_error", " always_accept", " accept_if_any_accepted"});
      if (is_scored && i == 0) flags += one_of({"", " ignore_sample"});
      settings.push_back("on_reject: " + one_of({"break", "continue"}) +
                         "\ngrader_flags: " + flags + "\n");
    }
    if (is_scored) settings[0] += "range: 0 10\n";
    expect_same_scores(package(is_scored ? "type: scoring\n" : "", "testdata.yaml", settings));
  }));
}

TEST_F(LostTests, NorACurrentOnes) {
  EXPECT_TRUE(rc::check([&] {
    const auto aggregation = [] {
      return "\nscore_aggregation: " + one_of({"sum", "min", "pass-fail"});
    };
    expect_same_scores(
        package("problem_format_version: 2025-09\ntype: scoring\n", "test_group.yaml",
                {"", "", "max_score: 40" + aggregation(),
                 "max_score: 60" + aggregation() + one_of({"", "\nrequire_pass: secret/a"})}));
  }));
}

}  // namespace
}  // namespace grader::judge
