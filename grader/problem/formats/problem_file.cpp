#include "problem/formats/problem_file.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/yaml.hpp"
#include "problem/formats/coursework_keys.hpp"
#include "problem/formats/practice_settings.hpp"
#include "problem/formats/test_folder.hpp"
#include "problem/formats/test_setup.hpp"
#include "submission/decoding.hpp"

namespace grader::problem {
namespace {

fs::path existing(const Yaml& node, const fs::path& path) {
  if (is_file(path) || is_folder(path)) return path;
  const auto near = suggest_path(path);
  node.fail(path.string() + " does not exist" + (near.empty() ? "; add it or fix the name" : near));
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

void read_rules(const Yaml& root, ProblemSpec& problem) {
  auto given = read_overrides(root, {});
  given.checker = given.interactor = std::nullopt;  // which lie among the generators here
  problem.encoding = {std::exchange(given.encoding, std::nullopt).value_or("")};
  try {
    given.apply(problem);
  } catch (const InputError&) {
    root.at("check").fail("a tolerance needs `check: float`; change this line or drop it");
  }
}

std::size_t earlier_group(const Yaml& name, const std::vector<Group>& groups) {
  Strings earlier;
  for (std::size_t i = 0; i + 1 < groups.size(); ++i) {
    if (earlier.emplace_back(groups[i].name) == name.text()) return i;
  }
  const auto near = suggestion(name.text(), earlier);
  name.fail("no earlier group is called " + quote(name.text()) +
            (near.empty() ? "; list it before those that depend on it" : near));
}

std::string plain_file_name(const Yaml& root, std::string_view key) {
  const auto node = root.find(key);
  if (!node) return {};
  const auto& name = node->text();
  if (!is_plain_file_name(name)) {
    node->fail(quote(name) + " is no plain file name; give one without a folder, as sum.in");
  }
  return name;
}

// How a submission meets the test: through what, with which of the setter's files, and who judges.
void read_protocol(const Yaml& root, ProblemSpec& problem, const fs::path& generators) {
  problem.checker = optional_file(root, "checker", generators);
  problem.interactor = optional_file(root, "interactor", generators);
  problem.input_file = plain_file_name(root, "input_file");
  problem.output_file = plain_file_name(root, "output_file");
  const auto refuse_both = [&](const char* one, const char* other) {
    if (!root.find(one) || !root.find(other)) return;
    root.at(other).fail(
        fmt::format("`{}` has no effect beside `{}`; drop one of the two", other, one));
  };
  for (const char* key : {"check", "tolerance", "relative_tolerance", "ignore_case"})
    refuse_both("checker", key);
  for (const char* key : {"input_file", "output_file"}) refuse_both("interactor", key);
  if (!problem.checker.empty() || !problem.interactor.empty())
    std::erase(problem.defaults, "--check");
  if (const auto points = root.find("checker_points")) {
    problem.checker_points = points->number();
    if (points->number() <= 0) points->fail("give the points that a full answer gets, such as 100");
  }

  const auto include = root.find("include");
  if (!include) return;
  problem.submission_name = "solution";
  for (const auto& node : include->items()) {
    const auto file = existing(node, generators / node.text());
    auto text =
        submission::text_or_bytes(read_user_file(file, "included file", mebibytes(4)).view());
    if (!text) node.fail(file.string() + " is a binary file; include only sources and headers");
    problem.included.push_back({file.filename(), std::move(*text), "", file});
  }
}

void read_groups(const Yaml& list, ProblemSpec& problem) {
  std::set<std::string> names;
  for (const auto& node : list.items()) {
    node.allow_keys({"name", "points", "public", "per_test", "depends"});
    const auto flag = [&](std::string_view key) { return node.find(key) && node.at(key).flag(); };
    problem.groups.push_back({node.at("name").text(),
                              node.find("points") ? node.at("points").number() : 0, flag("public"),
                              flag("per_test")});
    if (const auto depends = node.find("depends")) {
      for (const auto& name : depends->items())
        problem.groups.back().dependencies.push_back(earlier_group(name, problem.groups));
    }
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

Test read_test(const Yaml& node, const ProblemSpec& problem, const GroupNumbers& groups,
               const fs::path& root) {
  node.allow_keys({"name", "group", "generate", "args", "files", "exit", "stderr_contains"});
  Test test{.name = node.at("name").text(), .group = group_of(node, groups)};
  if (!is_plain_file_name(replace_all(test.name, "\\", "_"))) {
    node.fail(quote(test.name) + " cannot name a file; use letters, digits and hyphens");
  }
  const auto data = root / "testdata" / problem.name;
  auto setup = read_setup(data / test.name, &node);
  if (const auto call = node.find("generate")) {
    test.generator = read_call(*call, root / "generators" / problem.name);
  } else {
    const auto input = data / (test.name + ".in");
    test.input = setup && !is_file(input) ? empty_test_file() : existing(node, input);
    for (const char* extension : {".out", ".ans"}) {
      if (is_file(data / (test.name + extension))) test.answer = data / (test.name + extension);
    }
  }
  if (setup && setup->asks_for_ending() && !problem.interactor.empty())
    node.fail("the interactor decides how a run ends; drop `exit` and `stderr_contains`");
  if (setup) give_setup(test, std::move(*setup), problem.needs_stored_answers());
  if (test.answer.empty() && problem.needs_stored_answers()) {
    node.fail(
        fmt::format("the test {} has no answer; name a `reference`{}", quote(test.name),
                    test.generator ? "" : ", or add " + (data / test.name).string() + ".ans"));
  }
  return test;
}

void read_tests(const Yaml& list, ProblemSpec& problem, const fs::path& root) {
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

ProblemSpec load_problem_file(const fs::path& file, const fs::path& root) {
  const auto yaml = Yaml::load(file);
  yaml.require_format(1);
  yaml.allow_keys({"format",     "title",          "aliases",
                   "time_limit", "memory_limit",   "output_limit",
                   "check",      "tolerance",      "relative_tolerance",
                   "checker",    "checker_points", "interactor",
                   "input_file", "output_file",    "include",
                   "statement",  "reference",      "validator",
                   "stress",     "groups",         "tests",
                   "encoding",   "ignore_case",    "languages",
                   "flags",      "submit",         "unit_tests",
                   "quality"});
  ProblemSpec problem{.name = file.stem(),
                      .location = file,
                      .defaults = {"--time-limit", "--memory-limit", "--check"}};
  problem.title = yaml.text_or("title", problem.name);
  if (const auto aliases = yaml.find("aliases")) problem.aliases = aliases->texts();
  read_rules(yaml, problem);

  const auto generators = root / "generators" / problem.name;
  const auto data = root / "testdata" / problem.name;
  problem.statement = optional_file(yaml, "statement", root / "reference" / problem.name);
  problem.reference = optional_file(yaml, "reference", root / "reference" / problem.name);
  if (yaml.find("validator")) problem.validators = {optional_file(yaml, "validator", generators)};
  read_protocol(yaml, problem, generators);
  problem.solutions = root / "reference" / problem.name;
  problem.checksums = data / "checksums.sha256";
  if (const auto stress = yaml.find("stress")) {
    for (const auto& call : stress->items()) problem.stress.push_back(read_call(call, generators));
  }

  read_coursework(yaml, generators, problem);
  if (problem.has_unit_tests()) return problem;
  if (const auto groups = yaml.find("groups")) read_groups(*groups, problem);
  if (problem.groups.empty()) problem.groups = {default_group()};
  if (yaml.find("tests") || yaml.find("groups") || !is_folder(data)) {
    read_tests(yaml.at("tests"), problem, root);
  } else {
    problem.tests = find_tests(data, !problem.needs_stored_answers());
  }
  return problem;
}

Strings aliases_in(const fs::path& file) {
  const auto aliases = Yaml::load(file).find("aliases");
  return aliases ? aliases->texts() : Strings();
}

}  // namespace grader::problem
