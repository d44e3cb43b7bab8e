// The students' and the staff's journeys in Chromium. With GRADER_SCREENSHOTS=FOLDER, each step
// leaves a picture there.
#include <fmt/format.h>

#include "course/pages/browser.hpp"
#include "tests/e2e/serving/serving.hpp"

namespace grader::e2e {
namespace {

class InABrowser : public Serving {
 protected:
  void SetUp() override {
    const auto chromium = course::Browser::find();
    if (!chromium) GTEST_SKIP() << "this needs chromium or google-chrome";
    browser_ = std::make_unique<course::Browser>(*chromium);
    browser_->call("Page.addScriptToEvaluateOnNewDocument", {{"source", R"(
      window.faults = [];
      addEventListener('error', (event) => faults.push(event.message));
      addEventListener('unhandledrejection', (event) => faults.push(String(event.reason)));
      addEventListener('securitypolicyviolation', (event) => faults.push(event.violatedDirective));)"}});
  }

  void sign_in(const std::string& who, int width) {
    browser_->visit(server().url() + "/link/" + server().token(who), width);
  }
  std::string evaluate(const std::string& script) { return browser_->evaluate(script); }
  static std::string element(const std::string& selector) {
    return "document.querySelector(" + Json(selector).dump() + ")";
  }
  // By the keyboard alone.
  void activate(const std::string& selector) {
    evaluate(element(selector) + ".focus()");
    browser_->call(
        "Input.dispatchKeyEvent",
        {{"type", "keyDown"}, {"key", "Enter"}, {"windowsVirtualKeyCode", 13}, {"text", "\r"}});
  }
  void type(const std::string& selector, const std::string& text) {
    evaluate(element(selector) + ".select(), " + element(selector) + ".focus()");
    browser_->call("Input.insertText", {{"text", text}});
  }
  void choose_file(const std::string& selector, const std::string& name) {
    const auto input = browser_->call("Runtime.evaluate", {{"expression", element(selector)}});
    browser_->call("DOM.setFileInputFiles",
                   {{"objectId", input["result"]["objectId"]}, {"files", {path() / name}}});
  }

  // Waits for the words, and then checks what must hold on every page.
  void see(const std::string& words, const std::string& picture = "") {
    std::string text;
    wait_until([&] {
      try {
        text = evaluate("document.readyState === 'complete' ? document.body.innerText : ''");
      } catch (const JudgeError&) {  // it is between two pages
      }
      return contains(text, words);
    });
    ASSERT_THAT(text, HasSubstr(words));
    EXPECT_EQ(evaluate("faults"), "[]") << words;
    EXPECT_EQ(evaluate("document.documentElement.scrollWidth <= innerWidth"), "true") << words;
    EXPECT_EQ(
        evaluate(
            "performance.getEntriesByType('resource').every((r) => r.name.startsWith(origin))"),
        "true");
    EXPECT_EQ(evaluate("location.href.includes('/link/')"), "false");
    const char* folder = std::getenv("GRADER_SCREENSHOTS");
    if (folder == nullptr || picture.empty()) return;
    const auto shot = browser_->call("Page.captureScreenshot", {{"captureBeyondViewport", true}});
    make_folders(folder);
    Running({"sh", "-c", "base64 -d >\"$0\"",
             fmt::format("{}/{}-{}.png", folder, picture, evaluate("innerWidth"))},
            {.input = shot["data"]})
        .wait();
  }

  void students_journey(int width) {
    assign("due: " + hours_from_now(50) + "\nlate: {per_day: 10%, cutoff: 3d}\nattempt: best\n");
    serve();
    sign_in("ada", width);
    see("not handed in", "home");
    activate("td a");
    see("Paste your code");
    EXPECT_EQ(evaluate("document.querySelectorAll('.katex').length"), "2");
    EXPECT_EQ(evaluate(element(".statement img") + ".naturalWidth"), "40");
    EXPECT_EQ(evaluate("document.title"), "Sum");
    activate("[data-copy]");
    EXPECT_EQ(trim(evaluate("getSelection().toString()")), "1 2");

    activate("#submit");
    see("paste your code, or choose its files");
    evaluate(element("#language") + ".value = '.c'");
    type("#code", wrong_when_large() + "// <img src=x onerror=alert(1)>\n");
    type("#input", "20 22");
    activate("#try");
    see("not checked\n42", "problem");
    activate("#submit");
    see("An input on which your program fails", "submission");
    see("<img src=x onerror=alert(1)>");

    activate("#back");
    see("1 of 50 attempts");
    choose_file("#files", write("mine.c", adder()));
    activate("#submit");
    see("100 / 100");
    see("This is the attempt that counts");
    activate("#back");
    see("accepted 100 counts", "history");
    activate("nav a");
    see("90 / 100");
    activate("nav button");
    see("Not signed in");
  }

  std::unique_ptr<course::Browser> browser_;
};

TEST_F(InABrowser, AStudentReadsTriesSubmitsAndSeesWhatCounts) { students_journey(1200); }

TEST_F(InABrowser, TheSameOnADarkPhone) {
  browser_->call("Emulation.setEmulatedMedia",
                 {{"features", {{{"name", "prefers-color-scheme"}, {"value", "dark"}}}}});
  students_journey(375);
}

TEST_F(InABrowser, StaffGoFromACourseExportToAFilledGradebook) {
  write("roster.csv",
        "Student,ID,SIS Login ID,Section,Homework (77)\n    Points Possible,,,,50.00\n"
        "ada,11,a@example.edu,A,\nben,12,b@example.edu,A,\n");
  assign("due: " + hours_from_now(-2) + "\nlate: {per_day: 50%}\n");
  serve();
  sign_in("Staff", 1200);
  see("See the class");
  activate(".card .button");
  see("0 submissions in all");
  judged("ada", adder());
  judged("ben", adder("if (a == 8) a = 0; // </pre><script>alert(1)</script>"));
  see("2 submissions in all");
  write("testdata/sum/t1.in", "8 1\n");
  activate("#rejudge");
  see("50 → 30", "class");

  activate("#students td a");
  see("Lost link");
  type("#extension", "1d");
  activate("#extend");
  see("90 / 100");
  type("[data-part=style] [name=points]", "8");
  type("[data-part=style] [name=comment]", "Clear <names>");
  type("[data-part=style] [name=private_note]", "ask about line 3");
  activate("[data-part=style] button");
  see("98 / 100", "student");
  EXPECT_THAT(server().get("ada", "/").body,
              testing::AllOf(HasSubstr("Clear &lt;names&gt;"), Not(HasSubstr("ask about"))));
  evaluate("window.confirm = () => true");
  activate("#relink");
  see("The old link no longer works");
  EXPECT_EQ(server().get("ada", "/").status, 401);
  EXPECT_EQ(
      server().get("", evaluate("new URL(" + element("#link") + ".textContent).pathname")).status,
      303);

  browser_->visit(server().url() + "/staff/hw", 375);
  see("Fill in your course", "class");
  choose_file("#export", "roster.csv");
  activate("#fill");
  see("Filled in 2 rows");
  browser_->call("Browser.setDownloadBehavior",
                 {{"behavior", "allow"}, {"downloadPath", path() / "downloads"}});
  activate("#filled");
  wait_until([&] { return is_file(path() / "downloads/roster.csv"); });
  EXPECT_THAT(read("downloads/roster.csv"),
              HasSubstr("ada,11,a@example.edu,A,49.00\nben,12,b@example.edu,A,13.50\n"));
  activate("header .button");
  see("Similar sources");
  see("ben");
}

}  // namespace
}  // namespace grader::e2e
