// The limits and checks that both flags and configuration files give, as text.
#pragma once

#include "engine/limits.hpp"
#include "problem/check_rule.hpp"

namespace grader::problem {

// These parse settings from flags and configuration files. Each throws an InputError with the cause
// and the remedy.
Duration parse_time_limit(const std::string& text);
Bytes parse_memory_limit(const std::string& text);
Bytes parse_output_limit(const std::string& text);

CheckKind parse_check_kind(const std::string& text);

// Also warns of a tolerance so wide that it is probably a mistake.
std::string parse_tolerance(const std::string& text);

// Whether it can name a file in a program's working folder.
bool is_plain_file_name(const std::string& name);

std::string_view name_of(CheckKind kind);

std::string describe(const CheckRule& rule);  // "float, absolute 1e-4"

}  // namespace grader::problem
