#include "course/finding.hpp"

#include "course/codec_fields.hpp"

namespace grader {

GRADER_STORED(ProgramFinding, input, answer, text)
GRADER_RECORD(ProgramFinding)

}  // namespace grader
