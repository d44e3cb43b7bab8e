#include "submission/own_setup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "engine/language/include_prefix.hpp"
#include "submission/load.hpp"

namespace grader::submission {
namespace {

std::string macro_in(const std::string& define) {
  return define.substr(0, define.find_first_of("=("));
}

}  // namespace

void OwnSetup::override_with(const OwnSetup& other) {
  include_path.insert(include_path.begin(), other.include_path.begin(), other.include_path.end());
  for (const auto& define : other.defines) {
    std::erase_if(defines, [&](const auto& each) { return macro_in(each) == macro_in(define); });
    defines.push_back(define);
  }
  if (!other.standard.empty()) standard = other.standard;
  if (other.is_local) is_local = other.is_local;
}

engine::FlagChange OwnSetup::flags_for(const engine::Language& language) const {
  engine::FlagChange flags;
  if (language.layout != engine::Layout::C) return flags;
  if (is_local.value_or(false)) flags.remove = {"-DONLINE_JUDGE", "-DBOJ"};
  for (const auto& define : defines) flags.add.push_back("-D" + define);
  // A standard of C++ says nothing of a brute force in C.
  if (!standard.empty() && contains(standard, "++") == (language.file_extension != ".c"))
    flags.add.push_back("-std=" + standard);
  return flags;
}

std::string parse_standard(const std::string& text) {
  static const Pattern known(
      "^((c|gnu)\\+\\+(98|03|11|14|17|20|23|26|2[abc])|(c|gnu)(89|90|99|11|17|18|23|2x))$");
  auto name = replace_all(lower(trim(text)), "cpp", "c++");
  if (is_number(name)) name.insert(0, "gnu++");
  if (!known.find(name))
    throw InputError(quote(text) + " is no standard of C or C++",
                     "give one such as c++20, gnu++23 or c17");
  // Older compilers know the newest standards only by their draft names.
  return replace_all(replace_all(replace_all(name, "++23", "++2b"), "++26", "++2c"), "23", "2x");
}

std::string parse_define(const std::string& text) {
  static const Pattern name("^[A-Za-z_][A-Za-z0-9_]*$");
  if (text == printable(text) && name.find(macro_in(text))) return text;
  throw InputError(quote(text) + " defines no macro", "write NAME or NAME=VALUE");
}

fs::path repository_of(const fs::path& folder) {
  for (auto place = real_path(folder);; place = place.parent_path()) {
    if (is_taken(place / ".git")) return place;
    if (!place.has_relative_path()) return {};
  }
}

Library::Library(const OwnSetup& setup, const fs::path& own_folder)
    : named_(setup.include_path),
      own_folder_(own_folder),
      repository_(own_folder.empty() ? "" : repository_of(own_folder)) {}

std::vector<fs::path> Library::places_of(const std::string& name) const {
  std::vector<fs::path> places;
  places.reserve(named_.size());
  for (const auto& folder : named_) places.push_back(folder / name);
  // Nobody asked for the others, so the system's headers come before them.
  if (own_folder_.empty() || engine::may_be_systems(name) || contains(name, "..") ||
      is_file("/usr/include/" + name) || std::ranges::any_of(places, is_file))
    return places;
  for (auto folder = own_folder_;; folder = folder.parent_path()) {
    places.insert(places.end(), {folder / name, folder / "include" / name});
    if (repository_.empty() || folder == repository_) break;
  }
  // As in ac-library/atcoder/all and lib/ac-library/atcoder/all.
  if (!repository_.empty() && contains(name, "/")) {
    for (const char* holder : {"", "lib", "library", "include"})
      places.push_back(repository_ / holder / "ac-library" / name);
    for (const char* holder : {"lib", "library"}) places.push_back(repository_ / holder / name);
  }
  return places;
}

bool Library::holds(const fs::path& file) const {
  const auto holds_it = [&](const fs::path& folder) {
    return !folder.empty() && is_in_fence(file, folder);
  };
  return holds_it(repository_) || std::ranges::any_of(named_, holds_it);
}

std::string Library::remedy_for(const std::string& name, const fs::path& refused) const {
  if (refused.empty()) {
    return fmt::format(
        "{} was not found; name the folder that holds it with -I DIR, or under include_path in "
        ".grader.yaml",
        name);
  }
  if (holds(refused))
    return name + " is not included, since it may be a test or a part of the problem";
  // For "../lib/graph/dsu.hpp" that is lib, which also has what this header includes.
  auto folder = real_path(refused).parent_path();
  const auto relative = fs::path(name).lexically_normal();
  const auto depth = std::count_if(relative.begin(), relative.end(),
                                   [](const fs::path& part) { return part != ".."; });
  for (auto extra = relative.is_absolute() ? 0 : depth - 2;
       extra > 0 && is_in_fence(refused, folder.parent_path()); --extra)
    folder = folder.parent_path();
  return fmt::format(
      "{} lies outside the source's folder and git repository; to allow it, add -I {}", name,
      shell_word(folder.native()));
}

}  // namespace grader::submission
