// Only the student's own fault becomes a mark.
#include <sys/resource.h>

#include <thread>

#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

class OwnFault : public Grading {
 protected:
  static Launch limited(__rlimit_resource resource, rlim_t soft, rlim_t hard) {
    return {.before_exec = [=] {
      const rlimit limit{soft, hard};
      ::setrlimit(resource, &limit);
    }};
  }
  // No mark and that remedy; and once the host is healthy, the same command gives full marks.
  void expect_no_mark_then_full(const Outcome& outcome, const std::string& remedy,
                                const Strings& flags = {}) const {
    EXPECT_EQ(outcome.status, 3) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr(remedy));
    EXPECT_THAT(outcome.out, Not(HasSubstr("reinstall")));
    EXPECT_THAT(outcome.out, Not(HasSubstr("\"score\": 0")));
    EXPECT_EQ(scores_in(grade(flags))["kim"], 100);
  }
  void use_compiler(const std::string& script) const {
    write("host/cc", script + "\nexec gcc \"$1\" -o program\n");
    const auto host = (path() / "host").string();
    write("config/languages.yaml", "languages:\n  c:\n    compile: [sh, " + host +
                                       "/cc, \"{main}\"]\n    read: [" + host + "]\n");
  }
};

TEST_F(OwnFault, ALowStackLimitIsNoMark) {
  write("class/kim.c", adder("volatile char deep[20 << 20]; deep[0] = 0; a += deep[0];"));
  expect_no_mark_then_full(grade({}, limited(RLIMIT_STACK, 8 << 20, 8 << 20)), "ulimit -Hs");
}

TEST_F(OwnFault, ALowLimitOnAddressesIsNoMark) {
  const Strings flags{"--memory-limit", "1024", "--jobs", "1"};
  write("class/kim.py",
        "import mmap\nm = mmap.mmap(-1, 900 << 20, mmap.MAP_PRIVATE)\nprint(sum(map(int, "
        "input().split())))\n");
  expect_no_mark_then_full(grade(flags, limited(RLIMIT_AS, 800 << 20, 800 << 20)), "ulimit -v",
                           flags);
}

TEST_F(OwnFault, ASoftLimitIsLifted) {
  write("class/kim.c",
        "#include <stdlib.h>\n" + adder("char* volatile p = malloc(900 << 20); p[0] = 1;"));
  EXPECT_EQ(scores_in(grade({}, limited(RLIMIT_AS, 800 << 20, RLIM_INFINITY)))["kim"], 100);
}

TEST_F(OwnFault, ClaimingThatTheHostFailedEarnsNoJudgeError) {
  const std::string claims =
      "No space left on device, Disk quota exceeded, Resource temporarily unavailable, Cannot "
      "allocate memory";
  write("class/says.c", adder("fputs(\"" + claims + "\", stderr); return 1;"));
  write("class/errs.c", "#error " + claims + "\n#error cc1: fatal error: Killed signal\n");
  write("class/dies.c", "#include <signal.h>\n" + adder("raise(SIGKILL);"));
  const auto outcome = grade();
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(scores_in(outcome), (Scores{{"says", 0}, {"errs", 0}, {"dies", 0}}));
}

TEST_F(OwnFault, ACompileThatPassedALimitIsTriedAgain) {
  use_compiler("if [ -e " + (path() / "host/busy").string() +
               " ] && grep -q scanf \"$1\"; then exec yes; fi");
  write("class/kim.c", adder());
  write("host/busy", "");
  EXPECT_EQ(submission_of(grade({"--workspace", "."}), "kim")["verdict"], "CE");
  fs::remove(path() / "host/busy");
  EXPECT_EQ(scores_in(grade({"--workspace", "."}))["kim"], 100);
}

TEST_F(OwnFault, ACompilerThatBrokeAfterTheCacheWasFilledIsNoMark) {
  use_compiler("[ -e " + (path() / "host/broken").string() + " ] && exit 1");
  write("class/lee.c", "typo");
  EXPECT_EQ(submission_of(grade({"--workspace", "."}), "lee")["verdict"], "CE");
  write("class/kim.c", adder());
  write("host/broken", "");
  EXPECT_EQ(submission_of(grade({"--workspace", "."}), "kim")["verdict"], "JE");
}

TEST_F(OwnFault, AMissingLibraryPointsToRejudgeAndItsErrorIsNotKept) {
  use_compiler("export CPATH=" + (path() / "host").string());
  write("class/kim.c", "#include <course.h>\n" + adder());
  write("class/lee.py", "import course\n");
  EXPECT_THAT(
      grade({"--workspace", "."}).json()["warnings"].dump(),
      testing::AllOf(HasSubstr("2 programs"), HasSubstr("course.h"), HasSubstr("--rejudge")));
  write("host/course.h", "");
  EXPECT_EQ(scores_in(grade({"--workspace", "."}))["kim"], 100);
}

TEST_F(OwnFault, StrictFlagsDoNotBreakOurHelloWorld) {
  write("config/languages.yaml",
        "languages:\n"
        "  c: {compile: 'gcc -ansi -pedantic -Wall -Wextra -Werror {sources} -o program'}\n"
        "  cpp: {compile: 'g++ -ansi -pedantic -Wall -Wextra -Werror {sources} -o program'}\n");
  write("class/kim.c", "int main(void) { return 0 }");
  write("class/lee.cpp", "int main() { return 0 }");
  EXPECT_EQ(scores_in(grade({"--workspace", "."})), (Scores{{"kim", 0}, {"lee", 0}}));
}

TEST_F(OwnFault, AnAnswerPastTheOutputLimitIsRefused) {
  write("class/kim.c", adder());
  EXPECT_THAT(grade({"--output-limit", "4B"}), is_refused_with({"test t2", "--output-limit"}));
  EXPECT_EQ(scores_in(grade({"--output-limit", "6B"}))["kim"], 100);
}

TEST_F(OwnFault, ATestThatIsEditedDuringTheRunIsNoMark) {
  // The compiler waits at a gate, and by then the tests have been read once.
  const auto gate = path() / "host/gate";
  use_compiler(": > at-gate; while [ ! -e " + gate.string() + " ]; do sleep 0.02; done");
  write("class/kim.c", adder());
  make_folders(path() / "tmp");
  auto running = start(grade_command({"--workspace", "."}),
                       {.environment = {"TMPDIR=" + (path() / "tmp").string()}});
  wait_until([&] { return !files_named("at-gate", "tmp").empty(); });
  write("tests/t1.ans", "12\n");
  write("host/gate", "");
  const auto outcome = running.wait();
  write("tests/t1.ans", "11\n");
  expect_no_mark_then_full(outcome, "t1\\\" was changed during the run", {"--workspace", "."});
}

}  // namespace
}  // namespace grader::e2e
