// Keeps a repository's problems from reading anything outside it.
#pragma once

#include <set>

#include "ci/rules.hpp"
#include "submission/load.hpp"

namespace grader::ci {

// A problem's own programs are loaded with whatever they include, before any wall stands. This
// goes the same way first: it fetches what they need, and refuses what lies outside. It must reach
// every file that load_source may, in whatever language a program is later loaded.
class PathGuard {
 public:
  explicit PathGuard(const Rules& rules);

  void allow(const fs::path& folder) { inside_.push_back(real_path(folder)); }
  // Fetches it. Whether it is inside, both as it is written and as the host resolves it.
  bool admit(const fs::path& path);
  // Both throw InputError for what lies outside.
  void require(const fs::path& path, const Yaml& node);
  void follow(const fs::path& program);

 private:
  bool is_inside(const fs::path& place) const;
  void follow_file(const fs::path& first, const fs::path& base);

  Tree& tree_;
  std::vector<fs::path> inside_;
  fs::path shared_;
  std::set<std::pair<fs::path, fs::path>> seen_;
};

}  // namespace grader::ci
