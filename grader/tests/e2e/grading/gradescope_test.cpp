#include <csignal>
#include <thread>

#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

class Gradescope : public Grading {
 protected:
  Json results(int status, Strings flags = {}) const {
    flags.insert(flags.end(), {"--gradescope", "results.json", "--feedback-seconds", "0"});
    const auto outcome = grade(flags);
    EXPECT_EQ(outcome.status, status) << outcome;
    return Json::parse(read("results.json"));
  }

  // The tree that Gradescope makes, as setup.sh leaves it.
  Json run_autograder(const std::string& settings) const {
    write("source/settings.sh", settings);
    make_folders(path() / "grader/bin");
    std::error_code ignored;
    fs::create_symlink(grader_binary(), path() / "grader/bin/grader", ignored);
    Running({source_folder() / "examples/gradescope/run_autograder"},
            {.environment = {"AUTOGRADER_ROOT=" + path().native()}, .folder = path()})
        .wait();
    return Json::parse(read("results/results.json"));
  }

  static void expect_apology(const Json& document) {
    EXPECT_EQ(document["score"], 0);
    EXPECT_EQ(document["output_format"], "text");
    EXPECT_EQ(document["extra_data"]["judge_error"], true);
    EXPECT_THAT(document["output"].get<std::string>(), HasSubstr("not your fault"));
  }
};

TEST_F(Gradescope, TakesFlatFilesForOneStudentsProgram) {
  write("class/kim.c", "#include \"lee.h\"\n" + adder("a = same(a);"));
  write("class/lee.h", "long same(long a) { return a; }\n");
  write("class/notes.txt", "hello");
  const auto document = results(0, {"--gradescope-points", "12.5"});
  EXPECT_EQ(document["score"], 12.5);
  EXPECT_EQ(document["tests"][0]["max_score"], 12.5);
  EXPECT_EQ(document["tests"][0]["status"], "passed");
}

TEST_F(Gradescope, ShowsNothingOfHiddenTestsUnlessAsked) {
  write("class/a.c", wrong_when_large());
  const auto document = results(0);
  EXPECT_EQ(document["score"], scores_in(grade()).at("a"));
  EXPECT_EQ(document["stdout_visibility"], "hidden");
  for (const char* secret : {"70123", "70132", "71132", "t2"}) {
    EXPECT_THAT(document.dump(), Not(HasSubstr(secret)));
  }
  EXPECT_THAT(results(0, {"--show-hidden"}).dump(), HasSubstr("70132"));
}

TEST_F(Gradescope, TellsWhatToSubmitWhenNothingCanBeGraded) {
  make_folders(path() / "class");
  EXPECT_THAT(results(0)["tests"][0].dump(), HasSubstr("No program was found"));
  write("class/one.c", adder());
  write("class/two.c", wrong_when_large());
  const auto document = results(0);
  EXPECT_EQ(document["score"], 0);
  EXPECT_THAT(document["tests"][0].dump(), HasSubstr("not clear which file"));
}

TEST_F(Gradescope, ApologisesForABadFlagAndForAJudgeError) {
  write("class/a.c", adder());
  expect_apology(results(2, {"--gradescope-points", "x"}));
  expect_apology(results(2, {"--gradescope-points", "1000001"}));
  write("check.c", "int main() { return 3; }\n");
  expect_apology(results(3, {"--checker", "check.c"}));
}

TEST_F(Gradescope, LeavesAValidFileWhenKilled) {
  write("class/a.c", adder("sleep(100);"));
  auto running = start(grade_command({"--gradescope", "results.json", "--time-limit", "20"}));
  for (int i = 0; i < 6000 && !is_file(path() / "results.json"); ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  ::kill(running.pid(), SIGKILL);
  running.wait();
  expect_apology(Json::parse(read("results.json")));
}

TEST_F(Gradescope, TheExampleScriptGradesAndSurvivesBadSettings) {
  write("submission/a.c", adder());
  write("source/sum/1.in", "1 2\n");
  write("source/sum/1.out", "3\n");
  EXPECT_EQ(run_autograder("\xef\xbb\xbfproblem=sum\r\npoints=20\r\n")["score"], 20);
  expect_apology(run_autograder("problem=absent\n"));
  expect_apology(run_autograder("problem=sum\nflags=(--no-such-flag)\n"));
  expect_apology(run_autograder("problem=(\n"));
}

}  // namespace
}  // namespace grader::e2e
