// Programs that prompt, take arguments, read files and report errors.
#include "tests/e2e/coursework/coursework.hpp"

namespace grader::e2e {
namespace {

using testing::ElementsAre;

constexpr const char* kCat = R"(import sys
try:
    print(open(sys.argv[1]).read().strip(), *sys.argv[2:], sep="|")
except OSError:
    sys.exit("cannot open " + sys.argv[1])
)";

TEST_F(Coursework, ThePromptingExampleGetsItsMarksAndTheTeacherIsToldHow) {
  Strings words{"grade", example("area/tests"), example("area/class"), "--out", "marks", "--json"};
  EXPECT_THAT(grader(words).out, HasSubstr("`--check contains --ignore-case` would accept 2 more"));
  words.insert(words.end(), {"--check", "contains", "--ignore-case"});
  const auto lenient = grader(words);
  EXPECT_EQ(scores_in(lenient), (Scores{{"ada", 100}, {"ben", 100}, {"cal", 75}, {"dee", 0}}));
  EXPECT_THAT(lenient.out, Not(HasSubstr("would accept")));
}

TEST_F(Coursework, AnAnswerThatIsNoExpressionIsTheTeachersToFix) {
  add_test("t4", "1 1\n", "(2\n");
  const auto outcome = judge("a.c", adder(), {"--check", "regex"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("t4.ans: the answer is no regular expression"));
}

TEST_F(Coursework, AFolderGivesArgumentsFilesAndExitCodes) {
  write("cat/sample.args", "\xef\xbb\xbfinput1.txt \"two words\" it\"'\"s\r\n");
  write("cat/sample.files/input1.txt", "secret recipe\n");
  write("cat/sample.ans", "secret recipe|two words|it's\n");
  write("cat/z.args", "none.txt");
  write("cat/z.exit", "1\r\n");
  const auto verdicts = [&](const std::string& folder, const std::string& source) {
    return verdicts_in(grader({"judge", folder, write("a.py", source), "--all-tests", "--json"}));
  };
  EXPECT_THAT(verdicts("cat", kCat), ElementsAre("AC", "AC"));
  EXPECT_THAT(verdicts("cat", replace_all(kCat, "sys.exit", "print")), ElementsAre("AC", "WA"));
  EXPECT_THAT(verdicts("cat", replace_all(kCat, "OSError", "KeyError")), ElementsAre("AC", "RE"));
  ASSERT_EQ(grader({"tests", "cat", "--out", "copy"}).status, 0);
  EXPECT_THAT(verdicts("copy", kCat), ElementsAre("AC", "AC"));

  write("class/kim.py", "print(1)\n");
  grader({"grade", "cat", "class", "--out", "marks"});
  EXPECT_THAT(feedback_of("kim"),
              testing::AllOf(HasSubstr("two words"), HasSubstr("File input1.txt"),
                             Not(HasSubstr("none.txt"))));
}

TEST_F(Coursework, AProblemFileDoesTheSameAndItsReferenceMayExitWithOne) {
  write("reference/cat/cat.py", kCat);
  write("testdata/cat/data.txt", "x\n");
  write("config/problems/cat.yaml",
        "reference: cat.py\nlanguages: [python]\ntests:\n  - {name: a, args: [data.txt], files: "
        "[data.txt]}\n"
        "  - {name: b, args: data.txt, exit: 1, stderr_contains: cannot open}\n");
  const auto judged = [&](const std::string& source) {
    return grader({"judge", "cat", write("a.py", source), "--all-tests", "--json"});
  };
  EXPECT_THAT(verdicts_in(judged(kCat)), ElementsAre("AC", "AC"));
  EXPECT_THAT(judged(replace_all(kCat, "cannot open", "no")).message(),
              HasSubstr("standard error lacks"));
  EXPECT_THAT(grader({"judge", "cat", write("a.c", adder()), "--json"}).message(),
              HasSubstr("takes only python"));
}

TEST_F(Coursework, ATestBesideASourceHasItsArgumentsToo) {
  write("own/a.py", "import sys\nprint(sys.argv[1])\n");
  write("own/tests/1.in", "\n");
  write("own/tests/1.args", "hi\n");
  write("own/tests/1.ans", "hi\n");
  EXPECT_EQ(grader({"judge", "own/a.py", "--json"}).verdict(), "AC");
}

TEST_F(Coursework, RunPassesWhatFollowsTwoDashes) {
  write("a.py", "import sys\nprint(sys.argv[1:])\n");
  EXPECT_EQ(grader({"run", "a.py", "--", "--json", "a b"}).out, "['--json', 'a b']\n");
  EXPECT_EQ(grader({"run", "a.py", "input.txt"}).status, 2);
}

}  // namespace
}  // namespace grader::e2e
