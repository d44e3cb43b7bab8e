// What each student is handed back. It holds nothing of anyone else's and, unless `reveal_hidden`,
// nothing of a hidden test but its group, verdict, time and memory.
#pragma once

#include "base/written_files.hpp"
#include "course/student_view.hpp"

namespace grader::course {

// Writes `feedback/`, a page a student, and for Canvas and Moodle `feedback.zip`, for their bulk
// upload. Unchanged pages are left alone, and those of students who are gone are removed. Throws
// JudgeError.
void write_feedback(const ClassResults& results, WrittenFiles& files, bool reveal_hidden);

// What the zip holds for one student.
std::string feedback_text(const StudentView& view);

}  // namespace grader::course
