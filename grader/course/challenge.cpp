#include "course/challenge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/written_files.hpp"
#include "course/grading.hpp"
#include "course/out_folder.hpp"
#include "course/safe_names.hpp"

namespace grader::course {
namespace {

constexpr Duration kChallengeShrinkTime = std::chrono::seconds(10);
constexpr std::size_t kChallengeLines = 12;

}  // namespace

std::vector<Challenge> challenge_class(engine::Job& job, ResultStore& store,
                                       FeedbackBuilder& feedback,
                                       const problem::ProblemSpec& problem,
                                       const std::vector<ClassEntry>& entries, Duration each,
                                       const fs::path& out, std::vector<Challenged>& standings) {
  const auto folder = fs::path(OutFolder::kChallenge) / safe_file_name(problem.name);
  WrittenFiles files(out);
  files.remove(folder);
  problem::ProblemSpec harder = problem;
  harder.groups = {{.name = OutFolder::kChallenge, .per_test = true}};
  harder.all_or_nothing = false;
  harder.scoring.reset();  // which speaks of its own tests and groups
  harder.tests.clear();
  harder.checksums.clear();
  std::vector<Challenge> challenges;
  {
    const auto passed_all = [](const Challenged& each) { return each.passed_all; };
    engine::Job::Stage stage(job, "challenging on " + printable(problem.name),
                             std::count_if(standings.begin(), standings.end(), passed_all));
    std::set<std::string> seen;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (!standings[i].passed_all) continue;
      const auto found = feedback.counterexample(entries[i], each, kChallengeShrinkTime,
                                                 stress::StressOptions().cases);
      stage.advance();
      if (!found.input || !seen.insert(sha256(found.input->input)).second) continue;
      const auto name = fmt::format("challenge-{}", seen.size());
      const Challenge& added = challenges.emplace_back(
          Challenge{.input_file = folder / (name + ".in"),
                    .answer_file = folder / (name + ".ans"),
                    .input = excerpt_of(found.input->input, kChallengeLines)});
      files.write(added.input_file, found.input->input);
      files.write(added.answer_file, found.answer);
      harder.tests.push_back(
          {.name = name, .input = out / added.input_file, .answer = out / added.answer_file});
    }
  }
  if (challenges.empty()) return challenges;

  const judge::PreparedProblem prepared(job, std::move(harder), judge::ProblemChecks::Skip);
  CachedJudge cached_judge(job, store, prepared, std::nullopt);
  const auto results = cached_judge.judge_all(entries, "trying counterexamples on the class");
  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (std::size_t test = 0; test < results[i].tests.size(); ++test) {
      const judge::TestResult& run = results[i].tests[test];
      if (run.verdict == Verdict::JudgeError) throw JudgeError(run.message);
      if (run.verdict == Verdict::Accepted || !run.ran) continue;
      challenges[test].failing += entries[i].submissions.size();
      if (!standings[i].passed_all) continue;
      for (const Submission* submission : entries[i].submissions) {
        challenges[test].lucky.push_back(submission->student);
      }
      if (!standings[i].luck)
        standings[i].luck = feedback.show_failure(cached_judge, entries[i], results[i], test);
    }
  }
  for (auto& challenge : challenges) std::sort(challenge.lucky.begin(), challenge.lucky.end());
  return challenges;
}

}  // namespace grader::course
