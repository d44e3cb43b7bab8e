// Feedback tells the cause of a failure, and nothing of a hidden test.
#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

using testing::AllOf;

TEST_F(Grading, AGeneratedInputThatIsAHiddenTestIsNotShown) {
  write("right.c", adder());
  write("class/one.c", adder("if (a == 70123) b = 0;"));
  write("class/many.c", adder("if (a >= 70123) b = 0;"));
  const Strings flags{"--reference",        "right.c", "--input-format", "a:70120..70130; b:9",
                      "--feedback-seconds", "60"};
  ASSERT_EQ(grade(flags).status, 0);
  EXPECT_THAT(feedback_of("one"),
              AllOf(Not(HasSubstr("70123")), HasSubstr("No failing input was found")));
  EXPECT_THAT(feedback_of("many"), AllOf(Not(HasSubstr("70123")), HasSubstr("70124")));
  add_test("t4", "70124 9\n", "70133\n");
  ASSERT_EQ(grade(flags).status, 0);
  EXPECT_THAT(feedback_of("many"), AllOf(Not(HasSubstr("70124")), HasSubstr("70125")));
}

TEST_F(Grading, TheTeacherIsToldWhichTestsStudentsSee) {
  write("class/kim.c", adder());
  add_test("counterexample", "1 1\n", "2\n");
  const Strings command{"grade", "tests", "class", "--out", "marks"};
  EXPECT_THAT(grader(command).out, HasSubstr("Students can see 1 sample: sample\n"));
  EXPECT_EQ(grade().json()["problems"][0]["samples"], Json::array({"sample"}));
  fs::remove(path() / "tests/sample.in");
  fs::remove(path() / "tests/sample.ans");
  EXPECT_THAT(grader(command).out, HasSubstr("Students see no test"));
}

TEST_F(Grading, ACrashOnAHiddenTestIsNamedFromAFixedList) {
  const std::string reads = "a, b = map(int, input().split())\n";
  const std::string prints = "print(a + b)\n";
  write("class/key.py", reads + "if a > 999: {}[a]\n" + prints);
  write("class/own.py",
        reads + "if a > 999: raise type('E' + str(a), (Exception,), {})()\n" + prints);
  write("class/status.c", adder("if (a > 999) return a % 256;"));
  write("class/late.c", adder("if (a == 5) b = 0;\n  if (a > 999) *(volatile int*)0 = 1;"));
  write("class/idle.java", "public class Main { public void main(String[] a) {} }");
  write("class/null.java",
        "public class Main { public static void main(String[] w) {\n"
        "  java.util.Scanner in = new java.util.Scanner(System.in); int a = in.nextInt();\n"
        "  if (a > 999) throw new NullPointerException(\"\" + a);\n"
        "  System.out.println(a + in.nextInt()); } }");
  ASSERT_EQ(grade().status, 0);
  EXPECT_THAT(feedback_of("key"), HasSubstr("uncaught KeyError"));
  EXPECT_THAT(feedback_of("null"), HasSubstr("uncaught NullPointerException"));
  EXPECT_THAT(feedback_of("status"),
              AllOf(HasSubstr("non-zero status"), Not(HasSubstr("status 235"))));
  EXPECT_THAT(feedback_of("late"), AllOf(HasSubstr("SIGSEGV"), HasSubstr("late.c:7")));
  EXPECT_THAT(feedback_of("idle"), HasSubstr("public static void main"));
  for (const char* student : {"key", "own", "status", "late", "null"}) {
    EXPECT_THAT(feedback_of(student), Not(HasSubstr("70123"))) << student;
  }
}

TEST_F(Grading, AnErrorIsShownHoweverManyWarningsSurroundIt) {
  for (const int count : {7, 400}) {
    std::string warnings;
    for (int i = 0; i < count; ++i)
      warnings += "{ int unused; if (1u < -1) {} printf(\"%d\", 1.0); }\n";
    write("class/kim.c", adder(warnings + "never_declared = 1;\n" + warnings));
    EXPECT_THAT(submission_of(grade(), "kim")["message"].get<std::string>(),
                HasSubstr("never_declared"))
        << count;
  }
}

TEST_F(Grading, EveryTestThatCanEarnAPointRunsAndALostGroupIsSkipped) {
  write("config/problems/sum.yaml", R"(time_limit: 40ms
groups:
  - {name: open, points: 0, public: true}
  - {name: large, points: 40}
  - {name: larger, points: 30, depends: [large]}
  - {name: each, points: 30, per_test: true}
tests: [{name: o1, group: open}, {name: o2, group: open}, {name: l1, group: large},
        {name: l2, group: large}, {name: x1, group: larger}, {name: e1, group: each},
        {name: e2, group: each}]
)");
  for (const std::string name : {"o1", "o2", "l1", "l2", "x1", "e1", "e2"}) {
    write("testdata/sum/" + name + ".in", name == "e2" ? "1 1\n" : "2 0\n");
    write("testdata/sum/" + name + ".ans", "2\n");
  }
  write("class/kim.c", adder("while (a == 2);"));
  const auto ran = [&](Strings flags) {
    flags.insert(flags.begin(), {"grade", "sum", "class", "--out", "marks", "--json"});
    const auto submission = submission_of(grader(flags), "kim");
    EXPECT_EQ(submission["score"], 15);
    Strings names;
    for (const auto& test : submission["tests"]) names.push_back(test["name"]);
    return join(names, " ");
  };
  EXPECT_EQ(ran({"--jobs", "3"}), "o1 o2 l1 e1 e2");
  EXPECT_THAT(feedback_of("kim"), HasSubstr("not run"));
  EXPECT_EQ(ran({"--give-up-after", "0"}), "o1 o2 l1 l2 x1 e1 e2");
  EXPECT_EQ(ran({"--jobs", "1"}), "o1 o2 l1 e1 e2");
}

TEST_F(Grading, AChallengeWorksOnAScoredPackage) {
  write("sum/problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n");
  write("sum/data/secret/test_group.yaml", "max_score: 8\n");
  for (int i = 0; i < 8; ++i) {
    const auto group = "sum/data/secret/group" + std::to_string(i);
    write(group + "/test_group.yaml", "max_score: 1\n");
    write(group + "/1.in", std::to_string(i) + " 0\n");
    write(group + "/1.ans", std::to_string(i) + "\n");
  }
  write("right.c", adder());
  write("class/lee.c", wrong_when_large());
  const auto outcome =
      grader({"grade", "sum", "class", "--out", "marks", "--json", "--challenge", "60",
              "--reference", "right.c", "--input-format", "a:990..1010 b:0"});
  EXPECT_EQ(scores_in(outcome)["lee"], 100) << outcome;
  EXPECT_THAT(outcome.json()["challenges"].dump(), HasSubstr("lee"));
}

}  // namespace
}  // namespace grader::e2e
