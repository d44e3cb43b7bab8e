// POSIX extended regular expressions, in which ^ and $ match at every line.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace grader {

// The C library's matcher: std::regex recurses once for each character, and is slow to compile.
class Pattern {
 public:
  explicit Pattern(const std::string& expression);  // throws InputError

  // The first match and then its groups, or nothing.
  std::optional<Strings> find(std::string_view text) const;
  const std::string& expression() const { return expression_; }

 private:
  struct Compiled;
  std::string expression_;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace grader
