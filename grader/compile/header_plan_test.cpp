#include "compile/header_plan.hpp"

#include <set>

#include "base/testing.hpp"

namespace grader {
namespace {

using Sequences = std::vector<Strings>;

class Planning : public testing::Test {
 protected:
  // As one command on two workers, which leaves what it built and remembered to the next.
  Sequences command(const std::map<Strings, int>& sources, std::size_t workers = 2) {
    const auto plan = plan_headers({sources, workers,
                                    [&](const Strings& start) { return built_.contains(start); },
                                    [&](const Strings& start) { return wanted_.contains(start); }});
    built_.insert(plan.to_build.begin(), plan.to_build.end());
    wanted_.insert(plan.to_remember.begin(), plan.to_remember.end());
    return plan.to_build;
  }

  const Strings all{"bits/stdc++.h"};
  const Strings three{"iostream", "vector", "algorithm"};

 private:
  std::set<Strings> built_, wanted_;
};

TEST_F(Planning, OneSourceEarnsItsHeaderByComingBack) {
  EXPECT_EQ(command({{all, 1}}), Sequences());
  EXPECT_EQ(command({{all, 1}}), Sequences{all});
  EXPECT_EQ(command({{all, 1}}), Sequences());
}

TEST_F(Planning, AClassEarnsItsHeadersAtOnce) {
  EXPECT_EQ(command({{all, 15}, {three, 15}, {{"regex"}, 2}}), (Sequences{all, three}));
}

TEST_F(Planning, WorkersThatWouldFinishSoonerWithoutAHeaderDoWithout) {
  EXPECT_EQ(command({{all, 15}}, 16), Sequences());
}

TEST_F(Planning, SourcesThatDivergeShareTheirCommonStart) {
  std::map<Strings, int> sources;
  for (const char* second : {"map", "set", "queue", "stack", "list", "deque", "string", "tuple"}) {
    sources[{"cstdio", "iostream", second}] = 1;
  }
  EXPECT_EQ(command(sources), (Sequences{{"cstdio", "iostream"}}));
  EXPECT_EQ(command(sources), Sequences());
}

TEST_F(Planning, TheHeadersOfCAreNeverWorthIt) {
  EXPECT_EQ(command({{{"cstdio", "string.h"}, 1000}}), Sequences());
}

TEST_F(Planning, ACommandStakesLittleOnGuesses) {
  const std::map<Strings, int> sources{{all, 1}, {{"cstdio", "bits/stdc++.h"}, 1}, {three, 1}};
  EXPECT_EQ(command(sources), Sequences());
  EXPECT_EQ(command(sources).size(), 1);
}

}  // namespace
}  // namespace grader
