// Online judges, as folders and URLs name them.
#pragma once

#include <optional>

#include "base/text.hpp"

namespace grader::problem {

// The site whose numbers the bundled problems go by. A number with no site is taken to be one of
// its.
inline constexpr const char* kOwnSite = "boj";

struct Address {
  std::string site{}, id{};  // "boj" and "1753"; both folded
  std::string url{};         // without its scheme and ornaments, if it came from one
};

// Empty unless the text starts with http:// or https://, or with the host of a known site.
std::optional<Address> address_of_url(std::string_view text);

// The usual name of the site that a folder is named after: "boj" for "백준". Empty for one that we
// do not know.
std::string site_named(std::string_view folder);
// Whether a folder is named as judges are: "bzoj", "zerojudge" or "acm.example.org".
bool looks_like_site(std::string_view folder);

}  // namespace grader::problem
