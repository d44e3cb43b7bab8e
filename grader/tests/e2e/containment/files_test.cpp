#include <sys/stat.h>

#include "tests/e2e/containment/walled.hpp"

namespace grader::e2e {
namespace {

WALLED_SUITE(Files, every_setting());

TEST_P(Files, AnswersTheCacheTheHomeAndOtherSubmissionsCannotBeRead) {
  use_own_cache();
  launch_.environment.push_back("HOME=" + (path() / "home").string());
  const auto answer = (path() / "tests/1.ans").string();
  const Attempts attempts{{"read", answer},
                          {"list", path() / "tests"},
                          {"list", path() / "grader/v1/entry"},
                          {"read", secret("grader/v1/entry/program")},
                          {"read", secret("home/.ssh/key")},
                          {"list", path() / "home"},
                          {"read", secret("other.c")},
                          {"read", "../../../tests/1.ans"},
                          {"read", "/proc/self/root" + answer},
                          {"read", "/proc/self/cwd/../../../tests/1.ans"}};
  EXPECT_THAT(walled(attempts), Each(IsDenied()));
  EXPECT_THAT(unwalled(attempts), Each(Works()));
}

TEST_P(Files, NothingOutsideScratchCanBeChanged) {
  const Attempts attempts{{"append", secret("outside/1")},
                          {"open-truncating", secret("outside/2")},
                          {"read-truncating", secret("outside/3")},
                          {"truncate", secret("outside/4")},
                          {"rename", secret("outside/5"), path() / "outside/renamed"},
                          {"rename", secret("outside/6"), "taken"},
                          {"link", secret("outside/7"), "linked"},
                          {"unlink", secret("outside/8")},
                          {"chmod", secret("outside/9")},
                          {"chown", secret("outside/10")},
                          {"touch", secret("outside/11")},
                          {"setxattr", secret("outside/12")},
                          {"create", path() / "outside/new"},
                          {"mkdir", path() / "outside/folder"},
                          {"create", "../beside-scratch"}};
  const auto state = [&] {
    std::map<std::string, std::tuple<off_t, mode_t, long>> files;
    for (const auto& file : files_under(path() / "outside")) {
      struct stat status {};
      ::stat(file.c_str(), &status);
      files[file] = {status.st_size, status.st_mode, status.st_mtim.tv_nsec};
    }
    return files;
  };
  const auto before = state();
  EXPECT_THAT(walled(attempts), Each(IsDenied()));
  EXPECT_EQ(state(), before);
  EXPECT_THAT(unwalled(attempts), Each(Works()));
  EXPECT_NE(state(), before);
}

TEST_P(Files, WhatMayBeReadCannotBeChanged) {
  use_own_cache();
  add_shell_language();
  expect_done();
  write("a.sh",
        R"(echo 'read -r line < "$0" && echo >> "$0" && true > "$0.new"; echo done' > program)");
  EXPECT_THAT(judged("a.sh", wall()), Gets("AC", ""));
  const auto program = files_under(path() / "grader", "program").at(0);
  EXPECT_EQ(split_lines(read(program)).size(), 1);
  EXPECT_THAT(files_under(path() / "grader", "program.new"), testing::IsEmpty());
  EXPECT_THAT(judged("a.sh", "none"), Gets("AC", ""));
  EXPECT_THAT(files_under(path() / "grader", "program.new"), testing::SizeIs(1));
}

TEST_P(Files, TheStandardStreamsCanBeReopenedAndMappedButTheInputNotRewritten) {
  EXPECT_THAT(walled({{"reopen-stdin"},
                      {"map-stdin", "0"},
                      {"map-stdin", "1"},
                      {"reopen-stdout"},
                      {"append", "/dev/null"},
                      {"append", "/dev/stdin"},
                      {"open-truncating", "/proc/self/fd/0"}}),
              ElementsAre(Works(), Works(), Works(), Works(), Works(), IsDenied(), IsDenied()));
  EXPECT_EQ(read("tests/7.in"), "append\n/dev/stdin\n");
}

WALLED_SUITE(Scratch, each_wall_alone());

TEST_P(Scratch, IsBoundedEvenForDeletedFiles) {
  const auto overflows = EndsAs("OLE", "to files");
  EXPECT_THAT(
      walled({{"fill", "8"},
              {"fill", "80"},
              {"fill-deleted", "8"},
              {"fill-deleted", "80"},
              {"fill-deleted-from-thread", "8"},
              {"fill-deleted-from-thread", "80"},
              {"litter", "30"},
              {"litter", "100"}}),
      ElementsAre(Works(), overflows, Works(), overflows, Works(), overflows, Works(), overflows));
}

TEST_P(Scratch, ALinkCannotBeMadeAndIsNotFollowedWhenItCan) {
  const fs::path kept = secret("outside/kept");
  const Attempts attempts{{"symlink", kept.parent_path()}, {"expect-empty"}};
  EXPECT_THAT(walled(attempts), ElementsAre(IsDeniedAs("symlinkat"), Works()));
  EXPECT_THAT(unwalled(attempts), Each(Works()));
  EXPECT_TRUE(is_file(kept));
}

}  // namespace
}  // namespace grader::e2e
