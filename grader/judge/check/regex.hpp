// The check whose answer is a regular expression. RE2 takes time linear in the output.
#pragma once

#include "judge/check/check.hpp"

namespace grader::judge::checking {

// Why the answer is no expression; empty if it is one.
std::string fault_in_expression(std::string_view answer);

// Throws JudgeError for an answer that has such a fault.
std::optional<Mismatch> find_expression(std::string_view output, std::string_view answer,
                                        const problem::CheckRule& rule);

}  // namespace grader::judge::checking
