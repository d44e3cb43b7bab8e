#include "engine/language/precompiled_headers.hpp"

#include <thread>

#include "base/testing.hpp"

namespace grader::engine {
namespace {

using Sequences = std::vector<Strings>;

class Planning : public InFolder {
 protected:
  static HeaderRequests requests_of(const std::map<Strings, int>& sources) {
    HeaderRequests requests;
    for (const auto& [headers, count] : sources) {
      requests.insert(requests.end(), count, HeaderRequest{"recipe", {}, headers});
    }
    return requests;
  }

  // What a new command would precompile. It leaves its notes to the next, but builds nothing.
  Sequences command(const std::map<Strings, int>& sources, std::size_t workers = 2) {
    Sequences planned;
    for (const auto& request : PrecompiledHeaders(cache).plan(requests_of(sources), workers)) {
      planned.push_back(request.headers);
    }
    return planned;
  }

  Cache cache{path()};
  const Strings all{"bits/stdc++.h"};
  const Strings three{"iostream", "vector", "algorithm"};
};

TEST_F(Planning, OneSourceEarnsItsHeaderByComingBack) {
  EXPECT_EQ(command({{all, 1}}), Sequences());
  EXPECT_EQ(command({{{"bits/stdc++.h", "map"}, 1}}), Sequences{all});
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
}

TEST_F(Planning, TheHeadersOfCAreNeverWorthIt) {
  EXPECT_EQ(command({{{"cstdio", "string.h"}, 1000}}), Sequences());
}

TEST_F(Planning, ACommandBetsOnFewHeaders) {
  std::map<Strings, int> sources;
  for (const char* header : {"map", "set", "queue", "stack", "list"}) sources[{header}] = 1;
  EXPECT_EQ(command(sources), Sequences());
  EXPECT_EQ(command(sources).size(), 3);
}

TEST_F(Planning, TheSourcesOfConcurrentJobsCountTogether) {
  PrecompiledHeaders headers(cache);
  std::atomic<std::size_t> planned = 0;
  {
    std::array<std::jthread, 4> jobs;
    for (auto& job : jobs) {
      job = std::jthread([&] { planned += headers.plan(requests_of({{all, 1}}), 1).size(); });
    }
  }
  EXPECT_EQ(planned, 1);
}

TEST_F(Planning, SourcesThatAHeaderWillServeCompileLast) {
  const HeaderRequest whole{"recipe", {}, all}, small{"recipe", {}, {"iostream"}};
  EXPECT_THAT(
      compiling_order({whole, HeaderRequest{"recipe", {}, three}, std::nullopt}, {whole, small}),
      ElementsAre(2, 1, 0));
}

}  // namespace
}  // namespace grader::engine
