#include "ci/loading.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "ci/path_guard.hpp"
#include "judge/check/check.hpp"
#include "problem/formats/package.hpp"
#include "problem/formats/test_folder.hpp"
#include "problem/saved_tests.hpp"
#include "problem/solution_run.hpp"
#include "problem/tools.hpp"

namespace grader::ci {
namespace {

// This must come before loading, which reads some of these files.
void admit_named_files(const Rules& rules, const RepoProblem& subject, PathGuard& guard) {
  const auto home = rules.tree().copy() / *rules.workspace();
  const auto yaml = Yaml::load(rules.tree().fetch(subject.file));
  const auto name = fs::path(subject.file).stem();
  const auto generators = home / "generators" / name;
  make_folders(generators);
  for (const char* key : {"statement", "reference"}) {
    if (const auto node = yaml.find(key))
      guard.require(home / "reference" / name / node->text(), *node);
  }
  for (const char* key : {"validator", "checker", "interactor", "include"}) {
    const auto list = yaml.find(key);
    for (const auto& node : list ? list->items() : std::vector<Yaml>()) {
      guard.require(generators / node.text(), node);
    }
  }
}

void guard_programs(const problem::ProblemSpec& problem, const RepoProblem& subject,
                    PathGuard& guard) {
  for (const auto& program : problem::generators_of(problem)) {
    if (!subject.file.empty() && !guard.admit(program)) {
      throw InputError(subject.file + ": a generator lies outside the repository; put it inside");
    }
    guard.follow(program);
  }
  if (problem.storage) guard.allow(problem.storage->path());
  for (const auto& program : problem.validators) guard.follow(program);
  if (problem.reference_is_submission) {
    if (const auto known = problem.solutions; is_folder(known)) {
      for (const auto& group : list_folder(known)) {
        if (!is_folder(group)) continue;
        for (const auto& program : list_folder(group)) guard.follow(program);
      }
    }
  }
  for (const auto& program : {problem.reference, problem.checker, problem.interactor}) {
    guard.follow(program);
  }
}

void apply_settings(const Rules& rules, const ProblemSettings& settings, PathGuard& guard,
                    problem::ProblemSpec& problem) {
  auto given = settings.rules;
  for (const auto& [key, program] :
       {std::pair("checker", &given.checker), std::pair("interactor", &given.interactor)}) {
    if (!*program) continue;
    const auto node = settings.node.at(key);
    const auto file = rules.tree().copy() / **program;
    guard.require(file, node);
    if (!fs::exists(file))
      node.fail(quote(node.text()) + " does not exist; add it or fix the name");
    *program = file;
    guard.follow(file);
    if (!problem.fence.empty()) problem.include_path.push_back(rules.tree().copy());
  }
  try {
    given.apply(problem);
  } catch (const InputError& error) {
    settings.node.fail(replace_all(error.what(), "--", ""));
  }
}

problem::ProblemSpec problem_beside(const Target& target) {
  return {.name = target.name(),
          .title = target.name(),
          .location = target.name(),

          .defaults = {"--time-limit", "--memory-limit", "--check"},
          .groups = {problem::default_group()}};
}

void add_beside(const Target& target, problem::ProblemSpec& problem) {
  Tree& tree = target.rules->tree();
  Strings files;
  for (const auto& test : target.beside) files.insert(files.end(), {test.input, test.answer});
  std::erase(files, "");
  tree.fetch_files(files);
  for (const auto& [name, input, answer] : target.beside) {
    problem::Test test{.name = name,
                       .input = tree.copy() / input,
                       .answer = tree.copy() / (answer.empty() ? input : answer)};
    problem::require_test_file(test.input);
    problem::require_test_file(test.answer);
    if (target.has_problem()) {
      problem::append_test(problem, std::move(test), input);
    } else {
      problem.tests.push_back(std::move(test));
    }
  }
}

void apply_tolerance(const std::string& text, problem::ProblemSpec& problem) {
  if (text.empty() || problem.has_judging_program() || problem.package) return;
  try {
    const auto tolerance = problem::parse_tolerance(text);
    problem::Overrides{.absolute_tolerance = tolerance, .relative_tolerance = tolerance}.apply(
        problem);
  } catch (const InputError&) {  // such as `#define ERROR -1`, which means something else
  }
}

problem::ProblemSpec load_from_copy(const Target& target, const problem::Overrides& flags) {
  const Rules& rules = *target.rules;
  const RepoProblem none;
  const RepoProblem& subject = target.subject != nullptr ? *target.subject : none;
  Tree& tree = rules.tree();
  PathGuard guard(rules);
  for (const auto& place : subject.places) tree.fetch(place);
  auto folder = subject.folders.begin();
  problem::ProblemSpec problem;
  if (!subject.file.empty()) {
    admit_named_files(rules, subject, guard);
    problem =
        problem::Workspace(tree.copy() / *rules.workspace()).find(fs::path(subject.file).stem());
  } else if (subject.is_installed) {
    problem = rules.scope().installed->find(subject.name());
    if (rules.workspace()) {
      problem::add_saved_tests(problem, tree.copy() / *rules.workspace() / "testdata" /
                                            problem.name / problem::kSavedFolder);
    }
  } else if (target.has_problem()) {
    auto options = problem::FolderOptions::from(
        subject.settings != nullptr ? subject.settings->rules : problem::Overrides{});
    options.has_check = options.has_check || problem::FolderOptions::from(flags).has_check;
    options.settings = "check or checker, and the limits, under `problems` in .grader.yaml";
    options.root = tree.copy();
    problem = target.listed != nullptr ? target.listed->load(options)
                                       : problem::load_problem_at(tree.copy() / *folder++, options);
    problem.name = target.name();
  } else {
    problem = problem_beside(target);
  }
  apply_tolerance(target.tolerance, problem);
  if (subject.settings != nullptr) apply_settings(rules, *subject.settings, guard, problem);
  for (; folder != subject.folders.end(); ++folder) {
    auto more = problem::load_problem_at(tree.copy() / *folder,
                                         {.answers_optional = !problem.needs_stored_answers(),
                                          .has_check = true,
                                          .root = tree.copy()});
    for (auto& test : more.tests) {
      // An unpacked zip is deleted when `more` is destroyed, so its tests are copied.
      for (auto* file : {&test.input, &test.answer}) {
        if (file->empty() || is_within(*file, tree.copy())) continue;
        const auto kept = tree.copy().parent_path() / "unpacked" / sha256(file->native());
        write_file(kept,
                   read_user_file(*file, "test file", problem::ProblemSpec::kMaxTestSize).view());
        *file = kept;
      }
      test.setup = nullptr;
      problem::append_test(problem, test, *folder + "/" + test.name);
    }
  }
  add_beside(target, problem);
  // A collection's programs are held to its own fence.
  if (target.listed == nullptr) guard_programs(problem, subject, guard);
  return problem;
}

std::string input_key(const problem::Test& test, const problem::ProblemSpec& problem) {
  if (!test.generator)
    return sha256(problem::read_test_file(test.input, problem.check, problem.encoding).view()) +
           problem::environment_key(problem, problem.setup_of(test));
  return Key(test.generator->program.filename().native())
      .add_each(test.generator->arguments)
      .digest();
}

}  // namespace

problem::ProblemSpec load_repo_problem(const Target& target, const problem::Overrides& flags) {
  try {
    return load_from_copy(target, flags);
  } catch (const InputError& error) {
    throw InputError(target.rules->tree().shown(error.what()));
  }
}

std::vector<problem::Test> tests_added(const problem::ProblemSpec& problem,
                                       const problem::ProblemSpec& changed) {
  std::set<std::string> known;
  for (const auto& test : problem.tests) known.insert(input_key(test, problem));
  std::vector<problem::Test> added;
  for (const auto& test : changed.tests) {
    if (known.insert(input_key(test, problem)).second) added.push_back(test);
  }
  return added;
}

std::vector<std::pair<const problem::Test*, const problem::Test*>> contradictions_in(
    const problem::ProblemSpec& problem) {
  std::vector<std::pair<const problem::Test*, const problem::Test*>> pairs;
  if (problem.has_judging_program()) return pairs;
  std::map<std::string, const problem::Test*> firsts;
  for (const auto& test : problem.tests) {
    if (test.answer.empty() || test.setup) continue;
    const auto [first, is_new] = firsts.emplace(input_key(test, problem), &test);
    if (!is_new &&
        judge::check_output(
            problem::read_test_file(test.answer, problem.check, problem.encoding).view(),
            problem::read_test_file(first->second->answer, problem.check, problem.encoding).view(),
            problem.check)) {
      pairs.emplace_back(first->second, &test);
    }
  }
  return pairs;
}

std::vector<fs::path> include_path_of(const Rules& rules) {
  auto folders = rules.scope().installed->include_path();
  if (rules.workspace()) {
    folders.insert(folders.begin(),
                   rules.tree().copy() / *rules.workspace() / "generators/include");
  }
  return folders;
}

}  // namespace grader::ci
