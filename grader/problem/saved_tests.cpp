#include "problem/saved_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "problem/formats/test_folder.hpp"
#include "problem/formats/test_names.hpp"

namespace grader::problem {
namespace {

void require_known_format(const fs::path& folder) {
  const auto file = folder / "format";
  if (!is_file(file)) return;
  const auto text = decode_text(read_user_file(file, "version file", kibibytes(4)).view());
  if (trim(text.value_or("")) == kSavedFormat) return;
  throw InputError(
      fmt::format("{}:1: this grader reads saved tests of format {}, not {}; upgrade it",
                  file.string(), kSavedFormat, quote(trim(text.value_or("")))));
}

}  // namespace

std::vector<Test> saved_tests_in(const fs::path& folder, bool answers_optional) {
  if (!is_folder(folder)) return {};
  const auto entries = list_folder(folder);
  const bool any = std::any_of(entries.begin(), entries.end(), [](const fs::path& entry) {
    const auto name = parse_test_name(entry.filename());
    return name && name->is_input;
  });
  return any ? find_tests(folder, answers_optional) : std::vector<Test>();
}

void append_test(ProblemSpec& problem, Test test, std::string name) {
  if (problem.groups.back().name != kSavedFolder) {
    problem.groups.push_back(
        {.name = kSavedFolder, .is_public = true, .per_test = true, .implicit = true});
  }
  test.name = std::move(name);
  test.group = problem.groups.size() - 1;
  problem.tests.push_back(std::move(test));
}

void add_saved_tests(ProblemSpec& problem, const fs::path& folder) {
  require_known_format(folder);
  auto saved = saved_tests_in(folder, !problem.needs_stored_answers());
  if (saved.empty()) return;
  std::set<fs::path> known;
  for (const auto& test : problem.tests) known.insert(test.input.lexically_normal());
  for (auto& test : saved) {
    if (known.contains(test.input.lexically_normal())) continue;
    std::string name = fs::path(kSavedFolder) / test.name;
    append_test(problem, std::move(test), std::move(name));
  }
}

}  // namespace grader::problem
