#include "course/import/testing.hpp"

namespace grader::course {
namespace {

TEST_F(Importing, MoodleIsReadInEachOfItsFormsUnderAWrapper) {
  take_both({"x/Ana Park_1_assignsubmission_file/a.cpp",
             "x/Ana Park_2_assignsubmission_file_/a.cpp",
             "x/Team 7_3_assignsubmission_file_my_a.cpp",
             "x/Zoe_4_assignsubmission_onlinetext/onlinetext.html", "x/index.html", "grades.csv"});
  EXPECT_EQ(intake.system, CourseSystem::Moodle);
  ASSERT_EQ(intake.students.size(), 4);
  EXPECT_EQ(intake.students[1].name, "Ana Park");
  EXPECT_EQ(intake.students[1].id, "2");
  EXPECT_THAT(intake.students[1].entries, ElementsAre("Ana Park_2_assignsubmission_file_"));
  EXPECT_EQ(intake.submissions.size(), 3);
  EXPECT_THAT(loaded(2), ElementsAre("my_a.cpp"));
  EXPECT_THAT(reason("x/Zoe_4_assignsubmission_onlinetext/onlinetext.html"), HasSubstr("typed"));
}

TEST_F(Importing, ACourseSystemsIdIsNoProblemNumber) {
  grade_two_problems();
  EXPECT_THAT(take_both({"Ana Castle_2234_assignsubmission_file/a.cpp"}),
              ElementsAre("2234=Ana Castle: castle ? taxicab ?"));
  EXPECT_THAT(
      take_both({"ana_2234_3053_a.cpp", "ben_3053_7001_2234.cpp"}),
      ElementsAre("2234=ana: castle ? taxicab ?", "3053=ben: castle ben_3053_7001_2234.cpp"));
}

TEST_F(Importing, CanvasNamesMayBeLateAnonymousEmptyOrHoldDigits) {
  EXPECT_THAT(
      take_both({"park_2_4711_90001_1_a.cpp", "cho_LATE_4712_90002_a.cpp", "_4713_90003_a.cpp",
                 "LATE_anon_x7Kq2_90004_a.cpp", "lee_4715_text.html", "README.md"}),
      ElementsAre("4713: _4713_90003_a.cpp", "x7Kq2=anon x7Kq2: LATE_anon_x7Kq2_90004_a.cpp",
                  "4712=cho: cho_LATE_4712_90002_a.cpp",
                  "4715=lee:", "4711=park_2: park_2_4711_90001_1_a.cpp"));
  EXPECT_EQ(intake.submissions[0].late, false);
  EXPECT_EQ(intake.submissions[1].late, true);
  EXPECT_EQ(intake.submissions[2].late, true);
}

TEST_F(Importing, InCanvasTheHighestFileIdCountsUnderItsFirstName) {
  EXPECT_THAT(take_both({"ana_1_99_Main-2.java",
                         "ana_1_100_Main-1.java",
                         {"ben_2_11_a-1.cpp", "#include \"u.h\"\nint main() {}"},
                         "ben_2_12_u.h",
                         "ben_2_13_u-1.h"}),
              ElementsAre("1=ana: ana_1_100_Main-1.java", "2=ben: ben_2_11_a-1.cpp"));
  EXPECT_THAT(intake.submissions[0].notes, ElementsAre(HasSubstr("latest")));
  EXPECT_THAT(reason("ana_1_99_Main-2.java"), HasSubstr("superseded"));
  EXPECT_THAT(reason("ben_2_12_u.h"), HasSubstr("superseded"));
  EXPECT_THAT(loaded(0), ElementsAre("Main.java"));
  EXPECT_THAT(loaded(1), ElementsAre("a.cpp", "u.h"));
}

TEST_F(Importing, StudentsOwnNumberedNamesAreNotCanvas) {
  EXPECT_EQ(take_both({"kim_2234_1_a.cpp", "lee_2234_1_a.cpp"}).size(), 2);
  EXPECT_EQ(take_both({"kim/p_1_2_a.cpp", "lee/p_1_2_a.cpp"}).size(), 2);
  EXPECT_EQ(intake.system, CourseSystem::None);
}

TEST_F(Importing, BlackboardsReceiptsNameTheStudentsAndItsLatestAttemptCounts) {
  grade_two_problems();
  const std::string first = "HW_1_a_park_attempt_2025-03-01-14-05-09";
  const std::string second = "HW_1_a_park_attempt_2025-03-02-09-00-00";
  EXPECT_THAT(
      take_both({{first + ".txt", "\xef\xbb\xbfName: Ana Park (a_park)\r\nAssignment: HW_1\r\n"},
                 {first + "_castle.c", "int main() {}"},
                 {first + "_taxicab.py", "print(1)"},
                 {second + "_2234.py", "print(2)"},
                 {"HW_1_kim_attempt_2025-03-01-10-00-00.txt", "\xc0\xcc\xb8\xa7: \xb1\xe8 (kim)\n"},
                 "HW_1_b_cho_attempt_2025-03-01-10-00-00_castle.c"}),
      ElementsAre("a_park=Ana Park: castle " + second + "_2234.py taxicab " + first + "_taxicab.py",
                  "b_cho: castle HW_1_b_cho_attempt_2025-03-01-10-00-00_castle.c", "kim=김:"));
  EXPECT_THAT(reason(first + "_castle.c"), HasSubstr("superseded"));
  EXPECT_THAT(intake.submissions[1].notes, ElementsAre(HasSubstr("earlier attempt")));
}

TEST_F(Importing, ClassroomsClashesKeepARowEach) {
  EXPECT_THAT(
      take_both({"HW/a - Ana Park.cpp", "HW/a - Ana Park(1).cpp", "HW/notes - Ben.pdf",
                 "HW/main.cpp", "HW/main(1).cpp"}),
      ElementsAre("Ana Park: HW/a - Ana Park.cpp", "Ana Park(1)=Ana Park: HW/a - Ana Park(1).cpp",
                  "Ben:", "main: HW/main.cpp", "main(1): HW/main(1).cpp"));
  EXPECT_EQ(intake.system, CourseSystem::Classroom);
  EXPECT_THAT(intake.warnings,
              ElementsAre(HasSubstr("Google Classroom's"), HasSubstr("two students")));
  EXPECT_EQ(take_both({"Ana Park - maze.cpp", "Ben Cho - maze.cpp"}).size(), 2);
}

TEST_F(Importing, AStudentMayBeAFileAFolderOrAZip) {
  EXPECT_THAT(take_both({"a/b/kim.cpp",
                         "a/b/bin/x/y/a.c",
                         {"a/b/lee.zip", zipped({"lee/a.py"})},
                         "a/b/park.pdf",
                         "a/b/README.txt",
                         "a/grades.csv",
                         "__MACOSX/a/b/._kim.cpp"}),
              ElementsAre("bin: a/b/bin/x/y/a.c", "kim: a/b/kim.cpp", "lee: a/b/lee.zip/lee/a.py",
                          "park:"));
  EXPECT_THAT(take(write("kim.cpp", "int main() {}")), ElementsAre("kim: kim.cpp"));
}

TEST_F(Importing, TheOnlyStudentIsNotTakenForAWrapper) {
  for (const auto* file : {"kim/a.cpp", "kim/src/main.cpp", "submissions/kim/maze/x.cpp",
                           "hw1/kim.cpp", "castle/kim.cpp", "kim/castle/main.cpp"}) {
    EXPECT_THAT(take_both({file}), ElementsAre(std::string("kim: ") + file));
  }
  EXPECT_THAT(take_both({"cs101/kim/a.cpp"}), ElementsAre("kim: cs101/kim/a.cpp"));
  EXPECT_THAT(take_both({"kim/a.cpp", "kim/b.cpp"}), ElementsAre("kim: ?"));
  EXPECT_THAT(take_both({"kim/first.cpp", "kim/second.cpp"}), ElementsAre("kim: ?"));
}

TEST_F(Importing, AProblemInAFlatNameOrAFolderOnTopMakesNoStudent) {
  grade_two_problems();
  EXPECT_THAT(
      take_both({"kim_castle.cpp", "kim_taxicab.py", "3053-lee.c"}),
      ElementsAre("kim: castle kim_castle.cpp taxicab kim_taxicab.py", "lee: taxicab 3053-lee.c"));
  EXPECT_THAT(take_both({"x/castle/kim.cpp", "x/castle/lee/a.c", "x/3053/kim.py", "x/maze/kim.c"}),
              ElementsAre("kim: castle x/castle/kim.cpp taxicab x/3053/kim.py",
                          "lee: castle x/castle/lee/a.c"));
  EXPECT_THAT(reason("x/maze/kim.c"), HasSubstr("not being graded"));
}

TEST_F(Importing, ASectionIsNoStudentButATeamIs) {
  grade_two_problems();
  for (const auto& [a, b] : {std::pair<std::string, std::string>("Section A", "Section B"),
                             {"A반", "B반"},
                             {"01분반", "02분반"},
                             {"Monday", "Tuesday"}}) {
    take_both({{a + "/kim/castle.c", "int main() {}"},
               {a + "/lee/taxicab.c", "int main() {}"},
               {b + "/kim/castle.c", "int main() {}"}});
    Strings keys;
    keys.reserve(intake.students.size());
    for (const auto& student : intake.students) keys.push_back(student.key);
    EXPECT_THAT(keys, ElementsAre(a + "/kim", b + "/kim", a + "/lee"));
  }
  EXPECT_EQ(take_both({"Group 1/maze/castle.c", "Group 1/cab/taxicab.c", "반/castle.c"}).size(), 2);
}

TEST_F(Importing, ANumberedCopyOfANameIsFlagged) {
  EXPECT_THAT(take_both({"kim.c", "kim (1).c", "lee (2025).c"}),
              ElementsAre("kim: kim.c", "kim (1)=kim: kim (1).c", "lee (2025): lee (2025).c"));
  EXPECT_THAT(intake.warnings, ElementsAre(HasSubstr("handing in again")));
}

TEST_F(Importing, TwoSpellingsOfAHangulNameAreTwoStudents) {
  options.encoding = "CP949";
  EXPECT_THAT(take_both({"김/a.c", "\u1100\u1175\u11b7/a.c", "\uc774/a.c"}),
              ElementsAre("김: 김/a.c", "김 (2)=김: 김 (2)/a.c", "이: 이/a.c"));
  EXPECT_THAT(take(folder({"\xb1\xe8.c", "\u110b\u1175.c"})), ElementsAre("김: 김.c", "이: 이.c"));
}

TEST_F(Importing, TwoSpellingsStayApartThoughNoFileComesTwice) {
  const std::string decomposed = "\u1100\u1175\u11b7";
  EXPECT_THAT(take_both({"김/a.c", decomposed + "/b.c", "김/notes.txt"}),
              ElementsAre("김: 김/a.c", "김 (2)=김: 김 (2)/b.c"));
  EXPECT_THAT(intake.warnings, ElementsAre(HasSubstr("second student")));
  EXPECT_THAT(take_both({"김/a.c", decomposed + "/b.c", "김 (2)/c.c"}),
              testing::UnorderedElementsAre("김: 김/a.c", "김 (2)=김: 김 (2)/c.c",
                                            "김 (3)=김: 김 (3)/b.c"));
  // These are not side by side.
  EXPECT_THAT(take_both({"ann/김/a.c", "bob/" + decomposed + "/a.c"}),
              ElementsAre("ann: ann/김/a.c", "bob: bob/김/a.c"));
}

TEST_F(Importing, ASpellingIsTheSameStudentInTheFolderOfEachProblem) {
  const std::string decomposed = "\u1100\u1175\u11b7";
  grade_two_problems();
  EXPECT_THAT(take_both({"castle/김/a.c", "castle/" + decomposed + "/b.c",
                         "taxicab/" + decomposed + "/b.c", "taxicab/김/a.c"}),
              ElementsAre("김: castle castle/김/a.c taxicab taxicab/김/a.c",
                          "김 (2)=김: castle castle/김 (2)/b.c taxicab taxicab/김 (2)/b.c"));
}

}  // namespace
}  // namespace grader::course
