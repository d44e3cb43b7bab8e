#include "problem/problem_file.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "base/error.hpp"
#include "base/yaml.hpp"
#include "problem/test_folder.hpp"

namespace grader {
namespace {

fs::path existing(const Yaml& node, const fs::path& path) {
  if (is_file(path) || is_folder(path)) return path;
  const auto near = suggest_path(path);
  node.fail(path.string() + " does not exist" +
            (near.empty() ? "; add it or mend the name" : near));
}

fs::path optional_file(const Yaml& root, std::string_view key, const fs::path& folder) {
  const auto node = root.find(key);
  return node ? existing(*node, folder / node->text()) : fs::path();
}

GeneratorCall read_call(const Yaml& node, const fs::path& folder) {
  Strings words = node.texts();
  if (words.size() == 1) words = split_words(words.front());
  if (words.empty()) node.fail("name a generator and its arguments, as `random.cpp 1`");
  return {existing(node, folder / words.front()), Strings(words.begin() + 1, words.end())};
}

void read_rules(const Yaml& root, Problem& problem) {
  const auto value = [&](std::string_view key, auto parse) {
    const auto node = root.find(key);
    return node ? std::optional(node->as(parse)) : std::nullopt;
  };
  const Overrides given{
      value("time_limit", parse_time_limit),     value("memory_limit", parse_memory_limit),
      value("output_limit", parse_output_limit), value("check", parse_check_kind),
      value("tolerance", parse_tolerance),       value("relative_tolerance", parse_tolerance)};
  try {
    given.apply(problem);
  } catch (const InputError&) {
    root.at("check").fail("a tolerance needs `check: float`; change this line or drop it");
  }
}

void read_groups(const Yaml& list, Problem& problem) {
  std::set<std::string> names;
  for (const auto& node : list.items()) {
    node.allow_keys({"name", "points", "public", "per_test"});
    const auto flag = [&](std::string_view key) { return node.find(key) && node.at(key).flag(); };
    problem.groups.push_back({node.at("name").text(),
                              node.find("points") ? node.at("points").number() : 0, flag("public"),
                              flag("per_test")});
    if (!names.insert(problem.groups.back().name).second) {
      node.fail("the group " + quote(problem.groups.back().name) + " stands twice; rename one");
    }
  }
}

using GroupNumbers = std::map<std::string, std::size_t>;

std::size_t group_of(const Yaml& test, const GroupNumbers& groups) {
  if (!test.find("group") && groups.size() == 1) return 0;
  const auto node = test.at("group");
  if (const auto found = groups.find(node.text()); found != groups.end()) return found->second;
  Strings names;
  for (const auto& group : groups) names.push_back(group.first);
  const auto near = suggestion(node.text(), names);
  node.fail("unknown group " + quote(node.text()) +
            (near.empty() ? "; add it under `groups`" : near));
}

Test read_test(const Yaml& node, const Problem& problem, const GroupNumbers& groups,
               const fs::path& root) {
  node.allow_keys({"name", "group", "generate"});
  Test test{.name = node.at("name").text(), .group = group_of(node, groups)};
  if (test.name.empty() || test.name.starts_with('.') || contains(test.name, "/") ||
      test.name != printable(test.name) || test.name.size() > 200) {
    node.fail(quote(test.name) + " cannot name a file; use letters, digits and hyphens");
  }
  const auto data = root / "testdata" / problem.name;
  if (const auto call = node.find("generate")) {
    test.generator = read_call(*call, root / "generators" / problem.name);
  } else {
    test.input = existing(node, data / (test.name + ".in"));
    for (const char* extension : {".out", ".ans"}) {
      if (is_file(data / (test.name + extension))) test.answer = data / (test.name + extension);
    }
  }
  if (test.answer.empty() && problem.reference.empty()) {
    node.fail(
        fmt::format("the test {} has no answer; name a `reference`{}", quote(test.name),
                    test.generator ? "" : ", or add " + (data / test.name).string() + ".ans"));
  }
  return test;
}

void read_tests(const Yaml& list, Problem& problem, const fs::path& root) {
  std::set<std::string> names;
  GroupNumbers groups;
  for (const auto& group : problem.groups) groups.emplace(group.name, groups.size());
  std::vector<bool> used(problem.groups.size());
  for (const auto& node : list.items()) {
    const auto& test = problem.tests.emplace_back(read_test(node, problem, groups, root));
    if (!names.insert(test.name).second) {
      node.fail("the test " + quote(test.name) + " stands twice; rename one");
    }
    used[test.group] = true;
  }
  if (problem.tests.empty()) list.fail("the problem has no tests; list at least one");
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (used[i]) continue;
    list.fail("no test is in the group " + quote(problem.groups[i].name) + "; add one or drop it");
  }
}

}  // namespace

Problem load_problem_file(const fs::path& file, const fs::path& root) {
  const auto yaml = Yaml::load(file);
  yaml.require_format(1);
  yaml.allow_keys({"format", "title", "aliases", "time_limit", "memory_limit", "output_limit",
                   "check", "tolerance", "relative_tolerance", "statement", "reference",
                   "validator", "stress", "groups", "tests"});
  Problem problem{.name = file.stem(),
                  .location = file,
                  .defaults = {"--time-limit", "--memory-limit", "--check"}};
  problem.title = yaml.text_or("title", problem.name);
  if (const auto aliases = yaml.find("aliases")) problem.aliases = aliases->texts();
  read_rules(yaml, problem);

  const auto generators = root / "generators" / problem.name;
  const auto data = root / "testdata" / problem.name;
  problem.statement = optional_file(yaml, "statement", root / "reference" / problem.name);
  problem.reference = optional_file(yaml, "reference", root / "reference" / problem.name);
  problem.validator = optional_file(yaml, "validator", generators);
  problem.checksums = data / "checksums.sha256";
  if (const auto stress = yaml.find("stress")) {
    for (const auto& call : stress->items()) problem.stress.push_back(read_call(call, generators));
  }

  if (const auto groups = yaml.find("groups")) read_groups(*groups, problem);
  if (problem.groups.empty()) problem.groups = {default_group()};
  if (yaml.find("tests") || yaml.find("groups") || !is_folder(data)) {
    read_tests(yaml.at("tests"), problem, root);
  } else {
    problem.tests = find_tests(data, !problem.reference.empty());
  }
  return problem;
}

Strings aliases_in(const fs::path& file) {
  const auto aliases = Yaml::load(file).find("aliases");
  return aliases ? aliases->texts() : Strings();
}

}  // namespace grader
