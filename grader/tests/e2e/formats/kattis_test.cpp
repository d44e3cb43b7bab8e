#include "tests/e2e/formats/formats.hpp"

namespace grader::e2e {
namespace {

class Kattis : public Formats {
 protected:
  Kattis() {
    write("p/.timelimit", "1\n");
    write("p/problem.yaml", "name: Twice\n");
    for (const int n : {1, 2}) {
      write("p/data/secret/" + std::to_string(n) + ".in", std::to_string(n) + "\n");
      write("p/data/secret/" + std::to_string(n) + ".ans", std::to_string(2 * n) + "\n");
    }
  }

  // Its function `twice` runs in a child.
  void add_forking_driver() const {
    write("p/include/c/driver.c",
          "#include <stdio.h>\n#include <sys/wait.h>\n#include <unistd.h>\nlong twice(long);\n"
          "int main(void) { long n; scanf(\"%ld\", &n); pid_t child = fork(); if (child < 0) "
          "return 1;\n"
          "if (child == 0) printf(\"%ld\\n\", twice(n)); else waitpid(child, 0, 0); }\n");
  }
};

TEST_F(Kattis, EachPassIsAFreshRunOnTheValidatorsNextInput) {
  write("p/problem.yaml",
        "problem_format_version: 2025-09\nname: Twice\ntype: [pass-fail, multi-pass]\n");
  write("p/output_validator/v.py",
        "import sys\nn, got = int(open(sys.argv[1]).read()), input()\n"
        "if got != str(2 * n): sys.exit(43)\n"
        "if n < 10: open(sys.argv[3] + '/nextpass.in', 'w').write(str(n + 10))\nsys.exit(42)\n");
  EXPECT_THAT(marks("p",
                    {"print(2 * int(input()))", "print(2 * (int(input()) % 10))",
                     "open('note', 'x')\nprint(2 * int(input()))"},
                    ".py"),
              ElementsAre("AC 100", "WA 0", "AC 100"));
}

TEST_F(Kattis, ACustomGraderGivesTheScore) {
  write("p/problem.yaml", "type: scoring\n");
  write("p/data/testdata.yaml", "on_reject: continue\nrange: 0 100\n");
  write("p/data/secret/testdata.yaml", "grading: custom\n");
  write("p/graders/squared.py",
        "import sys\nprint('AC', 25 * sum(line.startswith('AC') for line in sys.stdin) ** 2)\n");
  EXPECT_THAT(marks("p", {printing("2 * n"), printing("2")}), ElementsAre("AC 100", "AC 25"));
}

TEST_F(Kattis, BuildAndRunScriptsWorkButAreConfined) {
  write("p/problem.yaml", "validation: custom\n");
  write("p/output_validators/v/v.c",
        "#include <stdio.h>\nint main(void) { long n = 1; scanf(\"%ld\", &n); return 42 + n % "
        "EVEN; }\n");
  write("p/output_validators/v/build",
        "#!/bin/sh\ntouch " + (path() / "escaped").string() + "\ncc -DEVEN=2 v.c -o v\n", true);
  write("p/output_validators/v/run", "#!/bin/sh\n\"$(dirname \"$0\")/v\"\n", true);
  EXPECT_THAT(marks("p", {printing("8"), printing("7")}), ElementsAre("AC 100", "WA 0"));
  EXPECT_FALSE(fs::exists(path() / "escaped"));
}

TEST_F(Kattis, AForkingDriversProcessesAreMeasuredAndBounded) {
  add_forking_driver();
  const std::string many =
      "#include <unistd.h>\nlong twice(long n) { int made = 0;\n"
      "for (; made < 200; ++made) { int child = fork(); if (child < 0) break;\n"
      "if (child == 0) { sleep(2); _exit(0); } }\nreturn made < 200 ? 0 : 2 * n; }\n";
  EXPECT_THAT(
      marks("p",
            {"long twice(long n) { return 2 * n; }",
             "#include <time.h>\nlong twice(long n) { while (clock() < 3000000); return 2 * n; }",
             many}),
      ElementsAre("AC 100", "TLE 0", testing::AnyOf("WA 0", "RE 0")));
}

TEST_F(Kattis, WhatAnInteractorTakesInIsNoOutput) {
  write("p/problem.yaml", "validation: custom interactive\nlimits: {output: 1}\n");
  write("p/output_validators/v.c",
        "#include <stdio.h>\nint main(void) { while (getchar() == ' '); return 42; }\n");
  EXPECT_THAT(marks("p", {"#include <stdio.h>\nint main(void) { printf(\"%3000000d\", 1); }"}),
              ElementsAre("AC 100"));
}

TEST_F(Kattis, AProgramThatFloodsASlowInteractorTimesOut) {
  write("p/problem.yaml",
        "validation: custom interactive\nlimits: {time_limit: 0.2, validation_time: 20}\n");
  fs::remove(path() / "p/.timelimit");
  for (const char* half : {"in", "ans"}) fs::remove(path() / "p/data/secret/2." += half);
  write("p/output_validators/v.c",
        "#include <stdio.h>\n#include <unistd.h>\nint main(void) { while (getchar() == '1') "
        "usleep(100); return 43; }\n");
  const auto outcome = grader(
      {"judge", "p", write("a.c", "#include <stdio.h>\nint main(void) { for (;;) putchar('1'); }"),
       "--json"});
  EXPECT_EQ(outcome.verdict(), "TLE") << outcome;
  EXPECT_THAT(outcome.message(), Not(HasSubstr("still going on")));
}

TEST_F(Kattis, ConstantsAreReplacedOnlyInTheJurysSubmissions) {
  write("p/problem.yaml", "problem_format_version: 2025-09\nname: Twice\nconstants: {n: 2}\n");
  EXPECT_THAT(marks("p", {printing("2 * (long[1][1]){{n}}[0][0]")}), ElementsAre("AC 100"));
  const auto students = write("submissions/a.c", printing("2 * (long[1][1]){{n}}[0][0]"));
  EXPECT_EQ(grader({"judge", "p", students}).status, 0);
  const auto jurys = write("p/submissions/accepted/a.c", printing("{{n}} * n"));
  EXPECT_EQ(grader({"judge", "p", jurys}).status, 0);
}

TEST_F(Kattis, OnRejectBreakLeavesOutTheRestOfAGroup) {
  write("p/problem.yaml", "type: scoring\n");
  write("p/data/secret/testdata.yaml", "on_reject: break\n");
  const auto outcome = grader({"judge", "p", write("a.c", printing("0")), "--json"});
  EXPECT_EQ(outcome.json()["submissions"][0]["tests"].size(), 1U) << outcome;
}

TEST_F(Kattis, ASubmissionIsHeldToItsExpectedResults) {
  write("p/submissions/accepted/a.c", printing("2 * n"));
  for (const auto& [tag, status] : {std::pair("WRONG-ANSWER, TIMELIMIT", 0), {"RUN-ERROR", 1}}) {
    write("p/submissions/mixed/b.c",
          "// @EXPECTED_RESULTS@: " + std::string(tag) + "\n" + printing("n"));
    const auto outcome = grader({"audit", "p", "--mutants", "0"});
    EXPECT_EQ(outcome.status, status) << outcome;
  }
}

TEST_F(Kattis, InAScoredPackageAWrongAnswerMayCrashLater) {
  write("p/submissions/accepted/a.c", printing("2 * n"));
  write("p/submissions/wrong_answer/b.py", "print(1 // (2 - int(input())))\n");
  for (const auto& [type, status] : {std::pair("type: scoring", 0), {"type: pass-fail", 1}}) {
    write("p/problem.yaml", type);
    const auto outcome = grader({"audit", "p", "--mutants", "0"});
    EXPECT_EQ(outcome.status, status) << outcome;
  }
}

TEST_F(Kattis, ALinkReachesAContestsSharedSourceButNoOtherFile) {
  write("p/problem.yaml", "validation: custom\n");
  write("shared/v.py", "import sys\nsys.exit(42 if input() == '7' else 43)\n");
  write("shared/key", "");
  fs::create_directories(path() / "p/output_validators");
  fs::create_symlink("../../shared/v.py", path() / "p/output_validators/v.py");
  EXPECT_THAT(marks("p", {printing("7")}), ElementsAre("AC 100"));
  fs::create_symlink("../../../shared/key", path() / "p/data/secret/3.in");
  EXPECT_THAT(grader({"tests", "p", "--out", "written"}),
              is_refused_with({"3.in", "out of the package"}));
}

}  // namespace
}  // namespace grader::e2e
