#include "judge/quality/quality.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/hash.hpp"
#include "engine/language/diagnostics.hpp"
#include "engine/language/failed_compilation.hpp"
#include "judge/judge_error.hpp"
#include "judge/quality/forbidden_names.hpp"
#include "judge/quality/memcheck.hpp"
#include "judge/scoring.hpp"
#include "problem/unit_program.hpp"

namespace grader::judge {
namespace {

using Check = problem::QualityRule::Check;

// Those in the student's own files. Empty if it does not compile.
std::optional<Strings> warnings_with(engine::Job& job, const engine::Source& source,
                                     Strings flags) {
  flags.insert(flags.end(), {"-Wall", "-Wextra", "-fno-diagnostics-show-caret"});
  const engine::Compilation compilation(source, job.compiler().toolchain(*source.language),
                                        {{flags}});
  const auto run = compilation.run(job.sandbox());
  const auto message = engine::message_of(run, job.sandbox().scratch());
  if (engine::first_error_in(message)) return std::nullopt;
  if (run.stats.stop != engine::Stop::None) throw HostError("compiling for warnings was cut off");
  Strings warnings;
  for (const auto& each : engine::diagnostics_in(message)) {
    const auto file = std::ranges::find(
        source.files, fs::path(each.file).lexically_normal().native(), &engine::SourceFile::name);
    // Only a true `main` may leave out its `return`.
    const bool is_of_main = contains(join(each.context, " "), problem::kUnusedMain) &&
                            contains(each.headline, "return-type");
    if (each.kind == engine::Diagnostic::Kind::Warning && file != source.files.end() &&
        !file->is_included && !is_of_main)
      warnings.push_back(printable(cut(file->shown + each.headline.substr(each.file.size()), 300)));
  }
  return warnings;
}

Strings warnings_of(engine::Job& job, const std::vector<engine::Source>& sources) {
  for (const auto& source : sources) {
    if (source.language->layout != engine::Layout::C) return {};
    if (auto warnings = warnings_with(job, source, {})) return std::move(*warnings);
    for (const auto& standard : source.language->newer_standards) {
      if (source.has_chosen_standard()) break;
      if (auto warnings = warnings_with(job, source, {standard.flag})) return std::move(*warnings);
    }
  }
  throw JudgeError("the program no longer compiles when it is checked for warnings");
}

}  // namespace

bool has_quality(const problem::ProblemSpec& problem, const SubmissionResult& result) {
  return !problem.coursework.quality.empty() && !result.tests.empty() && !has_judge_error(result);
}

QualityFaults find_quality_faults(engine::Job& job, const PreparedProblem& problem,
                                  const engine::Source& source, const SubmissionResult& result) {
  constexpr std::size_t kMostShown = 5;
  const auto sources = problem::sources_for(job, problem.spec(), source);
  QualityFaults faults;
  for (const auto& rule : problem.spec().coursework.quality) {
    const auto all = rule.check == Check::Forbid ? forbidden_uses(source, rule.names)
                     : rule.check == Check::NoWarnings
                         ? warnings_of(job, sources)
                         : memory_errors(job, problem, sources, result);
    auto& shown = faults.emplace_back();
    for (const auto& fault : all) {
      if (shown.size() < kMostShown && !contains(shown, fault)) shown.push_back(fault);
    }
  }
  return faults;
}

void score_quality(const problem::ProblemSpec& problem, const QualityFaults& faults,
                   SubmissionResult& result) {
  const auto& rules = problem.coursework.quality;
  double rest = 100;
  for (const auto& rule : rules) rest -= rule.points;
  double possible = 0;
  for (const auto& group : result.groups) possible += group.max_points;
  double earned = 0;
  for (auto& group : result.groups) {
    const double scale = possible > 0 ? rest / possible : 0;
    group.max_points *= scale;
    earned += group.points *= scale;
  }
  if (possible <= 0) earned = result.score * rest / 100;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const bool is_kept = faults.at(i).empty();
    const auto name = rules[i].name();
    result.groups.push_back(
        {name, is_kept ? rules[i].points : 0, rules[i].points, is_kept ? 1U : 0U, 1});
    earned += result.groups.back().points;
    for (const auto& fault : faults[i])
      result.build_notes.push_back(fmt::format("{}: {}", name, fault));
  }
  result.score = as_percentage(earned, 100);
  if (problem.all_or_nothing && result.score < 100) result.score = 0;
  result.points.reset();
}

std::string quality_key(const problem::ProblemSpec& problem) {
  Key key("quality");
  for (const auto& rule : problem.coursework.quality)
    key.add(fmt::format("{} {}", static_cast<int>(rule.check), rule.points)).add_each(rule.names);
  return key.digest();
}

}  // namespace grader::judge
