#include "problem/formats/unread_rules.hpp"

#include <algorithm>
#include <array>

#include "base/pattern.hpp"
#include "problem/formats/package_files.hpp"

namespace grader::problem {
namespace {

// How a format is recognised. Names such as config.yaml are common, so most need a second sign.
struct FormatSign {
  std::string_view cause;
  std::string name;    // a pattern for the path within the problem's folder
  std::string keys{};  // a pattern for keys, one of which the file must have
  Strings beside{};    // paths within the problem's folder, one of which must exist
};

constexpr std::string_view kCms =
    "this is read only if you name the folder of a CMS task, with its task.yaml and its tests in "
    "input/ and output/";
constexpr std::string_view kHustoj =
    "HUSTOJ's special judges, file names and points are not supported, so this is not used";
constexpr std::string_view kOwnProblem =
    "this belongs to a problem in a subfolder, and is read only if you name that folder";
constexpr std::string_view kBrokenPackage =
    "this is read only in a Kattis package, which needs its tests in data/secret and a "
    "problem.yaml (with `validation: custom` if it has an output validator)";

// The first that matches is reported, so each format's main file comes before its others.
const std::vector<FormatSign>& format_signs() {
  static const Strings cms_tests = {"input/input0.txt", "gen/GEN"};
  static const Strings package_tests = {"data/secret", "data/sample"};
  static const std::vector<FormatSign> signs = {
      {kOwnProblem, "problem\\.xml"},
      {kCms, "task\\.yaml(\\.orig)?",
       "time_limit|timeout|memory_limit|memlimit|n_input|infile|outfile|score_type|output_only"},
      {kCms, "task\\.yaml|gen/GEN|(check|cor)/(checker|correttore|manager)[^/]*|sol/grader\\.[^/]*",
       "", cms_tests},
      {"this is read only if you name the folder of a Library Checker problem, with its tests "
       "listed",
       "info\\.toml", "timelimit"},
      {kOwnProblem, "metadata\\.yaml", "timeLimitMs|memoryLimitMb|isSpecialJudge|outputOnly"},
      {"the settings of Hydro and similar judges are not supported, so these limits, checker and "
       "subtasks are not read",
       "(config|data)\\.ya?ml",
       "time|memory|time_limit|memory_limit|checker|checker_type|interactor|manager|subtasks|cases|"
       "filename|subType|user_extra_files|specialJudge|inputFile|scores|[^ ]+\\.in"},
      {"UOJ problems are not supported, so this one's limits, checker and subtasks are not read",
       "problem\\.conf", "n_tests"},
      {"TPS problems are not supported, so this one's limits, checker and subtasks are not read",
       "problem\\.json",
       "time_limit",
       {"subtasks.json"}},
      {kHustoj,
       "[stu]pj(\\.(c|cc|cpp|py|java|pas|sh|exe))?|(in|out)put\\.name|[^/]*\\[[0-9]+]\\.in"},
      {kOwnProblem, "init\\.yml", "test_cases|archive"},
      {"tests are not generated from this file; run `bt generate` (BAPCtools) first",
       "generators/generators\\.yaml",
       "data",
       {"problem.yaml"}},
      {kOwnProblem, "problem\\.yaml", "", package_tests},
      {kBrokenPackage, "problem\\.yaml",
       "problem_format_version|type|limits|validation|validator_flags|time_limit|memory_limit|"
       "checker|interactor"},
      {kBrokenPackage, "domjudge-problem\\.ini|\\.timelimit"},
      {kBrokenPackage,
       "output_validators?|submissions/accepted|include/(c|cpp|java|python3|default)", "",
       package_tests},
      {kBrokenPackage, "(testdata|test_group)\\.yaml",
       "[a-z_]*(_flags|_args|_score)|args|on_reject|range|score_aggregation|require_pass"}};
  return signs;
}

// Group 1 is the problem's folder, empty or ending in a slash.
Pattern path_pattern(const std::string& name) { return Pattern("^(.*/)?(" + name + ")$"); }

}  // namespace

bool may_hold_rules(const std::string& path) {
  static const Pattern any = [] {
    Strings names;
    for (const auto& sign : format_signs()) names.push_back(sign.name);
    return path_pattern(join(names, "|"));
  }();
  return any.find(path).has_value();
}

std::optional<UnreadRules> find_unread_rules(const fs::path& folder, const Strings& paths,
                                             const Strings& inputs) {
  Strings candidates;
  std::copy_if(paths.begin(), paths.end(), std::back_inserter(candidates),
               [](const std::string& path) { return path != "init.yml" && may_hold_rules(path); });
  if (is_file(folder / ".timelimit")) candidates.emplace_back(".timelimit");
  if (candidates.empty()) return std::nullopt;

  for (const auto& sign : format_signs()) {
    const Pattern name = path_pattern(sign.name);
    for (const auto& path : candidates) {
      const auto found = name.find(path);
      if (!found) continue;
      const std::string& home = (*found)[1];
      const auto is_in_home = [&](const std::string& input) { return input.starts_with(home); };
      const auto exists = [&](const std::string& other) {
        return is_file(folder / home / other) || is_folder(folder / home / other);
      };
      if ((home.empty() || inputs.empty() ||
           std::any_of(inputs.begin(), inputs.end(), is_in_home)) &&
          (sign.beside.empty() || std::any_of(sign.beside.begin(), sign.beside.end(), exists)) &&
          (sign.keys.empty() || has_key(folder / path, sign.keys))) {
        return UnreadRules{folder / path, std::string(sign.cause), sign.cause == kBrokenPackage};
      }
    }
  }
  return std::nullopt;
}

std::optional<UnreadRules> find_rules_above(const fs::path& folder) {
  // Each file, and the subfolder in which its format keeps the tests.
  constexpr std::array<std::pair<const char*, const char*>, 5> kHomes = {
      {{"problem.yaml", "data"},
       {"domjudge-problem.ini", "data"},
       {".timelimit", "data"},
       {"output_validators", "data"},
       {"problem.xml", "tests"}}};
  for (auto inner = real_path(folder); inner.has_relative_path(); inner = inner.parent_path()) {
    for (const auto& [name, tests] : kHomes) {
      const auto file = inner.parent_path() / name;
      if (inner.filename() != tests || !(is_file(file) || is_folder(file))) continue;
      return UnreadRules{file,
                         "only the tests in " + folder.string() +
                             " are used, without this problem's limits, checker and scoring",
                         inner.filename() == "data"};
    }
  }
  return std::nullopt;
}

}  // namespace grader::problem
