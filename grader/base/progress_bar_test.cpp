#include "base/progress_bar.hpp"

#include "base/testing.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

TEST(ProgressBar, TimeLeftFollowsThePaceSoFarAndCountsDownBetweenSteps) {
  EXPECT_EQ(time_left_text({"", 10, 50}, 10s, 0s), ", about 40 s left");
  EXPECT_EQ(time_left_text({"", 10, 50}, 10s, 15s), ", about 25 s left");
  EXPECT_EQ(time_left_text({"", 10, 50}, 10s, 99s), ", about 1 s left");
  EXPECT_EQ(time_left_text({"", 10, 3000}, 10s, 0s), ", about 50 min left");
  EXPECT_EQ(time_left_text({"", 0, 50}, 10s, 0s), "");
}

}  // namespace
}  // namespace grader
