#include "audit/generators.hpp"

#include <fmt/format.h>

#include <set>
#include <thread>

#include "base/hash.hpp"
#include "problem/test_builder.hpp"
#include "problem/tools.hpp"
#include "stress/fork_server.hpp"
#include "stress/oracle.hpp"

namespace grader::audit {

std::string GeneratorCheck::Call::description() const {
  return test.empty() ? fmt::format("the stress input of seed {}", seed) : "the test " + test;
}

GeneratorCheck::GeneratorCheck(Auditor& auditor, const problem::InputValidator& validators)
    : auditor_(auditor) {
  problem::ProblemSpec& problem = auditor.problem;
  auditor.build_tools("generators", problem::generators_of(problem));
  for (const auto& test : problem.tests) {
    if (test.generator) calls_.push_back({*test.generator, test.name});
  }
  const int samples = auditor.options.budget ? 20 : 200;
  for (const auto& generator : problem.stress) {
    for (int i = 1; i <= samples; ++i) {
      // Mostly small, as a search draws them.
      calls_.push_back({generator, "", auditor.options.mutation.seed + i - 1,
                        draw::kFullScale * i * i / (samples * samples)});
    }
  }
  std::erase_if(calls_,
                [&](const Call& call) { return auditor.tool(call.generator.program) == nullptr; });
  auditor.job.for_each("running generators", calls_.size(), problem.limits.memory,
                       [&](std::size_t i, engine::Sandbox& sandbox) {
                         Call& call = calls_[i];
                         Contents input;
                         try {
                           input = run(call, sandbox);
                         } catch (const HostError&) {
                           throw;
                         } catch (const JudgeError& error) {
                           call.failure = error.what();
                           return;
                         }
                         call.hash = sha256(input.view());
                         if (call.test.empty())
                           call.rejection =
                               input_error(validators, sandbox, input.view(), problem.setup);
                       });
  first_ended_ = Clock::now();
  report_failures();
  std::erase_if(calls_, [](const Call& call) { return !call.failure.empty(); });
  compare_checksums();
  report_ignored_seeds();
  std::set<std::string> made;
  for (const auto& call : calls_) made.insert(call.test);
  std::erase_if(problem.tests, [&](const problem::Test& test) {
    return test.generator && !made.contains(test.name);
  });
}

Contents GeneratorCheck::run(const Call& call, engine::Sandbox& sandbox) const {
  const problem::ProblemSpec& problem = auditor_.problem;
  const auto& tool = *auditor_.tool(call.generator.program);
  const auto limits = problem::tool_limits(problem.limits);
  const auto& arguments = call.generator.arguments;
  if (!call.test.empty()) {
    return problem::as_test_data(
        problem::run_generator(tool.program, call.generator, problem, sandbox), problem.check);
  }
  const stress::ForkServer generator(tool.program, false,
                                     {"generator", limits, arguments, {"GRADER_DRAW=1"}});
  const auto request = tool.draws ? draw::encode({call.scale, std::nullopt}) : "";
  return problem::as_test_data(
      generator.run_afresh(sandbox, request, std::to_string(call.seed)).printed, problem.check);
}

void GeneratorCheck::report_failures() {
  std::set<fs::path> told;  // of the stress generators, once each
  for (const auto& call : calls_) {
    if (call.failure.empty() && call.rejection.empty()) continue;
    if (call.test.empty() && !told.insert(call.generator.program).second) continue;
    auditor_.require_sound_host();
    if (call.failure.empty()) {
      auditor_.error("inputs", call.generator.program,
                     fmt::format("{} is invalid: {}; fix the generator or the validator",
                                 call.description(), call.rejection));
    } else {
      auditor_.error("generators", call.generator.program,
                     fmt::format("{} cannot be made; fix the generator or its arguments:\n{}",
                                 call.description(), call.failure));
    }
  }
}

void GeneratorCheck::compare_checksums() {
  const problem::ProblemSpec& problem = auditor_.problem;
  if (problem.checksums.empty()) return;
  const auto update = fmt::format("`grader tests {} --update-checksums`", shell_word(problem.name));
  std::map<std::string, std::string> expected;
  try {
    expected = problem::read_checksums(problem.checksums);
  } catch (const InputError& error) {
    auditor_.error("generators", problem.checksums, error.what());
    return;
  }
  std::size_t missing = 0;
  for (const auto& call : calls_) {
    if (call.test.empty()) continue;
    const auto hash = expected.find(call.test);
    if (hash == expected.end()) {
      ++missing;
    } else if (hash->second != call.hash) {
      auditor_.error(
          "generators", problem.checksums,
          fmt::format("the test {} differs from its checksum; if {} or its arguments were changed "
                      "on purpose, run {}",
                      call.test, call.generator.program.filename().string(), update));
    }
  }
  if (missing == 0) return;
  const auto text = fmt::format("there is no checksum for {}; run {}",
                                count_of(missing, "generated test"), update);
  if (is_file(problem.checksums)) {
    auditor_.warn("generators", problem.checksums, text);
  } else {
    auditor_.note(text);
  }
}

void GeneratorCheck::report_ignored_seeds() {
  std::map<fs::path, std::set<std::string>> hashes;
  for (const auto& call : calls_) {
    if (call.test.empty()) hashes[call.generator.program].insert(call.hash);
  }
  for (const auto& [program, different] : hashes) {
    if (different.size() > 1) continue;
    auditor_.warn("generators", program,
                  "it prints the same input for every seed, so a search with it finds nothing; "
                  "seed it with its first argument");
  }
}

void GeneratorCheck::repeat() {
  if (calls_.empty()) return;
  std::this_thread::sleep_until(first_ended_ + std::chrono::seconds(1));
  Strings hashes(calls_.size());
  auditor_.job.for_each("repeating generators", calls_.size(), auditor_.problem.limits.memory,
                        [&](std::size_t i, engine::Sandbox& sandbox) {
                          try {
                            hashes[i] = sha256(run(calls_[i], sandbox).view());
                          } catch (const HostError&) {
                            throw;
                          } catch (const JudgeError& error) {
                            calls_[i].failure = error.what();
                          }
                        });
  std::set<fs::path> unsteady;
  for (std::size_t i = 0; i < calls_.size(); ++i) {
    const Call& call = calls_[i];
    if (hashes[i] == call.hash || !unsteady.insert(call.generator.program).second) continue;
    auditor_.require_sound_host();
    auditor_.error("generators", call.generator.program,
                   fmt::format("it is not deterministic: {} differs from one run to the next; "
                               "seed it with its arguments alone, never with the clock",
                               call.description()));
  }
  auditor_.summarise("generators", count_of(calls_.size(), "input") + " made twice");
}

}  // namespace grader::audit
