#include "audit/solution_runs.hpp"

#include <algorithm>
#include <atomic>

#include "problem/inclusion.hpp"

namespace grader {
namespace {

std::vector<Specimen> compile_solutions(Inspection& inspection, const Referee& referee,
                                        std::vector<Solution> solutions) {
  std::vector<Source> complete;
  std::vector<Solution> usable;
  for (auto& solution : solutions) {
    try {
      inspection.pipeline.compiler().toolchain(*solution.source.language);
      complete.push_back(with_included_files(inspection.problem, solution.source));
      usable.push_back(std::move(solution));
    } catch (const MissingTool& error) {
      inspection.warn("solutions", solution.source.path,
                      std::string("it was not run: ") + error.what());
    }
  }
  std::vector<Pipeline::Order> orders;
  orders.reserve(complete.size());
  for (const auto& source : complete) orders.push_back({&source});
  auto outcomes = inspection.pipeline.build_all(orders);
  std::vector<Specimen> specimens;
  for (std::size_t i = 0; i < usable.size(); ++i) {
    if (!outcomes[i].host_error.empty()) throw JudgeError(outcomes[i].host_error);
    auto& build = outcomes[i].build;
    if (build.program) {
      specimens.emplace_back(std::move(usable[i]), std::move(*build.program), inspection.problem,
                             referee);
    } else {
      inspection.error("solutions", complete[i].path,
                       "it does not compile; mend it:\n" + build.message);
    }
  }
  return specimens;
}

void share_budget(Inspection& inspection, std::vector<Specimen>& specimens) {
  const auto& budget = inspection.options.budget;
  if (!budget) return;
  const auto takers = std::count_if(specimens.begin(), specimens.end(),
                                    [](const Specimen& each) { return each.needs_budget(); });
  for (auto& specimen : specimens) {
    if (specimen.needs_budget()) {
      specimen.set_budget(*budget / std::min<long>(takers, 4));
    } else if (!specimen.solution().is_correct()) {
      specimen.set_budget(specimen.limits().cpu * 5);  // to look for its margin
    }
  }
}

}  // namespace

std::vector<Specimen> run_solutions(Inspection& inspection, const Referee& referee,
                                    KnownSolutions known) {
  for (const auto& each : known.left_out) {
    inspection.add({each.is_broken ? AuditFinding::Error : AuditFinding::Warning, "solutions",
                    each.file, "it was not run: " + each.reason});
  }
  auto specimens = compile_solutions(inspection, referee, std::move(known.solutions));
  share_budget(inspection, specimens);
  Bytes memory;
  for (const auto& specimen : specimens) memory = std::max(memory, specimen.limits().memory);
  Pipeline& pipeline = inspection.pipeline;
  std::atomic<std::size_t> done = 0;
  const auto total = specimens.size() * inspection.problem.tests.size();
  pipeline.workers().for_each(specimens.size(), memory, [&](std::size_t i, Sandbox& sandbox) {
    specimens[i].advance(sandbox, [&] { pipeline.report({"judging solutions", ++done, total}); });
  });
  for (auto& specimen : specimens) {
    Sandbox& alone = pipeline.workers().alone();
    while (specimen.settle_doubts(alone)) specimen.advance(alone);
  }
  return specimens;
}

}  // namespace grader
