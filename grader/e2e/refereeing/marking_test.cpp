#include "e2e/judging.hpp"

namespace grader::e2e {
namespace {

using Marking = Judging;

TEST_F(Marking, AValidatorsStaffMessageIsHiddenAndItsChangeRegrades) {
  const auto grade_with = [&](const std::string& status) {
    write("p/output_validators/v/v.c",
          c_main(R"(fputs("SECRET", fopen("feedback/judgemessage.txt", "w"));
      fputs("TRYAGAIN", fopen("feedback/teammessage.txt", "w")); return )" +
                 status + ";"));
    return grader({"grade", "p", "class", "--out", "out", "--time-limit", "1"});
  };
  write("p/problem.yaml", "name: P\nvalidation: custom\n");
  for (const std::string test : {"sample/1", "secret/1"}) {
    write("p/data/" + test + ".in", "1 2\n");
    write("p/data/" + test + ".ans", "3\n");
  }
  write("class/ana/p.c", kSumInC);
  const auto rejected = grade_with("43");
  ASSERT_THAT(rejected.out, HasSubstr("1 WA")) << rejected;
  EXPECT_THAT(read("out/feedback/ana.html"),
              testing::AllOf(HasSubstr("TRYAGAIN"), Not(HasSubstr("SECRET"))));
  EXPECT_THAT(read("out/report.html"), HasSubstr("SECRET"));
  EXPECT_THAT(grade_with("42").out, HasSubstr("1 AC"));
}

}  // namespace
}  // namespace grader::e2e
