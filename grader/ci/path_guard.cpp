#include "ci/path_guard.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "engine/language/source.hpp"
#include "engine/language/source_scan.hpp"
#include "submission/load.hpp"
#include "submission/source_folder.hpp"

namespace grader::ci {

PathGuard::PathGuard(const Rules& rules) : tree_(rules.tree()), inside_{tree_.copy()} {
  if (rules.workspace()) shared_ = tree_.copy() / *rules.workspace() / "generators/include";
}

bool PathGuard::admit(const fs::path& path) {
  const auto place = path.lexically_normal();
  if (is_within(place, tree_.copy())) tree_.fetch(place.lexically_relative(tree_.copy()));
  return is_inside(place) && is_inside(real_path(path));
}

void PathGuard::require(const fs::path& path, const Yaml& node) {
  if (admit(path)) return;
  node.fail(quote(node.text(), 200) + " lies outside the repository; put the file inside it");
}

void PathGuard::follow(const fs::path& program) {
  if (program.empty() || !is_inside(program.lexically_normal())) return;  // an installed one
  if (!is_folder(program)) return follow_file(program, program.parent_path());
  for (const auto& name : submission::files_below(program)) follow_file(program / name, program);
}

bool PathGuard::is_inside(const fs::path& place) const {
  return std::any_of(inside_.begin(), inside_.end(),
                     [&](const fs::path& folder) { return is_within(place, folder); });
}

void PathGuard::follow_file(const fs::path& first, const fs::path& base) {
  for (std::vector<fs::path> open{first}; !open.empty();) {
    // A zip may hold links, and what one includes is looked for beside the link.
    const auto file = real_path(open.back().parent_path()) / open.back().filename();
    open.pop_back();
    if (!seen_.emplace(file, base).second) continue;
    const auto bytes = read_own_file(real_path(file));
    if (!bytes || bytes->view().size() > engine::Source::kMaxFileSize.count) continue;
    for (const auto& include : engine::includes_in(decode_text(bytes->view()).value_or(""))) {
      const auto name = replace_all(include.name, "\\", "/");
      bool is_beside = include.quoted;
      for (const auto& place :
           submission::include_places(name, include.quoted, file, base, {shared_})) {
        const bool is_required = std::exchange(is_beside, false);
        if (admit(place)) {
          open.push_back(place);
        } else if (is_required) {
          throw InputError(file.string() + ": it includes " + quote(include.name, 200) +
                           ", which lies outside the repository; put that file inside it");
        }
      }
    }
  }
}

}  // namespace grader::ci
