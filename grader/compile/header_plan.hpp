// Which sequences of headers are worth precompiling. Pure.
#pragma once

#include <functional>
#include <map>

#include "base/text.hpp"

namespace grader {

// Roughly the hundredths of a second that reading them takes; zero if they are all C's.
int cost_of(const Strings& headers);

// The starts of a sequence that may be precompiled, the shortest first.
std::vector<Strings> useful_starts(const Strings& headers);

struct HeaderFacts {
  std::map<Strings, int> sources{};  // how many begin with each sequence
  std::size_t workers = 1;
  std::function<bool(const Strings&)> is_built{};
  std::function<bool(const Strings&)> was_wanted{};  // by an earlier command
};

struct HeaderPlan {
  std::vector<Strings> to_build{};
  std::vector<Strings> to_remember{};  // they will pay if they keep being wanted
};

HeaderPlan plan_headers(const HeaderFacts& facts);

}  // namespace grader
