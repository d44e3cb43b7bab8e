#include <sys/resource.h>

#include <cstdlib>

#include "e2e/judging.hpp"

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
