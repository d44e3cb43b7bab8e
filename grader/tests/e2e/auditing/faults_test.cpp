#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

// A sound problem, the sum of two digits, in which each test plants a fault.
class Auditing : public Judging {
 protected:
  Auditing() {
    configure();
    write("reference/sum/right.c", kSumInC);
    write("reference/sum/wrong/product.c", "// expect: WA\n" + solution("", "a * b"));
    write("generators/sum/validator.c",
          c_main(R"(int a, b; return scanf("%d %d", &a, &b) != 2 || a > 9 || b > 9;)"));
    write("generators/sum/make.c", generator("atoi(argv[1]) % 10"));
    write("testdata/sum/one.in", "2 2\n");
    write("testdata/sum/one.ans", "4\n");
    write("testdata/sum/two.in", "3 4\n");
  }

  void configure(const std::string& more = "time_limit: 2s\n") const {
    write("config/problems/sum.yaml",
          "reference: right.c\nvalidator: validator.c\n" + more +
              "tests: [{name: one}, {name: two}, {name: made, generate: make.c 5}]\n");
  }
  static std::string solution(const std::string& first, const std::string& value = "a + b") {
    return c_main(R"(int a, b; scanf("%d %d", &a, &b);)" + first + R"(printf("%d\n", )" + value +
                  ");");
  }
  static std::string spending(int milliseconds) {
    return solution("if (a == 3) while (clock() < " + std::to_string(milliseconds) + "000) {}");
  }
  static std::string generator(const std::string& value) {
    return "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
           "int main(int argc, char** argv) { printf(\"%d 1\\n\", (int)(" +
           value + ")); }\n";
  }

  // Each as "severity check file: message".
  Strings findings(int status, const std::string& problem = "sum") const {
    const auto outcome = grader({"audit", problem, "--mutants", "0", "--json"});
    EXPECT_EQ(outcome.status, status) << outcome;
    const auto report = outcome.json();
    EXPECT_EQ(report["ok"], status == 0);
    Strings lines;
    for (const auto& each : report["findings"]) {
      lines.push_back(join(
          {each["severity"], each["check"],
           fs::path(each["file"].get<std::string>()).filename().string() + ":", each["message"]},
          " "));
    }
    return lines;
  }
  template <typename... Texts>
  static auto are(const Texts&... texts) {
    return testing::UnorderedElementsAre(HasSubstr(texts)...);
  }
};

TEST_F(Auditing, ASoundProblemHasNoFindings) {
  configure("stress: [make.c]\n");
  EXPECT_THAT(findings(0), are());
}

TEST_F(Auditing, EveryFaultOfTheTestsIsFoundInOneRun) {
  write("testdata/sum/one.in", "5 1\r\n");
  write("testdata/sum/two.in", "30 4\n");
  write("testdata/sum/checksums.sha256", std::string(64, '0') + "  made.in\n");
  EXPECT_THAT(findings(1), are("error inputs two.in: the input of two is invalid",
                               "error generators checksums.sha256: the test made differs",
                               "error duplicates sum.yaml: the test made is a duplicate of one",
                               "error solutions right.c: it gets WA on one"));
}

TEST_F(Auditing, GeneratorsMustNotReadTheClockOrPrintInvalidInputs) {
  configure("stress: [wide.c]\n");
  write("generators/sum/make.c", generator("-time(0) % 1000"));
  write("generators/sum/wide.c", generator("atoi(argv[1])"));
  EXPECT_THAT(findings(1), are("error generators make.c: it is not deterministic",
                               "error inputs wide.c: the stress input of seed 10 is invalid"));
}

TEST_F(Auditing, BrokenProgramsAreFindingsAndTheRestIsStillChecked) {
  write("generators/sum/make.c", "no program\n");
  write("generators/sum/validator.c", c_main(""));
  write("reference/sum/right.c", solution("if (a == 3) abort();"));
  EXPECT_THAT(findings(1), are("error generators make.c: it does not compile",
                               "error solutions right.c: the reference gives no answer",
                               "error solutions product.c: it passes every test",
                               "warning inputs validator.c: the validator accepts binary garbage"));
}

TEST_F(Auditing, EachSolutionMustGetItsVerdict) {
  write("reference/sum/other.c", solution("", "a * b"));
  write("reference/sum/other.kt", "fun main() {}\n");
  write("reference/sum/wrong/product.c", "// expect: RE\n" + solution("", "a * b"));
  write("reference/sum/wrong/sum.c", kSumInC);
  EXPECT_THAT(findings(1), are("error solutions other.c: it gets WA on two",
                               "error solutions product.c: it gets WA on two",
                               "error solutions sum.c: it passes every test",
                               "warning solutions other.kt: it was not run"));
}

TEST_F(Auditing, ACheckerMustRejectWhatItCannotRead) {
  configure("checker: checker.c\n");
  write("generators/sum/checker.c",
        "#include <stdio.h>\nint main(int argc, char** argv) { int got, answer;\n"
        "fscanf(fopen(argv[3], \"r\"), \"%d\", &answer);\n"
        "return fscanf(fopen(argv[2], \"r\"), \"%d\", &got) == 1 && got != answer; }\n");
  EXPECT_THAT(findings(1), are("error checker checker.c: the checker accepts empty output",
                               "accepts garbage text", "accepts binary garbage"));
}

TEST_F(Auditing, NarrowMarginsOfTheTimeLimitWarn) {
  configure("time_limit: 300ms\n");
  write("reference/sum/slow.c", spending(190));
  write("reference/sum/wrong/slower.c", "// expect: TLE\n" + spending(320));
  EXPECT_THAT(findings(0), are("warning time-limit slow.c: it takes",
                               "warning time-limit slower.c: it is too slow by a margin under"));
}

TEST_F(Auditing, ACorrectSolutionOverTheLimitFails) {
  configure("time_limit: 200ms\n");
  write("reference/sum/slow.c", spending(220));
  EXPECT_THAT(findings(1), are("error time-limit slow.c: it takes"));
}

class AuditingAPackage : public Auditing {
 protected:
  AuditingAPackage() {
    write("p/problem.yaml",
          "problem_format_version: 2025-09\nname: Sum\n"
          "limits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 4}}\n");
    for (const auto& [name, input] : {std::pair("sample/1", "2 2\n"), {"secret/1", "3 1\n"}}) {
      write(std::string("p/data/") + name + ".in", input);
      write(std::string("p/data/") + name + ".ans", "4\n");
    }
    write("p/input_validators/v.c", c_main(R"(int a; return scanf("%d", &a) == 1 ? 42 : 43;)"));
  }
};

TEST_F(AuditingAPackage, ItsTimeLimitIsInferredFromTheAcceptedSubmissions) {
  const Strings judging{"judge", "p", "reference/sum/right.c", "--json"};
  EXPECT_THAT(grader(judging), is_refused_with({"no accepted submission", "--time-limit"}));
  write("p/submissions/accepted/a.c", spending(130));
  const auto problem = grader(judging).json()["problems"][0];
  EXPECT_EQ(problem["time_limit_inferred"], true);
  EXPECT_EQ(problem["time_limit_ms"], 750);
}

TEST_F(AuditingAPackage, ItsSubmissionsAndValidatorsFollowTheFormat) {
  write("p/submissions/accepted/a.c", kSumInC);
  write("p/submissions/wrong_answer/b.c", solution("", "a * b"));
  EXPECT_THAT(findings(0, "p"), are());
  write("p/submissions/submissions.yaml", "'*/b.c':\n  secret: {permitted: [AC]}\n");
  write("p/input_validators/zero.c", c_main(""));
  EXPECT_THAT(findings(1, "p"), are("error solutions b.c: it gets WA on secret/1",
                                    "sample/1 is invalid: zero.c exits with 0",
                                    "secret/1 is invalid: zero.c exits with 0"));
}

class APackageWithTwoValidators : public AuditingAPackage {
 protected:
  // The sample's bound is 2, and the secret test's 5.
  APackageWithTwoValidators() {
    write("p/submissions/accepted/a.c", kSumInC);
    write("p/data/sample/test_group.yaml", "input_validator_args: {most: ['2']}\n");
    write("p/data/secret/1.yaml", "input_validator_args: {most: ['5']}\n");
    write("p/input_validators/most.c", R"(#include <stdio.h>
      #include <stdlib.h>
      int main(int count, char** words) {
        int a;
        if (scanf("%d", &a) == 1 && a <= atoi(words[1])) return 42;
        puts("too large");
        return 43;
      })");
  }
  Outcome stress(const std::string& source, const std::string& format) const {
    return grader({"stress", "p", source, "--input-format", format, "--time-limit", "1", "--json"});
  }
};

TEST_F(APackageWithTwoValidators, TakesANewTestThatSomeTestsArgumentsAllow) {
  EXPECT_EQ(grader({"add", "p"}, {.input = "5 1\n"}).status, 0);
  EXPECT_THAT(grader({"add", "p"}, {.input = "6 1\n"}), is_refused_with({"most.c says too large"}));
  write("p/input_validators/broken.c", "no program");
  const auto added = grader({"add", "p"}, {.input = "4 1\n"});
  EXPECT_EQ(added.status, 0) << added;
  EXPECT_THAT(added.err, HasSubstr("broken.c cannot be built"));
}

TEST_F(APackageWithTwoValidators, BlamesNoProgramForAnInvalidGeneratedInput) {
  write("b.c", solution("", "a * b"));
  EXPECT_EQ(stress("b.c", "a:3..5 b:1..1").status, 1);
  const auto invalid = stress("b.c", "a:6..9 b:1..1");
  EXPECT_EQ(invalid.status, 3) << invalid;
  EXPECT_THAT(invalid.out, HasSubstr("most.c says too large"));
}

TEST_F(APackageWithTwoValidators, LimitsTheCodeInStressAsInJudge) {
  write("long.c", kSumInC + std::string(kibibytes(128).count, ' '));
  const auto result = stress("long.c", "a:1..5 b:1..1").json();
  EXPECT_EQ(result["verdict"], "CE");
  EXPECT_THAT(result["message"].get<std::string>(), HasSubstr("over this problem's limit"));
  EXPECT_THAT(grader({"judge", "p", "long.c", "--time-limit", "1", "--json"}),
              Gets("CE", "over this problem's limit"));
}

TEST_F(Auditing, AStoredInputIsValidatedAsItIsStored) {
  write("generators/sum/validator.c", c_main(R"(int c, last = 0;
      for (; (c = getchar()) != EOF; last = c) if (c == '\r' || c > 127) return 1;
      return last != '\n';)"));
  for (const char* input : {"2 2\r\n", "2 2",
                            "\xef\xbb\xbf"
                            "2 2\n"}) {
    write("testdata/sum/one.in", input);
    EXPECT_THAT(findings(1), testing::Contains(HasSubstr("the input of one is invalid")));
  }
}

TEST_F(Auditing, ACorrectSolutionThatFailsOnAGeneratedInputIsAnError) {
  configure("stress: [make.c]\n");
  write("reference/sum/other.c", solution("if (b == 1 && a != 5) a += 3; if (a > 50) b = 0;"));
  const auto outcome = grader({"audit", "sum", "--json", "--mutants", "30"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.json()["findings"].dump(), HasSubstr("it should be correct, but gets WA"));
}

}  // namespace
}  // namespace grader::e2e
