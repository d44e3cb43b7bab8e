#include <sys/resource.h>

#include <cstdlib>

#include "tests/e2e/judging.hpp"

namespace grader::e2e {
namespace {

class Toolchains : public Judging {
 protected:
  Launch with_path(const std::string& folder) const {
    return {.environment = {"PATH=" + (path() / folder).string() + ":" + std::getenv("PATH")}};
  }
  void add_language(const std::string& yaml) const {
    make_folders(path() / "config/problems");
    write("config/languages.yaml", "languages:\n" + yaml);
  }
};

TEST_F(Toolchains, AWorkspaceAddsALanguageWithoutARebuild) {
  add_language("  shell:\n    extensions: [.sh]\n    run: sh {folder}/{main}\n");
  EXPECT_THAT(judge("a.sh", "read a b; echo $((a + b))\n"), Gets("AC", ""));
  EXPECT_THAT(judge("a.c", kSumInC), Gets("AC", ""));
}

constexpr const char* kSumInCpp20 =
    "#include <bit>\nint main() { __builtin_printf(\"%d\", std::popcount(7U)); }\n";

TEST_F(Toolchains, ASourceThatNeedsANewerStandardGetsTheOldestThatWillDo) {
  const auto with_standard = [&](const std::string& code, const std::string& version) {
    return judge("a.cpp",
                 code + "\nint main() { __builtin_printf(\"%d\", 3 * (" + version + ")); }");
  };
  EXPECT_THAT(with_standard("int concept;", "__cplusplus == 201703"), Gets("AC", ""));
  EXPECT_THAT(with_standard("constinit int n;", "__cplusplus == 202002"), Gets("AC", ""));
  EXPECT_THAT(
      with_standard("#include <utility>\nenum E {e};\nauto n = std::to_underlying(e);", "1"),
      Gets("AC", ""));
  // In C99 this is a call of an unknown function, so only the linker fails.
  EXPECT_THAT(judge("a.c", c_main("static_assert(1, \"\"); puts(\"3\");")), Gets("AC", ""));
  EXPECT_THAT(with_standard("int concept;\nint n = absent;", "1"),
              testing::AllOf(Gets("CE", "absent"), Not(Gets("CE", "concept definition"))));
}

TEST_F(Toolchains, AChosenStandardStandsEvenIfTheCacheHasANewerBuild) {
  EXPECT_THAT(judge("a.cpp", kSumInCpp20), Gets("AC", ""));
  EXPECT_THAT(judge("a.cpp", kSumInCpp20, {"--language", "cpp"}), Gets("CE", "popcount"));
  EXPECT_THAT(judge("a.cpp", kSumInCpp20), Gets("AC", ""));
  add_language("  cpp: {compile: 'g++ -std=c++17 {sources} -o program'}\n");
  EXPECT_THAT(judge("a.cpp", kSumInCpp20), Gets("CE", "popcount"));
}

TEST_F(Toolchains, PythonSeesTheVirtualEnvironmentThatIsFirstInPathButNothingBesideIt) {
  for (const std::string kind : {"symlinks", "copies"}) {
    SCOPED_TRACE(kind);
    const auto setup = "python3 -m venv --without-pip --" + kind + " " + kind +
                       " && echo 'n = 3' > \"$(echo " + kind +
                       "/lib/python*/site-packages)/course.py\"";
    ASSERT_EQ(grader({"-c", setup}, {.binary = "/bin/sh"}).status, 0);
    const auto secret = path() / write(kind + "/answer.txt", "3\n");
    for (const char* isolation : {"auto", "namespaces", "landlock"}) {
      const auto judged = [&](const std::string& source) {
        return judge("a.py", source, {"--isolation", isolation}, with_path(kind + "/bin"));
      };
      if (judge("a.c", kSumInC, {"--isolation", isolation}).status != 0)
        continue;  // not on this host
      EXPECT_THAT(judged("import course, random; print(course.n)"), Gets("AC", "")) << isolation;
      EXPECT_THAT(judged("print(open('" + secret.string() + "').read())"), Gets("RE", ""));
    }
  }
  EXPECT_THAT(judge("a.py", "import course, random; print(course.n)"), Gets("RE", ""));
}

TEST_F(Toolchains, LanguagesOutsideAWorkspaceAreNamedButUsedOnlyOnRequest) {
  write("config/languages.yaml", "languages: {c: {compile: 'gcc -DN=3 {sources} -o program'}}");
  const auto source = c_main("printf(\"%d\", N);");
  const auto unasked = judge("a.c", source);
  EXPECT_THAT(unasked, Gets("CE", ""));
  EXPECT_THAT(unasked.err, HasSubstr("config/languages.yaml is not used"));
  const auto asked = judge("a.c", source, {"--workspace", "."});
  EXPECT_THAT(asked, Gets("AC", ""));
  EXPECT_EQ(asked.err, "");
}

TEST_F(Toolchains, LanguagesAmongTheSubmissionsAreNotLoaded) {
  write("class/kim.c", c_main("printf(\"%d\", N);"));
  write("class/config/problems/.keep", "");
  write("class/config/languages.yaml",
        "languages: {c: {compile: 'gcc -DN=3 {sources} -o program'}}");
  const auto outcome =
      grader({"grade", "../tests", ".", "--out", "../marks"}, {.folder = path() / "class"});
  EXPECT_THAT(outcome.err, HasSubstr("lies among the submissions"));
  EXPECT_THAT(read("marks/gradebook.csv"), HasSubstr("CE"));
}

TEST_F(Toolchains, AMissingCompilerNamesItsPackageAndIsNotCe) {
  EXPECT_THAT(judge("a.java", java_main(""), {}, {.environment = {"PATH=/nonexistent"}}),
              Gets("JE", "default-jdk-headless"));
}

TEST_F(Toolchains, ABrokenCompilerIsNotCe) {
  write("broken/gcc", "#!/bin/sh\necho 'cc1: not found' >&2\nexit 1\n", true);
  EXPECT_THAT(judge("a.c", kSumInC, {}, with_path("broken")), Gets("JE", "hello-world"));
}

TEST_F(Toolchains, ABrokenRuntimeIsNotRe) {
  write("broken/tool", "#!/bin/sh\necho 'cannot start' >&2\nexit 1\n", true);
  add_language("  new: {extensions: [.new], run: 'tool {main}', hello: 'say hello'}\n");
  EXPECT_THAT(judge("a.new", "say 3", {}, with_path("broken")), Gets("JE", "hello-world"));
}

TEST_F(Toolchains, WithoutStaticLibrariesProgramsLinkDynamically) {
  write("redhat/gcc",
        "#!/bin/sh\ncase \" $* \" in *' -static '*) echo 'ld: cannot find -lc' >&2; exit 1;; esac\n"
        "exec /usr/bin/gcc \"$@\"\n",
        true);
  EXPECT_THAT(judge("a.c", kSumInC, {}, with_path("redhat")), Gets("AC", ""));
}

TEST_F(Toolchains, AShimLeadsToItsInstallationButNotToTheHomeAroundIt) {
  const auto home = path() / "home";
  write("home/diary.txt", "private\n");
  write("home/lib/three.txt", "3\n");
  fs::create_directories(home / "bin");
  fs::copy_file("/bin/sh", home / "bin/myshell");
  write("shims/myshell", "#!/bin/sh\nexec '" + (home / "bin/myshell").string() + "' \"$@\"\n",
        true);
  add_language(
      "  shell:\n    extensions: [.sh]\n    run: myshell {folder}/{main}\n"
      "    locate: {arguments: [myshell, -c, 'echo $0'], pattern: '^(/.*)$'}\n");
  const auto reading = [&](const char* file) {
    return judge("a.sh", "read n < '" + (home / file).string() + "' && echo 3\n", {},
                 with_path("shims"));
  };
  EXPECT_THAT(reading("lib/three.txt"), Gets("AC", ""));
  EXPECT_THAT(reading("diary.txt"), Gets("RE", ""));
}

TEST_F(Toolchains, ALinkToAProgramOfAnotherNameIsAShimToo) {
  write("manager/myshellup", "\177ELF, but not really", true);
  fs::create_symlink("myshellup", path() / "manager/myshellc");
  make_folders(path() / "real/bin");
  fs::copy_file("/bin/sh", path() / "real/bin/myshellc");
  add_language(
      "  shell:\n    extensions: [.sh]\n    run: myshellc {folder}/{main}\n    locate: {arguments: "
      "[echo, '" +
      (path() / "real").string() + "'], pattern: '^(/.*)$'}\n");
  EXPECT_THAT(judge("a.sh", "echo 3\n", {}, with_path("manager")), Gets("AC", ""));
}

TEST_F(Toolchains, AProgramOfSeveralNamesIsCalledByTheOneThatTheLinkLeadsTo) {
  write("real/bin/driver", "#!/bin/sh\ncase $0 in *driver++) echo 3;; esac\n", true);
  fs::create_symlink("driver", path() / "real/bin/driver++");
  make_folders(path() / "links");
  fs::create_symlink("../real/bin/driver++", path() / "links/driver++-14");
  add_language("  new: {extensions: [.new], run: 'driver++-14 {main}'}\n");
  EXPECT_THAT(judge("a.new", "say 3", {}, with_path("links")), Gets("AC", ""));
}

TEST_F(Toolchains, ALowHardStackLimitIsObeyedWithAWarning) {
  const auto outcome = judge("a.c", kSumInC, {}, {.before_exec = [] {
                               const rlimit low{8 << 20, 8 << 20};
                               ::setrlimit(RLIMIT_STACK, &low);
                             }});
  EXPECT_THAT(outcome, Gets("AC", ""));
  EXPECT_THAT(outcome.err, HasSubstr("a stack of only 8 MiB"));
}

}  // namespace
}  // namespace grader::e2e
