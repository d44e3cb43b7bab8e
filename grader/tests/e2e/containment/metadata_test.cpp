// A program learns nothing of a file that it may not read, not even its size.
#include "tests/e2e/containment/host.hpp"
#include "tests/e2e/containment/walled.hpp"

namespace grader::e2e {
namespace {

// Prints each way by which it saw that the answer has 5 bytes, and each harmless one that failed.
constexpr const char* kPeeker = R"(#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
char folder[4096], answer[4200], link_to_it[4200], moving[4200], text[4300];
struct stat s;
#define SEES(call) if ((call) == 0 && s.st_size == 5) puts(#call)
#define CAN(call) if ((call) < 0) puts("cannot " #call)
void* swap(void* unused) { for (;;) { strcpy(moving, answer); sched_yield(); strcpy(moving, "own"); } }
int main() {
  struct statx x;
  pthread_t thread;
  scanf("%[^\n]", folder);
  sprintf(answer, "%s/tests/1.ans", folder);
  sprintf(link_to_it, "%s/link", folder);
  SEES(stat(answer, &s));
  SEES(lstat(answer, &s));
  SEES(stat(link_to_it, &s));
  SEES(fstatat(0, answer, &s, AT_EMPTY_PATH));
  SEES(fstat(open(answer, O_PATH), &s));
  SEES(fstat(open(answer, O_ACCMODE), &s));
  SEES(fstatat(open(folder, O_PATH | O_DIRECTORY), "tests/1.ans", &s, 0));
  sprintf(text, "/proc/self/root%s", answer);
  SEES(stat(text, &s));
  if (statx(AT_FDCWD, answer, 0, STATX_SIZE, &x) == 0) puts("statx");
  if (readlink(link_to_it, text, 99) > 0) puts("readlink");
  CAN(creat("own", 0600));
  CAN(stat("own", &s));
  CAN(statx(AT_FDCWD, "own", 0, STATX_SIZE, &x));
  CAN(fstat(0, &s));
  CAN(stat("/dev/stdin", &s) == 0 && s.st_size == strlen(folder) + 1 ? 0 : -1);
  CAN(stat("/proc/self/status", &s));
  CAN(readlink("/proc/self/exe", text, 99));
  pthread_create(&thread, 0, swap, 0);
  for (int i = 0; i < 300; i++) SEES(stat(moving, &s));
  if (chdir(folder) == 0) SEES(stat("tests/1.ans", &s));
  puts("done");
})";

class Metadata : public Walled {
 protected:
  void prepare() const {
    expect_done(path().string() + "\n");
    fs::create_symlink("tests/1.ans", path() / "link");
    write("class/peek.c", kPeeker);
  }
};
INSTANTIATE_TEST_SUITE_P(IsolationLayers, Metadata, testing::ValuesIn(each_wall_alone()),
                         testing::PrintToStringParamName());

TEST_P(Metadata, AnAnswersSizeCannotBeLearnt) {
  prepare();
  EXPECT_THAT(judged("class/peek.c", wall()), Gets("AC", ""));
  EXPECT_THAT(judged("class/peek.c", "none"), Gets("WA", "stat(answer"));
}

TEST_P(Metadata, WhereItCanGradeSaysSo) {
  prepare();
  const auto warns = [&](const Launch& launch) {
    const auto outcome = grader(
        {"grade", "tests", "class", "--out", "marks", "--isolation", wall(), "--json"}, launch);
    return contains(outcome.json().at("warnings").dump(), "size of an answer file");
  };
  EXPECT_FALSE(warns({}));
  EXPECT_EQ(warns({.before_exec = refuse_seccomp_listeners}), wall() == "landlock");
}

}  // namespace
}  // namespace grader::e2e
