#include "audit/mutation/survivors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "judge/judge.hpp"

namespace grader::audit::mutation {
namespace {

judge::JudgeRequest request_for(const Mutant& mutant, std::optional<judge::TestResult>& failure) {
  const Original& original = *mutant.original;
  judge::JudgeRequest request{.source = mutant.source,
                              .policy = {.stop = judge::StopRule::Never, .is_sequential = true},
                              .program = mutant.program};
  auto& order = request.policy.order;
  order.resize(original.times.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return original.times[a] < original.times[b];
  });
  request.policy.plan = [&](std::size_t /*test*/, judge::RunPlan& plan) {
    plan.limits = with_margin(original.limits);
    plan.rerun_above = original.limits.cpu;
    plan.trusts_timeouts = true;
    return !failure;
  };
  request.events.on_test = [&](std::size_t /*test*/, const judge::TestResult& result,
                               const judge::TestRun& tested) {
    if (tested.host_error) throw HostError(*tested.host_error);
    if (result.verdict != Verdict::Accepted || result.cpu > original.limits.cpu) failure = result;
  };
  return request;
}

}  // namespace

engine::Limits with_margin(engine::Limits limits) {
  limits.cpu += limits.cpu / 4;
  return limits;
}

std::vector<const Mutant*> survivors_among(engine::Job& job, const judge::PreparedProblem& problem,
                                           const std::vector<Mutant>& mutants, Strings& notes) {
  std::vector<std::optional<judge::TestResult>> failures(mutants.size());
  std::vector<judge::JudgeRequest> requests;
  requests.reserve(mutants.size());
  for (std::size_t i = 0; i < mutants.size(); ++i)
    requests.push_back(request_for(mutants[i], failures[i]));
  judge::judge(job, problem, std::move(requests));

  std::vector<const Mutant*> survivors;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    if (!failures[i]) {
      survivors.push_back(&mutants[i]);
    } else if (failures[i]->verdict == Verdict::JudgeError) {
      notes.push_back(fmt::format("{}:{}: a mutant counts as caught, but its verdict is JE: {}",
                                  printable(mutants[i].change.file), mutants[i].change.line,
                                  failures[i]->message));
    }
  }
  return survivors;
}

}  // namespace grader::audit::mutation
