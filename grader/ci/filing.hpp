// Tells which judge's problem a source is filed under, by its path and its heading.
#pragma once

#include "ci/tree.hpp"
#include "problem/collection.hpp"

namespace grader::ci {

// The value of `#define KEY "VALUE"`, or of the comment `competitive-verifier: KEY VALUE`.
std::string attribute_in(std::string_view heading, const std::string& key);
// The URL that a PROBLEM line or a `problem:` comment gives.
std::optional<problem::Address> declared_address(std::string_view heading);

struct Filing {
  std::string site{};       // empty if nothing tells
  bool is_guessed = false;  // the site is only a folder beside a known site's
  std::string url{};        // as in problem::Address
  bool is_declared = false;
  Strings ids{};            // what the problem may be called there, the likeliest first
  std::string number{};     // the one of those that is plainly a problem's
  bool is_in_name = false;  // the file's own name gives it

  bool is_elsewhere() const { return !site.empty() && site != problem::kOwnSite; }
  // Such as "1008" or "cses/1068". Empty if it is not plainly filed under any problem.
  std::string problem_name() const;
};

class Filings {
 public:
  explicit Filings(const Tree& tree);
  Filings() = default;  // for a path that lies in no repository

  Filing of(const std::string& path, std::string_view heading) const;

 private:
  void read_site(const Strings& parts, Filing& filing) const;

  std::string root_site_;
  std::set<std::string> parents_of_sites_;
};

// "1753.cc" in place of "2048.cc" in "1753. 2048/2048.cc", where the file is named after the title.
std::string without_title(const std::string& path);

// Null if there is none, or several.
const problem::ListedProblem* listed_for(const Filing& filing,
                                         const problem::Collections& collections);

}  // namespace grader::ci
