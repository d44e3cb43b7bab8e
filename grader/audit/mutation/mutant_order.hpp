// Decides which mutants to try first.
#pragma once

#include <cstdint>

#include "audit/mutation/edits.hpp"
#include "engine/language/source.hpp"

namespace grader::audit::mutation {

struct Choice {
  std::size_t solution = 0, file = 0;
  Edit edit{};
};

// Every edit of the solutions' own files, in an order that the seed decides. The first n, for any
// n, are spread over the solutions and the kinds of edit.
std::vector<Choice> choices_of(const std::vector<engine::Source>& solutions, std::uint64_t seed);

}  // namespace grader::audit::mutation
