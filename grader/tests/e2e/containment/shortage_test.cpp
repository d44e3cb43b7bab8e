// A host that allows too few processes gives no verdict. The limit binds only a user other than
// root.
#include <sys/resource.h>

#include "tests/e2e/containment/walled.hpp"

namespace grader::e2e {
namespace {

WALLED_SUITE(Shortage, (std::vector<Setting>{{"landlock", false}}));

TEST_P(Shortage, ALowLimitOnProcessesIsJeWithItsRemedy) {
  expect_done();
  write("a.py",
        "import threading\nstop = threading.Event()\n"
        "for _ in range(300): threading.Thread(target=stop.wait, "
        "daemon=True).start()\nprint('done')\n");
  write("a.c", "#include <stdio.h>\nint main() { puts(\"done\"); }");
  for (const auto& [source, most] : {std::pair{"a.c", 2}, {"a.c", 4}, {"a.py", 200}}) {
    launch_.before_exec = [most = static_cast<rlim_t>(most)] {
      const rlimit limit{most, most};
      ::setrlimit(RLIMIT_NPROC, &limit);
    };
    const auto outcome = judged(source, wall());
    if (outcome.status == 127) GTEST_SKIP() << "this user has more processes already";
    EXPECT_EQ(outcome.status, 3) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("ulimit -u"));
  }
  launch_.before_exec = {};
  EXPECT_THAT(judged("a.c", wall()), Gets("AC", ""));
  EXPECT_THAT(judged("a.py", wall()), Gets("AC", ""));
}

}  // namespace
}  // namespace grader::e2e
