#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <set>

#include "base/encoding.hpp"
#include "base/pattern.hpp"
#include "base/testing.hpp"
#include "ci/github.hpp"
#include "ci/junit.hpp"
#include "ci/repo_json.hpp"
#include "ci/repo_text.hpp"
#include "ci/source_line.hpp"

namespace grader::ci {
namespace {

using Standing = CheckedSolution::Outcome;

CheckedSolution wrong_solution(const std::string& file, Standing outcome = Standing::Failed) {
  return {outcome,
          {.file = file,
           .problem = "sum",
           .verdict = Verdict::WrongAnswer,
           .message = "line 1: expected 3, got 4",
           .tests = {{.name = "t2", .verdict = Verdict::WrongAnswer}}}};
}

CheckedSolution right_solution(const std::string& file) { return {.result = {.file = file}}; }

std::string pick_hostile_text() {
  return pick_text({"\n",
                    "\r",
                    "::",
                    "::error::",
                    "##[",
                    "#",
                    "%",
                    "%0A",
                    ",",
                    " ",
                    "a",
                    "<b>",
                    "]]>",
                    "&",
                    "\"",
                    "```",
                    "\x1b",
                    std::string(1, '\0'),
                    "\xff",
                    "\xed\xa0\x80",
                    "\xef\xbf\xbf",
                    "\xef\xbf\xbe",
                    "\xc2\x85",
                    "성",
                    " (2)"},
                   6);
}

RepoResults pick_hostile_results() {
  RepoResults results{.prefix = pick_hostile_text()};
  for (auto count = pick_below(4); count > 0; --count) {
    auto solution = wrong_solution(pick_hostile_text(), static_cast<Standing>(pick_below(4)));
    auto& result = solution.result;
    for (auto* text : {&result.problem, &result.message, &result.explanation, &result.tests[0].name,
                       &solution.note, &solution.stress_input}) {
      *text = pick_hostile_text();
    }
    results.solutions.push_back(std::move(solution));
    results.skipped.push_back({pick_hostile_text(), pick_hostile_text()});
    results.notices.push_back({static_cast<RepoNotice::Level>(pick_below(3)), pick_hostile_text(),
                               pick_hostile_text(), pick_hostile_text()});
  }
  return results;
}

std::size_t problems_in(const RepoResults& results) {
  return results.notices.size() +
         std::count_if(results.solutions.begin(), results.solutions.end(),
                       [](const auto& each) { return each.outcome != Standing::Passed; });
}

TEST(RepoText, NamesOnlyTheSolutionsThatDidNotPass) {
  const RepoResults results{.solutions = {right_solution("kim/a.c"), wrong_solution("lee/a.c")}};
  EXPECT_THAT(repo_text(results, {}),
              AllOf(StartsWith("lee/a.c: WA (wrong answer) on test t2\n"
                               "  line 1: expected 3, got 4\n2 solutions checked"),
                    HasSubstr("1 passed, 1 failed"), Not(HasSubstr("kim"))));
}

TEST(RepoText, SaysWhyNothingWasChecked) {
  EXPECT_THAT(repo_text({.since = "main"}, {}), HasSubstr("this change touches no solution\n"));
  EXPECT_THAT(repo_text({.since = "main", .shard = {3, 4}}, {}), StartsWith("Shard 3/4 has no"));
}

TEST(RepoText, SumsUpManySkippedFilesByFolderAndReason) {
  RepoResults results{.skipped = {{"lib/a.c", "hidden"}}};
  for (int number = 998; number < 1010; ++number) {
    const auto name = std::to_string(number);
    results.skipped.push_back({"boj/" + name + ".c", name + kHasNoTests});
    results.skipped.push_back({name + "/a.c", "unknown"});
  }
  const auto text = repo_text(results, {});
  EXPECT_THAT(text, HasSubstr("  12 files in boj/: 998, 999, 1000 and 9 more have no tests\n"));
  EXPECT_THAT(text, HasSubstr("  12 files in 998/, 999/, 1000/ and 9 more: unknown\n"));
  EXPECT_THAT(text, HasSubstr("  lib/a.c: hidden\n"));
}

TEST(RepoJson, HasTheOutcomeTheExpectationAndTheNotices) {
  RepoResults results{.solutions = {wrong_solution("a\xff.c")}, .notices = {{.title = "t"}}};
  results.solutions[0].expected = Verdict::TimeLimit;
  const auto document = nlohmann::json::parse(repo_json(results));
  EXPECT_EQ(document["schema"], 1);
  EXPECT_EQ(document["submissions"][0]["verdict"], "WA");
  EXPECT_EQ(document["submissions"][0]["outcome"], "failed");
  EXPECT_EQ(document["submissions"][0]["expected"], "TLE");
  EXPECT_EQ(document["notices"][0]["level"], "warning");
  EXPECT_EQ(document["skipped"], nlohmann::json::array());
}

TEST(Junit, GivesEachOutcomeItsElement) {
  const RepoResults results{.prefix = "week1/",
                            .solutions = {right_solution("a.c"), wrong_solution("b.c"),
                                          wrong_solution("c.c", Standing::Warned),
                                          wrong_solution("d.c", Standing::JudgeError)},
                            .notices = {{RepoNotice::Level::Error, "e.c", "not checked", "why"}}};
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(junit_xml(results).c_str()));
  const auto suite = document.child("testsuites").child("testsuite");
  Strings states;
  for (const auto each : suite.children()) states.emplace_back(each.first_child().name());
  EXPECT_THAT(states, ElementsAre("", "failure", "skipped", "error", "failure"));
  EXPECT_EQ(suite.attribute("failures").as_int(), 2);
  const auto failed = suite.find_child_by_attribute("file", "week1/b.c");
  EXPECT_THAT(failed.child_value("failure"), HasSubstr("expected 3, got 4"));
}

TEST(Junit, IsWellFormedWithUniqueNamesWhateverWasPrinted) {
  EXPECT_TRUE(rc::check([] {
    const auto xml = junit_xml(pick_hostile_results());
    // pugixml reads characters that XML forbids, so they are looked for apart.
    RC_ASSERT(is_utf8(xml) && !contains(xml, "\xef\xbf\xbf") && !contains(xml, "\xef\xbf\xbe"));
    RC_ASSERT(!contains(xml, "&#"));
    RC_ASSERT(std::none_of(xml.begin(), xml.end(),
                           [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }));
    pugi::xml_document document;
    RC_ASSERT(static_cast<bool>(document.load_buffer(xml.data(), xml.size())));
    const auto suite = document.child("testsuites").child("testsuite");
    std::set<std::string> names;
    for (const auto each : suite.children()) names.insert(each.attribute("name").value());
    RC_ASSERT(!names.empty() && !names.contains(""));
    RC_ASSERT(names.size() == suite.attribute("tests").as_uint());
  }));
}

TEST(FaultyLine, IsTheFirstErrorsInEachLanguage) {
  const auto line = [](const char* file, const char* message) {
    return faulty_line({.file = file, .verdict = Verdict::CompileError, .message = message}).line;
  };
  EXPECT_EQ(line("kim/a b.c", "a b.c:2:1: warning: x\na b.c:7:3: error: y\na b.c:9:1: error: z"),
            7);
  EXPECT_EQ(line("a.cpp", "a.cpp:1:10: fatal error: pch.h: No such file"), 1);
  EXPECT_EQ(line("a.cpp", "In file included from a.cpp:4:\nlib.h:20:1: error: y"), 4);
  EXPECT_EQ(line("a.cpp", "a.cpp:8:7:   required from here\n/usr/include/x.h:90:1: error: y"), 8);
  EXPECT_EQ(line("a.c", "/usr/bin/ld: a.c:(.text+0x5): undefined reference to `f'"), 0);
  EXPECT_EQ(line("x/1000.java", "1000.java:3: error: ';' expected"), 3);
  EXPECT_EQ(line("a.py", "File \"a.py\", line 5\n    x =\nSyntaxError: invalid syntax"), 5);
  EXPECT_EQ(line("a.py", "Sorry: IndentationError: unexpected indent (a.py, line 2)"), 2);
}

TEST(FaultyLine, IsThatOfAnExplainedCrashInTheSolutionsOwnFile) {
  const auto place = [](const char* file, const char* explanation) {
    const auto found =
        faulty_line({.file = file, .verdict = Verdict::RuntimeError, .explanation = explanation});
    return found.file + "@" + std::to_string(found.line);
  };
  EXPECT_EQ(place("k/a.py", "a.py:3: ValueError: a.py:9: x\n3 | f()"), "k/a.py@3");
  EXPECT_EQ(place("k/a.c", "lib/r.h:2: division by zero"), "k/a.c@0");
  EXPECT_EQ(place("k/castle", "Grid.java:12: java.lang.Error"), "k/castle/Grid.java@12");
}

TEST(Annotations, NameTheFileFromTheRootAndTheLine) {
  const RepoResults results{
      .prefix = "a,b/",
      .solutions = {
          {Standing::Failed,
           {.file = "x.c", .verdict = Verdict::CompileError, .message = "x.c:3:1: error: 5%"}}}};
  EXPECT_EQ(github_annotations(results),
            "::error file=a%2Cb/x.c,line=3,title=CE (does not compile)::"
            "a,b/x.c: CE (does not compile)%0A  x.c:3:1: error: 5%25\n");
}

TEST(Annotations, PutErrorsFirstAndKeepToTenOfALevel) {
  RepoResults results{.solutions = {wrong_solution("w.c", Standing::Warned)}};
  results.solutions.resize(31, wrong_solution("e.c"));
  const auto text = github_annotations(results);
  const auto lines = split_lines(text);
  ASSERT_EQ(lines.size(), 11);
  EXPECT_THAT(std::string(lines[9]), StartsWith("::error title=And 21 more::"));
  EXPECT_THAT(std::string(lines[10]), StartsWith("::warning file=w.c,"));
}

TEST(Annotations, NeverLeaveOutAJudgeErrorForWrongAnswers) {
  RepoResults results{.solutions = std::vector(30, wrong_solution("e.c"))};
  results.solutions.push_back(wrong_solution("z.c", Standing::JudgeError));
  EXPECT_THAT(github_annotations(results), StartsWith("::error file=z.c,"));
}

TEST(Annotations, AreTheOnlyCommandsWhateverWasPrinted) {
  const Pattern command("^::(error|warning|notice) (file=[^:,]+,)?(line=[0-9]+,)?title=[^:,]*::");
  EXPECT_TRUE(rc::check([&] {
    const auto results = pick_hostile_results();
    const auto text = github_annotations(results);
    RC_ASSERT(is_utf8(text) && !contains(text, "##[") && !contains(text, "\r"));
    const auto lines = split_lines(text);
    RC_ASSERT(lines.size() == problems_in(results));
    for (const auto line : lines) RC_ASSERT(command.find(line).has_value());
  }));
}

TEST(StepSummary, KeepsNamesAndOutputAsText) {
  RepoResults results{.solutions = {wrong_solution("<b>[a](x)_.c")}};
  results.solutions[0].result.message = "```\n<img>";
  EXPECT_THAT(
      github_summary(results, 9999),
      AllOf(HasSubstr(R"(\<b\>\[a\]\(x\)\_\.c)"), HasSubstr("\n````text\n  ```\n  <img>\n````\n")));
}

TEST(StepSummary, FitsItsRoom) {
  EXPECT_TRUE(rc::check([] {
    const auto room = pick_below(900);
    const auto text = github_summary(pick_hostile_results(), room);
    RC_ASSERT(text.size() <= room && is_utf8(text));
  }));
}

}  // namespace
}  // namespace grader::ci
