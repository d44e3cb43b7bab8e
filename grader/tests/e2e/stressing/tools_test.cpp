#include "tests/e2e/stressing/stressing.hpp"

namespace grader::e2e {
namespace {

class OwnTools : public Stress {
 protected:
  OwnTools() {
    write("gen.c", generator(R"(srand(atoi(argv[1])); int n = 8 + rand() % 40; printf("%d\n", n);
                                while (n--) printf("%d%c", 1 + rand() % 99, n ? ' ' : '\n');)"));
    write("valid.c", c_main(R"(int n, x; if (scanf("%d", &n) != 1 || n < 1) return 1;
                               while (scanf("%d", &x) == 1 && x >= 1) n--;
                               return n == 0 && feof(stdin) ? 42 : 1;)"));
  }
  static std::string generator(const std::string& body) {
    return replace_all(c_main(body), "main()", "main(int argc, char** argv)");
  }
  Outcome with(const std::string& generator, Strings flags = {}) const {
    flags.insert(flags.begin(), {"my.c", "--reference", "brute.c", "--generator", generator});
    return stress(flags);
  }
};

TEST_F(OwnTools, AGeneratorThatIncludesDrawShrinksFullyWithNoIncludePath) {
  write("gen.cpp", R"(#include <draw.hpp>
    int main(int argc, char** argv) {
      draw::init(argc, argv);
      const auto n = draw::size(1, 50);
      draw::print(n);
      draw::print(draw::array(n, 1, 99));
    })");
  EXPECT_EQ(smallest(with("gen.cpp")), "2\n10 10\n");
}

TEST_F(OwnTools, OtherwiseTheSmallestSeenIsKeptAndAValidatorShrinksItsText) {
  const auto seen = with("gen.c");
  EXPECT_THAT(smallest(seen), testing::StartsWith("8\n"));
  EXPECT_THAT(seen.json()["notes"].dump(), HasSubstr("--validator"));
  EXPECT_EQ(smallest(with("gen.c", {"--validator", "valid.c"})), "2\n10 10\n");
}

TEST_F(OwnTools, ToolsMayBeInAnyLanguage) {
  write("gen.py",
        "import random, sys\nrandom.seed(sys.argv[1])\nprint(3)\nprint(*random.choices(range(9, "
        "12), k=3))\n");
  EXPECT_EQ(smallest(stress({"my.c", "--reference", write("brute.py", "print('ok')"), "--generator",
                             "gen.py", "--validator", "valid.c"})),
            "2\n10 10\n");
}

TEST_F(OwnTools, EachRunOfAToolHasItsOwnConstructorsAndOutput) {
  write("brute.cpp", R"(#include <iostream>
    int read() { int n; std::cin >> n; return n; }
    int first = read(), runs;
    int main() { std::cout << first + runs++ << "\n"; })");
  write("my.c", reading_a_row("printf(\"%d\\n\", n);"));
  const auto outcome =
      stress({"my.c", "--reference", "brute.cpp", "--generator", "gen.c", "--cases", "200"});
  EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST_F(OwnTools, NoMemoryOfAToolLastsIntoItsNextRun) {
  // Each of these holds 0 in a new process, and the reference spoils them all.
  write("brute.cpp", R"(#include <cstdio>
    #include <cstdlib>
    #include <initializer_list>
    #include <thread>
    int read, data[3] = {5}, large[3000000];
    thread_local int own;
    __attribute__((noipa)) int spoil(volatile int* at) { const int was = *at; *at = 1; return was; }
    __attribute__((noipa)) int deep() { int frame[500000]; return spoil(frame); }
    int main() {
      int n, sum = spoil(&read) + spoil(data + 2) + spoil(large + 2000000) + spoil(&own) + deep();
      scanf("%d", &n);
      for (int size : {1000, 100000, 100000, 400000}) sum += spoil((int*)malloc(size) + 200);
      if (n % 8 == 0) std::thread([&] { sum += spoil(&own); }).join();
      for (int i = 0; n % 4 == 0 && i < 2000; i++) spoil((int*)malloc(200000));
      puts(sum == 0 ? "ok" : "stale");
    })");
  write("my.c", reading_a_row("puts(\"ok\");"));
  const auto outcome =
      stress({"my.c", "--reference", "brute.cpp", "--generator", "gen.c", "--cases", "300"});
  EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST_F(OwnTools, NorDoesMemoryThatOnlySomeRunsTouch) {
  write("brute.c", R"(#include <stdio.h>
    volatile int large[3000000];
    int main() {
      int n;
      scanf("%d", &n);
      puts(n % 3 == 0 && large[2000000]++ != 0 ? "stale" : "ok");
    })");
  write("my.c", reading_a_row("puts(\"ok\");"));
  const auto outcome = with("gen.c", {"--cases", "100"});
  EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST_F(OwnTools, AReferenceThatContradictsItselfIsJe) {
  write("brute.c", c_main("printf(\"%d\\n\", getpid());"));
  const auto outcome = with("gen.c");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("gives different answers"));
}

TEST_F(OwnTools, AGeneratorThatIgnoresItsSeedIsPointedOut) {
  const Strings briefly{"--cases", "1"};
  EXPECT_THAT(with("gen.c", briefly).err, Not(HasSubstr("ignores its seed")));
  write("same.c", generator(R"(printf("1\n%d\n", 1 + rand() % 99);)"));
  EXPECT_THAT(with("same.c", briefly).err, HasSubstr("ignores its seed"));
  write("clock.py", "import time\nprint(1)\nprint(time.time_ns() % 999983)\n");
  EXPECT_THAT(with("clock.py", briefly).err, HasSubstr("ignores its seed"));
}

TEST_F(OwnTools, AFailingToolIsJeNotAFinding) {
  write("my.c", read("brute.c"));
  const auto is_je = [](const std::string& words) {
    return testing::AllOf(testing::Field(&Outcome::status, 3),
                          testing::Field(&Outcome::err, HasSubstr(words)));
  };
  write("bad.c", generator(R"(if (atoi(argv[1]) == 40) abort(); printf("1\n%s\n", argv[1]);)"));
  EXPECT_THAT(with(write("silent.c", generator(""))), is_je("prints nothing"));
  EXPECT_THAT(with(write("reads.py", "print(int(input()))")), is_je("EOFError"));
  EXPECT_THAT(with("bad.c"), is_je("the generator bad.c 40 failed: SIGABRT"));
  write("brute.c", reading_a_row("return twins ? 7 : !puts(\"ok\");"));
  EXPECT_THAT(with("gen.c"), is_je("the reference brute.c failed: exit status 7"));
  write("invalid.c", generator(R"(printf("2\n10 10 %s\n", argv[1]);)"));
  EXPECT_THAT(with("invalid.c", {"--validator", "valid.c"}), is_je("the validator rejects"));
}

TEST_F(OwnTools, AReferenceThatHangsIsJe) {
  write("brute.c", c_main("sleep(100);"));
  const auto outcome = with("gen.c", {"--cases", "1"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err,
              HasSubstr("the reference brute.c failed: it was still running after 30 s"));
}

TEST_F(OwnTools, AFreopenInTheReferenceIsPointedOut) {
  write("brute.c", c_main("freopen(\"out.txt\", \"w\", stdout);"));
  EXPECT_THAT(with("gen.c").err, HasSubstr("brute.c: the source calls freopen"));
}

TEST_F(OwnTools, ABruteForceMayTakeLongerThanTheLimit) {
  write("my.c", read("brute.c"));
  write("brute.c", reading_a_row("while (clock() < 300000) {} puts(\"ok\");"));
  const auto outcome = with("gen.c", {"--time-limit", "100ms", "--cases", "2"});
  EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST_F(OwnTools, WhatIsMissingOrMistypedIsNamed) {
  EXPECT_THAT(stress({"my.c"}), is_refused_with({"--reference", "--generator"}));
  EXPECT_THAT(stress({"tests", "my.c"}), is_refused_with({"--reference"}));
  EXPECT_THAT(with("gen.c", {"--input-format", "n:1..2"}), is_refused_with({"drop one"}));
  EXPECT_THAT(stress({"tests", "my.c", "--reference", "brute.c"}),
              is_refused_with({"--generator"}));
  EXPECT_THAT(stress({"my.c", "brute.c"}), is_refused_with({"--reference"}));
  EXPECT_THAT(with("gen.c", {"--seconds", "soon"}), is_refused_with({"--seconds"}));
  EXPECT_THAT(stress({"my.c", "--reference", "brute.c", "--input-format", "n:1..9; a[m]:1..9"}),
              is_refused_with({"column 11", "\n  n:1..9; a[m]:1..9\n            ^"}));
  EXPECT_THAT(stress({"my.c", "--reference", "brute.c", "--input-format", "n:9..1"}),
              is_refused_with({"column 3", "empty"}));
}

}  // namespace
}  // namespace grader::e2e
