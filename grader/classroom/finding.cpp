#include "classroom/finding.hpp"

#include "classroom/codec_fields.hpp"

namespace grader {

GRADER_STORED(ProgramFinding, input, answer, text)
GRADER_RECORD(ProgramFinding)

}  // namespace grader
