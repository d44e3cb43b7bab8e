#include "ci/beside.hpp"

#include <algorithm>

#include "base/pattern.hpp"
#include "problem/formats/test_names.hpp"
#include "problem/naming.hpp"
#include "submission/file_names.hpp"

namespace grader::ci {
namespace {

using problem::name_key;

bool is_test_folder(std::string_view name) {
  return contains({"test", "tests", "testcase", "testcases", "sample", "samples"}, lower(name));
}

std::string stem_key(const std::string& source) {
  return name_key(fs::path(source).stem().native());
}

std::string first_word(const std::string& key) { return key.substr(0, key.find(' ')); }

bool is_checker_stem(const std::string& key) {
  return contains({"check", "checker", "chk", "interactor", "judge", "testing tool"}, key);
}

bool is_tool_stem(const std::string& key) {
  static const Pattern tool("^(gen|generator|generate|validator|val|stress|template|test)( |$)");
  return is_checker_stem(key) || tool.find(key);
}

// The folder whose sources a test's file is for. `path` becomes its path among the tests.
std::string take_owner(std::string& path, bool& is_in_test_folder) {
  auto parts = submission::split_at(path, '/');
  auto first = parts.size() - 1;
  // In input/1.txt, the folder only tells the file's role.
  if (const auto name = first > 0 ? problem::parse_test_name(parts[first - 1] + "/" + parts[first])
                                  : std::nullopt;
      name && !contains(name->test, "/"))
    --first;
  if (first > 1 && is_test_folder(parts[first - 2]) && !is_test_folder(parts[first - 1])) --first;
  is_in_test_folder = first > 0 && is_test_folder(parts[first - 1]);
  std::string owner;
  for (std::size_t i = 0; i + (is_in_test_folder ? 1 : 0) < first; ++i) owner += parts[i] + "/";
  path = join(Strings(parts.begin() + static_cast<std::ptrdiff_t>(first), parts.end()), "/");
  return owner;
}

struct Halves {
  std::string input{}, answer{};
  int rank = 0;  // of the answer
  bool is_in_test_folder = false;
  bool may_be_data = false;
};

// A program that reads input.txt or gates.in leaves its own last output beside it.
bool is_scratch(const std::string& name, const Halves& test) {
  if (test.answer.empty() && test.may_be_data) return true;
  if (test.is_in_test_folder || contains(lower(name), "sample")) return false;
  return test.answer.empty() || (std::ranges::none_of(name, is_digit) &&
                                 contains(lower(fs::path(test.answer).filename().native()), "out"));
}

// The longest stem that the test's name starts with: "a" for a_1.in, a1.in and a/1.in.
std::string stem_of_test(const std::string& name, const std::set<std::string>& stems) {
  for (auto key = name_key(name); !key.empty(); key.resize(key.rfind(' '))) {
    if (stems.contains(key)) return key;
    if (!contains(key, " ")) break;
  }
  return {};
}

}  // namespace

TestsBeside::TestsBeside(const Tree& tree, const Strings& sources,
                         const std::function<bool(const std::string&)>& is_free) {
  for (const auto& source : sources) {
    const auto key = stem_key(source);
    Folder& folder = folders_[submission::folder_part(source)];
    if (is_checker_stem(key)) folder.checker = source;
    if (is_tool_stem(key)) continue;
    folder.stems.insert(key);
    folder.labels.insert(first_word(key));
  }
  // By the owner, the test's folder and its name.
  std::map<std::tuple<std::string, std::string, std::string>, Halves> halves;
  for (const auto& [path, file] : tree.files()) {
    auto inner = path;
    bool is_in_test_folder = false;
    const auto owner = take_owner(inner, is_in_test_folder);
    const auto name = problem::parse_test_name(inner);
    if (!name || !is_free(path)) continue;
    Halves& test = halves[{owner, path.substr(0, path.size() - inner.size()), name->test}];
    test.is_in_test_folder = is_in_test_folder;
    if (name->is_input && (test.input.empty() || test.may_be_data)) {
      test.input = path;
      test.may_be_data = name->may_be_data || is_number(inner);
    } else if (!name->is_input && (test.answer.empty() || name->rank < test.rank)) {
      test.answer = path;
      test.rank = name->rank;
    }
  }
  for (const auto& [key, test] : halves) {
    const auto& [owner, place, name] = key;
    if (test.input.empty() || is_scratch(name, test)) continue;
    Folder& folder = folders_[owner];
    const auto stem = stem_of_test(name, folder.stems);
    if (stem.empty() && contains(name, "/")) continue;  // tests/unit/1.in
    folder.tests[stem].push_back({place.substr(owner.size()) + name, test.input, test.answer});
    files_.insert(test.input);
    if (!test.answer.empty()) files_.insert(test.answer);
  }
}

TestsBeside::Found TestsBeside::of(const std::string& source) const {
  const auto key = stem_key(source);
  const auto own = submission::folder_part(source);
  auto place = folders_.find(own);
  if (("/" + own).ends_with("/src/") && (place == folders_.end() || place->second.tests.empty()))
    place = folders_.find(own.substr(0, own.size() - std::size("src")));
  if (place == folders_.end() || place->second.tests.empty() || is_tool_stem(key)) return {};
  const Folder& folder = place->second;
  if (!folder.checker.empty())
    return {.why_not = "its tests seem to need " + folder.checker +
                       "; move them to tests/ID, and name it under `problems` in .grader.yaml"};

  Found found;
  if (folder.tests.contains(key)) found.tests = folder.tests.at(key);
  if (const auto common = folder.tests.find(""); common != folder.tests.end()) {
    // With a.cpp and b.cpp in one folder, 1.in may be for either.
    const auto& labels = (folders_.contains(own) ? folders_.at(own) : folder).labels;
    const auto name = name_key(fs::path(place->first).parent_path().filename().native());
    if (std::ranges::all_of(labels, [&](auto& label) { return label == first_word(key); }) ||
        contains({"main", "solution", "sol", "solve", "answer", "submit"}, first_word(key)) ||
        (key + " ").starts_with(name + " ")) {
      found.tests.insert(found.tests.end(), common->second.begin(), common->second.end());
    } else if (found.tests.empty()) {
      found.why_not = "the tests beside it may be another source's; start their names with its own";
    }
  }
  const auto lacks_answer = [](const BesideTest& test) { return test.answer.empty(); };
  if (!std::ranges::all_of(found.tests, lacks_answer)) std::erase_if(found.tests, lacks_answer);
  std::ranges::sort(found.tests, natural_less, &BesideTest::name);
  return found;
}

}  // namespace grader::ci
