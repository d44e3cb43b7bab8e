#include "course/gradebook/adjustments.hpp"

#include "course/gradebook/marks_csv.hpp"
#include "course/gradebook/testing.hpp"

namespace grader::course {
namespace {

class Adjustments : public InFolder {
 protected:
  void apply(const std::string& text) {
    apply_adjustments(read_adjustments(write("adjustments.csv", text)), results);
  }
  std::string refusal(const std::string& rows) {
    return refusal_of([&] { apply(adjustments_template() + rows); });
  }
  std::optional<double> score(std::size_t student) { return results.students[student].total(); }

  ClassResults results = class_of(
      CourseSystem::Canvas, {pupil("parkana", "007", {scored(66.66)}), pupil("김철수", "2", {{}}),
                             pupil("김철수", "3", {scored(0, Verdict::JudgeError)}),
                             pupil("=1+1;@A", "4", {{.state = Mark::State::Ambiguous}})});
};

TEST_F(Adjustments, TheTableHasNoFalseZeroAndNoFormula) {
  results.students[0].marks[0].late = true;
  EXPECT_EQ(gradebook_csv(results),
            "\ufeffstudent,student_id,score,verdict,late,file,notes\r\n"
            "parkana,007,66.66,WA,yes,a.c,\r\n김철수,2,,missing,,,\r\n"
            "김철수,3,,JE,,a.c,\"judge error, not the student's fault: run again\"\r\n"
            "\"'=1+1;'@A\",4,,ambiguous,,,\r\n");
  EXPECT_THAT(gradebook_csv(class_of({}, {pupil("Bo", "", {scored(50), {}})})),
              testing::EndsWith("maze notes,total\r\nBo,,50,WA,,a.c,,,missing,,,,25\r\n"));
}

TEST_F(Adjustments, AStudentIsNamedInAnyWayThatIsUnique) {
  apply(adjustments_template() +
        "Ana Park,FORT,90,late, but ill\n,,,\n김철수 (2),,0\n3.0,castle,7.5,\n'=1+1;'@A,,1,x");
  EXPECT_THAT((std::vector{score(0), score(1), score(2), score(3)}), ElementsAre(90, 0, 7.5, 1));
  EXPECT_THAT(gradebook_csv(results), HasSubstr("90,WA,,a.c,\"adjusted from 66.66: late, but ill"));
  apply("sep=;\rCorrections;;\rScore;Student;Student ID\r87,5;김철수;3\r");
  EXPECT_EQ(score(2), 87.5);
  EXPECT_THAT(read_adjustments(path() / "none.csv"), IsEmpty());
}

TEST_F(Adjustments, APercentageIsRefusedWhereverItStands) {
  EXPECT_THAT(refusal("7,,80%,late"), AllOf(HasSubstr("csv:2:"), HasSubstr("share of the judged")));
  EXPECT_THAT(refusal("7,,80,5%,late"), HasSubstr("one score or two cells"));
  EXPECT_THAT(refusal("#7,,80%,late"), HasSubstr("share of the judged"));
  EXPECT_THAT(refusal_of([&] { apply("7,,80%\n" + adjustments_template().substr(3)); }),
              HasSubstr("above the header"));
}

TEST_F(Adjustments, TheTemplateSaysWhoReadsTheReasonAndAPlainTitleServesToo) {
  EXPECT_THAT(adjustments_template(), HasSubstr("the student will read it"));
  for (const auto& header :
       {adjustments_template(), std::string("\ufeffstudent,problem,score,reason\r\n")}) {
    results.students[0].marks[0].adjustment.reset();
    apply(header + "7,,66.667,ill\r\n");
    EXPECT_THAT(gradebook_csv(results), HasSubstr("007,66.66,WA,,a.c,adjusted from 66.66: ill"));
  }
}

TEST_F(Adjustments, NothingIsGuessedOrDropped) {
  EXPECT_THAT(refusal("7,,1\n김철수,,5"), AllOf(HasSubstr("csv:3:"), HasSubstr("\"김철수 (3)\"")));
  EXPECT_THAT(refusal("parkanna,,5"), HasSubstr("did you mean \"parkana\""));
  EXPECT_THAT(refusal("7,castel,5"), HasSubstr("did you mean \"castle\""));
  EXPECT_THAT(refusal("7,,5\nparkana,castle,6"), HasSubstr("csv:2 gives the same mark 5"));
  EXPECT_THAT(refusal("7,,87,5,typo"), HasSubstr("write 87.5"));
  EXPECT_THAT(refusal("7,,5,\"open\n2,,6,\"x\""), HasSubstr("csv:2: a quotation mark"));
  for (const std::string score :
       {"", "101", "-5", "+5", "8/10", "nan", "80%", "80 %", "80％", "x0.8", "=80*0.9"}) {
    EXPECT_THAT(refusal("7,," + score), HasSubstr("from 0 to 100"));
  }
  EXPECT_THAT(refusal_of([&] { apply("7,castle,5,x\n"); }), HasSubstr("header is missing"));
  EXPECT_FALSE(results.students[0].marks[0].adjustment);
}

}  // namespace
}  // namespace grader::course
