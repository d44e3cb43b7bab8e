// The standard headers, and GoogleTest's, that a C++ source includes before it says anything else.
#pragma once

#include <vector>

#include "base/text.hpp"

namespace grader::engine {

// The text must outlive it.
class IncludePrefix {
 public:
  static constexpr std::size_t kMostHeaders = 64;

  // Ends at the first thing that is not blank, a comment or such an #include, and at any doubt.
  explicit IncludePrefix(std::string_view text);

  const Strings& headers() const { return headers_; }
  // The text with one #include of `file` in place of the first `count`. No line moves.
  std::string replaced(std::size_t count, const std::string& file) const;

 private:
  std::string_view text_;
  Strings headers_;
  std::vector<std::string_view> directives_;
};

// Whether it is one of C's, by either name. They are too small to be worth precompiling.
bool is_c_header(std::string_view name);
// Whether the compiler or the C library may have a header of this name.
bool may_be_systems(const std::string& name);

}  // namespace grader::engine
