#include "course/cluster/record.hpp"
#include "course/codec_fields.hpp"

namespace grader::course {

GRADER_STORED(engine::Limits, cpu, memory, output, scratch)
GRADER_STORED(problem::CheckRule, kind, absolute, relative, ignores_case, exact_spacing,
              line_breaks, accepts_any)
GRADER_STORED(judge::TestResult, name, group, verdict, cpu, wall, memory, message, ran, share,
              points)
GRADER_STORED(judge::GroupResult, name, points, max_points, passed, total)
GRADER_STORED(judge::SubmissionResult, file, problem, language, verdict, score, points, message,
              limits, test_count, tests, groups, failure, hints, explanation, build_notes)
GRADER_STORED(problem::ProblemSummary, name, title, aliases, limits, check, test_count, location,
              statement, defaults, checker, interactor, time_is_inferred, tests_are_unofficial)
GRADER_STORED(Student, key, name, id, entries)
GRADER_STORED(submission::SkippedFile, file, reason, student)
GRADER_STORED(GradedTest, name, group, is_public)
GRADER_STORED(ShownFile, name, text, is_cut)
GRADER_STORED(GradedProblem, summary, tests, starter)

GRADER_STORED(Adjustment, score, reason)
GRADER_STORED(Host, name, architecture, processor)
GRADER_STORED(Mark, state, result, adjustment, late, notes, sources, source_digest, example,
              crash_place, luck, hosts, compiler, assumed_encoding, accepting_options, late_share,
              reviewed, is_earlier)
GRADER_STORED(Review, part, points, comment, private_note)
GRADER_STORED(Standing, score, points)
GRADER_STORED(ManualPart, name, points)
GRADER_STORED(MarkingScheme, title, points, manual)
GRADER_STORED(StudentMarks, student, marks, reviews, adjustment, standing)
GRADER_STORED(Challenge, problem, input_file, answer_file, input, lucky, failing)
GRADER_STORED(MarkChange, student, problem, before, after)
GRADER_STORED(ClassResults, archive, system, problems, students, skipped, challenges, changes,
              warnings, all_or_nothing, challenged, is_rerun, scheme)
GRADER_STORED(ShardSetting, name, value, affects_marks)
GRADER_STORED(ShardSummary, settings, warnings, sources, mark_count, was_challenged, needs_retry)
GRADER_STORED(PlacedMark, student, problem, mark)
GRADER_STORED(FoundChallenge, challenge, input, answer)

GRADER_RECORD(ShardSummary)
GRADER_RECORD(PlacedMark)
GRADER_RECORD(FoundChallenge)
GRADER_RECORD(ClassResults)
GRADER_RECORD(Mark)

}  // namespace grader::course
