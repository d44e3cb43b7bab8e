// Diagnostics on stderr. Text is made printable, so it may hold a user's bytes.
#pragma once

#include <fmt/format.h>

#include <string_view>

namespace grader::log {

void set_verbose(bool verbose);
bool is_verbose();
void debug_text(std::string_view text);
void warning(std::string_view text);

template <typename... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
  if (is_verbose()) debug_text(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace grader::log
