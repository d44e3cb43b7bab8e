#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>

#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

// A teacher's own problem, with a cache of its own.
class OwnProblem : public Judging {
 protected:
  OwnProblem() {
    configure("");
    write("reference/sum/sum.c", kSumInC);
    write("generators/sum/pair.c", generator("printf(\"%s 5\\n\", argv[1]);"));
    write("generators/sum/valid.c",
          c_main("long a; return scanf(\"%ld\", &a) == 1 && a < 1000 ? 42 : 1;"));
    write("testdata/sum/sample.in", "1 2\n");
    write("a.c", "#include \"local.h\"\n");
    write("local.h", kSumInC);
  }
  static std::string generator(const std::string& body) {
    return "#include <stdio.h>\nint main(int argc, char** argv) {" + body + "}\n";
  }
  void configure(const std::string& more) const {
    write("config/problems/sum.yaml",
          "title: Sum\naliases: [합]\nreference: sum.c\nvalidator: valid.c\n"
          "groups: [{name: small, points: 3}, {name: large, points: 7}]\n"
          "tests:\n  - {name: sample, group: small}\n"
          "  - {name: hundred, group: large, generate: pair.c 100}\n" +
              more);
  }
  Outcome judge_sum(const Launch& launch = {}) const {
    return grader({"judge", "sum", "a.c", "--json", "--cache-dir", "cache"}, launch);
  }
  void for_each_cached_file(const std::function<void(const fs::path&)>& visit) const {
    for (const auto& entry : fs::recursive_directory_iterator(path() / "cache")) {
      if (entry.is_regular_file()) visit(entry.path());
    }
  }
};

TEST_F(OwnProblem, IsFoundFromASubfolderByAliasAndBesideTheBundledOnes) {
  make_folders(path() / "deep/er");
  const Launch below{.folder = path() / "deep/er"};
  EXPECT_THAT(grader({"judge", "\u1112\u1161\u11b8", "../../a.c", "--json"}, below),
              Gets("AC", ""));
  EXPECT_THAT(grader({"problems"}, below).out,
              testing::AllOf(HasSubstr("Sum"), HasSubstr("castle")));
  EXPECT_THAT(grader({"problems", "--workspace", path()}, {.folder = "/"}).out, HasSubstr("Sum"));
  EXPECT_THAT(grader({"problems"}, {.folder = "/"}).out, Not(HasSubstr("Sum")));
}

TEST_F(OwnProblem, GroupsAreAllOrNothingOnTheirOwnScale) {
  write("a.c", c_main("puts(\"3\");"));
  const auto result = judge_sum().json()["submissions"][0];
  EXPECT_EQ(result["points"], 3);
  EXPECT_EQ(result["score"], 30);
}

TEST_F(OwnProblem, AnUnchangedRerunCompilesAndGeneratesNothing) {
  const auto made = [&] {
    judge_sum();
    return std::pair(files_named("program"), files_named("answer"));
  };
  const auto first = made();
  EXPECT_THAT(first, testing::Pair(Not(testing::IsEmpty()), Not(testing::IsEmpty())));
  EXPECT_EQ(made(), first);
}

TEST_F(OwnProblem, AChangeToAHeaderFlagCompilerGeneratorReferenceOrLimitTakesEffect) {
  ASSERT_THAT(judge_sum(), Gets("AC", ""));
  write("local.h", c_main("#ifdef THREE\nputs(\"3\");\n#endif"));
  EXPECT_THAT(judge_sum(), Gets("WA", "expected 3"));
  write("config/languages.yaml", "languages: {c: {compile: 'gcc -DTHREE {sources} -o program'}}");
  EXPECT_THAT(judge_sum(), Gets("WA", "expected 105"));
  write("generators/sum/pair.c", generator("puts(\"1 2\");"));
  EXPECT_THAT(judge_sum(), Gets("AC", ""));
  write("bin/gcc", "#!/bin/sh\nexec /usr/bin/gcc \"$@\" -UTHREE\n", true);
  EXPECT_THAT(judge_sum({.environment = {"PATH=" + (path() / "bin").string()}}), Gets("WA", ""));
  write("reference/sum/sum.c", c_main("puts(\"4\");"));
  EXPECT_THAT(judge_sum(), Gets("WA", "expected 4"));
  configure("output_limit: 1B\n");
  EXPECT_THAT(judge_sum(), is_refused_with({"may print only 1 B"}));
}

TEST_F(OwnProblem, AFailingGeneratorValidatorOrReferenceIsJe) {
  configure("  - {name: too-large, group: large, generate: pair.c 5000}\n");
  EXPECT_THAT(judge_sum(), Gets("JE", "the validator rejects"));
  configure("");
  write("reference/sum/sum.c", c_main("abort();"));
  EXPECT_THAT(judge_sum(), Gets("JE", "the reference"));
  write("reference/sum/sum.c", kSumInC);
  write("generators/sum/pair.c", generator("return 9;"));
  EXPECT_THAT(judge_sum(), Gets("JE", "pair.c 100 failed: exit status 9"));
  write("generators/sum/pair.c", "broken");
  EXPECT_THAT(judge_sum(), Gets("JE", "pair.c does not compile"));
}

TEST_F(OwnProblem, AGeneratedTestMustMatchItsChecksum) {
  ASSERT_EQ(grader({"tests", "sum", "--update-checksums"}).status, 0);
  EXPECT_THAT(judge_sum(), Gets("AC", ""));
  write("generators/sum/pair.c", generator("puts(\"7 7\");"));
  EXPECT_THAT(judge_sum(), Gets("JE", "--update-checksums"));
}

TEST_F(OwnProblem, ADamagedCacheIsRebuilt) {
  ASSERT_THAT(judge_sum(), Gets("AC", ""));
  for_each_cached_file([](const fs::path& file) {
    if (file.filename() != ".manifest") write_file(file, std::string(fs::file_size(file), '9'));
  });
  EXPECT_THAT(judge_sum(), Gets("AC", ""));
  for_each_cached_file([](const fs::path& file) { write_file(file, ""); });
  EXPECT_THAT(judge_sum(), Gets("AC", ""));
}

TEST_F(OwnProblem, AnUnwritableCacheCostsOnlyAWarning) {
  write("cache", "a file is in the way");
  const auto outcome = judge_sum();
  EXPECT_THAT(outcome, Gets("AC", ""));
  EXPECT_THAT(outcome.err, HasSubstr("the cache is not writable"));
}

TEST_F(OwnProblem, NoRoomForFilesIsAnErrorThatIsNotRemembered) {
  const auto outcome = judge_sum({.before_exec = [] {
    const rlimit small{100 << 10, 100 << 10};
    ::setrlimit(RLIMIT_FSIZE, &small);
  }});
  EXPECT_EQ(outcome.status, 3) << outcome;
  EXPECT_THAT(judge_sum(), Gets("AC", ""));
}

TEST_F(OwnProblem, AFullDiskIsAnErrorThatIsNotRemembered) {
  constexpr int kCannotMount = 99;
  for (const char* full : {"temp", "cache"}) {
    make_folders(path() / "temp");
    make_folders(path() / "cache");
    const auto in_a_small_file_system = [&] {
      const auto set = [](const char* file, const std::string& value) {
        return ::write(Fd(::open(file, O_WRONLY)).get(), value.data(), value.size()) > 0;
      };
      const auto user = "1000 " + std::to_string(::getuid()) + " 1";
      const auto group = "1000 " + std::to_string(::getgid()) + " 1";
      if (::unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0 || !set("/proc/self/setgroups", "deny") ||
          !set("/proc/self/uid_map", user) || !set("/proc/self/gid_map", group) ||
          ::mount("tmpfs", full, "tmpfs", 0, "size=200k") != 0) {
        ::_exit(kCannotMount);
      }
    };
    const auto outcome = judge_sum({.environment = {"TMPDIR=" + (path() / "temp").string()},
                                    .before_exec = in_a_small_file_system});
    if (outcome.status == kCannotMount) GTEST_SKIP() << "this host allows no private mount";
    EXPECT_THAT(outcome, Gets("JE", "free some space")) << full;
  }
  EXPECT_THAT(judge_sum(), Gets("AC", ""));
}

TEST_F(OwnProblem, ConcurrentRunsShareAnEmptyCache) {
  const Strings arguments{"judge", "sum", "a.c", "--json", "--cache-dir", "cache"};
  auto first = start(arguments);
  auto second = start(arguments);
  EXPECT_THAT(first.wait(), Gets("AC", ""));
  EXPECT_THAT(second.wait(), Gets("AC", ""));
}

}  // namespace
}  // namespace grader::e2e
