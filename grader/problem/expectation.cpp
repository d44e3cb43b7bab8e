#include "problem/expectation.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

Strings alternatives_of(std::string_view glob) {
  constexpr std::size_t kMost = 1000;
  constexpr std::size_t kLongest = 4096;
  if (glob.size() > kLongest) throw InputError("the glob is over 4,096 bytes long; split it");
  Strings open{std::string(glob)};
  Strings plain;
  while (!open.empty()) {
    const auto text = std::move(open.back());
    open.pop_back();
    // The first brace to close is an innermost one.
    const auto end = text.find('}');
    const auto start = text.rfind('{', end);
    if ((end == std::string::npos) != (start == std::string::npos)) {
      throw InputError("the braces of " + quote(glob) + " do not pair up; mend the glob");
    }
    if (end == std::string::npos) plain.push_back(text);
    for (auto from = start; from < end;) {
      const auto to = std::min(text.find(',', from + 1), end);
      open.push_back(text.substr(0, start) + text.substr(from + 1, to - from - 1) +
                     text.substr(end + 1));
      from = to;
    }
    if (open.size() + plain.size() > kMost) {
      throw InputError(quote(glob) + " has over 1,000 alternatives; use * instead");
    }
  }
  return plain;
}

}  // namespace

bool Expectation::covers(std::string_view test) const {
  return tests.empty() || glob_covers(tests, test);
}

std::optional<Verdicts> package_verdicts(std::string_view code) {
  using enum Verdict;
  const auto word = lower(code);
  if (word == "ac") return Verdicts{Accepted};
  if (word == "wa") return Verdicts{WrongAnswer};
  if (word == "tle") return Verdicts{TimeLimit};
  if (word == "rte") return Verdicts{RuntimeError, MemoryLimit, OutputLimit};
  return std::nullopt;
}

std::string describe(const Verdicts& verdicts) {
  Strings codes;
  codes.reserve(verdicts.size());
  for (const auto verdict : verdicts) codes.emplace_back(code_of(verdict));
  return join(codes, " or ");
}

bool glob_covers(std::string_view glob, std::string_view path) {
  if (contains(glob, "**") || contains(glob, "[")) {
    throw InputError(quote(glob) + ": the format has no ** and no [...]; use * and {a,b}");
  }
  if (glob.ends_with('/')) glob.remove_suffix(1);
  const std::string name(path);
  const auto plain = alternatives_of(glob);
  return std::any_of(plain.begin(), plain.end(), [&](const std::string& each) {
    return ::fnmatch(each.c_str(), name.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
  });
}

}  // namespace grader
