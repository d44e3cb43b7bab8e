#include "problem/formats/beside.hpp"

#include <algorithm>

#include "base/pattern.hpp"
#include "problem/formats/test_names.hpp"
#include "problem/naming.hpp"
#include "submission/assembly.hpp"
#include "submission/file_names.hpp"

namespace grader::problem {
namespace {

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
  auto parts = split_at(path, '/');
  auto first = parts.size() - 1;
  // In input/1.txt, the folder only tells the file's role.
  if (const auto name =
          first > 0 ? parse_test_name(parts[first - 1] + "/" + parts[first]) : std::nullopt;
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

// What tells a problem of a contest or a judge: "b" for "abc 300 b", "1753" for "boj 1753 v 2".
std::string problem_label(const std::string& key) {
  const auto words = split_words(key);
  if (words.empty()) return {};
  std::string label = is_number(words.front()) ? words.front() : "";
  for (const auto& word : words) {
    if (is_problem_number(word) && label.empty()) label = word;
    if (word.size() == 1 && word[0] >= 'a' && word[0] <= 'n') return label + word;
  }
  static const Pattern numbered("^(p|q|prob|problem|task|ex|day) [0-9]+");
  return label.empty() ? numbered.find(key).value_or(Strings{""}).front() : label;
}

// Leaves out those without an answer, unless that is all of them. Returns their inputs.
Strings keep_answered(BesideTests& tests) {
  Strings left_out;
  for (const auto& test : tests) {
    if (test.answer.empty()) left_out.push_back(test.input);
  }
  if (left_out.size() == tests.size()) left_out.clear();
  if (!left_out.empty())
    std::erase_if(tests, [](const BesideTest& test) { return test.answer.empty(); });
  std::ranges::sort(tests, natural_less, &BesideTest::name);
  return left_out;
}

constexpr const char* kWhoseTests =
    "the tests beside it may be another source's; start their names with its own";

// The longest stem that the test's name starts with: "a" for a_1.in, a1.in and a/1.in.
std::string stem_of_test(const std::string& name, const std::set<std::string>& stems) {
  for (auto key = name_key(name); !key.empty(); key.resize(key.rfind(' '))) {
    if (stems.contains(key)) return key;
    if (!contains(key, " ")) break;
  }
  return {};
}

}  // namespace

bool is_test_folder(std::string_view name) {
  return contains({"test", "tests", "testcase", "testcases", "sample", "samples"}, lower(name));
}

TestsBeside::TestsBeside(const Strings& sources, const Strings& files) {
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
  for (const auto& path : files) {
    auto inner = path;
    bool is_in_test_folder = false;
    const auto owner = take_owner(inner, is_in_test_folder);
    const auto name = parse_test_name(inner);
    if (!name) continue;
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

TestsBeside::Folders::const_iterator TestsBeside::folder_of(const std::string& source) const {
  const auto own = submission::folder_part(source);
  const auto place = folders_.find(own);
  if (("/" + own).ends_with("/src/") && (place == folders_.end() || place->second.tests.empty()))
    return folders_.find(own.substr(0, own.size() - std::size("src")));
  return place;
}

TestsBeside::Found TestsBeside::of_named(const std::string& source) const {
  const auto key = stem_key(source);
  const auto label = problem_label(key);
  const auto place = folder_of(source);
  const Folder folder = place != folders_.end() ? place->second : Folder();
  const auto own = folders_.find(submission::folder_part(source));
  Found found{.checker = folder.checker};
  std::set<std::string> labels;
  for (const auto& stem : (own != folders_.end() ? own->second : folder).stems) {
    if (const auto other = problem_label(stem); !other.empty()) labels.insert(other);
  }
  found.is_shared = labels.size() > 1;
  for (const auto& [stem, tests] : folder.tests) {
    // a_slow.cpp takes the tests of a.cpp, unless it has its own.
    if (stem == key || (!folder.tests.contains(key) && !stem.empty() &&
                        key.starts_with(stem + " ") && problem_label(stem) == label)) {
      found.tests.insert(found.tests.end(), tests.begin(), tests.end());
    } else if (!stem.empty()) {
      found.is_shared = true;
    }
  }
  if (const auto common = folder.tests.find(""); common != folder.tests.end()) {
    if (!found.is_shared)
      found.tests.insert(found.tests.end(), common->second.begin(), common->second.end());
    if (found.tests.empty()) found.why_not = kWhoseTests;
  }
  found.unanswered = keep_answered(found.tests);
  return found;
}

TestsBeside::Found TestsBeside::of(const std::string& source) const {
  const auto key = stem_key(source);
  const auto own = submission::folder_part(source);
  const auto place = folder_of(source);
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
      found.why_not = kWhoseTests;
    }
  }
  keep_answered(found.tests);
  return found;
}

}  // namespace grader::problem
