#include "problem/spec.hpp"

#include "base/testing.hpp"

namespace grader::problem {
namespace {

std::string check_after(const Overrides& overrides) {
  ProblemSpec problem{.check = {CheckKind::Float, "1e-4"}};
  overrides.apply(problem);
  return describe(problem.check);
}

TEST(Overrides, AToleranceReplacesTheProblemsAndTheSameCheckKeepsIt) {
  EXPECT_EQ(check_after({.check = CheckKind::Float}), "float, absolute 1e-4");
  EXPECT_EQ(check_after({.relative_tolerance = "0.1"}), "float, relative 0.1");
  EXPECT_EQ(check_after({.check = CheckKind::Tokens}), "tokens");
  EXPECT_THROW(check_after({.check = CheckKind::Exact, .absolute_tolerance = "1"}), InputError);
}

using TestFile = InFolder;

TEST_F(TestFile, ItIsCleanedUnlessTheCheckIsBytes) {
  const auto file = write("1.in", "\ufeff1\r\n2");
  EXPECT_EQ(read_test_file(file, {}, {}).view(), "1\n2\n");
  EXPECT_EQ(read_test_file(file, {CheckKind::Bytes}, {}).view(), "\ufeff1\r\n2");
}

TEST_F(TestFile, AnUnknownEncodingIsKeptWithAWarning) {
  const auto file = write("1.ans", "caf\xe9\n");
  EXPECT_EQ(warnings_of([&] { read_test_file(file, {CheckKind::Bytes}, {}); }), "");
  EXPECT_THAT(warnings_of([&] { EXPECT_EQ(read_test_file(file, {}, {}).view(), "caf\xe9\n"); }),
              HasSubstr("some .ans files are not UTF-8"));
}

}  // namespace
}  // namespace grader::problem
