#include "engine/queue.hpp"

#include <atomic>
#include <list>
#include <thread>

#include "base/testing.hpp"

namespace grader::engine {
namespace {

// A queue with one turn taken, behind which others line up in a known order.
class AQueue : public testing::Test {
 protected:
  void line_up(const std::string& name, Queue::Request request, const std::stop_token& stop = {}) {
    const auto before = queue_.waiting();
    threads_.emplace_back([=, this] {
      try {
        const Queue::Turn turn(queue_, request, stop);
        note(name + (turn.was_concurrent() ? " beside another" : ""));
      } catch (const JobCancelled&) {
        note(name + " cancelled");
      }
    });
    while (queue_.waiting() == before) std::this_thread::yield();
  }
  Strings finish() {
    first_.reset();
    threads_.clear();
    return log_;
  }

  Queue queue_{4, gibibytes(3)};
  std::optional<Queue::Turn> first_{std::in_place, queue_, Queue::Request{gibibytes(2)},
                                    std::stop_token()};
  std::list<std::jthread> threads_;

 private:
  void note(const std::string& text) {
    const std::lock_guard lock(mutex_);
    log_.push_back(text);
  }

  std::mutex mutex_;
  Strings log_;
};

TEST_F(AQueue, StartsRunsByPriorityThenByArrivalAsMemoryAllows) {
  line_up("background", {gibibytes(2), Priority::Background});
  line_up("early", {gibibytes(2)});
  line_up("late", {gibibytes(2)});
  EXPECT_THAT(finish(), ElementsAre("early", "late", "background"));
}

TEST_F(AQueue, LetsAJobsFirstRunGoBeforeAnothersSecond) {
  Queue::Share greedy(queue_, Priority::Foreground), modest(queue_, Priority::Foreground);
  const Queue::Turn held(queue_, {.share = &greedy}, {});
  line_up("second of one", {.memory = gibibytes(2), .share = &greedy});
  line_up("first of another", {.memory = gibibytes(2), .share = &modest});
  EXPECT_THAT(finish(), ElementsAre(StartsWith("first of another"), StartsWith("second of one")));
}

TEST_F(AQueue, KeepsAPlaceForAJobBetweenItsRunsButNotForEver) {
  first_.reset();
  const auto start = Clock::now();
  Queue::Share greedy(queue_, Priority::Foreground);
  const Queue::Share idle(queue_, Priority::Foreground);
  const Queue::Turn alone(queue_, {.is_exclusive = true, .share = &greedy}, {});
  EXPECT_GE(since(start), std::chrono::milliseconds(250));
}

TEST_F(AQueue, GivesAnExclusiveRunTheMachineBeforeLaterOnes) {
  line_up("exclusive", {.is_exclusive = true});
  line_up("small", {});
  EXPECT_THAT(finish(), ElementsAre("exclusive", "small"));
}

TEST_F(AQueue, CancelsOneWaitingRunAndNoOther) {
  const std::stop_source stop;
  line_up("one", {gibibytes(2)}, stop.get_token());
  line_up("other", {gibibytes(2)});
  stop.request_stop();
  threads_.pop_front();
  EXPECT_THAT(finish(), ElementsAre("one cancelled", "other"));
}

TEST_F(AQueue, TellsARunThatAnotherOverlappedIt) {
  EXPECT_FALSE(first_->was_concurrent());
  EXPECT_TRUE(Queue::Turn(queue_, {}, {}).was_concurrent());
  EXPECT_TRUE(first_->was_concurrent());
}

TEST(QueueWidth, IsWhatFitsInMemoryButNeverNone) {
  EXPECT_EQ(Queue(8, gibibytes(64)).width(mebibytes(256)), 8);
  EXPECT_EQ(Queue(8, gibibytes(4)).width(gibibytes(1)), 3);
  EXPECT_EQ(Queue(8, Bytes{}).width(gibibytes(1)), 1);
}

TEST(QueueWidth, IsNeverPassed) {
  Queue queue(2, gibibytes(64));
  std::atomic<int> running = 0;
  std::list<std::jthread> threads;
  for (int thread = 0; thread < 6; ++thread) {
    threads.emplace_back([&] {
      for (int i = 0; i < 200; ++i) {
        const bool is_exclusive = i % 7 == 0;
        const Queue::Turn turn(queue, {.is_exclusive = is_exclusive}, {});
        EXPECT_LE(++running, is_exclusive ? 1 : 2);
        std::this_thread::yield();
        --running;
      }
    });
  }
}

}  // namespace
}  // namespace grader::engine
