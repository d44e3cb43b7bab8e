#include "problem/new_problem.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "submission/source_folder.hpp"

namespace grader::problem {
namespace {

constexpr std::string_view kPlaceholder = "NAME";
constexpr const char* kSchemaFile = "config/problem.schema.json";

void require_free_name(const Workspace& workspace, const std::string& name) {
  constexpr std::size_t kLongest = 100;
  const auto is_allowed = [](char c) {
    return is_word_character(c) || c == '-' || (c & 0x80) != 0;
  };
  if (name.empty() || name.size() > kLongest || name.starts_with('-') || name != printable(name) ||
      !std::all_of(name.begin(), name.end(), is_allowed)) {
    throw InputError(quote(name) +
                     " cannot name a problem; use letters, digits, hyphens and underscores");
  }
  if (fold_name(name) == "include") {
    throw InputError("generators/include holds the headers of all problems; choose another name");
  }
  if (const auto file = workspace.file_of(name)) {
    throw InputError(fmt::format("{} already names the problem in {}; choose another name",
                                 quote(name), file->string()));
  }
}

}  // namespace

std::vector<fs::path> write_new_problem(const Workspace& workspace, const std::string& name,
                                        bool has_unit_tests) {
  require_free_name(workspace, name);
  const fs::path root = workspace.root_to_write();
  const fs::path bundled = workspace.roots().back();
  const fs::path model = bundled / (has_unit_tests ? "config/unit-template" : "config/template");
  std::vector<std::pair<fs::path, fs::path>> copies;
  for (const auto& file : submission::files_below(model)) {
    const auto& copy =
        copies.emplace_back(model / file, root / replace_all(file.native(), kPlaceholder, name));
    if (is_taken(copy.second)) {
      throw InputError(copy.second.string() + " is there already; move it, or choose another name");
    }
  }
  if (!is_taken(root / kSchemaFile)) copies.emplace_back(bundled / kSchemaFile, root / kSchemaFile);

  std::vector<fs::path> written(copies.size());
  // The configuration last, so that no half-written problem is ever found.
  for (std::size_t i = copies.size(); i-- > 0;) {
    const auto& [from, to] = copies[i];
    const auto text = read_user_file(from, "template", mebibytes(1));
    write_user_file(
        to, replace_all(text.view(), kPlaceholder, is_within(from, model) ? name : kPlaceholder));
    written[i] = to;
  }
  return written;
}

}  // namespace grader::problem
