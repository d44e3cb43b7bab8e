#include "sandbox/workers.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/host.hpp"

namespace grader {
namespace {

TEST(Groundwork, LeavesItsLauncherEveryProcessor) {
  Workers workers(std::make_unique<Groundwork>(Isolation::Auto), 1);
  try {
    workers.setup();
  } catch (const JudgeError& error) {
    GTEST_SKIP() << error.what();
  }
  cpu_set_t ours{};
  cpu_set_t theirs{};
  ASSERT_EQ(::sched_getaffinity(0, sizeof ours, &ours), 0);
  ASSERT_EQ(::sched_getaffinity(workers.alone().launcher().process_id(), sizeof theirs, &theirs),
            0);
  EXPECT_TRUE(CPU_EQUAL(&ours, &theirs));
}

TEST(WorkersThatFit, AreTheJobsAskedForWhenMemoryIsPlenty) {
  EXPECT_EQ(workers_that_fit(8, mebibytes(256), gibibytes(64)), 8);
}

TEST(WorkersThatFit, LeaveRoomForEachToPassItsLimit) {
  EXPECT_EQ(workers_that_fit(8, gibibytes(1), gibibytes(4)), 3);
}

TEST(WorkersThatFit, AreNeverNone) { EXPECT_EQ(workers_that_fit(8, gibibytes(1), Bytes{}), 1); }

TEST(Workers, RunOneAtATimeWhenEachMayNeedAllMemory) {
  Workers workers(std::make_unique<Groundwork>(Isolation::None), 4);
  std::mutex mutex;
  std::set<Sandbox*> used;
  workers.for_each(20, total_memory(), [&](std::size_t, Sandbox& sandbox) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const std::lock_guard lock(mutex);
    used.insert(&sandbox);
  });
  EXPECT_EQ(used.size(), 1);
}

}  // namespace
}  // namespace grader
