#include "course/finding.hpp"

#include "course/codec_fields.hpp"

namespace grader::course {

GRADER_STORED(ProgramFinding, input, answer, text, lists)
GRADER_RECORD(ProgramFinding)

}  // namespace grader::course
