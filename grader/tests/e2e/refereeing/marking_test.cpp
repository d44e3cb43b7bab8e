#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

using Marking = Judging;

TEST_F(Marking, AValidatorsStaffMessageIsHiddenAndItsChangeRegrades) {
  const auto grade_with = [&](const std::string& status) {
    write("p/output_validators/v/v.c",
          c_main(R"(fputs("SECRET", fopen("feedback/judgemessage.txt", "w"));
      fputs("TRYAGAIN", fopen("feedback/teammessage.txt", "w")); return )" +
                 status + ";"));
    return grader({"grade", "p", "class", "--out", "out", "--time-limit", "1"});
  };
  write("p/problem.yaml", "name: P\nvalidation: custom\n");
  for (const std::string test : {"sample/1", "secret/1"}) {
    write("p/data/" + test + ".in", "1 2\n");
    write("p/data/" + test + ".ans", "3\n");
  }
  write("class/ana/p.c", kSumInC);
  const auto rejected = grade_with("43");
  ASSERT_THAT(rejected.out, HasSubstr("1 WA")) << rejected;
  EXPECT_THAT(read("out/feedback/ana.html"),
              testing::AllOf(HasSubstr("TRYAGAIN"), Not(HasSubstr("SECRET"))));
  EXPECT_THAT(read("out/report.html"), HasSubstr("SECRET"));
  EXPECT_THAT(grade_with("42").out, HasSubstr("1 AC"));
}

class LegacyScoring : public Judging {
 protected:
  LegacyScoring() {
    write("p/problem.yaml", "name: P\ntype: scoring\n");
    write("p/.timelimit", "1\n");
    write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: accept_if_any_accepted\n");
    write("p/data/secret/1.in", "1 2\n");
    write("p/data/secret/1.ans", "3\n");
    write("p/data/secret/2.in", "2 2\n");
    write("p/data/secret/2.ans", "4\n");
    write("class/half/p.c", c_main("puts(\"3\");"));
    write("class/whole/p.c", kSumInC);
  }

  void validate_with(const std::string& validation, const std::string& body) const {
    write("p/problem.yaml", "name: P\ntype: scoring\nvalidation: " + validation + "\n");
    write("p/output_validators/v/v.c", c_main(body));
  }
};

TEST_F(LegacyScoring, AnAcceptedPartialSolutionIsShownWithItsFailure) {
  const auto outcome = grader({"judge", "p", "class/half/p.c"});
  EXPECT_THAT(
      outcome.out,
      testing::AllOf(
          HasSubstr("AC (accepted), time"),
          HasSubstr(
              "First failure: WA (wrong answer) on test secret/2 (2 of 2)\n  line 1: expected 4"),
          HasSubstr("Score 50 of 100")));
}

TEST_F(LegacyScoring, AllOrNothingGivesAnAcceptedPartialSolutionNothing) {
  const auto outcome =
      grader({"grade", "p", "class", "--out", "out", "--json", "--all-or-nothing"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(outcome.json()["submissions"][0]["score"], 0);
  EXPECT_EQ(outcome.json()["submissions"][1]["score"], 100);
}

TEST_F(LegacyScoring, AnAcceptedPartialSolutionIsToldOfItsFailureAndIsNotLucky) {
  write("p/submissions/accepted/sum.c", kSumInC);
  write("p/data/sample/1.in", "5 5\n");
  write("p/data/sample/1.ans", "10\n");
  fs::remove_all(path() / "class/whole");
  const auto outcome = grader({"grade", "p", "class", "--out", "out", "--challenge", "1",
                               "--input-format", "a:1..9 b:1..9"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(read("out/feedback/half.html"),
              testing::AllOf(HasSubstr("expected 10"), Not(HasSubstr("passed every test"))));
}

TEST_F(LegacyScoring, AScoreIsWrittenExactlyWhenThePackageSaysSo) {
  validate_with("custom score", "return 42;");
  const auto lacking = grader({"judge", "p", "class/whole/p.c"});
  EXPECT_THAT(lacking.out, testing::AllOf(HasSubstr("JE"), HasSubstr("wrote no score.txt")));
  validate_with("custom", R"(fputs("7", fopen("feedback/score.txt", "w")); return 42;)");
  EXPECT_THAT(grader({"judge", "p", "class/whole/p.c", "--json"}),
              Gets("JE", "lacks `validation: custom score`"));
}

TEST_F(Marking, AnInteractiveCaseIsAddedOnlyIfTheReferenceCanPlayIt) {
  write("p/problem.yaml", "name: P\nvalidation: custom interactive\n");
  write("p/.timelimit", "1\n");
  write("p/data/secret/1.in", "1 2\n");
  write("p/data/secret/1.ans", "3\n");
  write("p/submissions/accepted/sum.c", kSumInC);
  write("p/output_validators/v/v.c", c_main(R"(char line[99]; int want, got = 0;
      if (fscanf(fopen("test.ans", "r"), "%d", &want) != 1) return 1;
      puts(fgets(line, 99, fopen("test.in", "r"))); fflush(stdout);
      scanf("%d", &got); return got == want ? 42 : 43;)"));
  const auto refused = grader({"add", "p"}, {.input = "4 5\n"});
  EXPECT_EQ(refused.status, 2) << refused;
  EXPECT_THAT(refused.err, HasSubstr("--answer"));
  EXPECT_FALSE(fs::exists(path() / "p/saved/added-1.in"));
  const auto added = grader({"add", "p", "--answer", write("a.txt", "9\n")}, {.input = "4 5\n"});
  ASSERT_EQ(added.status, 0) << added;

  write("class/ana/p.c", c_main("puts(\"3\");"));
  EXPECT_THAT(grader({"grade", "p", "class", "--out", "out"}).out, HasSubstr("1 WA"));
  EXPECT_THAT(read("out/report.html"),
              testing::AllOf(HasSubstr(R"("dialogue":true)"), Not(HasSubstr(R"("expected":)"))));
}

}  // namespace
}  // namespace grader::e2e
