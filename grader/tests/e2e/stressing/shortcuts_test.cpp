// Tools that start in a fork server, or without optimisation, must find what plain ones do.
#include "tests/e2e/stressing/stressing.hpp"

namespace grader::e2e {
namespace {

class QuickTools : public Stress {
 protected:
  Outcome searched(Strings flags, const char* shortcuts = "on") const {
    flags.insert(flags.begin(), {"stress", "--json", "-v", "--cache-dir", "cache"});
    return grader(flags, {.environment = {std::string("GRADER_SHORTCUTS=") + shortcuts}});
  }
  static std::string large_header(const std::string& code) {
    std::string text =
        "#ifndef KIT\n#define KIT\n#include <cstdio>\n#include <cstdlib>\n" + code + "\n";
    while (text.size() < kibibytes(64).count) text += "// a long explanation of this header\n";
    return text + "#endif\n";
  }
};

TEST_F(QuickTools, PythonToolsBehaveAsInAnInterpreterOfTheirOwn) {
  write("gen.py",
        "import random, sys\nrandom.seed(int(sys.argv[2]))\nrandom.count = getattr(random, "
        "'count', 0) + 1\n"
        "print(random.count, random.randint(1, int(sys.argv[1])))\n");
  write("sum.c", kSumInC);
  const std::string sum = "sum(map(int, open(0).read().split()))";
  for (const std::string& brute : Strings{
           "out = open(1, 'w')\nout.write(str(" + sum + "))\n",
           "import atexit\natexit.register(print, " + sum + ")\nexit()\n",
           "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.001), print(" +
               sum + "))).start()\n",
           "import sys\nif __name__ == '__main__' and __file__ == sys.argv[0]: print(" + sum +
               ")\nsys.exit(0)\n"}) {
    const auto outcome = searched(
        {"sum.c", "-r", write("brute.py", brute), "-g", "gen.py 50 {seed}", "--cases", "30"});
    EXPECT_EQ(outcome.status, 0) << brute << outcome;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("brute.py runs in a fork server"),
                                            Not(HasSubstr("differs in a fork server"))))
        << brute;
  }
  write("rare.c",
        c_main("long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", b == 7 ? 0 : a + b);"));
  const Strings search{"rare.c", "-r", "brute.py", "-g", "gen.py 30 {seed}"};
  EXPECT_EQ(searched(search).json()["cases"], searched(search, "off").json()["cases"]);
}

TEST_F(QuickTools, AGeneratorWithoutASeedStillGivesNewInputsInAForkServer) {
  write("gen.py", "import random\nprint(2)\nprint(random.randint(1, 30), random.randint(1, 30))\n");
  const auto outcome = searched({"my.c", "-r", "brute.c", "-g", "gen.py", "--cases", "5000"});
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(outcome.err, Not(HasSubstr("differs in a fork server")));
}

TEST_F(QuickTools, ALargeHeaderIsPrecompiledForUnoptimisedToolsAndFindsTheSame) {
  write("kit.h", large_header("int pick(int most) { return 1 + rand() % most; }"));
  for (const std::string count : {"2", "3"}) {
    write("gen.cpp",
          "#include \"kit.h\"\nint main(int, char** w) { srand(atoi(w[1])); int n = " + count +
              "; printf(\"%d\\n\", n); while (n--) printf(\"%d \", pick(15)); }\n");
    const Strings search{"my.c", "-r", "brute.c", "-g", "gen.cpp"};
    const auto quick = searched(search);
    EXPECT_EQ(smallest(quick), smallest(searched(search, "off")));
    if (count == "3") {
      EXPECT_THAT(quick.err,
                  testing::AllOf(HasSubstr("-Og"), HasSubstr("gen.cpp: using precompiled")));
    }
  }
}

TEST_F(QuickTools, OneThatCannotBeHurriedIsBuiltAgainAsUsual) {
  write("kit.h", large_header(R"(int kept; asm(".pushsection .data\n.quad kept\n.popsection");)"));
  write("gen.cpp", "#include \"kit.h\"\nint main() { puts(\"2\\n10 10\"); }\n");
  EXPECT_EQ(smallest(searched({"my.c", "-r", "brute.c", "-g", "gen.cpp"})), "2\n10 10\n");
}

}  // namespace
}  // namespace grader::e2e
