#include "problem/formats/testcase_ac.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "problem/rule_parsing.hpp"
#include "problem/sites.hpp"

namespace grader::problem::testcase_ac {
namespace {

// The random generators share this many tests, but each gets a few.
constexpr std::size_t kSeededTests = 40;
constexpr std::size_t kLeastSeeds = 10;

bool is_stored_answer(const std::string& name) { return contains(name, ".out"); }
bool is_stored_input(const std::string& name) {
  return !is_stored_answer(name) && (name.starts_with("testcase") || contains(name, ".in"));
}

// Those called ROLE.EXT or ROLE_NAME.EXT.
std::vector<fs::path> programs_for(const std::string& role, const std::vector<fs::path>& entries) {
  std::vector<fs::path> programs;
  for (const auto& file : entries) {
    const std::string name = file.filename();
    if ((name.starts_with(role + ".") || name.starts_with(role + "_")) && file.has_extension() &&
        !is_stored_answer(name) && !is_stored_input(name) && is_file(file))
      programs.push_back(file);
  }
  return programs;
}

// "2019-1-elem-3" for testcase/koi/2019/1/elem/3.
std::string name_of(const fs::path& root, const std::string& otherwise) {
  Strings parts;
  for (auto folder = root; folder.has_relative_path() && parts.size() < 6;
       folder = folder.parent_path()) {
    if (folder.parent_path().filename() == "testcase")
      return parts.empty() ? otherwise : join(parts, "-");
    parts.insert(parts.begin(), folder.filename());
  }
  return otherwise;
}

void read_rules(const Yaml& metadata, ProblemSpec& problem) {
  problem.title = metadata.text_or("title", "");
  if (const auto time = metadata.find("timeLimitMs"); time && time->number() > 0)
    problem.limits.cpu =
        time->as([](const std::string& text) { return parse_time_limit(text + "ms"); });
  if (const auto memory = metadata.find("memoryLimitMb"); memory && memory->number() > 0)
    problem.limits.memory = memory->as(parse_memory_limit);
  problem.check.line_breaks = LineBreaks::AsSpaces;
  const auto address = address_of_url(metadata.text_or("externalLink", ""));
  problem.has_allowances =
      problem.root.parent_path().filename() == kOwnSite || (address && address->site == kOwnSite);
}

void read_programs(const Yaml& metadata, const std::vector<fs::path>& entries,
                   const FolderOptions& options, ProblemSpec& problem) {
  problem.fence = problem.root;
  if (const auto top = nearest_holding(problem.root, "third_party/testlib/testlib.h"); !top.empty())
    problem.include_path = {top / "third_party/testlib"};
  problem.validators = programs_for("validator", entries);
  if (const auto checkers = programs_for("checker", entries); !checkers.empty()) {
    problem.checker = checkers.front();
  } else if (const auto special = metadata.find("isSpecialJudge"); special && special->flag()) {
    options.refuse_or_warn(
        special->place(),
        "several answers may be right (isSpecialJudge), but the folder has no checker.cpp");
  }
  const auto codes = metadata.find("codes");
  const auto list = [&](const fs::path& file, const Expectation& expectation) {
    const bool is_pypy = codes && codes->text_or(file.filename().native(), "") == "pypy3";
    problem.listed_solutions.push_back({file, expectation, is_pypy ? "pypy" : ""});
  };
  auto correct = programs_for("correct", entries);
  for (const auto& file : correct) list(file, all_accepted("its name"));
  for (const auto& file : programs_for("rejected", entries))
    list(file, ending_in(any_failure(), "its name"));
  // Any of them will do, so take the likeliest to be quick and to compile here.
  std::ranges::stable_sort(correct, {}, [](const fs::path& file) { return preference_of(file); });
  if (!correct.empty()) problem.reference = correct.front();
  for (const auto& file : programs_for("generator", entries)) problem.stress.push_back({file, {}});
}

void read_tests(PackageFiles& files, const Yaml& metadata, std::vector<fs::path> entries,
                ProblemSpec& problem) {
  const auto add = [&](Test test, const fs::path& answer) {
    if (is_file(answer)) test.answer = answer;
    if (!test.answer.empty() || !problem.reference.empty())
      problem.tests.push_back(std::move(test));
  };
  std::stable_partition(entries.begin(), entries.end(), [](const fs::path& file) {
    return file.filename().native().starts_with("sample");
  });
  for (const auto& file : entries) {
    std::string name = file.filename();
    if (!is_stored_input(name) || !is_file(file)) continue;
    const auto at = name.find(".in");
    const auto answer = at == std::string::npos
                            ? fs::path()
                            : files.root() / std::string(name).replace(at, 3, ".out");
    add({.name = name.substr(0, std::min(at, name.rfind('.'))), .input = file}, answer);
  }
  for (const auto& file : programs_for("singlegen", entries))
    add({.name = file.stem(), .generator = {{file, {}}}}, fs::path(file) += ".out");
  for (std::size_t seed = 1; !problem.stress.empty() &&
                             seed <= std::max(kSeededTests / problem.stress.size(), kLeastSeeds);
       ++seed) {
    for (const auto& call : problem.stress)
      add({.name = fmt::format("{}-{}", call.program.stem().string(), seed),
           .generator = {{call.program, {std::to_string(seed)}}}},
          {});
  }
  if (const auto value = metadata.find("outputOnly");
      value && value->flag() && problem.tests.empty()) {
    write_file(files.scratch("empty.in"), "");
    add({.name = "empty", .input = files.scratch("empty.in")}, {});
  }
  if (problem.tests.empty())
    files.fail(files.root(),
               "this problem has no tests: it needs an input with its answer, or a correct*.cpp "
               "and an input or a generator");
  problem.groups = {default_group()};
  problem.tests_are_unofficial = true;
}

}  // namespace

bool is_package(const fs::path& folder) {
  const auto metadata = folder / "metadata.yaml";
  if (has_key(metadata, "timeLimitMs|memoryLimitMb|isSpecialJudge|outputOnly|externalLink"))
    return true;
  // Unsorted, since a collection asks this of folders with thousands of problems in them.
  const auto has = [&](const char* start) {
    std::error_code error;
    for (fs::directory_iterator each(folder, error), end; !error && each != end;
         each.increment(error)) {
      if (each->path().filename().native().starts_with(start)) return true;
    }
    return false;
  };
  // People keep a correct.cpp and a generator.cpp beside their own tests too.
  return has("correct") && (is_file(metadata) || !name_of(real_path(folder), "").empty() ||
                            (has("correct_") && has("generator_")));
}

void load(PackageFiles& files, const FolderOptions& options, ProblemSpec& problem) {
  files.require_inside("");
  const auto entries = entries_of(files.root());
  const Yaml metadata = files.yaml(files.root() / "metadata.yaml");
  problem.name = name_of(files.root(), problem.name);
  read_rules(metadata, problem);
  read_programs(metadata, entries, options, problem);
  read_tests(files, metadata, entries, problem);
}

}  // namespace grader::problem::testcase_ac
