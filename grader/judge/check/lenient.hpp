// The checks for programs that prompt: they look for the answer among whatever else was printed.
#pragma once

#include "judge/check/check.hpp"

namespace grader::judge::checking {

std::optional<Mismatch> compare_numbers(std::string_view output, std::string_view answer,
                                        const problem::CheckRule& rule);
std::optional<Mismatch> find_lines(std::string_view output, std::string_view answer,
                                   const problem::CheckRule& rule);

}  // namespace grader::judge::checking
