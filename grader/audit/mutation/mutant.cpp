#include "audit/mutation/mutant.hpp"

#include <algorithm>
#include <set>

#include "audit/mutation/mutant_order.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "judge/judge.hpp"
#include "problem/inclusion.hpp"

namespace grader::audit::mutation {
namespace {

// Empty where a language's command is not the compiled file itself.
std::string executable_digest(const engine::Program& program, const engine::Cache& cache) {
  const std::string file = program.command({}).executable;
  if (!file.starts_with(real_path(cache.folder()).string()) &&
      !file.starts_with(cache.folder().string())) {
    return {};
  }
  const auto bytes = read_own_file(file);
  return bytes ? sha256(bytes->view()) : "";
}

// A long line is shown from shortly before the change.
std::string line_around(std::string_view text, std::size_t offset) {
  constexpr std::size_t kLead = 100;
  constexpr std::size_t kWidth = 200;
  const std::size_t start = text.substr(0, offset).rfind('\n') + 1;
  auto line = text.substr(start, text.find('\n', offset) - start);
  const std::size_t skipped = offset - start > kLead ? cut(line, offset - start - kLead).size() : 0;
  line = trim(line.substr(skipped));
  return (skipped > 0 ? "…" : "") + printable(replace_all(cut(line, kWidth), "\t", " ")) +
         (line.size() > kWidth ? "…" : "");
}

Survivor change_of(const engine::Source& source, const Choice& choice) {
  const auto& file = source.files[choice.file];
  const auto& edit = choice.edit;
  const auto head = std::string_view(file.text).substr(0, edit.offset);
  const fs::path path = source.path;
  return {.file = is_folder(path)    ? path / file.shown
                  : choice.file == 0 ? path
                                     : path.parent_path() / file.name,
          .line = 1 + count_newlines(head),
          .kind = std::string(name_of(edit.kind)),
          .before = line_around(file.text, edit.offset),
          .after = line_around(edit.applied_to(file.text), edit.offset)};
}

}  // namespace

std::vector<Original> originals_among(engine::Job& job, const judge::PreparedProblem& prepared,
                                      const std::vector<engine::Source>& sources, Strings& notes) {
  const problem::ProblemSpec& problem = prepared.spec();
  std::vector<engine::Source> candidates;
  std::set<std::string> seen;
  Strings others;
  for (const auto& source : sources) {
    if (source.language->layout != engine::Layout::C) {
      others.push_back(printable(fs::path(source.path).filename().string()));
    } else if (seen.insert(job.compiler().key(source)).second) {
      candidates.push_back(source);
    }
  }
  if (!others.empty()) notes.push_back("only C and C++ are mutated, so not " + join(others, ", "));

  const auto results = judge::judge(job, prepared, candidates, {});
  std::vector<Original> originals;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto& result = results[i];
    if (result.verdict == Verdict::JudgeError) throw JudgeError(result.message);
    if (result.verdict != Verdict::Accepted) {
      notes.push_back(printable(result.file) + " is not mutated, since its own verdict is " +
                      std::string(code_of(result.verdict)));
      continue;
    }
    std::vector<Duration> times(problem.tests.size(), result.limits.cpu);
    for (std::size_t test = 0; test < std::min(times.size(), result.tests.size()); ++test) {
      times[test] = result.tests[test].cpu;
    }
    originals.push_back({candidates[i],
                         job.build_tool(problem::with_included_files(job, problem, candidates[i])),
                         result.limits, std::move(times)});
  }
  return originals;
}

std::vector<Mutant> build_mutants(engine::Job& job, const problem::ProblemSpec& problem,
                                  const std::vector<Original>& originals,
                                  const MutationOptions& options) {
  std::vector<engine::Source> solutions;
  solutions.reserve(originals.size());
  std::set<std::string> digests;
  for (const auto& original : originals) {
    solutions.push_back(original.source);
    digests.insert(executable_digest(original.program, job.cache()));
  }
  const auto choices = choices_of(solutions, options.seed);

  std::vector<Mutant> mutants;
  engine::Job::Stage stage(job, "compiling mutants", std::min(options.mutants, choices.size()));
  const std::size_t batch = 8 * job.width({mebibytes(512)});
  for (std::size_t next = 0; next < choices.size() && mutants.size() < options.mutants;) {
    const std::size_t count =
        std::min({batch, choices.size() - next, options.mutants - mutants.size()});
    std::vector<engine::Source> sources(count);
    std::vector<engine::Job::Order> orders(count);
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [solution, file, edit] = choices[next + i];
      engine::Source source = solutions[solution];
      source.files[file].text = edit.applied_to(source.files[file].text);
      sources[i] = problem::with_included_files(job, problem, std::move(source));
      orders[i].source = &sources[i];
    }
    auto outcomes = job.build_all(orders);
    for (std::size_t i = 0; i < count; ++i, ++next) {
      if (outcomes[i].host_error) throw HostError(*outcomes[i].host_error);
      auto& program = outcomes[i].build.program;
      if (!program) continue;
      const auto digest = executable_digest(*program, job.cache());
      if (!digest.empty() && !digests.insert(digest).second) continue;
      const auto& original = originals[choices[next].solution];
      mutants.push_back({&original, std::move(sources[i]), std::move(*program),
                         change_of(original.source, choices[next])});
      stage.advance();
    }
  }
  return mutants;
}

}  // namespace grader::audit::mutation
