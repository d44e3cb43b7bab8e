// Counts over texts that may be tens of megabytes long.
#pragma once

#include <cstddef>
#include <string_view>

namespace grader {

std::size_t count_newlines(std::string_view text);
// Runs of bytes between white space.
std::size_t count_words(std::string_view text);

}  // namespace grader
