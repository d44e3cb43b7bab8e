#include "tests/e2e/contributing/repository.hpp"

namespace grader::e2e {
namespace {

class Beside : public Repository {
 protected:
  // The product of 2 and 2 is right too.
  void add_weak_test(const std::string& input, const std::string& answer) const {
    write(input, "2 2\n");
    write(answer, "4\n");
  }
  void add_strong_test(const std::string& input, const std::string& answer) const {
    write(input, "1 2\n");
    write(answer, "3\n");
  }
};

TEST_F(Beside, TestsAreFoundWhereTheUsualToolsPutThem) {
  add_strong_test("a/test/sample-1.in", "a/test/sample-1.out");
  add_strong_test("b/tests/x.in", "b/tests/x.out");
  add_strong_test("c/in_1.txt", "c/out_1.txt");
  add_strong_test("d/input/1.txt", "d/output/1.txt");
  add_strong_test("e/tests/1.in", "e/tests/1.ans");
  for (const char* name : {"a/main.c", "b/x.c", "c/c.c", "d/main.c", "e/src/main.c"})
    write(name, kProductInC);
  EXPECT_THAT(judged(ci()), ElementsAre("a/main.c WA failed", "b/x.c WA failed", "c/c.c WA failed",
                                        "d/main.c WA failed", "e/src/main.c WA failed"));
}

TEST_F(Beside, ATestGoesOnlyToTheSourceThatItIsFor) {
  add_strong_test("round/a_1.in", "round/a_1.ans");
  add_weak_test("round/b1.in", "round/b1.out");
  add_strong_test("round/1.in", "round/1.out");
  add_strong_test("scratch/input.txt", "scratch/output.txt");
  add_strong_test("checked/1.in", "checked/1.out");
  write("round/a.c", kSumInC);
  for (const char* name : {"round/b.c", "round/c.c", "round/gen.c", "scratch/main.c",
                           "checked/main.c", "checked/checker.c"})
    write(name, kProductInC);
  const auto outcome = ci();
  EXPECT_THAT(judged(outcome), ElementsAre("round/a.c AC passed", "round/b.c AC passed"));
  EXPECT_EQ(rows(outcome, "compiled", {"file"}).size(), 5U);
  EXPECT_THAT(rows(outcome, "skipped", {"file", "reason"}),
              Contains(HasSubstr("round/c.c the tests beside it may be another source's")));
}

TEST_F(Beside, NoProgramGetsTheirFiles) {
  add_strong_test("a/input1.txt", "a/answer1.txt");
  write("a/main.py", "print(open('answer1.txt').read())\n");
  EXPECT_THAT(judged(ci()), ElementsAre("a/main.py RE failed"));
}

TEST_F(Beside, InputsWithoutAnswersCatchACrashAndEarnNoVerdict) {
  for (const std::string folder : {"a", "b"}) write(folder + "/tests/sample-1.in", "1 2\n");
  write("a/main.c", kProductInC);
  write("b/main.c", "int main() { return 3; }");
  const auto outcome = ci();
  EXPECT_THAT(judged(outcome), ElementsAre("b/main.c RE failed"));
  EXPECT_THAT(rows(outcome, "compiled", {"file", "reason"}),
              ElementsAre("a/main.c it ran on the inputs beside it, but they have no answers"));
}

TEST_F(Beside, TheConfigurationOrAnErrorLineSetsTheirCheck) {
  for (const std::string folder : {"set", "line", "plain"}) {
    write("x/" + folder + "/1.in", "1 2\n");
    write("x/" + folder + "/1.out", "3.0001\n");
    write("x/" + folder + "/main.c", kSumInC);
  }
  write("x/line/main.c",
        std::string("#define PROBLEM \"https://judge.example/problem/a\"\n#define ERROR 1e-3\n") +
            kSumInC);
  write(".grader.yaml", "problems:\n  x/set: {tolerance: 1e-3}\n");
  EXPECT_THAT(judged(ci()), ElementsAre("x/line/main.c AC passed", "x/plain/main.c WA failed",
                                        "x/set/main.c AC passed"));
}

TEST_F(Beside, AChangeAddsToThemAndNeverReplacesThem) {
  for (const std::string folder : {"deleted", "edited", "moved", "loosened"}) {
    add_strong_test(folder + "/test/1.in", folder + "/test/1.out");
    write(folder + "/main.c", kSumInC);
  }
  add_weak_test("added/1.in", "added/1.out");
  write("added/main.c", kProductInC);
  write("1000/main.c", kSumInC);
  branch();
  run("git rm -qr deleted/test; echo 2 > edited/test/1.out; git mv moved there");
  add_strong_test("added/2.in", "added/2.out");
  add_weak_test("1000/1.in", "1000/1.out");
  add_weak_test("new/1.in", "new/1.out");
  for (const char* name : {"deleted/main.c", "edited/main.c", "1000/main.c", "new/main.c"})
    write(name, kProductInC);
  write("loosened/main.c",
        std::string("#define PROBLEM \"https://judge.example/problem/a\"\n#define ERROR 9\n") +
            kProductInC);
  const auto outcome = since();
  EXPECT_THAT(judged(outcome), ElementsAre("1000/main.c WA failed", "added/main.c WA warned",
                                           "deleted/main.c WA failed", "edited/main.c WA failed",
                                           "loosened/main.c WA failed", "new/main.c AC passed",
                                           "there/main.c AC passed"));
  EXPECT_THAT(notices(outcome), Contains("warning tests changed edited/test/1.out"));
}

TEST_F(Beside, ANewTestIsValidatedAsItWillBeRun) {
  write("config/problems/sum.yaml", "validator: strict.py\n");
  write("generators/sum/strict.py",
        "import re, sys\nsys.exit(not re.fullmatch(r'\\d+ \\d+\\n', sys.stdin.read()))\n");
  add_strong_test("testdata/sum/1.in", "testdata/sum/1.ans");
  write("sum/main.c", kSumInC);
  branch();
  for (const std::string folder : {"sum/", "tests/sum/"}) {
    write(folder + "2.in", folder == "sum/" ? "4  5\n" : "\n4 5\n");
    write(folder + "2.out", "0\n");
  }
  const auto outcome = since();
  EXPECT_THAT(judged(outcome), ElementsAre("sum/main.c AC passed"));
  EXPECT_THAT(notices(outcome), testing::IsSupersetOf({"error faulty test sum/2.in",
                                                       "error faulty test tests/sum/2.in"}));
}

}  // namespace
}  // namespace grader::e2e
