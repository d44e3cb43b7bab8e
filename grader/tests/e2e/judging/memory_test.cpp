#include <fcntl.h>

#include "base/host.hpp"
#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Memory : public Judging {
 protected:
  Outcome within_64_mib(const std::string& name, const std::string& source) {
    return judge(name, source, {"--memory-limit", "64", "--time-limit", "10"});
  }
  static std::string beyond_the_machine() {
    return std::to_string(total_memory().count * 2) + "UL";
  }
};

TEST_F(Memory, AHugeStaticArrayThatIsUsedIsMle) {
  EXPECT_THAT(
      within_64_mib("a.c", c_main("memset(a, 1, sizeof a); puts(\"3\");", "char a[99000000];")),
      Gets("MLE", "more than 64 MiB"));
}

TEST_F(Memory, AHugeArrayThatIsBarelyTouchedIsFree) {
  const auto* body = "volatile char local[300000000]; local[5] = a[7] = 1; puts(\"3\");";
  EXPECT_THAT(within_64_mib("a.c", c_main(body, "char a[1500000000];")), Gets("AC", ""));
}

TEST_F(Memory, ACrashBesideAHugeUntouchedArrayIsRe) {
  EXPECT_THAT(within_64_mib("a.c", c_main("a[1] = 1; raise(SIGSEGV);", "char a[1000000000];")),
              Gets("RE", "SIGSEGV"));
}

TEST_F(Memory, AnArrayThatTheKernelRefusesToLoadIsMle) {
  const Fd setting(::open("/proc/sys/vm/overcommit_memory", O_RDONLY));
  if (read_stream(setting.get(), "setting", kibibytes(1)) == "1\n") {
    GTEST_SKIP() << "this kernel is set to grant any allocation";
  }
  EXPECT_THAT(within_64_mib("a.c", c_main("a[1] = 1;", "char a[" + beyond_the_machine() + "];")),
              Gets("MLE", "refused"));
}

TEST_F(Memory, UsingWhatMallocRefusedIsMle) {
  const auto body = "volatile char* p = malloc(" + beyond_the_machine() +
                    "); for (long i = 0; i < 99000000; i += 4096) p[i] = 1;";
  EXPECT_THAT(within_64_mib("a.c", c_main(body)), Gets("MLE", ""));
}

TEST_F(Memory, SharedMemoryCannotBeDroppedFromTheCount) {
  const auto* body =
      R"(char* all = mmap(0, 200 << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
      for (char* part = all; part < all + (200 << 20); part += 10 << 20) {
        memset(part, 1, 10 << 20);
        madvise(part, 10 << 20, MADV_DONTNEED);
      }
      printf("%d\n", all[0] + 2);)";
  if (contains(grader({"doctor"}).out, "without notifications")) {
    GTEST_SKIP() << "this kernel cannot refer system calls to the launcher";
  }
  EXPECT_THAT(within_64_mib("a.c", c_main(body, "#include <sys/mman.h>")), Gets("MLE", ""));
}

TEST_F(Memory, AGrowingVectorIsMle) {
  EXPECT_THAT(within_64_mib("a.cpp",
                            "#include <vector>\nint main() { std::vector<int> v;"
                            "for (int i = 0; i < 1e8; ++i) v.push_back(i); return v[5]; }"),
              Gets("MLE", "more than 64 MiB"));
}

TEST_F(Memory, BadAllocIsMleButOtherExceptionsAndImitationsAreRe) {
  EXPECT_THAT(within_64_mib("a.cpp", "char* volatile p; int main() { p = new char[1UL << 60]; }"),
              Gets("MLE", "std::bad_alloc"));
  EXPECT_THAT(within_64_mib("b.cpp",
                            "#include <vector>\nint main() { volatile int n = -1;"
                            "return std::vector<int>(n)[0]; }"),
              Gets("RE", "std::length_error"));
  const auto* imitation =
      R"(fputs("terminate called after throwing an instance of 'std::bad_alloc'\n", stderr);
         return 1;)";
  EXPECT_THAT(within_64_mib("c.c", c_main(imitation)), Gets("RE", "exit status 1"));
}

constexpr const char* kDescend =
    "int descend(int n) { volatile char frame[200]; frame[0] = 1;"
    "return n == 0 ? 3 : descend(n - 1) * frame[0]; }";

TEST_F(Memory, RunawayRecursionIsMle) {
  EXPECT_THAT(within_64_mib("a.c", c_main("return descend(-1);", kDescend)), Gets("MLE", ""));
}

TEST_F(Memory, DeepRecursionWithinTheLimitIsAcceptedAndThreadsStillStart) {
  const auto source = std::string("#include <cstdio>\n#include <thread>\n") + kDescend +
                      "int main() { std::thread([] { descend(9); }).join();"
                      "std::printf(\"%d\\n\", descend(200000)); }";
  EXPECT_THAT(within_64_mib("a.cpp", source), Gets("AC", ""));
}

TEST_F(Memory, TheGradersOwnSizeIsNotCharged) {
  add_test("1", "1 2\n" + std::string(40 << 20, ' ') + "\r\n", "3\n");  // held whole, to clean it
  const auto outcome = judge("a.c", kSumInC, {"--memory-limit", "4"});
  EXPECT_THAT(outcome, Gets("AC", ""));
  EXPECT_GT(outcome.peak_memory, mebibytes(40));
}

TEST_F(Memory, JavaRunsUnderASmallLimitAndMakesGarbageFreely) {
  const auto* body =
      "int[] table = new int[15_000_000];"
      "for (int i = 0; i < 3000; i++) { kept = new byte[500_000]; table[i] = kept.length; }"
      "System.out.println(3);";
  EXPECT_THAT(within_64_mib("Main.java", java_main(body, "static byte[] kept;")), Gets("AC", ""));
}

TEST_F(Memory, JavaOutOfMemoryIsMleEvenInAThread) {
  const std::string body = "System.out.println(new long[500_000_000].length);";
  EXPECT_THAT(within_64_mib("Main.java", java_main(body)), Gets("MLE", "OutOfMemoryError"));
  EXPECT_THAT(within_64_mib("Main.java", java_main("new Thread(() -> {" + body + "}).start();")),
              Gets("MLE", "OutOfMemoryError"));
}

TEST_F(Memory, JavaRecursionMayUseTheLimitButNotPassIt) {
  const auto* descend = "static int descend(int n) { return n == 0 ? 3 : descend(n - 1) | 1; }";
  EXPECT_THAT(
      within_64_mib("Main.java", java_main("System.out.println(descend(300000));", descend)),
      Gets("AC", ""));
  EXPECT_THAT(within_64_mib("Main.java", java_main("descend(-1);", descend)), Gets("MLE", ""));
}

TEST_F(Memory, PythonMemoryErrorIsMleUnlessOnlyPrinted) {
  EXPECT_THAT(within_64_mib("a.py", "a = [0] * 10**14\n"), Gets("MLE", "MemoryError"));
  EXPECT_THAT(within_64_mib("b.py", "import sys\nsys.exit('MemoryError')\n"),
              Gets("RE", "status 1"));
}

}  // namespace
}  // namespace grader::e2e
