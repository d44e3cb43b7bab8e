// The teacher's included files: whose fault their errors are, and what students see of them.
#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

class Included : public Grading {
 protected:
  void include(const std::string& name, const std::string& text,
               const std::string& more = "") const {
    write("config/problems/twice.yaml", "include: [" + name + "]\n" + more);
    write("generators/twice/" + name, text);
    write("testdata/twice/sample.in", "1\n");
    write("testdata/twice/sample.ans", "ok\n");
  }
  std::map<std::string, std::string> verdicts() const {
    const auto outcome = grader({"grade", "twice", "class", "--out", "marks", "--json"});
    const auto document = outcome.json();
    std::map<std::string, std::string> found;
    for (const auto& each : document.at("submissions")) found[each["student"]] = each["verdict"];
    return found;
  }
  using Verdicts = std::map<std::string, std::string>;

  static std::string driver(const std::string& head, const std::string& end = ";") {
    return "#include <stdio.h>\n" + head +
           "\nint main(void) {\n  if (twice(31337) == 62674) puts(\"ok\");\n  return 0" + end +
           "\n}\n";
  }
  static std::string java_driver(const std::string& end) {
    return "public class Main { public static void main(String[] a) {\n"
           "  if (Solution.twice(31337) == 62674) System.out.println(\"ok\")" +
           end + "\n}}\n";
  }
  static constexpr const char* kPrintsOk = "#include <stdio.h>\nint main() { puts(\"ok\"); }\n";
  static constexpr const char* kTwice = "int twice(int x) { return 2 * x; }\n";
  static constexpr const char* kIncludesSolution = "#include \"solution.cpp\"";
};

TEST_F(Included, OneThatFailsALaterTestWithTheReferenceIsNoMark) {
  write("reference/twice/right.c", kTwice);
  write("class/kim.c", kTwice);
  write("testdata/twice/second.in", "2\n");
  write("testdata/twice/second.ans", "ok\n");
  for (const std::string slip : {"__builtin_trap();", "puts(\"debug\");"}) {
    include("driver.c",
            "#include <stdio.h>\nint twice(int);\nint main(void) { if (getchar() == '2') " + slip +
                " if (twice(1) == 2) puts(\"ok\"); }\n",
            "reference: right.c\n");
    EXPECT_EQ(verdicts(), (Verdicts{{"kim", "JE"}})) << slip;
  }
}

TEST_F(Included, AProgramInALanguageWithoutADriverGetsNoMark) {
  include("driver.c", driver("int twice(int);"));
  write("class/kim.c", kTwice);
  write("class/lee.py", "print('ok')\n");
  EXPECT_EQ(verdicts(), (Verdicts{{"kim", "AC"}}));
  EXPECT_THAT(read("marks/feedback/lee.html"), HasSubstr("no such file for python"));
  EXPECT_EQ(grader({"judge", "twice", "class/lee.py", "--json"}).verdict(), "CE");
}

TEST_F(Included, AHeaderOrAHelperIsNoDriver) {
  write("generators/twice/twice.h", "int twice(int);\n");
  write("generators/twice/helper.c", "int helper(void) { return 0; }\n");
  include("driver.cpp", driver("int twice(int);"));
  write("config/problems/twice.yaml", "include: [driver.cpp, twice.h, helper.c]\n");
  write("class/kim.cpp", kTwice);
  write("class/lee.c", kPrintsOk);
  write("class/min/twice.h", "inline " + std::string(kTwice));
  EXPECT_EQ(verdicts(), (Verdicts{{"kim", "AC"}}));
  EXPECT_THAT(feedback_of("lee"), HasSubstr("no such file for c"));
  EXPECT_THAT(feedback_of("min"), HasSubstr("would be replaced"));
}

TEST_F(Included, LibrariesRefuseNoLanguage) {
  include("util.h", "/* Call this from your main() */\nint read_int(void);\n");
  write("generators/twice/fastio.py", "def read(): return input()\n");
  write("generators/twice/util.py", "def one(): return 1\n");
  write("config/problems/twice.yaml", "include: [util.h, fastio.py, util.py]\n");
  write("class/kim.py", "import util\nprint('ok' * util.one())\n");
  write("class/lee.c", kPrintsOk);
  EXPECT_EQ(verdicts(), (Verdicts{{"kim", "AC"}, {"lee", "AC"}}));
}

TEST_F(Included, OfSeveralPythonFilesTheOneThatImportsTheSolutionStarts) {
  include("check.py", "import solution, util\nif solution.twice(util.one()) == 2: print('ok')\n");
  write("generators/twice/util.py", "def one(): return 1\n");
  write("config/problems/twice.yaml", "include: [util.py, check.py]\n");
  write("class/kim.py", "def twice(x): return 2 * x\n");
  write("class/lee.py", "print('ok')\n");
  EXPECT_EQ(verdicts(), (Verdicts{{"kim", "AC"}, {"lee", "RE"}}));
}

TEST_F(Included, ACrashIsShownOnTheStudentsOwnLine) {
  include("driver.c", driver("int twice(int);"));
  write("kim.c", "int twice(int x) {\n  int* volatile none = 0;\n  return none[x];\n}\n");
  EXPECT_THAT(grader({"judge", "twice", "kim.c", "--explain"}).out, HasSubstr("kim.c:3"));
}

TEST_F(Included, OneThatFailsWithTheReferenceIsNoMark) {
  write("reference/twice/right.c", kTwice);
  write("class/kim.c", kTwice);
  include("driver.c", replace_all(driver("int twise(int);"), "twice", "twise"),
          "reference: right.c\n");
  EXPECT_EQ(verdicts(), (Verdicts{{"kim", "JE"}}));
  include("driver.c", driver("int twice(int);"), "reference: right.c\n");
  EXPECT_EQ(verdicts(), (Verdicts{{"kim", "AC"}}));
}

TEST_F(Included, OneThatCrashesWithTheReferenceIsNoMark) {
  const std::string twice = "def twice(x): return 2 * x\n";
  write("reference/twice/right.py", twice);
  write("class/kim.py", twice);
  include("main.py", "import solution\nprint(ok)\n", "reference: right.py\n");
  EXPECT_EQ(verdicts(), (Verdicts{{"kim", "JE"}}));
}

TEST_F(Included, OneThatFailsWithNoStudentsCodeIsNoMark) {
  const std::vector<std::array<std::string, 4>> broken{
      {"driver.c", driver("int twice(int);", " + unknown;"), "kim.c", kTwice},
      {"driver.cpp", driver(kIncludesSolution, ""), "kim.cpp", kTwice},
      {"main.py", "import solution\nprint(\n", "kim.py", "x = 1\n"},
      {"Main.java", java_driver(""), "kim.java",
       "class Solution { static int twice(int x) { return 2 * x; } }"}};
  for (const auto& [name, text, student, source] : broken) {
    fs::remove_all(path() / "class");
    include(name, text);
    write("class/" + student, source);
    EXPECT_EQ(verdicts(), (Verdicts{{"kim", "JE"}})) << name;
  }
}

TEST_F(Included, AStudentWhoBreaksItGetsCeAndSeesNoneOfItsLines) {
  include("driver.cpp", driver(kIncludesSolution));
  write("class/misspells.cpp", "int twise(int x) { return 2 * x; }\n");
  write("class/unclosed.cpp", "int twice(int x) { return 2 * x;\n");
  write("class/macro.cpp", kTwice + std::string("#define return )\n"));
  write("class/peeks.cpp", kTwice + std::string("#line 4 \"./driver.cpp\"\nint x = y;\n"));
  write("class/own.cpp", "int twice(int x) { return 2 * own_slip; }\n");
  for (const auto& [student, verdict] : verdicts()) {
    EXPECT_EQ(verdict, "CE") << student;
    EXPECT_THAT(feedback_of(student),
                testing::AllOf(Not(HasSubstr("31337")), Not(HasSubstr("62674"))))
        << student;
  }
  EXPECT_THAT(feedback_of("misspells"), HasSubstr("was not declared"));
  EXPECT_THAT(feedback_of("own"), HasSubstr("return 2 * own_slip"));
  EXPECT_THAT(read("marks/report.html"), HasSubstr("31337"));
}

TEST_F(Included, NorInJava) {
  include("Main.java", java_driver(";"));
  write("class/kim.java", "class Solution { static int twise(int x) { return own_slip; } }\n");
  EXPECT_EQ(verdicts(), (Verdicts{{"kim", "CE"}}));
  EXPECT_THAT(feedback_of("kim"),
              testing::AllOf(HasSubstr("method twice(int)"), HasSubstr("return own_slip"),
                             Not(HasSubstr("31337"))));
}

TEST_F(Included, NorInATracebackOrAFailedAssertion) {
  include("main.py", "import solution\nassert solution.twice(31337) == 62674\nprint('ok')\n");
  write("class/kim.py", "def twice(x): return 0\n");
  EXPECT_EQ(verdicts(), (Verdicts{{"kim", "RE"}}));
  EXPECT_THAT(feedback_of("kim"),
              testing::AllOf(HasSubstr("AssertionError"), Not(HasSubstr("31337"))));
  fs::remove_all(path() / "class");
  include(
      "driver.c",
      "#include <assert.h>\nint twice(int);\nint main(void) { assert(twice(31337) == 62674); }\n");
  write("class/kim.c", "int twice(int x) { return 0; }\n");
  EXPECT_EQ(verdicts(), (Verdicts{{"kim", "RE"}}));
  EXPECT_THAT(feedback_of("kim"), testing::AllOf(HasSubstr("assertion"), Not(HasSubstr("31337"))));
}

}  // namespace
}  // namespace grader::e2e
