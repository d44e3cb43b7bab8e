#include "problem/rule_parsing.hpp"

#include "base/testing.hpp"

namespace grader::problem {
namespace {

using namespace std::chrono_literals;

TEST(Limits, AnAllowanceMultipliesAndThenAdds) {
  const auto limits =
      engine::Allowance{3, 2s, 2, mebibytes(32)}.apply({.cpu = 500ms, .memory = mebibytes(128)});
  EXPECT_EQ(limits.cpu, 3500ms);
  EXPECT_EQ(limits.wall(), 6250ms);
  EXPECT_EQ(limits.memory, mebibytes(288));
  EXPECT_EQ(limits.output, engine::Limits().output);
}

TEST(Limits, TheEndsOfEachRangeAreAllowed) {
  EXPECT_EQ(parse_time_limit("1ms"), 1ms);
  EXPECT_EQ(parse_time_limit("3600s"), 1h);
  EXPECT_EQ(parse_memory_limit("1"), mebibytes(1));
  EXPECT_EQ(parse_memory_limit("64GiB"), gibibytes(64));
  EXPECT_EQ(parse_output_limit("1B"), Bytes{1});
}

TEST(Limits, NonsenseIsRefusedWithAnExample) {
  for (const char* text : {"0", "0.5ms", "3601", "1,5", "soon"}) {
    EXPECT_THAT(refusal_of([&] { parse_time_limit(text); }),
                AllOf(HasSubstr(text), HasSubstr("1500ms")));
  }
  for (const char* text : {"0", "1023KB", "262144", "lots"}) {
    EXPECT_THAT(refusal_of([&] { parse_memory_limit(text); }),
                AllOf(HasSubstr(text), HasSubstr("128MB")));
  }
  EXPECT_THROW(parse_output_limit("2GiB"), InputError);
  EXPECT_THROW(parse_tolerance("-1e-4"), InputError);
}

TEST(Limits, ALikelySlipOfTheUnitOrSignIsWarnedOf) {
  EXPECT_THAT(warnings_of([] { parse_time_limit("2000"); }), HasSubstr("2000ms"));
  EXPECT_THAT(warnings_of([] { parse_memory_limit("65536"); }), HasSubstr("65536KB"));
  EXPECT_THAT(warnings_of([] { parse_tolerance("1e6"); }), HasSubstr("1e-6?"));
  EXPECT_EQ(warnings_of([] { parse_time_limit("2000s"); }), "");
  EXPECT_EQ(warnings_of([] { parse_memory_limit("1024"); }), "");
}

TEST(Limits, ACheckIsNamedInAnyLetterCase) {
  EXPECT_EQ(parse_check_kind("Exact"), CheckKind::Exact);
  EXPECT_EQ(parse_check_kind("tokens"), CheckKind::Tokens);
  EXPECT_EQ(parse_check_kind("BYTES"), CheckKind::Bytes);
  EXPECT_THAT(refusal_of([] { parse_check_kind("flaot"); }), HasSubstr("\"float\"?"));
  EXPECT_EQ(describe({CheckKind::Float, "1e-4", "0.1"}), "float, absolute 1e-4 or relative 0.1");
}

}  // namespace
}  // namespace grader::problem
