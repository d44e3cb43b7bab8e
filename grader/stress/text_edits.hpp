// Splits an input into lines of words, and lists the cuts that are likely to leave it valid.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace grader::stress {

using Page = std::vector<Strings>;

Page page_of(std::string_view text);
std::string text_of(const Page& page);
std::optional<std::int64_t> integer_in(std::string_view word);

// One guess at what a number in the input counts, as a way to remove some of those things.
struct Cut {
  // How many there are; 0 once the guess no longer fits the page.
  std::function<std::int64_t(const Page&)> extent;
  // The page without `count` of them from `start`, and with the number lowered to match.
  std::function<Page(Page, std::int64_t start, std::int64_t count)> apply;
  bool one_at_a_time = false;
};

// For each of the first few numbers that could be a count: lines, words, characters, and vertices
// or labels. Then the same with no count.
std::vector<Cut> cuts_of(const Page& page);

}  // namespace grader::stress
