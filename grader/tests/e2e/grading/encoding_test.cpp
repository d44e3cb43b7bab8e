// Sources, tests, names and sheets that are not Unicode.
#include "base/encoding.hpp"
#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

struct CodePage {
  std::string name, words, comment, first_student, second_student;
};

class CodePages : public Grading, public testing::WithParamInterface<CodePage> {
 protected:
  static std::string saved(const std::string& text) {
    return saved_bytes({text, parse_encoding(GetParam().name)});
  }
  static std::string printing(const std::string& words) {
    return "#include <stdio.h>\nint main() {\n// " + GetParam().comment + "\nputs(\"" + words +
           "\");\n}\n";
  }
  void expect_answer(const std::string& answer) {
    remove_folder(path() / "tests");
    add_test("1", "1\n", answer + "\n");
  }
};

TEST_P(CodePages, ASourceIsReadInTheOneThatIsNamed) {
  expect_answer(GetParam().words);
  const Strings flag{"--encoding", GetParam().name};
  EXPECT_THAT(judge("a.c", saved(printing(GetParam().words)), flag), Gets("AC", ""));
  EXPECT_THAT(judge("b.c", printing(GetParam().words), flag), Gets("AC", ""));
  const auto wrong = judge("c.c", saved(printing("no")), flag);
  EXPECT_THAT(wrong, Gets("WA", ""));
  EXPECT_THAT(wrong.out, Not(HasSubstr("--encoding")));
}

TEST_P(CodePages, ASourceIsReadRightlyOrItsFailureTellsOfTheGuess) {
  expect_answer(GetParam().words);
  const auto right = judge("a.c", saved(printing(GetParam().words)));
  EXPECT_NE(right.status == 0, contains(right.out, "--encoding")) << right;
  EXPECT_THAT(judge("b.c", saved(printing("no"))).out, HasSubstr("--encoding"));
}

TEST_P(CodePages, PrintingTheBytesOfTheAnswerIsAccepted) {
  expect_answer(saved(GetParam().words));
  const auto right = judge("a.c", saved(printing(GetParam().words)));
  EXPECT_THAT(right, Gets("AC", ""));
  EXPECT_THAT(right.err, HasSubstr("--encoding"));
  EXPECT_THAT(judge("b.c", saved(printing(GetParam().words + "!"))), Gets("WA", ""));
}

TEST_P(CodePages, TheNamedOneServesForStudentsAndSheets) {
  const auto& [name, words, comment, first, second] = GetParam();
  write(saved("class/" + first + ".c"), saved(adder("// " + comment)));
  write(saved("class/" + second + ".c"), adder());
  write("sheet.csv", saved("Name,Score\r\n" + first + ",\r\n" + second + ",\r\n"));
  write("marks/adjustments.csv",
        saved("student,problem,score,reason\r\n" + second + ",,50," + words + "\r\n"));
  const auto outcome =
      grade({"--encoding", name, "--gradebook", "sheet.csv", "--gradebook-points", "10"});
  EXPECT_EQ(scores_in(outcome), (Scores{{first, 100}, {second, 50}})) << outcome;
  EXPECT_THAT(read("marks/gradebook.csv"), HasSubstr(words));
  EXPECT_EQ(read("marks/upload/sheet.csv"),
            saved("Name,Score\r\n" + first + ",10\r\n" + second + ",5\r\n"));
}

// In the first three, some characters end in the byte of a backslash.
INSTANTIATE_TEST_SUITE_P(
    Each, CodePages,
    testing::Values(CodePage{"shift_jis", "結果を表示", "計算が可能", "表組甲", "表組乙"},
                    CodePage{"big5", "結果是成功", "計算成功", "許組甲", "許組乙"},
                    CodePage{"gbk", "结果是", "计算錦", "学生甲", "学生乙"},
                    CodePage{"cp1251", "Привет мир", "сумма", "Ученик Один", "Ученик Два"},
                    CodePage{"cp1252", "OPERAÇÃO INVÁLIDA", "Größe", "Élève Un", "Schüler Zwei"},
                    CodePage{"cp949", "성곽", "두 수를 더한다", "학생하나", "학생다섯"}),
    [](const auto& each) { return each.param.name; });

class Encodings : public Grading {
 protected:
  static std::string korean(const std::string& text) { return saved_bytes({text, "CP949"}); }
};

TEST_F(Encodings, TheTeacherIsToldOnlyOfFailuresWhoseEncodingWasAssumed) {
  const std::string comment = "// 두 수를 더한다\n";
  write("class/right.c", korean(comment + adder()));
  write("class/legacy.c", korean(comment + wrong_when_large()));
  write("class/modern.c", comment + wrong_when_large());
  const auto expect_told = [&](const Outcome& outcome) {
    const auto warnings = outcome.json().at("warnings").dump();
    EXPECT_THAT(warnings, testing::AllOf(HasSubstr("legacy.c"), HasSubstr("--encoding"),
                                         Not(HasSubstr("right.c")), Not(HasSubstr("modern.c"))));
    EXPECT_THAT(submission_of(outcome, "legacy").dump(), HasSubstr("CP949"));
    EXPECT_THAT(submission_of(outcome, "modern").dump(), Not(HasSubstr("CP949")));
  };
  expect_told(grade());
  grader({"grade", "tests", "class", "--out", "part", "--shard", "1/1"});
  expect_told(grader({"merge", "part", "--out", "merged", "--json"}));
  EXPECT_THAT(grade({"--encoding", "cp949"}).out, Not(HasSubstr("--encoding")));
}

TEST_F(Encodings, AProblemsKeyServesForItsTestsAndItsOwnPrograms) {
  write("config/problems/wall.yaml", "encoding: euc-kr\nreference: right.c\ninclude: [word.h]\n");
  write("generators/wall/word.h", korean("#define WORD \"곽\"\n"));
  const auto source = [](const std::string& word) {
    return "#include <stdio.h>\n#include \"word.h\"\nint main() { puts(\"" + word + "\" WORD); }\n";
  };
  write("reference/wall/right.c", korean(source("성")));
  write("testdata/wall/1.in", "1\n");
  write("testdata/wall/1.ans", korean("성곽\n"));
  write("testdata/wall/2.in", "2\n");
  const auto outcome = grader(
      {"judge", "wall", write("a.c", source("성")), write("b.c", korean(source("성"))), "--json"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.err, Not(HasSubstr("--encoding")));
}

TEST_F(Encodings, WhereEveryByteCountsACProgramKeepsItsStrings) {
  remove_folder(path() / "tests");
  add_test("1", "1\n", korean("정답\n"));
  EXPECT_THAT(judge("a.c", korean("#include <stdio.h>\nint main() { puts(\"정답\"); }\n"),
                    {"--check", "bytes"}),
              Gets("AC", ""));
}

TEST_F(Encodings, AnUnknownNameIsRefused) {
  EXPECT_THAT(judge("a.c", adder(), {"--encoding", "korean-ish"}),
              is_refused_with({"--encoding", "korean-ish", "cp949"}));
}

}  // namespace
}  // namespace grader::e2e
