#include "problem/test_folder.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/yaml.hpp"
#include "problem/test_names.hpp"

namespace grader {
namespace {

constexpr int kMaxDepth = 16;

struct Found {
  fs::path file;
  TestFileName name;
};

class Scan {
 public:
  explicit Scan(fs::path top) : top_(std::move(top)) { walk("", 0); }

  std::vector<Found> inputs, answers;

 private:
  void walk(const fs::path& relative, int depth) {
    if (!visited_.insert(real_path(top_ / relative)).second) return;
    for (const auto& entry : list_folder(top_ / relative)) {
      if (++entries_ > 3 * Problem::kMaxTests || inputs.size() >= Problem::kMaxTests + 1 ||
          depth > kMaxDepth) {
        refuse();
      }
      const auto name = relative / entry.filename();
      if (is_folder(entry)) {
        if (!is_file(entry / "CMakeCache.txt")) walk(name, depth + 1);
      } else if (auto parsed = parse_test_name(name)) {
        (parsed->is_input ? inputs : answers).push_back({entry, std::move(*parsed)});
      }
    }
    if (inputs.size() > Problem::kMaxTests) refuse();
  }

  [[noreturn]] void refuse() const {
    throw InputError(fmt::format(
        "{}: the folder is over the limit of {} tests or {} levels; name the tests' own folder, or "
        "split it",
        top_.string(), Problem::kMaxTests, kMaxDepth));
  }

  fs::path top_;
  std::set<fs::path> visited_;
  std::size_t entries_ = 0;
};

// The name in any letter case and with any padding: "Test01" and "test1" are one.
std::string loosely(const std::string& name) {
  std::string result;
  const auto folded = fold_name(name);
  for (std::size_t i = 0; i < folded.size(); ++i) {
    const bool padding = folded[i] == '0' && is_digit(folded.c_str()[i + 1]) &&
                         (result.empty() || !is_digit(result.back()));
    if (!padding) result += folded[i];
  }
  return result;
}

// A test that silently dropped out could let a wrong program pass, so a numbered one is an error.
void report_unused(const Found& answer, bool input_exists) {
  const auto& test = answer.name.test;
  if (input_exists) {
    log::warn("{} is not used, since its test has another answer file", answer.file.string());
  } else if (const std::string name = fs::path(test).filename();
             std::any_of(name.begin(), name.end(), is_digit) && answer.file.extension() != ".a") {
    throw InputError(answer.file.string() +
                     ": this answer has no input; add its input under the "
                     "same name, or remove it");
  } else if (answer.file.filename() != "a.out") {
    log::warn("{} is not used, since it has no input", answer.file.string());
  }
}

void require_readable_size(const fs::path& file) {
  std::error_code error;
  const auto size = fs::file_size(file, error);
  if (error || size > Problem::kMaxTestSize.count) {
    throw InputError(fmt::format(
        "{}: the test file {}", file.string(),
        error ? "is missing or not a plain file; replace it"
              : "is over the limit of " + to_string(Problem::kMaxTestSize) + "; make it smaller"));
  }
}

// "test/1" and "test/2" are better called "1" and "2".
void drop_common_folders(std::vector<Test>& tests) {
  while (true) {
    const auto prefix = tests.front().name.substr(0, tests.front().name.find('/') + 1);
    const auto shares = [&](const Test& test) { return test.name.starts_with(prefix); };
    if (prefix.empty() || !std::all_of(tests.begin(), tests.end(), shares)) return;
    for (auto& test : tests) test.name.erase(0, prefix.size());
  }
}

std::vector<Test> pair_up(Scan scan, bool answers_optional) {
  std::stable_sort(scan.answers.begin(), scan.answers.end(),
                   [](const Found& a, const Found& b) { return a.name.rank < b.name.rank; });
  std::vector<Test> tests;
  std::map<std::string, std::size_t> exact, loose;
  for (const auto& [file, name] : scan.inputs) {
    if (const auto [place, added] = exact.emplace(name.test, tests.size()); !added) {
      throw InputError(fmt::format("{} and {} are both the input of test {}; rename or remove one",
                                   tests[place->second].input.string(), file.string(),
                                   quote(name.test)));
    }
    loose.emplace(loosely(name.test), tests.size());
    tests.push_back({.name = name.test, .input = file});
  }
  std::vector<const Found*> orphans;
  for (const auto& answer : scan.answers) {
    const auto same = exact.find(answer.name.test);
    const auto alike = loose.find(loosely(answer.name.test));
    if (alike == loose.end()) {
      orphans.push_back(&answer);
      continue;
    }
    auto& test = tests[same != exact.end() ? same->second : alike->second];
    if (!test.answer.empty()) report_unused(answer, true);
    if (test.answer.empty()) test.answer = answer.file;
  }
  for (const auto& test : tests) {
    require_readable_size(test.input);
    if (!test.answer.empty()) require_readable_size(test.answer);
    if (!test.answer.empty() || answers_optional) continue;
    throw InputError(test.input.string() +
                     ": this input has no answer; add one under the same "
                     "name (1.in with 1.ans or 1.out), or remove it");
  }
  for (const auto* answer : orphans) report_unused(*answer, false);
  std::sort(tests.begin(), tests.end(),
            [](const Test& a, const Test& b) { return natural_less(a.name, b.name); });
  return tests;
}

// Each case of DMOJ's list is a group: one test, or a batch.
void read_dmoj_cases(const Yaml& cases, const fs::path& folder, Problem& problem) {
  for (const auto& entry : cases.items()) {
    const auto batch = entry.find("batched");
    for (const auto& item : batch ? batch->items() : std::vector{entry}) {
      const fs::path input = item.at("in").text();
      const auto name = parse_test_name(input);
      problem.tests.push_back({.name = name ? name->test : input.native(),
                               .group = problem.groups.size(),
                               .input = folder / input,
                               .answer = folder / item.at("out").text()});
      for (const auto& file : {problem.tests.back().input, problem.tests.back().answer}) {
        if (!is_file(file) || !is_within(real_path(file), real_path(folder))) {
          item.fail(file.string() + " is not in the folder; if it is in an archive, unpack that");
        }
        require_readable_size(file);
      }
    }
    problem.groups.push_back({std::to_string(problem.groups.size() + 1),
                              entry.find("points") ? entry.at("points").number() : 1});
  }
}

}  // namespace

Group default_group() { return {"all", 100, true, true}; }

std::vector<Test> find_tests(const fs::path& folder, bool answers_optional) {
  auto tests = pair_up(Scan(folder), answers_optional);
  if (tests.empty()) {
    throw InputError(folder.string() +
                     ": no tests in this folder; it needs pairs of files such "
                     "as 1.in and 1.out, or input1.txt and output1.txt");
  }
  drop_common_folders(tests);
  return tests;
}

Problem load_test_folder(const fs::path& folder) {
  Problem problem{.name = real_path(folder).filename(),
                  .location = folder,
                  .defaults = {"--time-limit", "--memory-limit", "--check"}};
  problem.title = problem.name;
  for (const char* name : {"problem.yaml", "problem.xml"}) {
    if (!is_file(folder / name)) continue;
    log::warn("the limits and checker in {} are not read; give them as flags",
              (folder / name).string());
  }
  if (is_file(folder / "init.yml")) {
    const auto init = Yaml::load(folder / "init.yml");
    if (const auto checker = init.find("checker")) {
      log::warn("{}: this checker is not used; choose one with --check", checker->place());
    }
    const auto cases = init.find("test_cases");
    if (cases && !cases->is_mapping()) read_dmoj_cases(*cases, folder, problem);
  }
  if (problem.tests.empty()) {
    problem.groups = {default_group()};
    problem.tests = find_tests(folder, false);
  }
  return problem;
}

}  // namespace grader
