#include "server/judging.hpp"

#include <fmt/format.h>

#include "base/interrupt.hpp"
#include "base/warning.hpp"
#include "course/grading.hpp"

namespace grader::server {
namespace {

// A search shares the processors with first verdicts, so it gets longer than in `grade`.
constexpr Duration kSearchTime = std::chrono::seconds(4);
constexpr Duration kLongestRetryPause = std::chrono::minutes(5);

bool shows_generated_input(const course::Mark& mark) {
  return mark.example && mark.example->sample.empty() &&
         mark.example->verdict != Verdict::CompileError;
}

int rank_of(const Entry& entry) {
  return entry.stage == Stage::Rejudge                            ? 1
         : entry.stage == Stage::Feedback && entry.before_rejudge ? 2
                                                                  : 0;
}

}  // namespace

Judging::Judging(engine::Engine& engine, Database& database, const Catalogue& catalogue,
                 fs::path runs)
    : engine_(engine), database_(database), catalogue_(catalogue), runs_file_(std::move(runs)) {
  run_store();
  for (const auto& entry : database.unfinished()) {
    if (entry.stage == Stage::Verdict) inherited_.insert(entry.id);
  }
  resume(true);
  // More than there are processors, so that a few endless loops leave room for quick programs.
  const std::size_t width = engine.queue().width({});
  const auto start = [&](Rotation<Task>& rotation, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      threads_.emplace_back([this, &rotation, &warnings = WarningScope::current()] {
        const WarningScope scope(warnings);
        serve(rotation);
      });
    }
  };
  start(first_, width + 6);
  start(later_, (width + 1) / 2);
}

Judging::~Judging() { stop_.request_stop(); }

void Judging::serve(Rotation<Task>& rotation) {
  const auto has_work = [&] {
    return rotation.has_next() && (&rotation == &first_ || !first_.has_next());
  };
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop_.get_token(), has_work) && !stop_.stop_requested()) {
    const auto [person, task] = rotation.pop();
    changed_.notify_all();
    lock.unlock();
    try {
      task();
    } catch (const Interrupted&) {
      return;
    } catch (const engine::JobCancelled&) {
      return;
    }
    lock.lock();
    rotation.finish(person);
    changed_.notify_all();
  }
}

void Judging::enqueue(const Entry& entry) {
  const std::lock_guard lock(mutex_);
  if (!enqueued_.insert(entry.id).second) return;
  (entry.stage == Stage::Verdict ? first_ : later_)
      .push(entry.person, rank_of(entry), [this, id = entry.id] { advance(id); });
  changed_.notify_all();
}

void Judging::resume(bool at_once) {
  const auto course = catalogue_.current();
  for (const auto& entry : database_.unfinished()) {
    const auto* assignment = course->assignment(entry.assignment);
    if (assignment == nullptr || !assignment->problem_of(entry)) continue;
    {
      const std::lock_guard lock(mutex_);
      if (at_once) retries_.erase(entry.id);
      if (retries_.contains(entry.id) && retries_[entry.id].due > Clock::now()) continue;
    }
    enqueue(entry);
  }
}

void Judging::advance(Id submission) {
  std::optional<Entry> entry;
  bool has_failed = false;
  try {
    entry = database_.entry(submission);
    const auto course = catalogue_.current();
    const auto* assignment = course->assignment(entry.value().assignment);
    const auto problem = assignment != nullptr ? assignment->problem_of(*entry) : std::nullopt;
    entry->stage =
        problem && entry->stage != Stage::Done ? judge(*entry, *assignment, *problem) : Stage::Done;
    has_failed = entry->stage == Stage::Rejudge;
  } catch (const std::runtime_error& error) {
    warn(fmt::format("a result cannot be stored: {}", error.what()), "see that the disk has room");
    has_failed = true;
  }
  {
    const std::lock_guard lock(mutex_);
    enqueued_.erase(submission);
    steps_.erase(submission);
    if (has_failed) {
      auto& retry = retries_[submission];
      retry.pause = std::min(retry.pause * 2, kLongestRetryPause);
      retry.due = Clock::now() + retry.pause;
      runs_.reset();  // once it has failed, it goes on failing
      return;
    }
    retries_.erase(submission);
  }
  if (entry->stage != Stage::Done) enqueue(*entry);
}

// Returns the next stage.
Stage Judging::judge(Entry entry, const ServedAssignment& assignment, std::size_t problem) {
  const Stage stage = entry.stage;
  const Entry before = entry;
  course::Mark mark;
  try {
    mark = mark_for(entry, assignment, problem);
  } catch (const engine::JobCancelled&) {
    throw;
  } catch (const std::exception& error) {
    mark = {.state = course::Mark::State::Judged,
            .result = {.verdict = Verdict::JudgeError, .message = printable(error.what(), true)}};
  }
  throw_if_interrupted();  // Ctrl-C may have reached the program too
  if (stage == Stage::Feedback) {
    // Feedback never changes a mark.
    if (entry.problem_key != before.problem_key || mark.is_judge_error() ||
        mark.result.score != before.outcome.value_or(Outcome()).score)
      mark = database_.mark(entry.id).value_or(mark);
    entry.problem_key = before.problem_key;
    entry.has_example = entry.has_example || shows_generated_input(mark);
    entry.stage = Stage::Done;
  } else if (mark.is_judge_error()) {
    warn("judge error on " + entry.problem + ": " + mark.result.message, "it will be tried again");
    entry.stage = Stage::Rejudge;
  } else {
    entry.stage = mark.result.first_failure() != nullptr ? Stage::Feedback : Stage::Done;
  }
  database_.save(entry, stage, mark);
  return entry.stage;
}

course::Mark Judging::mark_for(Entry& entry, const ServedAssignment& assignment,
                               std::size_t problem) {
  ServedProblem& served = *assignment.problems[problem];
  course::GradingOptions options{.feedback_time = {}, .explaining = course::Explaining::Nothing};
  if (entry.stage == Stage::Feedback) {
    const auto own = database_.entries(entry.assignment, entry.person);
    const std::size_t shown = std::ranges::count_if(own, [&](const Entry& other) {
      return other.problem == entry.problem && other.has_example;
    });
    if (entry.has_example || shown < assignment.file.max_examples)
      options.feedback_time = kSearchTime;
    options.explaining = course::Explaining::Crashes;
  } else {
    options.on_progress = [this, id = entry.id] {
      const std::lock_guard lock(mutex_);
      ++steps_[id];
    };
    const std::lock_guard lock(mutex_);
    steps_[entry.id] = 0;
  }
  const auto& prepared = served.prepared(engine_);
  const auto key = std::exchange(entry.problem_key, served.facts()->key);
  if (entry.stage == Stage::Feedback && key != entry.problem_key) return {};
  const StagedProgram staged(database_.files(entry.id), assignment, problem, engine_.languages(),
                             work_.path());
  const auto& submission = staged.submission();
  if (!submission.ambiguity.empty()) {
    return {.state = course::Mark::State::Ambiguous,
            .result = {.file = submission.file, .message = printable(submission.ambiguity)},
            .notes = submission.notes};
  }
  engine::Job job(engine_, job_options(entry.stage == Stage::Verdict));
  return course::grade_one(job, *run_store(), prepared, submission, options);
}

engine::JobOptions Judging::job_options(bool is_first) const {
  return {.priority = is_first ? engine::Priority::Foreground : engine::Priority::Background,
          .stop = stop_.get_token(),
          .has_share = true};
}

std::shared_ptr<course::ResultStore> Judging::run_store() {
  const std::lock_guard lock(mutex_);
  if (!runs_) runs_ = std::make_shared<course::ResultStore>(runs_file_);
  return runs_;
}

bool Judging::start_trial(Id person, const Trial& trial, Files files, std::string input) {
  const std::lock_guard lock(mutex_);
  if (trials_.contains(person) && !trials_[person].result) return false;
  trials_[person] = trial;
  first_.push(person, 0, [=, this, files = std::move(files), input = std::move(input)] {
    OwnRun result;
    try {
      const auto& prepared = trial.assignment->problems[trial.problem]->prepared(engine_);
      const StagedProgram staged(files, *trial.assignment, trial.problem, engine_.languages(),
                                 work_.path());
      engine::Job job(engine_, job_options(true));
      result = run_on_own_input(job, prepared.spec(), staged.submission(), input);
    } catch (const std::runtime_error& error) {
      warn(fmt::format("judge error on a student's own input: {}", error.what()));
    }
    const std::lock_guard done(mutex_);
    trials_[person].result = std::move(result);
  });
  changed_.notify_all();
  return true;
}

std::optional<Trial> Judging::trial_of(Id person) const {
  const std::lock_guard lock(mutex_);
  return trials_.contains(person) ? std::optional(trials_.at(person)) : std::nullopt;
}

std::optional<std::size_t> Judging::steps_of(Id submission) const {
  const std::lock_guard lock(mutex_);
  return steps_.contains(submission) ? std::optional(steps_.at(submission)) : std::nullopt;
}

std::size_t Judging::people_ahead_of(Id person) const {
  const std::lock_guard lock(mutex_);
  return first_.ahead_of(person);
}

}  // namespace grader::server
