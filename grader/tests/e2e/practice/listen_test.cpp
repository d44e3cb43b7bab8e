
#include <csignal>
#include "tests/e2e/practice/practice.hpp"
#include "tests/e2e/served.hpp"

namespace grader::e2e {
namespace {

class Listen : public Practice {
 protected:
  void SetUp() override {
    write("start.cpp", "// mine\n");
    running_ = std::unique_ptr<Running>(new Running(
        start({"listen", "in", "--port", "0", "--template", "start.cpp", "--json"}, own())));
    wait_until([&] { return running_->out_so_far().ends_with('\n'); });
    address_ = Json::parse(running_->out_so_far())["listening"]["address"];
    port_ = address_.substr(address_.find(':') + 1);
  }

  // The reply's status. `headers` replace the usual ones.
  int send(const std::string& body, const std::map<std::string, std::string>& headers = {},
           const std::string& method = "POST") const {
    auto all = headers;
    all.insert({{"Host", address_}, {"Content-Type", "application/json"}});
    return send_http(std::stoi(port_), method, "/", all, body).status;
  }
  Strings folders(const std::string& in = "in") const {
    Strings names;
    for (const auto& entry : fs::directory_iterator(path() / in))
      names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
  }

  std::unique_ptr<Running> running_;
  std::string address_, port_;
};

TEST_F(Listen, AContestBecomesFoldersInWhichJudgeWorks) {
  auto files = payload("B: 파일 'I/O'");
  files["input"] = {{"type", "file"}, {"fileName", "sum.in"}};
  files["output"] = {{"type", "file"}, {"fileName", "sum.out"}};
  EXPECT_EQ(send(payload().dump(), {{"Origin", "moz-extension://1234"}}), 200);
  EXPECT_EQ(send(files.dump(), {{"Content-Type", "application/json; charset=utf-8"}}), 200);
  ASSERT_EQ(folders(), (Strings{"a-sum", "b-파일-i-o"}));
  EXPECT_EQ(read("in/a-sum/main.cpp"), "// mine\n");
  write("in/a-sum/main.cpp", kSumInC);
  const auto outcome = json({"judge", "main.cpp"}, "in/a-sum");
  EXPECT_THAT(outcome, Gets("AC", ""));
  EXPECT_EQ(test_names(outcome), (Strings{"sample-1", "sample-2"}));
  EXPECT_EQ(outcome.json()["problems"][0]["time_limit_ms"], 1500);
  EXPECT_EQ(outcome.json()["problems"][0]["memory_limit_kib"], 64 * 1024);
  write("in/b-파일-i-o/a.py",
        "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'), "
        "flush=True)\n");
  EXPECT_THAT(json({"judge", "in/b-파일-i-o/a.py"}), Gets("AC", ""));
}

TEST_F(Listen, ASecondArrivalReplacesNothingAndANamesakeGetsItsOwnFolder) {
  auto problem = payload();
  send(problem.dump());
  write("in/a-sum/main.cpp", "my work");
  write("in/a-sum/tests/sample-1.ans", "my answer");
  problem["tests"].push_back({{"input", "0 0\n"}, {"output", "0\n"}});
  send(problem.dump());
  EXPECT_EQ(read("in/a-sum/main.cpp"), "my work");
  EXPECT_EQ(read("in/a-sum/tests/sample-1.ans"), "my answer");
  EXPECT_EQ(folders("in/a-sum/tests").size(), 6U);
  problem["url"] = "https://codeforces.com/contest/2/problem/A";
  send(problem.dump());
  EXPECT_EQ(folders(), (Strings{"a-sum", "a-sum-2"}));
}

TEST_F(Listen, WhatAWebPageCanSendIsRefused) {
  const auto body = payload().dump();
  for (const char* origin : {"https://example.com", "http://localhost:3000", "null"})
    EXPECT_EQ(send(body, {{"Origin", origin}}), 403);
  EXPECT_EQ(send(body, {{"Host", "localhost.example.com:" + port_}}), 403);
  EXPECT_EQ(send(body, {{"Content-Type", "text/plain; application/json"}}), 415);
  EXPECT_EQ(send("", {}, "OPTIONS"), 405);
  EXPECT_THAT(folders(), testing::IsEmpty());
}

TEST_F(Listen, NoNameOrLinkLeadsOutOfTheFolder) {
  fs::create_directory(path() / "outside");
  fs::create_directory_symlink("../outside", path() / "in/a-sum");
  for (const std::string& name : Strings{"A. Sum", "../outside/x", "/outside", "..", "-rf",
                                         "a\x1b[2J\nchecker: x", std::string(5000, 'x')})
    EXPECT_EQ(send(payload(name).dump()), 200) << name;
  EXPECT_EQ(folders(), (Strings{"a-2j-checker-x", "a-sum", "a-sum-2", "outside", "outside-x",
                                "problem", "rf", std::string(80, 'x')}));
  EXPECT_THAT(json({"judge", write("in/a-2j-checker-x/a.c", kSumInC)}), Gets("AC", ""));
  fs::remove_all(path() / "in/a-sum-2/tests");
  fs::create_directory_symlink("../../outside", path() / "in/a-sum-2/tests");
  EXPECT_EQ(send(payload().dump()), 400);
  auto problem = payload("Files");
  problem["input"] = {{"type", "file"}, {"fileName", "../../outside/x"}};
  EXPECT_EQ(send(problem.dump()), 400);
  EXPECT_THAT(folders("outside"), testing::IsEmpty());
}

TEST_F(Listen, BadOrOversizedRequestsAreRefusedAndItGoesOn) {
  for (const std::string& body : Strings{"", "{", "[]", R"({"tests": [1]})",
                                         R"({"name": 1, "tests": []})", std::string(50'000, '[')})
    EXPECT_EQ(send(body), 400) << cut(body, 40);
  EXPECT_EQ(send("", {{"Content-Length", "999999999"}}), 413);
  EXPECT_EQ(send(R"({"tests": [], "timeLimit": null, "memoryLimit": 0})"), 200);
  EXPECT_THAT(grader({"listen", "--port", port_}), is_refused_with({port_ + " is taken"}));
  ::kill(running_->pid(), SIGTERM);
  EXPECT_EQ(running_->wait().status, 128 + SIGTERM);
}

}  // namespace
}  // namespace grader::e2e
