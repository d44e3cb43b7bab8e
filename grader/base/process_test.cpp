#include "base/process.hpp"

#include "base/testing.hpp"

namespace grader {
namespace {

ToolCall shell_call(const std::string& script) {
  return {.command = {"/bin/sh", "-c", script}, .patience = std::chrono::minutes(1)};
}

TEST(RunTool, GivesTheInputAndReturnsAllThatIsPrinted) {
  auto call = shell_call("cat; echo oops >&2; head -c 1000000 /dev/zero");
  call.input = "hello\n";
  const auto reply = run_tool(call);
  EXPECT_TRUE(reply.succeeded);
  EXPECT_TRUE(reply.text == "hello\noops\n" + std::string(1'000'000, '\0'));
}

TEST(RunTool, KeepsWhatAFailedToolSaid) {
  const auto reply = run_tool(shell_call("echo why; exit 3"));
  EXPECT_FALSE(reply.succeeded || reply.was_stopped);
  EXPECT_EQ(reply.text, "why\n");
}

TEST(RunTool, ChangesTheEnvironmentOfTheToolAlone) {
  ::setenv("GRADER_TEST_OLD", "old", 1);
  auto call = shell_call("echo ${GRADER_TEST_OLD-unset} $GRADER_TEST_NEW");
  call.unset = {"GRADER_TEST_OLD"};
  call.settings = {"GRADER_TEST_NEW=new"};
  EXPECT_EQ(run_tool(call).text, "unset new\n");
  EXPECT_STREQ(std::getenv("GRADER_TEST_OLD"), "old");
}

TEST(RunTool, StopsAToolThatIsSilentOrPrintsTooMuch) {
  auto silent = shell_call("exec sleep 600");
  silent.patience = std::chrono::milliseconds(10);
  auto endless = shell_call("exec yes");
  endless.most_output = kibibytes(1);
  for (const auto& call : {silent, endless}) {
    const auto reply = run_tool(call);
    EXPECT_TRUE(reply.was_stopped && !reply.succeeded) << call.command.back();
  }
}

}  // namespace
}  // namespace grader
