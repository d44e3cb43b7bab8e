// Describes the verdicts that a known solution must get on some of a problem's tests.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "base/verdict.hpp"

namespace grader::problem {

using Verdicts = std::set<Verdict>;

// An empty set of verdicts demands nothing.
struct Expectation {
  struct Range {
    double least = 0, most = 0;
  };

  std::string origin{};  // who demands it: a file and line, or a folder
  std::string tests{};   // a glob; empty for all
  Verdicts permitted{};  // on every test
  Verdicts required{};   // on at least one
  Verdicts first{};      // on the first failed test; one must fail
  std::optional<Range> score{};
  bool is_partial = false;  // it earns something, but not the best score
  std::string message{};    // the checker says this on at least one test
  bool is_fast = false;     // the time limit must leave it a margin
  bool is_slow = false;     // it must exceed the time limit by a margin

  bool covers(std::string_view test) const;
  bool permits(Verdict verdict) const { return permitted.empty() || permitted.contains(verdict); }
};

// A package has four verdicts. Too much memory or output is a run-time error among them.
std::optional<Verdicts> package_verdicts(std::string_view code);

// "WA", or "TLE, MLE" or "TLE or MLE" of which any will do. Throws InputError.
Verdicts parse_verdicts(const std::string& text);

// A comment such as `// expect: WA`, among those that a source starts with.
struct ExpectComment {
  std::size_t line = 0;
  Verdicts verdicts{};  // empty if no verdict follows; any words after them are a remark
};
std::optional<ExpectComment> expect_comment_in(std::string_view source);

// What a solution in a folder wrong/ may get, if it has no such comment.
Verdicts any_failure();

// Of a solution whose own verdict must be one of these.
Expectation ending_in(const Verdicts& verdicts, const std::string& origin);
Expectation all_accepted(const std::string& origin);  // of a correct solution

std::string describe(const Verdicts& verdicts);  // "WA or TLE"

// Whether the glob matches the path or a folder above it. `*` stays within a name, and `{a,b}` is
// either. Throws InputError for a glob of another kind, or with over 1,000 alternatives.
bool glob_covers(std::string_view glob, std::string_view path);

}  // namespace grader::problem
