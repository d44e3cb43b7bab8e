#include "audit/auditor.hpp"

#include <fmt/format.h>

#include "problem/solutions.hpp"
#include "problem/tools.hpp"
#include "stress/harness.hpp"

namespace grader::audit {

void Auditor::add(AuditFinding finding) {
  finding.file = printable(problem::shown_path(problem, finding.file));
  finding.message = printable(problem::shown_path(problem, finding.message), true);
  // Counted by severity too, so that warnings cannot crowd out an error.
  const auto kind =
      fmt::format("{} of the check `{}`",
                  finding.severity == AuditFinding::Error ? "errors" : "warnings", finding.check);
  if (++counts_[kind] <= kMostFindingsOfACheck) result.findings.push_back(std::move(finding));
}

void Auditor::error(const std::string& check, const fs::path& file, const std::string& message) {
  add({AuditFinding::Error, check, file, message});
}

void Auditor::warn(const std::string& check, const fs::path& file, const std::string& message) {
  add({AuditFinding::Warning, check, file, message});
}

void Auditor::note(const std::string& text) {
  result.notes.push_back(printable(problem::shown_path(problem, text), true));
}

void Auditor::summarise(const std::string& check, const std::string& summary) {
  result.checks.push_back({check, printable(summary)});
}

void Auditor::build_tools(const std::string& check, const std::vector<fs::path>& paths) {
  std::vector<engine::Source> sources;
  for (const auto& path : paths) {
    if (path.empty() || !tools_.emplace(path, std::nullopt).second) continue;
    try {
      sources.push_back(problem::load_tool(job, problem, path));
    } catch (const InputError& failure) {
      const bool is_foreign = is_file(path) && job.languages().of_file(path) == nullptr;
      add({is_foreign ? AuditFinding::Warning : AuditFinding::Error, check, path,
           std::string("it was not run: ") + failure.what()});
    }
  }
  std::vector<engine::Job::Order> orders;
  orders.reserve(sources.size());
  for (const auto& source : sources) orders.push_back({&source});
  auto outcomes = job.build_all(orders);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (outcomes[i].host_error) throw HostError(*outcomes[i].host_error);
    auto& build = outcomes[i].build;
    if (!build.program) {
      error(check, sources[i].path, "it does not compile; fix it:\n" + engine::tool_errors(build));
      continue;
    }
    tools_[sources[i].path].emplace(
        Tool{std::move(*build.program), stress::includes_draw(sources[i])});
  }
}

const Auditor::Tool* Auditor::tool(const fs::path& path) const {
  const auto found = tools_.find(path);
  return found != tools_.end() && found->second ? &*found->second : nullptr;
}

void Auditor::require_sound_host() {
  std::vector<fs::path> paths{problem.reference, problem.checker, problem.interactor};
  for (const auto& each : tools_) paths.push_back(each.first);
  for (const auto& path : paths) {
    if (const engine::Language* language = job.languages().of_file(path))
      job.require_running(*language);
  }
}

AuditResult Auditor::finish() {
  for (const auto& [kind, count] : counts_) {
    if (count > kMostFindingsOfACheck)
      note(fmt::format("only {} of the {} {} are shown", kMostFindingsOfACheck, count, kind));
  }
  std::stable_sort(
      result.findings.begin(), result.findings.end(),
      [](const AuditFinding& a, const AuditFinding& b) { return a.severity < b.severity; });
  return std::move(result);
}

std::vector<std::size_t> spread_over(std::size_t size, std::size_t count) {
  std::vector<std::size_t> numbers(std::min(size, count));
  for (std::size_t i = 1; i < numbers.size(); ++i)
    numbers[i] = i * (size - 1) / (numbers.size() - 1);
  return numbers;
}

}  // namespace grader::audit
