#include "engine/pool.hpp"

#include <atomic>
#include <latch>

#include "base/testing.hpp"

namespace grader::engine {
namespace {

TEST(Pool, EveryIndexRunsOnceOnAWorkerOfItsOwnWithinTheWidth) {
  Pool pool(4);
  for (const std::size_t width : {9, 1, 2, 4}) {
    std::vector<std::atomic<int>> runs(500);
    std::vector<std::atomic<int>> busy(std::min(width, pool.size()));
    pool.for_each(runs.size(), width, [&](std::size_t index, std::size_t worker) {
      EXPECT_EQ(++busy.at(worker), 1);
      ++runs[index];
      --busy[worker];
    });
    for (const auto& count : runs) ASSERT_EQ(count, 1);
  }
}

TEST(Pool, AfterAFailureNothingStartsAndTheLowestIndexIsReported) {
  Pool pool(3);
  std::latch together(3);
  std::atomic<int> started = 0;
  const auto failing = [&](std::size_t index, std::size_t /*worker*/) {
    if (++started <= 3) together.arrive_and_wait();
    throw InputError(std::to_string(index));
  };
  EXPECT_EQ(refusal_of([&] { pool.for_each(100, 3, failing); }), "0");
  EXPECT_EQ(started, 3);
  pool.for_each(10, 3, [&](std::size_t /*index*/, std::size_t /*worker*/) { ++started; });
  EXPECT_EQ(started, 13);
}

}  // namespace
}  // namespace grader::engine
