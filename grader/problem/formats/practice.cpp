#include "problem/formats/practice.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/folder_names.hpp"
#include "base/warning.hpp"
#include "problem/formats/beside.hpp"
#include "problem/formats/companion.hpp"
#include "problem/formats/test_folder.hpp"
#include "problem/formats/test_names.hpp"
#include "problem/formats/test_setup.hpp"

namespace grader::problem {
namespace {

// As input/ and output/ do.
bool tells_role(const fs::path& folder) {
  const auto name = parse_test_name(folder.filename() / "1.txt");
  return name && name->test == "1";
}

// The source's folder, or the one above src/. Empty for the working folder.
fs::path home_of(const fs::path& source) {
  auto folder = source.parent_path();
  if (real_path(folder).filename() != "src") return folder;
  return (folder / "..").lexically_normal() == "." ? "" : (folder / "..").lexically_normal();
}

// Relative to `home`: its own files, and those in its folders of tests.
void list_near(const fs::path& home, const fs::path& inner, Strings& files,
               bool is_all_tests = false) {
  constexpr std::ptrdiff_t kDeepest = 3;
  const auto depth = std::distance(inner.begin(), inner.end());
  for (const auto& entry : list_folder(home / inner / ".")) {
    const auto name = inner / entry.filename();
    if (!is_folder(entry)) {
      files.push_back(name);
    } else if (depth == 0 ? is_all_tests || is_test_folder(name.native()) || tells_role(name) ||
                                name == "src"
                          : depth < kDeepest && name.parent_path() != "src") {
      list_near(home, name, files);
    }
    if (files.size() > 3 * ProblemSpec::kMaxTests) {
      throw InputError(fmt::format("{} is over the limit of {} tests", real_path(home).string(),
                                   ProblemSpec::kMaxTests),
                       "move the source and its tests to a folder of their own");
    }
  }
}

void add_test_files(const fs::path& home, bool is_all_tests, std::vector<fs::path>& paths) {
  Strings files;
  try {
    list_near(home, "", files, is_all_tests);
  } catch (const std::runtime_error&) {  // loading them will say why
  }
  for (const auto& file : files) {
    if (parse_test_name(file) && !is_compiled_program(home / file)) paths.push_back(home / file);
  }
}

void add_cph_tests(const CompanionProblem& cph, const Overrides& given, ProblemSpec& problem) {
  const auto options = FolderOptions::from(given);
  if (!cph.checker.empty())
    options.refuse_or_warn(cph.settings.file, "cph's own kind of checker cannot be run");
  problem.storage = std::make_shared<TempFolder>();
  for (std::size_t i = 0; i < cph.tests.size(); ++i) {
    const auto& [input, output] = cph.tests[i];
    const auto name = fmt::format("cph-{}", i + 1);
    // cph starts a new test with empty boxes.
    if (output.empty() && !options.answers_optional) {
      if (!input.empty())
        warn(fmt::format("{}: test {} is not used, since it has no expected output",
                         cph.settings.file.string(), i + 1));
      continue;
    }
    const std::string stem = problem.storage->path() / name;
    write_file(stem + ".in", input);
    write_file(stem + ".ans", output);
    problem.tests.push_back({.name = name, .input = stem + ".in", .answer = stem + ".ans"});
  }
}

// With the tests that it has, and named as they are; or else in a folder of tests.
PlaceToSave place_for(const fs::path& source, const fs::path& home,
                      const TestsBeside::Found& found) {
  PlaceToSave place{home / "tests"};
  for (const auto& entry : list_folder(home / ".")) {
    if (is_test_folder(entry.filename().native()) && is_folder(entry))
      place.folder = home / entry.filename();
  }
  bool is_loose = false;
  if (!found.tests.empty()) {
    auto folder = fs::path(found.tests.back().input).parent_path();
    if (tells_role(folder)) folder = folder.parent_path();
    is_loose = folder.empty() || folder == "src";
    place.folder = (home / folder).empty() ? "." : home / folder;
    if (found.tests.back().answer.ends_with(".out")) place.answer_extension = ".out";
  }
  if (found.is_shared || is_loose) place.prefix = source.stem().native() + "-";
  return place;
}

}  // namespace

Practice practice_of(const fs::path& source, const engine::Languages& languages,
                     const Overrides& given) {
  const auto home = home_of(source);
  const std::string own = real_path(source.parent_path()).lexically_relative(real_path(home)) == "."
                              ? source.filename()
                              : "src" / source.filename();
  Strings files, sources{own};
  list_near(home, "", files);
  for (const auto& file : files) {
    if (languages.of_file(file) != nullptr) sources.push_back(file);
  }
  std::erase_if(files, [&](const std::string& file) {
    return !parse_test_name(file) || is_compiled_program(home / file);
  });
  const auto found = TestsBeside(sources, files).of_named(own);

  Practice result{.problem = {.name = source.stem(),
                              .location = home.empty() ? "." : home,
                              .defaults = {"--time-limit", "--memory-limit", "--check"},
                              .groups = {default_group()}},
                  .why_not = found.why_not};
  ProblemSpec& problem = result.problem;
  problem.title = problem.name;
  auto& place = problem.place_to_save.emplace(place_for(source, home, found));
  auto settings = PracticeSettings::in(home);
  if (place.cph_file = cph_file_of(source); !place.cph_file.empty()) {
    const auto cph = CompanionProblem::load(place.cph_file);
    add_cph_tests(cph, given, problem);
    if (!settings) settings = cph.settings;
  }
  if (settings) settings->apply(problem, given);
  result.is_declared = settings.has_value();
  result.has_place = result.is_declared || is_folder(place.folder);

  const bool has_program = problem.has_judging_program() || given.checker || given.interactor;
  if (!found.checker.empty() && !has_program && !FolderOptions::from(given).has_check)
    warn((home / found.checker).string() + " is not used",
         "to judge with it, give it as --checker or --interactor");
  auto unanswered = found.unanswered;
  for (const auto& test : found.tests) {
    if (test.answer.empty() && !has_program) {
      unanswered.push_back(test.input);
      continue;
    }
    const auto slash = test.name.find('/');
    problem.tests.push_back(
        {.name = test.name.substr(
             slash != std::string::npos && is_test_folder(test.name.substr(0, slash)) ? slash + 1
                                                                                      : 0),
         .input = home / test.input,
         .answer = test.answer.empty() ? "" : home / test.answer});
    if (auto setup = read_setup((home / test.input).replace_extension()))
      give_setup(problem.tests.back(), std::move(*setup), false);
    require_test_file(problem.tests.back().input);
    if (!test.answer.empty()) require_test_file(problem.tests.back().answer);
  }
  if (!unanswered.empty()) {
    warn(fmt::format(
             "{} is not used, since it has no answer{}", (home / unanswered.front()).string(),
             unanswered.size() > 1 ? fmt::format(" (and so for {} more)", unanswered.size() - 1)
                                   : ""),
         "add one under the same name, as 1.ans for 1.in");
  }
  // The judge's own samples come before what was added to them.
  std::stable_sort(problem.tests.begin(), problem.tests.end(), [](const Test& a, const Test& b) {
    return a.name.starts_with("sample") && !b.name.starts_with("sample");
  });
  return result;
}

bool has_declared_problem(const fs::path& source) {
  return is_file(home_of(source) / PracticeSettings::kFileName) || !cph_file_of(source).empty();
}

std::vector<fs::path> practice_files_of(const fs::path& source) {
  const auto home = home_of(source);
  std::vector<fs::path> paths{home / PracticeSettings::kFileName};
  const auto cph = source.parent_path() / ".cph";
  for (const auto& name : names_in(open_folder(AT_FDCWD, real_path(cph).c_str()))) {
    if (name.starts_with("." + source.filename().native())) paths.push_back(cph / name);
  }
  add_test_files(home, false, paths);
  return paths;
}

std::vector<fs::path> test_files_in(const fs::path& folder) {
  std::vector<fs::path> paths{folder / PracticeSettings::kFileName};
  add_test_files(folder, true, paths);
  return paths;
}

}  // namespace grader::problem
