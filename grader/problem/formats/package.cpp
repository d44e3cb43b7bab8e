#include "problem/formats/package.hpp"

#include <algorithm>
#include <array>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "problem/formats/cms.hpp"
#include "problem/formats/kattis/package.hpp"
#include "problem/formats/library_checker.hpp"
#include "problem/formats/polygon.hpp"
#include "problem/formats/testcase_ac.hpp"
#include "problem/saved_tests.hpp"

namespace grader::problem {
namespace {

struct Format {
  bool (*is_package)(const fs::path& folder);
  void (*load)(PackageFiles& files, const FolderOptions& options, ProblemSpec& problem);
};

const Format* format_of(const fs::path& folder) {
  static constexpr auto kFormats =
      std::to_array<Format>({{kattis::is_package, kattis::load},
                             {polygon::is_package, polygon::load},
                             {cms::is_package, cms::load},
                             {library_checker::is_package, library_checker::load},
                             {testcase_ac::is_package, testcase_ac::load}});
  if (!is_folder(folder)) return nullptr;
  const auto* found =
      std::ranges::find_if(kFormats, [&](const Format& each) { return each.is_package(folder); });
  return found != kFormats.end() ? found : nullptr;
}

[[noreturn]] void refuse_as_no_package(const PackageFiles& files) {
  files.require_inside("");  // since the search follows links
  if (const auto unread = unread_rules_in(files.root()))
    files.fail(unread->file, unread->cause + ". Unpack the archive, and name the folder");
  files.fail(files.root(),
             "this is no problem package: it has neither data/secret, problem.xml nor task.yaml. "
             "If it holds loose tests or several packages, unpack it and name one folder");
}

}  // namespace

bool is_package(const fs::path& path) { return is_packed(path) || format_of(path) != nullptr; }

ProblemSpec load_package(const fs::path& path, const FolderOptions& options) {
  const auto is_root = [](const fs::path& folder) {
    return format_of(folder) != nullptr || is_folder(folder / "data/secret") ||
           is_folder(folder / "data/sample");
  };
  PackageFiles files(path, is_root);
  if (!is_root(files.root())) refuse_as_no_package(files);
  ProblemSpec problem{
      .name = decode_file_name((is_packed(path) ? path.stem() : files.root().filename()).native()),
      .location = path,
      .root = files.root(),
      .has_allowances = false};
  try {
    const Format* format = format_of(files.root());
    (format != nullptr ? format->load : kattis::load)(files, options, problem);
  } catch (const InputError& error) {
    throw InputError(files.shown(error.what()));
  }
  if (problem.title.empty()) problem.title = problem.name;
  for (const auto& test : problem.tests) {
    for (const auto* file : {&test.input, &test.answer}) {
      if (!file->empty()) require_test_file(*file);
    }
  }
  problem.storage = files.storage();
  return problem;
}

ProblemSpec load_problem_at(const fs::path& path, const FolderOptions& options) {
  auto problem = is_package(path) ? load_package(path, options) : load_test_folder(path, options);
  add_saved_tests(problem, saved_tests_of(path));
  return problem;
}

fs::path saved_tests_of(const fs::path& location) {
  return (is_folder(location) ? location : fs::path(location.string() + ".tests")) / kSavedFolder;
}

}  // namespace grader::problem
