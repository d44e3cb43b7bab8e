#include "base/units.hpp"

#include "base/testing.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

TEST(Units, ABareDurationIsSeconds) {
  for (const char* text : {"1.5", "1.5s", " 1.5 S ", "1500ms", "1500 MS", "1.5 seconds", "15e-1"}) {
    EXPECT_EQ(parse_duration(text), Duration(1500ms)) << text;
  }
}

TEST(Units, ABareSizeIsMebibytesAndSoIsMb) {
  for (const char* text :
       {"256", "256M", "256 MB", "256mib", "256 megabytes", "262144KB", "0.25G"}) {
    EXPECT_EQ(parse_size(text), mebibytes(256)) << text;
  }
  EXPECT_EQ(parse_size("7B"), Bytes{7});
}

TEST(Units, WhatIsAmbiguousOrNoQuantityIsRefused) {
  for (const char* text : {"", " ", "s", "MB", "-1", "-0", "+1", "1,5", "1,000", "1 000", "0x10",
                           "nan", "inf", "1e30", "1e999", "1..5", "2 parsecs"}) {
    EXPECT_FALSE(parse_duration(text)) << text;
    EXPECT_FALSE(parse_size(text)) << text;
  }
  EXPECT_FALSE(parse_duration("1m"));
  EXPECT_FALSE(parse_size("1s"));
}

TEST(Units, AnIntegerMustFitItsTypeAndStandAlone) {
  EXPECT_EQ(parse_integer<std::uint16_t>("65535"), 65535);
  for (const char* text : {"65536", "-1", "", "1 ", "1.0", "0x1"})
    EXPECT_EQ(parse_integer<std::uint16_t>(text), std::nullopt) << text;
}

TEST(Units, ANumberMayHaveOneSign) {
  EXPECT_EQ(parse_signed_number("-2.5"), -2.5);
  EXPECT_EQ(parse_signed_number("+2"), 2);
  EXPECT_EQ(parse_signed_number("--2"), std::nullopt);
}

TEST(Units, QuantitiesAreShownWithoutIdleZeros) {
  EXPECT_EQ(to_string(0us), "0 ms");
  EXPECT_EQ(to_string(600us), "0.6 ms");
  EXPECT_EQ(to_string(100ms), "100 ms");
  EXPECT_EQ(to_string(999'900us), "1 s");
  EXPECT_EQ(to_string(10s), "10 s");
  EXPECT_EQ(to_string(Bytes{1000}), "1000 B");
  EXPECT_EQ(to_string(kibibytes(1536)), "1.5 MiB");
  EXPECT_EQ(to_string(gibibytes(2000)), "2000 GiB");
}

TEST(Units, WholeNumbersAreReadExactlyAndShownOnesNearly) {
  EXPECT_TRUE(rc::check([] {
    const std::uint64_t count = pick_below(std::size_t{1} << pick_below(36));
    const Duration time = std::chrono::milliseconds(count);
    RC_ASSERT(parse_duration(std::to_string(count) + "ms").value().count() == time.count());
    RC_ASSERT(parse_size(std::to_string(count) + "KiB").value().count == count * 1024);
    const auto shown = parse_size(to_string(Bytes{count})).value().count;
    RC_ASSERT(std::max(shown, count) - std::min(shown, count) <= count / 20);
  }));
}

}  // namespace
}  // namespace grader
