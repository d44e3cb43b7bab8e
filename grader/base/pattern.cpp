#include "base/pattern.hpp"

#include <regex.h>

#include <array>

#include "base/error.hpp"

namespace grader {

struct Pattern::Compiled {
  explicit Compiled(const std::string& expression) {
    const int code = ::regcomp(&regex, expression.c_str(), REG_EXTENDED | REG_NEWLINE);
    if (code == 0) return;
    std::array<char, 200> cause{};
    ::regerror(code, &regex, cause.data(), cause.size());
    throw InputError(quote(expression) + " is not a regular expression: " + cause.data());
  }
  Compiled(const Compiled&) = delete;
  Compiled& operator=(const Compiled&) = delete;
  ~Compiled() { ::regfree(&regex); }

  regex_t regex{};
};

Pattern::Pattern(const std::string& expression)
    : expression_(expression), compiled_(std::make_shared<Compiled>(expression)) {}

std::optional<Strings> Pattern::find(std::string_view text) const {
  const std::string subject = replace_all(text, std::string_view("\0", 1), " ");
  std::vector<regmatch_t> spans(compiled_->regex.re_nsub + 1);
  if (::regexec(&compiled_->regex, subject.c_str(), spans.size(), spans.data(), 0) != 0) {
    return std::nullopt;
  }
  Strings groups;
  for (const auto& span : spans) {
    groups.push_back(span.rm_so < 0 ? "" : subject.substr(span.rm_so, span.rm_eo - span.rm_so));
  }
  return groups;
}

}  // namespace grader
