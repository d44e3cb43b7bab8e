// The result of mutation testing as JSON. For this library's own files only.
#pragma once

#include "model/mutation_result.hpp"
#include "report/json_fields.hpp"

namespace grader::json {

// The value of an audit's "mutants".
Json mutation_fields(const MutationResult& result);

}  // namespace grader::json
