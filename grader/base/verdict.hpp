// Defines the verdicts, with their codes and names.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace grader {

enum class Verdict {
  Accepted,
  WrongAnswer,
  TimeLimit,
  MemoryLimit,
  OutputLimit,
  RuntimeError,
  CompileError,
  JudgeError,
};

constexpr std::string_view code_of(Verdict verdict) {
  constexpr std::array kCodes = {"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE"};
  return kCodes.at(static_cast<std::size_t>(verdict));
}

constexpr std::optional<Verdict> verdict_named(std::string_view code) {
  for (int i = 0; i <= static_cast<int>(Verdict::JudgeError); ++i) {
    if (code_of(static_cast<Verdict>(i)) == code) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames = {"accepted",
                                 "wrong answer",
                                 "time limit exceeded",
                                 "memory limit exceeded",
                                 "output limit exceeded",
                                 "run-time error",
                                 "does not compile",
                                 "judge error"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

}  // namespace grader
