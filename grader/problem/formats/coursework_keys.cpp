#include "problem/formats/coursework_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/language/source_scan.hpp"
#include "problem/formats/test_setup.hpp"
#include "problem/unit_cases.hpp"
#include "submission/assembly.hpp"
#include "submission/decoding.hpp"

namespace grader::problem {
namespace {

template <typename Choice, std::size_t count>
Choice choice_among(const Yaml& node, const std::array<const char*, count>& known) {
  const Strings names(known.begin(), known.end());
  const auto found = std::ranges::find(names, lower(node.text()));
  if (found != names.end()) return static_cast<Choice>(found - names.begin());
  node.fail(fmt::format("{} is unknown; write one of {}", quote(node.text()), join(names, ", ")));
}

void read_quality(const Yaml& list, Coursework& work) {
  double total = 0;
  for (const auto& node : list.items()) {
    node.allow_keys({"check", "points", "names"});
    QualityRule rule{choice_among<QualityRule::Check>(node.at("check"), QualityRule::kNames),
                     node.at("points").number()};
    if (rule.check == QualityRule::Check::Forbid) rule.names = node.at("names").texts();
    if (rule.names.empty() && node.find("names"))
      node.at("names").fail("only `forbid` takes names, and it needs at least one");
    if ((total += rule.points) > 100)
      node.at("points").fail("the points for quality add up to more than 100; lower them");
    work.quality.push_back(std::move(rule));
  }
}

UnitFile read_unit_file(const Yaml& node, const fs::path& folder, const Strings& submit) {
  const auto read = [&](const fs::path& name, bool is_tests) {
    if (!is_file(folder / name)) {
      node.fail(fmt::format("{} does not exist; add it or fix the name{}", (folder / name).string(),
                            suggest_path(folder / name)));
    }
    auto text = submission::text_or_bytes(
        read_user_file(folder / name, "file of tests", engine::Source::kMaxFileSize).view());
    if (!text) node.fail((folder / name).string() + " is a binary file; name a C++ source");
    return engine::SourceFile{
        name,     name, std::move(*text),
        is_tests, true, is_tests ? engine::FileKind::Source : engine::FileKind::Header};
  };
  const auto first = fs::path(node.text()).lexically_normal();
  if (first.empty() || first.is_absolute() || *first.begin() == "..")
    node.fail(fmt::format("{} is not in {}; move it there", quote(node.text()), folder.string()));
  UnitFile unit{{read(first, true)}};
  std::set<fs::path> seen{first};
  for (std::size_t i = 0; i < unit.files.size(); ++i) {
    const auto home = fs::path(unit.files[i].name).parent_path();
    for (const auto& include : engine::includes_in(unit.files[i].text)) {
      const auto name = (home / include.name).lexically_normal();
      const auto is_it = [&](const std::string& own) {
        return submission::path_ends_in(name, own);
      };
      if (include.quoted && name.is_relative() && *name.begin() != ".." && is_file(folder / name) &&
          std::ranges::none_of(submit, is_it) && seen.insert(name).second)
        unit.files.push_back(read(name, false));
    }
  }
  return unit;
}

void add_unit_file(const Yaml& node, const fs::path& folder, ProblemSpec& problem) {
  Coursework& work = problem.coursework;
  auto& unit = work.unit_files.emplace_back(read_unit_file(node, folder, work.submit));
  unit.is_public = problem.groups.back().is_public;
  const auto cases = node.as([&](const std::string& /*name*/) {
    return unit_cases_in(unit.files.front(), work.framework, work.flags);
  });
  for (const auto& [name, filter] : cases) {
    const TestSetup setup{.unit = UnitCase{work.unit_files.size() - 1, filter}};
    problem.tests.push_back({.name = name,
                             .group = problem.groups.size() - 1,
                             .input = empty_test_file(),
                             .answer = empty_test_file(),
                             .setup = std::make_shared<const TestSetup>(setup)});
  }
}

void read_case_points(const Yaml& points, std::vector<Test>& tests) {
  for (const auto& entry : points.entries()) {
    Strings names;
    for (auto& test : tests) {
      if (names.emplace_back(test.name) == entry.key()) test.weight = entry.number();
    }
    if (!contains(names, entry.key())) {
      entry.fail(fmt::format("there is no test case {}; write its name as `judge` shows it{}",
                             quote(entry.key()), suggestion(entry.key(), names)));
    }
  }
}

void read_unit_tests(const Yaml& node, const fs::path& folder, ProblemSpec& problem) {
  node.allow_keys({"framework", "public", "hidden", "points"});
  Coursework& work = problem.coursework;
  work.framework = choice_among<Framework>(node.at("framework"), kFrameworkNames);
  if (work.submit.empty())
    node.fail("name the files that students hand in, as in `submit: [Stack.h, Stack.cpp]`");
  if (work.languages.empty()) work.languages = {"cpp"};
  for (const std::string group : {"public", "hidden"}) {
    const auto list = node.find(group);
    if (!list || list->items().empty()) continue;
    problem.groups.push_back({.name = group, .is_public = group == "public", .per_test = true});
    for (const auto& file : list->items()) add_unit_file(file, folder, problem);
  }
  if (problem.tests.empty()) node.fail("name a file of tests under `public` or `hidden`");
  if (const auto points = node.find("points")) read_case_points(*points, problem.tests);

  double total = 0;
  std::map<std::string, int> uses;
  for (auto& test : problem.tests) {
    total += test.weight;
    if (const int use = ++uses[test.name]; use > 1) test.name += fmt::format(" ({})", use);
  }
  if (total <= 0) node.fail("no test case has any points; give one some");
  for (const auto& test : problem.tests)
    problem.groups[test.group].points += 100 * test.weight / total;
  std::erase(problem.defaults, "--check");
}

}  // namespace

void read_coursework(const Yaml& root, const fs::path& generators, ProblemSpec& problem) {
  Coursework& work = problem.coursework;
  if (const auto node = root.find("languages")) work.languages = node->texts();
  if (const auto node = root.find("flags")) work.flags = split_words(join(node->texts(), " "));
  if (const auto node = root.find("submit")) {
    for (const auto& name : node->texts()) work.submit.push_back(fs::path(name).filename());
  }
  if (const auto node = root.find("quality")) read_quality(*node, work);
  if (is_folder(generators / "starter")) work.starter = generators / "starter";
  const auto unit_tests = root.find("unit_tests");
  if (!unit_tests) return;
  for (const char* key : {"tests", "groups", "checker", "interactor", "include", "stress", "check",
                          "input_file", "output_file", "validator"}) {
    if (const auto node = root.find(key))
      node->fail(fmt::format("`{}` has no effect beside `unit_tests`; drop one of the two", key));
  }
  read_unit_tests(*unit_tests, generators, problem);
}

}  // namespace grader::problem
