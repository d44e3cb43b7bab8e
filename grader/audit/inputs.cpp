#include "audit/inputs.hpp"

#include <fmt/core.h>

#include "judge/problem_checks.hpp"
#include "problem/validators.hpp"

namespace grader {
namespace {

void check_refusal_of_garbage(Inspection& inspection, const Validators& validators) {
  const Problem& problem = inspection.problem;
  const auto& setup = problem.tests.empty() ? problem.setup : problem.setup_of(problem.tests[0]);
  // Some problems take any text, so only binary garbage tells.
  const auto garbage = garbage_samples().back();
  if (!validators.objection(inspection.pipeline.workers().alone(), garbage.bytes, setup).empty())
    return;
  inspection.warn("inputs", validators_of(problem).front(),
                  fmt::format("the validator accepts {} as an input, so it proves little of the "
                              "tests; make it check the format and every bound",
                              garbage.what));
}

}  // namespace

Validators::Validators(Inspection& inspection)
    : inspection_(inspection), paths_(validators_of(inspection.problem)) {
  inspection.build_tools("inputs", paths_);
  std::erase_if(paths_, [&](const fs::path& path) { return inspection.tool(path) == nullptr; });
}

std::string Validators::objection(Sandbox& sandbox, std::string_view input,
                                  const TestSetup& setup) const {
  const Problem& problem = inspection_.problem;
  const auto strict = problem.package ? problem.package->input_validators : std::vector<fs::path>();
  for (const auto& path : paths_) {
    const bool needs_42 = std::find(strict.begin(), strict.end(), path) != strict.end();
    auto why = objection_of(inspection_.tool(path)->program, path, needs_42, problem, setup,
                            sandbox, input);
    if (!why.empty()) return why;
  }
  return {};
}

void check_inputs(Inspection& inspection, const Validators& validators) {
  const Problem& problem = inspection.problem;
  if (validators_of(problem).empty()) {
    const char* remedy = problem.package               ? "add one to input_validators/"
                         : is_folder(problem.location) ? "give --validator FILE"
                                                       : "name one under `validator`";
    inspection.warn(
        "inputs", problem.location,
        fmt::format("there is no validator to run, so no input was checked; {}", remedy));
  }
  if (validators.empty()) {
    inspection.summarise("inputs", "not validated");
    return;
  }
  Strings objections(problem.tests.size());
  inspection.pipeline.for_each("validating inputs", objections.size(), problem.limits.memory,
                               [&](std::size_t i, Sandbox& sandbox) {
                                 const auto& setup = problem.setup_of(problem.tests[i]);
                                 // As it is stored, since that is what other judges will be given.
                                 const auto input = read_user_file(
                                     problem.tests[i].input, "test file", Problem::kMaxTestSize);
                                 objections[i] = validators.objection(sandbox, input.view(), setup);
                               });
  std::size_t valid = 0;
  for (std::size_t i = 0; i < objections.size(); ++i) {
    if (objections[i].empty()) {
      ++valid;
      continue;
    }
    if (valid == 0 && i == 0) inspection.require_sound_host(objections[i]);
    const Test& test = problem.tests[i];
    inspection.error("inputs", Inspection::origin_of(test),
                     fmt::format("the input of {} is invalid: {}; mend the {} or the validator",
                                 test.name, objections[i], test.generator ? "generator" : "input"));
  }
  check_refusal_of_garbage(inspection, validators);
  inspection.summarise("inputs", fmt::format("{} of {} valid", valid, objections.size()));
}

}  // namespace grader
