#include "pages/class_report.hpp"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "base/encoding.hpp"
#include "base/process.hpp"
#include "pages/made_up_class.hpp"

namespace grader {
namespace {

using ClassReport = InFolder;

std::optional<fs::path> find_chromium() {
  const char* variable = std::getenv("PATH");
  std::istringstream folders(variable ? variable : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    // A snap cannot read the temporary folder.
    if (folder.starts_with("/snap")) continue;
    for (const auto* name : {"chromium", "google-chrome"}) {
      if (is_file(fs::path(folder) / name)) return fs::path(folder) / name;
    }
  }
  return std::nullopt;
}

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

TEST_F(ClassReport, AFailedWriteLeavesNoDraft) {
  write("report.html/in the way", "");
  EXPECT_THROW(write_class_report(made_up_class({}), path() / "report.html"), JudgeError);
  EXPECT_EQ(std::distance(fs::directory_iterator(path()), {}), 1);
}

TEST_F(ClassReport, AThousandStudentsCanBeSortedSearchedAndOpenedInABrowser) {
  const auto chromium = find_chromium();
  if (!chromium) GTEST_SKIP() << "neither chromium nor google-chrome is on PATH";
  write_class_report(large_class(), path() / "report.html");
  EXPECT_LT(fs::file_size(path() / "report.html"), mebibytes(4).count);
  // The page's own script must still be let in by its digest.
  const auto page = write(
      "driven.html",
      replace_all(text_of(path() / "report.html"), "script-src ", "script-src 'nonce-test' ") +
          "<script nonce=test>" + text_of(REPORT_DRIVER) + "</script>");
  auto arguments = split_words(
      "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --disable-dev-shm-usage --dump-dom");
  if (::geteuid() == 0) arguments.emplace_back("--no-sandbox");
  arguments.push_back("--user-data-dir=" + (path() / "profile").string());
  const auto dump = [&](const std::string& address) {
    auto all = arguments;
    all.push_back(address);
    return output_of(*chromium, all, std::chrono::seconds(120));
  };
  const auto seen = dump(page.string());
  if (!seen && !dump("about:blank")) GTEST_SKIP() << *chromium << " cannot start on this host";
  ASSERT_TRUE(seen) << *chromium << " failed";

  const std::string unruly =
      R"(&lt;/script&gt;&lt;!--&lt;script&gt;&lt;img src=x onerror=alert(1)&gt;&amp;amp;"'\{{name}})"
      R"(\x00\xff\u{2028})";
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
           "returned=Student 998 998",
           "cell=Student 199 · sample-2 · accepted|Student 199 199",
           "source=" + unruly,
           "output=" + unruly,
           "injected=0",
           "second=1 of 1000",
       }) {
    EXPECT_THAT(*seen, HasSubstr("\n" + line + "\n"));
  }
}

}  // namespace
}  // namespace grader
