#include "course/pages/feedback.hpp"

#include <set>

#include "base/archive/unpack.hpp"
#include "base/encoding.hpp"
#include "course/pages/feedback_names.hpp"
#include "course/pages/made_up_class.hpp"

namespace grader::course {
namespace {

class Feedback : public InFolder {
 protected:
  void write_pages(const ClassResults& results, bool reveal_hidden = false) const {
    WrittenFiles files(path());
    write_feedback(results, files, reveal_hidden);
  }
  // The first student's page and text.
  Strings both_forms(const ClassResults& results, bool reveal_hidden = false) const {
    write_pages(results, reveal_hidden);
    return {text_of(path() / "feedback" / page_names(results.students)[0]),
            feedback_text(student_view(results, 0, reveal_hidden))};
  }
};

auto all_say(const Strings& parts) {
  testing::Matcher<const std::string&> all = testing::_;
  for (const auto& part : parts) all = AllOf(all, HasSubstr(part));
  return testing::Each(all);
}
auto none_says(const std::string& part) { return testing::Each(Not(HasSubstr(part))); }

// Every text that can come from a hidden test's run starts with SECRET.
ClassResults class_with_secrets(std::string_view letters) {
  auto results = made_up_class({made_up_mark(letters, "SECRET-message")});
  auto& result = results.students[0].marks[0].result;
  result.tests[2].name = results.problems[0].tests[2].name = "SECRET-name";
  result.failure = made_up_detail("SECRET-input", "SECRET-answer", "SECRET-output");
  result.failure->errors = excerpt_of("SECRET-errors", 8);
  result.failure->input_file = "SECRET-path";
  result.failure->hints = {"SECRET-advice"};
  result.hints = {"SECRET-hint"};
  result.explanation = "SECRET-cause";
  return results;
}

TEST_F(Feedback, AHiddenTestShowsOnlyItsVerdictTimeAndMemory) {
  for (const auto* letters : {"AAWA", "AARW", "AAAT", "AAAA"}) {
    const auto forms = both_forms(class_with_secrets(letters));
    EXPECT_THAT(forms, none_says("SECRET")) << letters;
    EXPECT_THAT(forms, all_say({"sample-1", "Hidden test 2", "1.5 ms", "2 MiB"}));
  }
}

TEST_F(Feedback, TheTeacherCanRevealHiddenTests) {
  EXPECT_THAT(both_forms(class_with_secrets("AAWA"), true),
              all_say({"SECRET-name", "SECRET-message", "SECRET-input", "SECRET-answer",
                       "SECRET-output", "SECRET-errors", "SECRET-hint", "SECRET-cause"}));
}

TEST_F(Feedback, AFailedSampleIsExplainedWhileLaterHiddenTestsStayHidden) {
  auto mark = made_up_mark("ARWA", "it crashed");
  mark.result.explanation = "index 9 is out of bounds";
  mark.result.tests[2].message = "SECRET";
  const auto forms = both_forms(made_up_class({mark}));
  EXPECT_THAT(forms, all_say({"it crashed", "2 3", "index 9 is out of bounds"}));
  EXPECT_THAT(forms, none_says("SECRET"));
}

TEST_F(Feedback, FreshInputsAndThePlaceOfACrashAreShown) {
  auto results = class_with_secrets("AARA");
  auto& mark = results.students[0].marks[0];
  mark.example = {.input = "1\n42\n",
                  .detail = made_up_detail("", "forty", "fifty"),
                  .explanation = "division by zero"};
  mark.luck = {.input = "lucky input"};
  mark.crash_place = "sum.c:7";
  const auto forms = both_forms(results);
  EXPECT_THAT(forms,
              all_say({"1\n42\n", "forty", "fifty", "division by zero", "lucky input", "sum.c:7"}));
  EXPECT_THAT(forms, none_says("SECRET"));
}

TEST_F(Feedback, AJudgeErrorIsNotTheStudentsFaultAndShowsNoInternals) {
  const auto forms = both_forms(class_with_secrets("JAWA"), true);
  EXPECT_THAT(forms, all_say({"not your fault"}));
  EXPECT_THAT(forms, none_says("SECRET"));
  EXPECT_THAT(forms, none_says("/ 100"));
}

TEST_F(Feedback, APageTellsOfItsStudentAndOfNobodyElse) {
  auto mark = made_up_compile_error("error: no semicolon");
  mark.result.hints = {"add one"};
  mark.adjustment = {62.5, "a small slip"};
  mark.late = true;
  mark.notes = {"the latest of 3"};
  mark.source_digest = "same";
  auto results = made_up_class({mark, mark});
  results.students[1].student.name = "OTHER";
  results.warnings = {"OTHER"};
  results.skipped = {
      {"essay.pdf", "not a source", "0"}, {"OTHER", "OTHER", "1"}, {"OTHER", "", ""}};
  const auto forms = both_forms(results);
  EXPECT_THAT(forms, all_say({"no semicolon", "add one", "62.5", "a small slip", "in late",
                              "the latest of 3", "essay.pdf", "not a source"}));
  EXPECT_THAT(forms, none_says("OTHER"));
  results.students.pop_back();
  EXPECT_EQ(both_forms(results), forms);
}

TEST_F(Feedback, TheTextHasOnlyTheLinesThatApplyAndKeepsAnInputsOwnBlankLines) {
  auto mark = made_up_mark("AAWA");
  mark.example = {.input = "1\n\n\n2\n"};
  const auto results = made_up_class({{.result = {.message = "nothing to grade"}}, mark});
  EXPECT_EQ(feedback_text(student_view(results, 0, false)),
            "Feedback for Student 0 (0)\n\n== Sum of a list: no mark ==\n"
            "Nothing was found to grade\n");
  EXPECT_THAT(feedback_text(student_view(results, 1, false)), HasSubstr("Input:\n1\n\n\n2\n"));
}

TEST_F(Feedback, AllOrNothingIsSaidWhereItApplies) {
  auto results = made_up_class({made_up_mark("AAWA")});
  EXPECT_THAT(both_forms(results), none_says("all or nothing"));
  results.all_or_nothing = true;
  EXPECT_THAT(both_forms(results), all_say({"all or nothing"}));
}

TEST_F(Feedback, MarkupAndBrokenBytesStayText) {
  const auto forms = both_forms(class_full_of(unruly_text()));
  EXPECT_THAT(forms[0],
              AllOf(Not(HasSubstr("<img")), Not(HasSubstr("<script")), HasSubstr("&lt;img")));
  EXPECT_THAT(forms[1], HasSubstr("<img src=x onerror=alert(1)>&amp;\"'\\{{name}}\\x00\\xff"));
  for (const auto& form : forms) EXPECT_TRUE(is_utf8(form) && form.find('\0') == form.npos);
}

TEST_F(Feedback, ARerunTouchesOnlyWhatChangedAndSparesTheTeachersFiles) {
  auto results = made_up_class({made_up_mark("AAAA"), made_up_mark("AAAW"), {}});
  write_pages(results);
  const auto folder = path() / "feedback";
  fs::create_hard_link(folder / "Student 0_0.html", path() / "kept");
  write("feedback/mine.html", "<p>mine");
  results.students.pop_back();
  results.students[1].marks[0].adjustment = {91, "appeal"};
  write_pages(results);
  EXPECT_THAT(list_folder(folder),
              testing::UnorderedElementsAre(folder / "Student 0_0.html",
                                            folder / "Student 1_1.html", folder / "mine.html"));
  EXPECT_EQ(fs::hard_link_count(path() / "kept"), 2);
  EXPECT_THAT(text_of(folder / "Student 1_1.html"), HasSubstr("appeal"));
  EXPECT_FALSE(is_file(path() / "feedback.zip"));
}

TEST_F(Feedback, TheZipHoldsEachStudentsTextUnderTheirOwnEntry) {
  auto results = made_up_class({made_up_mark("AAAA"), made_up_mark("WAAA"), {}});
  results.system = CourseSystem::Moodle;
  results.students[0].student.entries = {"가나다_7_assignsubmission_file/sum.c"};
  results.students[1].student.entries = {"B_8_assignsubmission_file_sum.c"};
  write_pages(results);
  UnpackBudget budget{mebibytes(1), mebibytes(1), 10};
  const auto entries = unpack(path() / "feedback.zip", "", path() / "unpacked", budget).entries;
  ASSERT_EQ(entries.size(), 2);
  for (std::size_t at = 0; at < entries.size(); ++at) {
    EXPECT_EQ(entries[at].name, results.students[at].student.entries[0]);
    EXPECT_EQ(text_of(entries[at].file), feedback_text(student_view(results, at, false)));
  }
}

TEST(FeedbackNames, AnUploadTakesTheNameThatTheStudentCanOpen) {
  const auto name = [](CourseSystem system, const Strings& entries) {
    return upload_name(system, {{.entries = entries}, {made_up_mark("A")}}).value_or("none");
  };
  const auto canvas = CourseSystem::Canvas, moodle = CourseSystem::Moodle;
  EXPECT_EQ(name(canvas, {"a_1_7_sum.c", "a_1_8_x.h", "a_1_9_x.pdf"}), "a_1_7_sum.c");
  EXPECT_EQ(name(canvas, {"a_1_7_all.zip", "a_1_text.html"}), "a_1_7_all.zip");
  EXPECT_EQ(name(canvas, {"a_1_7_linkedlist.c"}), "a_1_7_feedback-linkedlist.c");
  EXPECT_EQ(name(canvas, {"a_1_7_my_link.c"}), "a_1_7_my_feedback-link.c");
  EXPECT_EQ(name(canvas, {"../a_1_7_sum.c", "__MACOSX/a_1_7_sum.c"}), "none");
  for (const std::string start : {"A_1_assignsubmission_file/", "A_1_assignsubmission_file_/",
                                  "week/A_1_assignsubmission_file_"}) {
    EXPECT_EQ(name(moodle, {start + "all.zip"}), start + "feedback.txt");
  }
}

TEST(FeedbackNames, PagesKeepHangulAndNamesakesDifferById) {
  EXPECT_THAT(
      page_names(
          {{{"1", "가나다", "1"}}, {{"2", "가나다", "2"}}, {{"3", "../a:b"}}, {{"4", "Con"}}}),
      ElementsAre("가나다_1.html", "가나다_2.html", "_._a_b.html", "_Con.html"));
}

TEST(FeedbackNames, AnyNamesGiveDistinctPlainFilesWhateverTheOrder) {
  EXPECT_TRUE(rc::check([] {
    const Strings pieces = {"a", "A", "/", "_", ".", " ", "\n", "\xff", repeated("가", 90)};
    std::vector<StudentMarks> students(8);
    for (std::size_t at = 0; at < students.size(); ++at) {
      students[at].student = {std::to_string(at), pick_text(pieces, 2), pick_text(pieces, 1)};
    }
    const auto names = page_names(students);
    std::set<std::string> distinct;
    for (const auto& name : names) {
      RC_ASSERT(distinct.insert(fold_name(name)).second);
      RC_ASSERT(name.size() < 255U && is_utf8(name) && name[0] != '.' && !contains(name, "/"));
    }
    const auto reversed = page_names({students.rbegin(), students.rend()});
    RC_ASSERT(Strings(reversed.rbegin(), reversed.rend()) == names);
  }));
}

}  // namespace
}  // namespace grader::course
