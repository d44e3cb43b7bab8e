// Shows each test of one submission by itself, for `judge --full` and `watch`.
#pragma once

#include <map>
#include <mutex>

#include "base/style.hpp"
#include "judge/judge.hpp"

namespace grader::judge {

class TestViews {
 public:
  // Unless `is_full`, it shows a few lines of the first few failures.
  TestViews(bool is_full, const Style& style) : is_full_(is_full), style_(style) {}

  // Makes the request report here. This and the problem must outlive the judging.
  void attach(JudgeRequest& request, const problem::ProblemSpec& problem);

  // The failures and, in full, whatever the passed tests wrote to stderr.
  std::string text(const SubmissionResult& result) const;

 private:
  std::string view_of(const TestRun& tested, const Case& test, const engine::Source& source) const;
  std::string block(std::string_view heading, std::string_view text,
                    bool keeps_colour = false) const;

  bool is_full_;
  Style style_;
  std::mutex mutex_;
  std::map<std::size_t, std::string> views_;  // by test
  std::size_t size_ = 0;
};

// A line for each test that ran.
std::string test_rows(const SubmissionResult& result, const Style& style);

}  // namespace grader::judge
