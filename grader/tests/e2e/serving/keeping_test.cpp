#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "tests/e2e/serving/serving.hpp"

namespace grader::e2e {
namespace {

TEST_F(Serving, ARushWithAKillInItsMiddleLosesAndDuplicatesNothing) {
  constexpr int kStudents = 24;
  std::string roster = "student,student_id,role\ntess,t1,staff\n";
  for (int i = 0; i < kStudents; ++i) roster += fmt::format("s{0},{0},\n", i);
  write("roster.csv", roster);
  serve();
  std::vector<Json> ids(kStudents);
  std::atomic<int> acknowledged = 0;
  {
    std::vector<std::jthread> students;
    students.reserve(kStudents);
    for (int i = 0; i < kStudents; ++i) {
      students.emplace_back([&, i] {
        wait_until([&] {
          const auto reply =
              server().submit(fmt::format("s{}", i), kSum, "sum.c",
                              adder(fmt::format("b += {}; // {} {}", i % 2, i, ::getpid())));
          if (reply.status == 201 && !reply.body.empty()) ids[i] = reply.json()["id"];
          return !ids[i].is_null();
        });
        ++acknowledged;
      });
    }
    while (acknowledged < kStudents / 2) std::this_thread::yield();
    server().restart();
  }
  for (int i = 0; i < kStudents; ++i)
    EXPECT_EQ(server().result(fmt::format("s{}", i), ids[i])["verdict"], i % 2 == 0 ? "AC" : "WA");
  EXPECT_THAT(server().get("tess", "/staff/hw").body, HasSubstr("24 submissions in all"));
}

TEST_F(Serving, ASubmissionKeepsItsTimeOfArrivalAcrossARestart) {
  serve();
  const auto slow = adder("usleep(400000); // " + path().string());
  const auto id = hand_in("ada", slow);
  const auto arrived = server().get("ada", "/api/submissions/" + id.dump()).json()["arrived"];
  ::kill(server().process().pid(), SIGTERM);
  EXPECT_EQ(server().process().wait().status, 128 + SIGTERM);
  server().restart();
  const auto result = server().result("ada", id);
  EXPECT_EQ(result["verdict"], "AC");
  EXPECT_EQ(result["arrived"], arrived);
}

TEST_F(Serving, ADiskThatTakesNoMoreRefusesClearlyAndRecovers) {
  serve();
  judged("ada", adder());
  const auto limit_files_to = [&](rlim_t size) {
    const rlimit limit{size, RLIM_INFINITY};
    ASSERT_EQ(::prlimit(server().process().pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  };
  limit_files_to(4096);
  const auto refused = server().submit("ben", kSum, "sum.c", adder());
  EXPECT_EQ(refused.status, 507);
  EXPECT_THAT(refused.body, HasSubstr("Nothing was saved"));
  EXPECT_THAT(server().get("ben", "/").body, HasSubstr("0 of 50 attempts"));
  limit_files_to(RLIM_INFINITY);
  EXPECT_EQ(judged("ben", adder())["verdict"], "AC");
}

TEST_F(Serving, AJudgeErrorUsesNoAttemptAndIsRetried) {
  write("config/problems/sum.yaml", read("config/problems/sum.yaml") + "checker: check.c\n");
  const auto checker = [](const std::string& on_42) {
    return "#include <stdio.h>\nint main(int n, char** w) { long a = 0, b = 1; fscanf(fopen(w[2], "
           "\"r\"), "
           "\"%ld\", &a); fscanf(fopen(w[3], \"r\"), \"%ld\", &b); if (a == 42) " +
           on_42 + "; return a != b; }\n";
  };
  write("generators/sum/check.c", checker("__builtin_trap()"));
  assign("max_attempts: 1\n");
  serve();
  const auto id = hand_in("ada", adder("a = 42, b = 0;"));
  const auto failed = server().result("ada", id);
  EXPECT_EQ(failed["verdict"], "JE");
  EXPECT_THAT(failed.dump(), Not(HasSubstr("check.c")));
  EXPECT_THAT(server().get("ada", "/").body, HasSubstr("0 of 1 attempt"));
  write("generators/sum/check.c", checker("return 1"));
  EXPECT_EQ(server().result("ada", id, true)["verdict"], "WA");
}

TEST_F(Serving, ABackupOfARunningServerOpensWhole) {
  serve();
  const auto id = judged("ada", adder())["id"];
  EXPECT_EQ(grader({"serve", "--data", "course", "--backup", "copy.sqlite"}).status, 0);
  EXPECT_THAT(server().get("tess", "/backup.sqlite").body, testing::StartsWith("SQLite format 3"));
  ::kill(server().process().pid(), SIGKILL);
  server().process().wait();
  fs::remove_all(path() / "course");
  write("course/server.sqlite", read("copy.sqlite"));
  server().restart();
  EXPECT_EQ(server().result("ada", id)["score"], 100);

  auto later = read("copy.sqlite");
  later[63] = 2;  // user_version
  write("later/server.sqlite", later);
  EXPECT_THAT(
      grader({"serve", "hw.yaml", "--roster", "roster.csv", "--data", "later", "--listen", "0"}),
      is_refused_with({"has format 2", "upgrade"}));
}

TEST_F(Serving, EditsTakeEffectAndABrokenOneLeavesTheLastGoodVersion) {
  serve();
  write("hw.yaml", "title: Renamed\nproblems: {sum: 90, tests: 10}\n");
  wait_for_page("ada", "/", "Renamed");
  EXPECT_EQ(server().submit("ada", "hw/problems/tests", "a.c", adder()).status, 201);
  write("hw.yaml", "title: Broken\nproblems: {sum: 90}\ndeu: 1\n");
  wait_for_page("tess", "/staff/hw", "hw.yaml:3");
  EXPECT_THAT(server().process().err_so_far(), HasSubstr("hw.yaml:3"));
  EXPECT_THAT(server().get("ada", "/").body,
              testing::AllOf(HasSubstr("Renamed"), Not(HasSubstr("hw.yaml"))));

  write("roster.csv",
        "\xef\xbb\xbfStudent;Student ID;Role\r\nAda <b>;01001;\r\ncy;1003;\r\ntess;t1;staff\r\n");
  wait_for_page("ada", "/", "Ada &lt;b&gt;");
  EXPECT_EQ(server().get("ben", "/").status, 401);
  server().read_links();
  EXPECT_EQ(judged("cy", adder())["verdict"], "AC");
  write("roster.csv", "student,student_id\nada,1\nbob,1\n");
  wait_for_page("tess", "/", "roster.csv:3");
  EXPECT_EQ(server().get("cy", "/").status, 200);
}

}  // namespace
}  // namespace grader::e2e
