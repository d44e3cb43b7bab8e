// The source of each framework's `main`, as unit_program.hpp describes it.
#pragma once

#include <string_view>

namespace grader::problem {

// It takes the file away before the student's own static objects are made.
inline constexpr std::string_view kUnitPrelude = R"(
#include <cstdio>
#include <cstring>
#include <string>
static char unit_word[128], unit_filter[4096];
static int unit_count;
__attribute__((constructor(101))) static void unit_start() {
  FILE* file = std::fopen(".unit-case", "r");
  if (!file) return;
  if (std::fgets(unit_word, sizeof unit_word, file)) std::fread(unit_filter, 1, sizeof unit_filter - 1, file);
  std::fclose(file);
  std::remove(".unit-case");
}
static std::string& unit_failure() { static std::string text; return text; }
static void unit_fail(const char* file, long line, const std::string& what) {
  if (unit_failure().empty())
    unit_failure() = (file ? std::string(file) + ":" + std::to_string(line) + ": " : "") + what;
}
// The student's code may have changed the working folder by the end.
static FILE* unit_open() { return std::fopen(".unit-report", "w"); }
static int unit_end(FILE* report, bool passed) {
  std::fprintf(report, "%s%s\n%.2000s", unit_word,
               unit_count == 0 ? "missing" : passed ? "passed" : "failed", unit_failure().c_str());
  return std::fclose(report);
}
)";

inline constexpr std::string_view kGoogleTestMain = R"(
int main() {
  FILE* report = unit_open();
  std::string filter = std::string("--gtest_filter=") + unit_filter;
  char name[] = "tests";
  char* words[] = {name, &filter[0], nullptr};
  int count = 2;
  testing::InitGoogleTest(&count, words);
  struct Listener : testing::EmptyTestEventListener {
    void OnTestStart(const testing::TestInfo&) override { ++unit_count; }
    void OnTestPartResult(const testing::TestPartResult& part) override {
      if (part.failed()) unit_fail(part.file_name(), part.line_number(), part.summary());
    }
  };
  auto& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Listener);
  return unit_end(report, RUN_ALL_TESTS() == 0);
}
)";

inline constexpr std::string_view kCatchMain = R"(
#if CATCH_VERSION_MAJOR >= 3
typedef Catch::EventListenerBase UnitBase;
typedef void UnitReply;
#define outputFilename defaultOutputFilename
#else
typedef Catch::TestEventListenerBase UnitBase;
typedef bool UnitReply;
#endif
struct UnitListener : UnitBase {
  using UnitBase::UnitBase;
  void testCaseStarting(const Catch::TestCaseInfo&) override { ++unit_count; }
  UnitReply assertionEnded(const Catch::AssertionStats& stats) override {
    const auto& result = stats.assertionResult;
    if (result.isOk()) return UnitReply(true);
    std::string what = result.getExpressionInMacro();
    if (result.hasExpandedExpression()) what += " is " + result.getExpandedExpression();
    if (result.getResultType() == Catch::ResultWas::ThrewException) what += " threw an exception";
    if (result.getResultType() == Catch::ResultWas::DidntThrowException) what += " did not throw";
    if (result.hasMessage()) what += ": " + std::string(result.getMessage());
    unit_fail(result.getSourceInfo().file, result.getSourceInfo().line, what);
    return UnitReply(true);
  }
};
CATCH_REGISTER_LISTENER(UnitListener)
int main() {
  FILE* report = unit_open();
  Catch::Session session;
  session.configData().testsOrTags.push_back(unit_filter);
  session.configData().outputFilename = ".unit-log";
  return unit_end(report, session.run() == 0);
}
)";

inline constexpr std::string_view kDoctestMain = R"(
struct UnitReporter : doctest::IReporter {
  explicit UnitReporter(const doctest::ContextOptions&) {}
  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void test_case_start(const doctest::TestCaseData&) override { ++unit_count; }
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_end(const doctest::CurrentTestCaseStats&) override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void test_case_exception(const doctest::TestCaseException& thrown) override {
    unit_fail(nullptr, 0, std::string("it threw an exception: ") + thrown.error_string.c_str());
  }
  void log_message(const doctest::MessageData& said) override {
    if (!(said.m_severity & doctest::assertType::is_warn))
      unit_fail(said.m_file, said.m_line, said.m_string.c_str());
  }
  void log_assert(const doctest::AssertData& check) override {
    if (!check.m_failed || (check.m_at & doctest::assertType::is_warn)) return;
    unit_fail(check.m_file, check.m_line,
              std::string(doctest::assertString(check.m_at)) + "( " + check.m_expr + " " + ')' +
                  (check.m_threw ? " threw " : check.m_decomp.size() ? " is " : " did not throw") +
                  (check.m_threw ? check.m_exception : check.m_decomp).c_str());
}
};
DOCTEST_REGISTER_REPORTER("unit", 1, UnitReporter);
int main() {
  FILE* report = unit_open();
  doctest::Context context;
  context.addFilter("reporters", "unit");
  context.addFilter("test-case", unit_filter);
  context.setOption("case-sensitive", true);
  context.setOption("no-breaks", true);
  return unit_end(report, context.run() == 0);
}
)";

}  // namespace grader::problem
