#include "audit/inputs.hpp"

#include <fmt/format.h>

#include "judge/problem_checks.hpp"
#include "problem/validators.hpp"

namespace grader::audit {
namespace {

void check_refusal_of_garbage(Auditor& auditor, const problem::InputValidator& validators) {
  const problem::ProblemSpec& problem = auditor.problem;
  const auto& setup = problem.tests.empty() ? problem.setup : problem.setup_of(problem.tests[0]);
  // Some problems take any text, so only binary garbage tells.
  const auto garbage = judge::garbage_samples().back();
  if (!input_error(validators, auditor.job.sandbox(), garbage.bytes, setup).empty()) return;
  auditor.warn("inputs", problem.validators.front(),
               fmt::format("the validator accepts {} as an input, so it proves little of the "
                           "tests; make it check the format and every bound",
                           garbage.what));
}

}  // namespace

problem::InputValidator build_validators(Auditor& auditor) {
  auditor.build_tools("inputs", auditor.problem.validators);
  std::vector<engine::Program> programs;
  for (const auto& path : auditor.problem.validators) {
    if (const auto* tool = auditor.tool(path)) programs.push_back(tool->program);
  }
  return {auditor.problem, std::move(programs), true};
}

std::string input_error(const problem::InputValidator& validators, engine::Sandbox& sandbox,
                        std::string_view input, const problem::TestSetup& setup) {
  try {
    return validators.rejection(sandbox, input, setup).value_or("");
  } catch (const HostError&) {
    throw;
  } catch (const JudgeError& error) {
    return error.what();
  }
}

void check_inputs(Auditor& auditor, const problem::InputValidator& validators) {
  const problem::ProblemSpec& problem = auditor.problem;
  if (problem.validators.empty()) {
    auditor.warn("inputs", problem.location,
                 fmt::format("there is no validator to run, so no input was checked; {}",
                             problem::how_to_add_validator(problem)));
  }
  if (validators.empty()) {
    auditor.summarise("inputs", "not validated");
    return;
  }
  Strings rejections(problem.tests.size());
  auditor.job.for_each("validating inputs", rejections.size(), problem.limits.memory,
                       [&](std::size_t i, engine::Sandbox& sandbox) {
                         const auto& setup = problem.setup_of(problem.tests[i]);
                         // As it is stored, since that is what other judges will be given.
                         const auto& file = problem.tests[i].input;
                         const auto input =
                             problem.may_store_crlf
                                 ? problem::read_test_file(file, problem.check, problem.encoding)
                                 : read_user_file(file, "test file",
                                                  problem::ProblemSpec::kMaxTestSize);
                         rejections[i] = input_error(validators, sandbox, input.view(), setup);
                       });
  std::size_t valid = 0;
  for (std::size_t i = 0; i < rejections.size(); ++i) {
    if (rejections[i].empty()) {
      ++valid;
      continue;
    }
    if (valid == 0 && i == 0) auditor.require_sound_host();
    const problem::Test& test = problem.tests[i];
    auditor.error("inputs", Auditor::origin_of(test),
                  fmt::format("the input of {} is invalid: {}; fix the {} or the validator",
                              test.name, rejections[i], test.generator ? "generator" : "input"));
  }
  check_refusal_of_garbage(auditor, validators);
  auditor.summarise("inputs", fmt::format("{} of {} valid", valid, rejections.size()));
}

}  // namespace grader::audit
