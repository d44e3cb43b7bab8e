#include "course/pages/class_report.hpp"

#include "base/encoding.hpp"
#include "course/pages/browser.hpp"
#include "course/pages/feedback.hpp"
#include "course/pages/made_up_class.hpp"

namespace grader::course {
namespace {

using ClassReport = InFolder;

class PageInBrowser : public InFolder {
 protected:
  void SetUp() override {
    const auto chromium = Browser::find();
    if (!chromium) GTEST_SKIP() << "neither chromium nor google-chrome is on PATH";
    try {
      browser_ = std::make_unique<Browser>(*chromium);
    } catch (const JudgeError&) {
      GTEST_SKIP() << *chromium << " cannot start on this host";
    }
  }

  Browser& browser() const { return *browser_; }
  std::string see(const std::string& script) const { return browser_->evaluate(script); }
  void open(const fs::path& page, int width) const {
    browser_->open(page, width);
    see(text_of(GRADER_SOURCE_FOLDER "/grader/course/pages/report_driver.js"));
  }
  void open_report(const ClassResults& results, int width = 1200) const {
    write_class_report(results, path() / "report.html");
    open(path() / "report.html", width);
  }
  void go_back() const { see("expectBack(); history.back(); arrived()"); }
  void press_escape() const {
    see("expectBack()");
    browser_->press("Escape", 27);
    see("arrived()");
  }

 private:
  std::unique_ptr<Browser> browser_;
};

// 1,000 students on 120 tests, and a second problem that only the first one answered.
ClassResults large_class() {
  const auto mark_ending = [](const std::string& end) {
    return made_up_mark(std::string(120 - end.size(), 'A') + end);
  };
  std::vector marks(700, mark_ending(""));
  marks.resize(900, mark_ending(std::string(30, 'W')));
  marks.resize(1000, mark_ending(std::string(60, 'T')));
  auto results = class_full_of(unruly_text());
  const auto unruly = results.students[0];
  const auto plain = made_up_class(marks, 120);
  results.problems.insert(results.problems.begin(), plain.problems[0]);
  results.students = plain.students;
  auto& students = results.students;
  students[0] = unruly;
  students[1].marks[0] = {};
  students[2].marks[0] = mark_ending("J");
  students[3].marks[0].state = Mark::State::Ambiguous;
  students[4].marks[0].source_digest = students[5].marks[0].source_digest = "same";
  students[6].student.name = "가나다";
  for (auto& student : students) student.marks.resize(2);
  students[0].marks[1] = unruly.marks[0];
  results.changes = {{7, 0, 50, 100}};
  return results;
}

TEST_F(ClassReport, NoTextCanEndItsElementOrSpoilTheEncoding) {
  write_class_report(class_full_of(unruly_text()), path() / "report.html");
  const auto page = text_of(path() / "report.html");
  EXPECT_TRUE(is_utf8(page) && page.find('\0') == page.npos);
  EXPECT_THAT(page, AllOf(HasSubstr("default-src 'none'"), Not(HasSubstr("<img")),
                          Not(HasSubstr("<!--")), Not(HasSubstr("innerHTML"))));
}

TEST_F(ClassReport, AFailedWriteIsAnError) {
  write("report.html/in the way", "");
  EXPECT_THROW(write_class_report(made_up_class({}), path() / "report.html"), JudgeError);
}

TEST_F(PageInBrowser, AThousandStudentsCanBeSortedSearchedAndOpened) {
  open_report(large_class());
  EXPECT_LT(fs::file_size(path() / "report.html"), mebibytes(4).count);
  const auto seen = see("tour()");
  const std::string unruly =
      R"(</script><!--<script><img src=x onerror=alert(1)>&amp;"'\{{name}}\x00\xff\u{2028})";
  for (const auto& line : Strings{
           "rows=1000 of 1000,100,200",
           "figures=997 of 1000|696 69%|89.9|100",
           // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one long line
           "attention=1 judge error|1 ambiguous submission|1 warning|1 changed mark|"
           "1000 missing submissions|1 skipped file",
           "groups=200 students wrong answer on 30 tests: large-91, large-92, large-93, …|"
           "100 students time limit on 60 tests: large-61, large-62, large-63, …",
           "identical=2 studentsStudent 4 4Student 5 5",
           "lucky=1 student passed by luck · 1 in the class fail on this input",
           "drawn=true",
           "ascending=ascending,50,–",
           "descending=descending,100,–",
           "failing=300 of 1000",
           "found=가나다 6",
           "none=0",
           "slash=search",
           "stops=1",
           "opened=Student 998 998",
           "next=Student 999 999",
           "returned=Student 999 999",
           "cell=Student 199 · sample-2 · accepted|Student 199 199",
           "source=" + unruly,
           "output=" + unruly,
           "injected=0",
           "second=1 of 1000",
       }) {
    EXPECT_THAT(seen, HasSubstr("\n" + line + "\n"));
  }
}

TEST_F(PageInBrowser, AVerdictOrANoteIsNotSoughtInsideNamesOrOtherWords) {
  auto results = made_up_class({made_up_mark("AAAA"), made_up_mark("AAAA"),
                                made_up_compile_error("error"), made_up_mark("AAAR")});
  auto& students = results.students;
  students[0].student = {"0", "Alice Slater"};
  students[0].marks[0].notes = {"the latest of 3 attempts"};
  students[1].student = {"1", "Cecil Lateef", "CE-21"};
  students[2].student = {"2", "Bo"};
  students[3].student = {"3", "Ole"};
  students[3].marks[0].late = true;
  open_report(results);
  for (const auto& [query, found] : {std::pair("CE", "Bo"),
                                     {"late", "Ole"},
                                     {"re", "Ole"},
                                     {"run-time LATE", "Ole"},
                                     {"ole", "Ole"},
                                     {"compil", "Bo"},
                                     {"slat", "Alice Slater"},
                                     {"latest", "Alice Slater"},
                                     {"ce-21", "Cecil Lateef CE-21"},
                                     {"ac cec", "Cecil Lateef CE-21"}}) {
    EXPECT_EQ(see(std::string("search('") + query + "')"), found) << query;
  }
}

TEST_F(PageInBrowser, TheChosenTestsDifferenceIsShownForAnyStudent) {
  auto results = made_up_class(std::vector(3, made_up_mark(std::string(30, 'W'))), 30);
  for (auto& each : results.students) {
    auto& student = each.student;
    auto& marks = each.marks;
    for (auto& test : marks[0].result.tests) test.message = student.id + " on " + test.name;
  }
  auto& last = results.students[2].marks[0].result.tests;
  last[29].message = last[28].message;
  open_report(results);
  const auto chosen = [&] { return see("one('dialog[open] .chosen').textContent"); };

  see("one('#hardest summary').click(); nextFrame().then(nextFrame)");
  see("all('#hardest button').at(-1).click()");
  browser().click("pointIn('#table tbody tr')");
  EXPECT_EQ(chosen(), "Chosen test: large-30wrong answer 0 on large-30");
  browser().press("ArrowRight", 39);
  EXPECT_THAT(chosen(), HasSubstr("1 on large-30"));
  browser().press("ArrowRight", 39);
  EXPECT_THAT(chosen(), HasSubstr("2 on large-29"));

  see("one('dialog summary').click(); nextFrame().then(nextFrame)");
  browser().click("pointIn('dialog tbody tr:nth-child(25) button')");
  EXPECT_THAT(chosen(), HasSubstr("2 on large-25"));
  press_escape();
  browser().click("pointIn('canvas', grid.names + 22.5 * grid.width, HEAD + 1.5 * ROW)");
  EXPECT_THAT(chosen(), HasSubstr("1 on large-23"));
}

TEST_F(PageInBrowser, BackAndEscapeKeepTheTeachersPlace) {
  open_report(large_class());
  see("search('student'); one('th.by-score button').click(); one('#table tbody button').focus()");
  see("Array(20).fill('PageDown').forEach(press); pointIn('#hardest button')");
  const auto at_chart = see("teachersPlace()");
  browser().click("pointIn('#hardest button')");
  see("pointIn('#table tbody tr:nth-child(60)')");
  const auto in_table = see("teachersPlace()");
  ASSERT_THAT(in_table, StartsWith("|300 of 1000||"));

  for (const bool by_escape : {true, false, true}) {
    browser().click("pointIn('#table tbody tr:nth-child(60)')");
    browser().press("ArrowLeft", 37);
    const auto name = see("openedName()");
    ASSERT_THAT(name, StartsWith("Student "));
    by_escape ? press_escape() : go_back();
    EXPECT_EQ(see("teachersPlace()"), in_table);
    EXPECT_EQ(see("document.activeElement.textContent"), name);
  }
  go_back();
  EXPECT_EQ(see("teachersPlace()"), at_chart);
}

TEST_F(PageInBrowser, BothPagesFitAPhoneWithNamesBesideScores) {
  auto results = class_full_of(repeated("a_long_word", 12) + repeated(" and more", 6));
  results.problems.push_back(results.problems[0]);
  auto& marks = results.students[0].marks;
  marks.push_back(marks[0]);
  open_report(results, 390);
  EXPECT_EQ(see("tooWide()"), "");
  EXPECT_EQ(see("isBeside('tbody .by-name', 'tbody .by-score')"), "true");
  see("one('#table tbody button').click()");
  EXPECT_EQ(see("tooWide()"), "");
  EXPECT_EQ(see("isBeside('dialog .eyebrow', 'dialog .score')"), "true");

  WrittenFiles files(path());
  write_feedback(results, files, true);
  open(list_folder(path() / "feedback").at(0), 390);
  EXPECT_EQ(see("tooWide()"), "");
  EXPECT_EQ(see("isBeside('h1', 'header .score') && isBeside('h2', 'section .score')"), "true");
}

}  // namespace
}  // namespace grader::course
