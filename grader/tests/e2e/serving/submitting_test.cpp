#include "base/archive/zip_writer.hpp"
#include "tests/e2e/serving/serving.hpp"

namespace grader::e2e {
namespace {

TEST_F(Serving, AStudentGetsAVerdictAndThenASmallFailingInput) {
  serve();
  const auto right = judged("ada", adder());
  EXPECT_EQ(right["verdict"], "AC");
  EXPECT_EQ(right["score"], 100);
  const auto wrong = judged("ben", wrong_when_large());
  EXPECT_EQ(wrong["verdict"], "WA");
  EXPECT_EQ(wrong["score"], 40);
  EXPECT_EQ(wrong["groups"][2],
            Json::parse(R"({"name":"large","verdict":"WA","points":0,"max_points":60})"));
  ASSERT_EQ(wrong["examples"].size(), 1U) << wrong;
  EXPECT_GE(std::stoi(wrong["examples"][0]["input"].get<std::string>()), 1000);
  const auto broken = judged("ben", "int main() { oops }");
  EXPECT_EQ(broken["verdict"], "CE");
  EXPECT_THAT(broken["message"], HasSubstr("sum.c:1"));
  const auto crash = judged("ben", adder("if (a == 1) *(volatile int*)0 = 1;"));
  EXPECT_THAT(crash["examples"][0]["explanation"], HasSubstr("sum.c:6"));
}

TEST_F(Serving, NothingOfAHiddenTestReachesAStudent) {
  serve();
  const auto id = hand_in("ben", adder("if (a > 70000) { fprintf(stderr, \"%ld\", a); "
                                       "printf(\"%ld\", a); *(volatile int*)0 = 1; }"));
  const auto result = server().result("ben", id, true);
  EXPECT_EQ(result["verdict"], "RE");
  ASSERT_EQ(result["tests"].size(), 1U);
  EXPECT_EQ(result["tests"][0]["name"], "sample");
  const auto page = "/submissions/" + id.dump();
  for (const auto& text :
       {result.dump(), server().get("ben", page).body, server().get("ben", kSumPage).body}) {
    for (const char* secret :
         {"70123", "80456", "secret-a", "sum.c:6", "SIGSEGV", "egmentation", "use long"})
      EXPECT_THAT(text, Not(HasSubstr(secret)));
  }
  EXPECT_THAT(server().get("tess", page).body,
              testing::AllOf(HasSubstr("70123"), HasSubstr("sum.c:6")));
}

TEST_F(Serving, AStudentDownloadsTheStarterFiles) {
  write("generators/sum/starter/sum.c", "int main() {}\n");
  const auto reply = serve().get("ada", std::string(kSumPage) + "/starter.zip");
  ASSERT_EQ(reply.status, 200) << reply;
  EXPECT_THAT(reply.body, testing::StartsWith("PK"));
  EXPECT_THAT(reply.body, HasSubstr("sum.c"));
}

TEST_F(Serving, AttemptsAndExamplesAreCapped) {
  assign("max_attempts: 2\nmax_examples: 1\n");
  serve();
  EXPECT_EQ(server().submit("ben", kSum, "notes.txt", "no program").status, 400);
  EXPECT_EQ(judged("ben", wrong_when_large())["examples"].size(), 1U);
  EXPECT_EQ(judged("ben", adder("if (a > 2999) a = 0;"))["examples"].size(), 0U);
  const auto third = server().submit("ben", kSum, "sum.c", adder());
  EXPECT_EQ(third.status, 403);
  EXPECT_THAT(third.body, HasSubstr("all 2 attempts"));
  EXPECT_EQ(judged("ada", wrong_when_large())["examples"].size(), 1U);
}

TEST_F(Serving, AnOwnInputUsesNoAttemptAndNoReference) {
  assign("max_attempts: 1\n");
  serve();
  const auto run = [&](const std::string& source, const std::string& words) {
    EXPECT_EQ(server()
                  .post("ada", std::string(kSumPage) + "/runs",
                        {{"code", source}, {"language", ".c"}, {"input", "4000 321\r\n"}})
                  .status,
              303);
    wait_for_page("ada", "/run", words);
  };
  run(wrong_when_large(), "5321");
  EXPECT_THAT(server().get("ada", "/run").body, Not(HasSubstr("4321")));
  EXPECT_EQ(server().get("ben", "/run").status, 404);
  run(adder("*(volatile int*)0 = 1;"), "main.c:6");
  run("oops", "does not compile");
  EXPECT_EQ(judged("ada", adder())["verdict"], "AC");
}

TEST_F(Serving, AProgramCannotReadTheDataFolderOrTheRoster) {
  serve();
  for (const std::string name : {"course/links.csv", "course/server.sqlite", "roster.csv"}) {
    const auto file = '"' + (path() / name).string() + '"';
    EXPECT_EQ(judged("ada", adder("if (fopen(" + file + ", \"r\")) return 1;"))["verdict"], "AC");
    const auto included = judged("ada", "#include " + file + "\n" + adder());
    EXPECT_EQ(included["verdict"], "CE");
    EXPECT_THAT(included.dump(), Not(HasSubstr("1002")));
  }
}

TEST_F(Serving, FilesComeAloneTogetherOrInAZipAndStayInTheirFolder) {
  serve();
  const std::string route = "/api/assignments/hw/problems/sum/submissions";
  const std::string main = "#include \"add.h\"\n" + adder("b = same(b);");
  const std::string header = "static long same(long x) { return x; }\n";
  ZipWriter zip(path() / "work.zip");
  zip.add("My work/main.c", main);
  zip.add("My work/add.h", header);
  zip.add("__MACOSX/My work/._main.c", "junk");
  zip.finish();
  for (const auto& parts :
       std::vector<std::vector<Part>>{{{"file", main, "../../main.c"},
                                       {"file", header, "C:\\add.h"},
                                       {"file", "", "empty.txt"}},
                                      {{"file", read("work.zip"), "work.ZIP"}}}) {
    const auto reply = server().post("ada", route, parts);
    ASSERT_EQ(reply.status, 201) << reply;
    EXPECT_EQ(server().result("ada", reply.json()["id"])["verdict"], "AC");
  }
  for (const auto& [parts, words] : std::vector<std::pair<std::vector<Part>, std::string>>{
           {{}, "no source file"},
           {{{"file", adder(), "a.c"}, {"file", adder(), "a.c"}}, "two files are called"},
           {{{"file", adder(), "a.c"}, {"file", wrong_when_large(), "b.c"}},
            "several files have a main"},
           {{{"file", "PK", "a.zip"}}, "a.zip"}}) {
    const auto reply = server().post("ada", route, parts);
    EXPECT_EQ(reply.status, 400);
    EXPECT_THAT(reply.body, testing::AllOf(HasSubstr(words), Not(HasSubstr("/tmp/"))));
  }
}

TEST_F(Serving, UploadsAreLimitedInSizeAndRateForEachPerson) {
  serve();
  const std::string route = "/api/assignments/hw/problems/sum/submissions";
  Headers headers{{"Authorization", "Bearer " + server().token("ada")},
                  {"Content-Type", kMultipart}};
  const auto whole = multipart({{"file", adder(), "sum.c"}});
  EXPECT_EQ(
      send_http(server().port(), "POST", route, headers, whole.substr(0, whole.size() - 30)).status,
      400);
  headers["Content-Length"] = "999999999";
  EXPECT_EQ(send_http(server().port(), "POST", route, headers).status, 413);
  int status = 0;
  for (int i = 0; i < 2000 && status != 429; ++i) status = server().post("ada", route).status;
  EXPECT_EQ(status, 429);
  EXPECT_EQ(judged("ben", adder())["verdict"], "AC");
}

TEST_F(Serving, AFloodOfEndlessLoopsDelaysOnlyItsAuthor) {
  serve();
  Json last;
  for (int i = 0; i < 20; ++i)
    last = hand_in("ben", adder("for (;;) a += " + std::to_string(i) + ";"));
  EXPECT_EQ(server().result("ada", hand_in("ada", adder()))["verdict"], "AC");
  EXPECT_EQ(server().get("ben", "/api/submissions/" + last.dump()).json()["status"], "queued");
}

TEST_F(Serving, WithNoArgumentsItPrintsALinkToTheBundledProblems) {
  fs::create_directory(path() / "empty");
  fs::remove_all(path() / "config");
  Served local({grader_binary(), "serve", "--cache-dir", shared_cache()},
               {.folder = path() / "empty"});
  const std::string link = Json::parse(local.process().out_so_far())["serving"]["link"];
  const auto cookie =
      send_http(local.port(), "GET", link.substr(local.url().size())).header("Set-Cookie");
  EXPECT_THAT(
      send_http(local.port(), "GET", "/", {{"Cookie", cookie.substr(0, cookie.find(';'))}}).body,
      testing::AllOf(HasSubstr("Castle"), HasSubstr("Taxicab")));
}

}  // namespace
}  // namespace grader::e2e
