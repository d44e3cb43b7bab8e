#include "problem/problem.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"

namespace grader {

ProblemSummary Problem::summary() const {
  return {name, title, aliases, limits, check, tests.size(), location, statement, defaults};
}

void Overrides::apply(Problem& problem) const {
  const bool tolerant = absolute_tolerance || relative_tolerance;
  if (tolerant && check && check != CheckKind::Float) {
    throw InputError(fmt::format("a tolerance means --check float, not {}; drop one of the two",
                                 name_of(*check)));
  }
  problem.limits.cpu = time.value_or(problem.limits.cpu);
  problem.limits.memory = memory.value_or(problem.limits.memory);
  problem.limits.output = output.value_or(problem.limits.output);
  if (tolerant) {
    problem.check = {CheckKind::Float, absolute_tolerance, relative_tolerance};
  } else if (check && check != problem.check.kind) {
    problem.check = {*check};
  }
  if (time) std::erase(problem.defaults, "--time-limit");
  if (memory) std::erase(problem.defaults, "--memory-limit");
  if (check || tolerant) std::erase(problem.defaults, "--check");
}

Contents read_test_file(const fs::path& file, const CheckRule& check) {
  return as_test_data(read_user_file(file, "test file", Problem::kMaxTestSize), check);
}

Contents as_test_data(Contents bytes, const CheckRule& check) {
  return check.kind == CheckKind::Bytes ? std::move(bytes) : clean_test_data(std::move(bytes));
}

}  // namespace grader
