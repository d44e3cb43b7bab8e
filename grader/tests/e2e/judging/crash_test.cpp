#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

using Crash = Judging;

TEST_F(Crash, ASignalToItselfIsReAndNamed) {
  EXPECT_THAT(judge("a.c", c_main("raise(SIGFPE); puts(\"3\");")),
              Gets("RE", "SIGFPE (arithmetic"));
  EXPECT_THAT(judge("b.c", c_main("kill(getpid(), SIGTERM); puts(\"3\");")), Gets("RE", "SIGTERM"));
  EXPECT_THAT(judge("c.c", c_main("raise(SIGKILL);")), Gets("RE", "SIGKILL"));
}

TEST_F(Crash, AFailedAssertionIsReWithTheAuthorsFileAndLine) {
  EXPECT_THAT(judge("mine.c", c_main("puts(\"3\"); fflush(0); assert(1 > 2);")),
              Gets("RE", "mine.c:10: main: Assertion `1 > 2' failed"));
}

TEST_F(Crash, ANonZeroStatusIsReEvenWithTheRightOutput) {
  EXPECT_THAT(judge("a.c", c_main("puts(\"3\"); return 137;")), Gets("RE", "exit status 137"));
}

TEST_F(Crash, AnUncaughtExceptionIsNamed) {
  EXPECT_THAT(judge("a.py", "print({}[7])\n"), Gets("RE", "KeyError: 7"));
  EXPECT_THAT(judge("A.java", java_main("System.out.println(args[4]);")),
              Gets("RE", "ArrayIndexOutOfBoundsException"));
}

TEST_F(Crash, AHarmlessRefusedCallFailsWithAnErrorCode) {
  const auto* body = "if (syscall(SYS_clone3, 0, 0) < 0 && errno == ENOSYS) puts(\"3\");";
  EXPECT_THAT(judge("a.c", c_main(body, "#include <errno.h>\n#include <sys/syscall.h>")),
              Gets("AC", ""));
}

TEST_F(Crash, ALeftoverPauseDoesNoHarm) {
  EXPECT_THAT(judge("a.c", c_main("puts(\"3\"); system(\"pause\");")), Gets("AC", ""));
}

TEST_F(Crash, ASyntaxErrorIsCeInEveryLanguage) {
  EXPECT_THAT(judge("mine.cpp", "int main() {\n return x;\n}\n"), Gets("CE", "mine.cpp:2:"));
  EXPECT_THAT(judge("mine.c", "int main() {\n return x;\n}\n"), Gets("CE", "mine.c:2:"));
  EXPECT_THAT(judge("mine.java", java_main("int x = ;")), Gets("CE", "mine.java:4:"));
  EXPECT_THAT(judge("mine.py", "print(3)\nif:\n"), Gets("CE", "\"mine.py\", line 2"));
}

}  // namespace
}  // namespace grader::e2e
