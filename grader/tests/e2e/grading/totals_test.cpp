#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {
namespace {

TEST_F(Grading, ATotalIsTheSameNumberInEveryFile) {
  for (const std::string name : {"add", "plus", "sum"}) {
    write(name + "/1.in", "1 2\n");
    write(name + "/1.out", "3\n");
  }
  write("class/ada/add.c", adder());
  write("class/ada/plus.c", adder());
  write("export.csv", "Name,HW /100\nada,\n");
  const auto outcome = grader(
      {"grade", "add,plus,sum", "class", "--out", "marks", "--json", "--gradebook", "export.csv"});
  EXPECT_EQ(scores_in(outcome).at("ada"), 66.66);
  EXPECT_THAT(read("marks/gradebook.csv"), testing::EndsWith(",66.66\r\n"));
  EXPECT_THAT(read("marks/upload/export.csv"), testing::EndsWith("ada,66.66\n"));
  EXPECT_THAT(feedback_of("ada"), testing::HasSubstr("66.66"));
  EXPECT_THAT(read("marks/report.html"), testing::HasSubstr("\"total\":66.66"));
  grader({"grade", "add,plus,sum", "class/ada", "--out", "one", "--gradescope", "results.json"});
  EXPECT_EQ(Json::parse(read("results.json"))["score"], 66.66);
}

}  // namespace
}  // namespace grader::e2e
