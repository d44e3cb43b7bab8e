#include "server/served_problem.hpp"

#include <fmt/format.h>

#include "course/grading.hpp"
#include "judge/quality/quality.hpp"
#include "judge/test_runner.hpp"
#include "problem/inclusion.hpp"
#include "problem/solution_run.hpp"
#include "problem/tools.hpp"

namespace grader::server {
namespace {

std::string id_in_addresses(const std::string& given) {
  const auto path = fs::path(given).lexically_normal();
  return (path.has_filename() ? path : path.parent_path()).filename();
}

std::vector<Sample> samples_of(const problem::ProblemSpec& problem) {
  constexpr std::size_t kMostSamples = 10, kMostLines = 100;
  constexpr Bytes kLargest = kibibytes(32);
  std::vector<Sample> samples;
  for (const auto& test : problem.tests) {
    if (problem.is_dialogue() || problem.has_unit_tests() || samples.size() == kMostSamples) break;
    if (!problem.is_sample(test) || test.input.empty() || test.answer.empty()) continue;
    const judge::TestData data(test, problem);
    const auto input = data.as_case().input;
    const auto answer = data.as_case().answer.value_or("");
    if (input.size() + answer.size() > kLargest.count) continue;
    samples.push_back({test.name, std::string(input), std::string(answer),
                       judge::given_parts(problem.setup_of(test), kMostLines)});
  }
  return samples;
}

ProblemFacts facts_of(const problem::ProblemSpec& problem) {
  auto blank = course::unjudged_class({.students = {{}}}, {problem});
  return {std::move(blank.problems.front()), blank.students.front().marks.front(),
          samples_of(problem)};
}

std::string scoring_key(const problem::ProblemSpec& problem,
                        const judge::Fingerprint& fingerprint) {
  Key key("served");
  key.add(judge::quality_key(problem)).add_each(problem.coursework.submit);
  for (const auto& group : problem.groups)
    key.add(fmt::format("{} {} {} {}", group.name, group.points, group.per_test,
                        fmt::join(group.dependencies, ",")));
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    const auto& test = problem.tests[i];
    key.add(fingerprint.tests[i].key)
        .add(fmt::format("{} {} {}", test.name, test.group, test.weight));
  }
  return key.digest();
}

// A folder's own time changes when a file comes or goes.
std::vector<fs::path> files_that_make(const problem::ProblemSpec& problem) {
  auto files = problem::hidden_files(problem);
  const auto generators = problem::generators_of(problem);
  files.insert(files.end(), generators.begin(), generators.end());
  files.insert(files.end(), {problem.location, problem.reference, problem.checksums});
  for (const auto& test : problem.tests) {
    files.insert(files.end(), {test.input.parent_path(), test.input.parent_path().parent_path()});
    const auto& setup = problem.setup_of(test);
    for (const auto& name : problem::files_of(setup)) files.push_back(setup.files / name);
  }
  for (const auto& file : problem.included) files.push_back(file.origin);
  for (const auto& unit : problem.coursework.unit_files) {
    for (const auto& file : unit.files) files.push_back(file.origin);
  }
  return files;
}

// Those with settings, such as problem.yaml and NAME.args, lie among the rest.
std::vector<fs::path> files_within(const fs::path& location) {
  std::vector<fs::path> files;
  if (is_folder(location)) files = list_folder(location);
  for (std::size_t i = 0; i < files.size() && files.size() < 3 * problem::ProblemSpec::kMaxTests;
       ++i) {
    if (!is_folder(files[i]) || fs::is_symlink(files[i])) continue;
    const auto inner = list_folder(files[i]);
    files.insert(files.end(), inner.begin(), inner.end());
  }
  return files;
}

}  // namespace

ServedProblem::ServedProblem(std::string given_as, problem::ProblemSpec loaded)
    : given(std::move(given_as)),
      id(id_in_addresses(given)),
      spec(std::move(loaded)),
      statement(statement_of(spec)),
      files_([] { return std::vector<fs::path>(); }),
      facts_(std::make_shared<ProblemFacts>(facts_of(spec))) {
  files_.add(statement.source);
  // The folder above a folder of tests is not the problem's, and may hold the server's own files.
  const auto outside = is_folder(spec.location) ? spec.location.parent_path() : fs::path();
  for (const auto& files : {files_that_make(spec), files_within(spec.location)}) {
    for (const auto& file : files) {
      if (file != outside) files_.add(file);
    }
  }
}

const judge::PreparedProblem& ServedProblem::prepared(engine::Engine& engine) {
  const std::lock_guard only_one(preparing_);
  if (prepared_ && !facts()->key.empty()) return *prepared_;
  engine::Job job(engine);
  const auto& built = prepared_.emplace(job, spec).spec();
  auto known = facts_of(built);
  known.key = scoring_key(built, prepared_->fingerprint(job));
  // Someone may empty the cache, which holds those that were generated.
  for (const auto& test : built.tests) {
    files_.add(test.input);
    files_.add(test.answer);
  }
  const std::lock_guard lock(mutex_);
  facts_ = std::make_shared<ProblemFacts>(std::move(known));
  return *prepared_;
}

std::shared_ptr<const ProblemFacts> ServedProblem::facts() const {
  const std::lock_guard lock(mutex_);
  return facts_;
}

}  // namespace grader::server
