#include <fmt/format.h>
#include <sys/socket.h>

#include "base/pattern.hpp"
#include "base/process.hpp"
#include "tests/e2e/serving/serving.hpp"

namespace grader::e2e {
namespace {

// The statuses for nobody, another student, the owner and staff. The routes themselves are read
// from the server's table, so a new one fails this test until it is listed here.
TEST_F(Serving, EveryRouteChecksPermission) {
  using Statuses = std::array<int, 4>;
  const Statuses member{401, 200, 200, 200}, owner{401, 404, 200, 200}, staff{401, 403, 403, 200};
  const Statuses all_404{404, 404, 404, 404}, member_400{401, 400, 400, 400};
  const Statuses staff_303{401, 403, 403, 303}, staff_400{401, 403, 403, 400};
  const std::string problem = "/assignments/{assignment}/problems/{problem}";
  const std::string student = "/staff/{assignment}/students/{student}";
  std::map<std::string, Statuses> expected{
      {"GET /link/{name}", {401, 401, 401, 401}},
      {"POST /link/{name}", {401, 401, 401, 401}},
      {"POST /sign-out", {401, 303, 303, 303}},
      {"GET /assets/{name}", all_404},
      {"GET /katex/{name}", all_404},
      {"GET /katex/fonts/{name}", all_404},
      {"GET /", member},
      {"GET " + problem, member},
      {"GET " + problem + "/files/{name}", member},
      {"GET " + problem + "/starter.zip", {401, 404, 404, 404}},
      {"POST " + problem + "/submissions", member_400},
      {"POST " + problem + "/runs", member_400},
      {"GET /run", {401, 404, 404, 404}},
      {"GET /submissions/{submission}", owner},
      {"GET /staff/{assignment}", staff},
      {"GET /staff/{assignment}/report", staff},
      {"GET /staff/{assignment}/gradebook.csv", staff},
      {"GET /staff/{assignment}/submissions.zip", staff},
      {"POST /staff/{assignment}/fill", staff_400},
      {"POST /staff/{assignment}/rejudge", staff_303},
      {"GET " + student, staff},
      {"POST " + student + "/review", staff_303},
      {"POST " + student + "/extension", staff_400},
      {"POST " + student + "/link", staff},
      {"POST " + student + "/problems/{problem}", staff_400},
      {"GET /backup.sqlite", staff},
      {"POST /api" + problem + "/submissions", member_400},
      {"GET /api/submissions/{submission}", owner},
      {"GET /api/assignments/{assignment}/gradebook.csv", staff},
      {"GET /api/assignments/{assignment}/submissions.zip", staff}};
  write("roster.csv", read("roster.csv") + "aaron,1000,\n");  // the first, whose link is replaced
  write("later.yaml",
        "title: Secret exam\nproblems: {sum: 1}\ntimezone: UTC\nopens: " + hours_from_now(2));
  serve({"later.yaml"});
  const auto id = judged("ada", adder())["id"].dump();
  const Pattern row(R"re(^ *\{"(GET|POST)", "([^"]*)")re");
  const auto table = read(source_folder() / "grader/server/web/routes.cpp");
  for (const auto line : split_lines(table)) {
    const auto route = row.find(line).value_or(Strings());
    if (route.empty()) continue;
    const auto ask = [&](const std::string& who, const std::string& assignment) {
      auto address = route[2];
      for (const auto& [name, value] : Headers{{"{assignment}", assignment},
                                               {"{problem}", "sum"},
                                               {"{student}", "1"},
                                               {"{name}", "0"},
                                               {"{submission}", id}})
        address = replace_all(address, name, value);
      return route[1] == "GET" ? server().get(who, address) : server().post(who, address);
    };
    const auto name = route[1] + " " + route[2];
    EXPECT_EQ((Statuses{ask("", "hw").status, ask("ben", "hw").status, ask("ada", "hw").status,
                        ask("tess", "hw").status}),
              expected[name])
        << name;
    expected.erase(name);
    if (!contains(name, "{assignment}")) continue;
    const auto unopened = ask("ada", "later");
    EXPECT_THAT(unopened.status, testing::AnyOf(403, 404)) << name;
    EXPECT_EQ(unopened.body, ask("ada", "nothing").body) << name;
  }
  EXPECT_THAT(expected, testing::IsEmpty());
  EXPECT_THAT(server().get("ada", "/").body, Not(HasSubstr("Secret exam")));
  EXPECT_THAT(server().get("tess", "/").body, HasSubstr("Secret exam"));
}

TEST_F(Serving, TokensAreOnlyInLinksCsvWhichIsNeverReadBack) {
  serve();
  judged("ada", adder());
  EXPECT_EQ(fs::status(path() / "course/links.csv").permissions(), fs::perms(0600));
  EXPECT_THAT(read("course/links.csv"),
              testing::StartsWith("student,student_id,role,token,link\r\nada,1001,student,"));
  fs::remove(path() / "course/links.csv");
  auto everything = server().process().out_so_far() + server().process().err_so_far() +
                    server().get("ada", "/").body;
  for (const auto& file : fs::directory_iterator(path() / "course"))
    everything += read(file.path());
  EXPECT_FALSE(contains(everything, server().token("ada")));
  server().restart();
  EXPECT_EQ(server().get("ada", "/").status, 200);
  EXPECT_FALSE(fs::exists(path() / "course/links.csv"));
  const auto replaced = grader(
      {"serve", "hw.yaml", "--roster", "roster.csv", "--data", "course", "--new-link", "tess"});
  EXPECT_EQ(server().get("tess", "/").status, 401);
  EXPECT_EQ(
      server().get("", std::string(trim(replaced.out.substr(replaced.out.find("/link/"))))).status,
      303);
}

TEST_F(Serving, AnotherSiteCanNeitherPostNorRebindNorSwapTheAccount) {
  const auto port = serve().port();
  const auto entered = server().get("", "/link/" + server().token("ada"));
  EXPECT_EQ(entered.header("Referrer-Policy"), "no-referrer");
  const auto cookie = entered.header("Set-Cookie");
  EXPECT_THAT(cookie, HasSubstr("HttpOnly; SameSite=Lax"));
  Headers headers{{"Cookie", cookie.substr(0, cookie.find(';'))}, {"Content-Type", kMultipart}};
  const auto page = send_http(port, "GET", kSumPage, headers);
  EXPECT_THAT(page.header("Content-Security-Policy"),
              testing::AllOf(HasSubstr("default-src 'none'"), Not(HasSubstr("unsafe"))));
  const auto csrf = page.body.substr(page.body.find("name=\"csrf\" value=\"") + 19, 64);
  const auto post = [&](const std::string& prefix, const std::string& token) {
    return send_http(port, "POST", prefix + kSumPage + "/submissions", headers,
                     multipart({{"csrf", token}, {"file", adder(), "sum.c"}}))
        .status;
  };
  EXPECT_EQ(post("", ""), 403);
  EXPECT_EQ(post("", std::string(64, '0')), 403);
  EXPECT_EQ(post("/api", csrf), 401);
  EXPECT_EQ(post("", csrf), 303);
  headers["Sec-Fetch-Site"] = "cross-site";
  EXPECT_EQ(post("", csrf), 403);
  EXPECT_EQ(send_http(port, "GET", "/link/" + server().token("ben"), headers).header("Set-Cookie"),
            "");
  headers["Host"] = fmt::format("localhost.example.com:{}", port);
  EXPECT_EQ(send_http(port, "GET", "/", headers).status, 403);
}

TEST_F(Serving, UnsafeOrUnclearSettingsAreRefused) {
  const auto refusal = [&](Strings flags) {
    flags.insert(flags.begin(), {"serve", "hw.yaml", "--roster", "roster.csv", "--data", "course"});
    return grader(flags);
  };
  // An address for documentation, which no machine has.
  EXPECT_THAT(refusal({"--listen", "192.0.2.1:8080"}),
              is_refused_with({"without TLS", "--allow-eavesdropping"}));
  EXPECT_THAT(refusal({"--listen", "0", "--isolation", "none"}),
              is_refused_with({"could read every test"}));
  EXPECT_THAT(refusal({"--listen", "0", "--tls-cert", "hw.yaml", "--tls-key", "hw.yaml"}),
              is_refused_with({"PEM"}));
  EXPECT_THAT(refusal({"--url", "https://example.edu/judge"}), is_refused_with({"without a path"}));
  fs::remove_all(path() / "course");
  serve();
  EXPECT_THAT(refusal({"--listen", "0"}), is_refused_with({"another server is using"}));
}

TEST_F(Serving, ItSpeaksTls) {
  if (executables_named("openssl").empty() || executables_named("curl").empty())
    GTEST_SKIP() << "this needs openssl and curl";
  const auto run = [&](const std::string& command) {
    return Running(split_words(command), {.folder = path()}).wait();
  };
  run("openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test "
      "-addext subjectAltName=IP:127.0.0.1");
  serve({"--tls-cert", "cert.pem", "--tls-key", "key.pem"});
  const auto link =
      fmt::format("https://127.0.0.1:{}/link/{}", server().port(), server().token("ada"));
  EXPECT_THAT(read("course/links.csv"), HasSubstr(link));
  EXPECT_THAT(run("curl -si --noproxy * --cacert cert.pem " + link).out, HasSubstr("; Secure"));
}

TEST_F(Serving, ATricklingConnectionIsEndedAndBlocksNobody) {
  serve();
  std::vector<Fd> idle(200);
  for (auto& socket : idle) socket = connect_to(server().port());
  const Fd slow = connect_to(server().port());
  write_all(slow.get(), "GET / HTTP/1.1\r\nX: ", "a request");
  EXPECT_EQ(server().get("ada", "/").status, 200);
  bool is_ended = false;
  wait_until([&] { return is_ended = is_ended || ::send(slow.get(), "x", 1, MSG_NOSIGNAL) < 0; });
  EXPECT_TRUE(is_ended);
}

}  // namespace
}  // namespace grader::e2e
