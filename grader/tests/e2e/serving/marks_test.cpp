#include "tests/e2e/serving/serving.hpp"

namespace grader::e2e {
namespace {

class ServedMarks : public Serving, public testing::WithParamInterface<const char*> {};

TEST_P(ServedMarks, AreThoseOfGradeOnTheDownloadAlsoInShards) {
  write("roster.csv", read("roster.csv") + "cy,1003,\ndee,1004,\neli,1005,\n");
  write("hw.yaml",
        "problems: {sum: 60, tests: 30}\nmanual: {style: 10}\ntimezone: UTC\ndue: " +
            hours_from_now(-30) +
            "\nlate: {per_day: 10%, cutoff: 3d}\nextensions: {cy: 1d}\nattempt: " + GetParam());
  serve();
  judged("ada", adder());
  judged("ada", wrong_when_large());
  judged("ben", "oops int main() {}");
  judged("cy", wrong_when_large());
  judged("cy", adder());
  judged("dee", adder());
  judged("tess", adder());
  server().result(
      "ben", server().submit("ben", "hw/problems/tests", "my sum.py", "print(3)\n").json()["id"],
      true);
  EXPECT_EQ(server().post("tess", "/staff/hw/students/4/extension", {{"extension", "2d"}}).status,
            303);
  const auto review = [&](const char* part, const char* points) {
    return server()
        .post("tess", "/staff/hw/students/1/review", {{"part", part}, {"points", points}})
        .status;
  };
  EXPECT_EQ(review("style", "7,5"), 303);
  EXPECT_EQ(review("sum", "-6"), 303);
  EXPECT_EQ(review("style", "11"), 400);

  const auto served = gradebook();
  // (60 or 24, less 6, and 7.5) at 80%; 60 at 90%; and 60.
  for (const char* ending : {std::string(GetParam()) == "best" ? ",49.2\r\nben" : ",20.4\r\nben",
                             ",54\r\ndee", ",60\r\neli"})
    EXPECT_THAT(served, HasSubstr(ending));
  EXPECT_THAT(served, Not(HasSubstr("tess")));
  write("all.zip", server().get("tess", "/api/assignments/hw/submissions.zip").body);
  const auto graded = grader({"grade", "hw.yaml", "all.zip", "--out", "marks"});
  ASSERT_EQ(graded.status, 0) << graded;
  EXPECT_EQ(read("marks/gradebook.csv"), served);
  grader({"grade", "hw.yaml", "all.zip", "--out", "one", "--shard", "1/2"});
  grader({"grade", "hw.yaml", "all.zip", "--out", "two", "--shard", "2/2"});
  const auto merged = grader({"merge", "one", "two", "--out", "merged"});
  ASSERT_EQ(merged.status, 0) << merged;
  EXPECT_EQ(read("merged/gradebook.csv"), served);
}

INSTANTIATE_TEST_SUITE_P(Attempts, ServedMarks, testing::Values("last", "best"));

TEST_F(Serving, AfterTheCutoffOnlyAnExtensionOpensItAgain) {
  assign("due: " + hours_from_now(-3) + "\nlate: {cutoff: 1h}\n");
  serve();
  EXPECT_EQ(server().submit("ada", kSum, "sum.c", adder()).status, 403);
  server().post("tess", "/staff/hw/students/1/extension", {{"extension", hours_from_now(1)}});
  EXPECT_EQ(judged("ada", adder())["late"], false);
  EXPECT_EQ(server().submit("ben", kSum, "sum.c", adder()).status, 403);
}

TEST_F(Serving, ARejudgeShowsWhoseMarksChange) {
  serve();
  judged("ada", adder());
  judged("ben", adder("if (a == 8) a = 0;"));
  write("testdata/sum/t1.in", "8 1\n");
  wait_for_page("tess", "/staff/hw", "changed since it judged 2 submissions");
  EXPECT_THAT(gradebook(), HasSubstr("ben,1002,100,AC"));
  server().post("tess", "/staff/hw/rejudge");
  wait_for_page("tess", "/staff/hw", "ben</a><td>Sum<td class=\"num\">100 → <b>60</b>");
  EXPECT_THAT(server().get("tess", "/staff/hw").body, Not(HasSubstr("ada</a><td>Sum")));
  EXPECT_THAT(gradebook(), HasSubstr("ben,1002,60,WA"));
}

TEST_F(Serving, AStudentsOwnFileCannotPassForTheServersList) {
  write("class/ada/sum.c", adder());
  write("class/ben/sum.c", wrong_when_large());
  write("class/ben/grader-export.json", R"({"format": 1, "students": []})");
  EXPECT_EQ(scores_in(grade()).size(), 2U);
}

}  // namespace
}  // namespace grader::e2e
