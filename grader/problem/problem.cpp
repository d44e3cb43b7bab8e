#include "problem/problem.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"

namespace grader {

ProblemSummary Problem::summary() const {
  return {name,     title,     aliases,  limits,  check,     tests.size(),
          location, statement, defaults, checker, interactor};
}

bool Problem::is_sample(const Test& test) const {
  const Group& group = groups[test.group];
  if (!group.implicit) return group.is_public;
  const auto folded = fold_name(test.name);
  return contains(folded, "sample") || contains(folded, "example") || contains(folded, "예제");
}

std::string Problem::rules_key() const {
  Key key("rules");
  for (const auto& file : included) key.add(file.name).add(file.text).add(file.language);
  if (package) {
    for (const auto& [constant, value] : package->constants) key.add(constant).add(value);
  }
  return key.add(submission_name)
      .add(package ? "no allowances" : "")
      .add(fmt::format("{} {} {} {}", limits.cpu.count(), limits.memory.count, limits.output.count,
                       limits.scratch.count))
      .add(describe(check))
      .digest();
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

void require_test_file(const fs::path& file) {
  std::error_code error;
  const auto size = fs::file_size(file, error);
  if (error || size > Problem::kMaxTestSize.count) {
    throw InputError(fmt::format(
        "{}: the test file {}", file.string(),
        error ? "is missing or not a plain file; replace it"
              : "is over the limit of " + to_string(Problem::kMaxTestSize) + "; make it smaller"));
  }
}

Contents read_test_file(const fs::path& file, const CheckRule& check) {
  auto data = as_test_data(read_user_file(file, "test file", Problem::kMaxTestSize), check);
  // Converting would be a guess, and would wrong a program that counts bytes.
  if (!check.needs_raw_data() && !is_utf8(data.view())) {
    log::warn(
        "{}: some {} files are not UTF-8, and are used byte for byte; if they are text, save them "
        "as UTF-8, as programs print it",
        file.parent_path().string(), file.has_extension() ? file.extension().string() : "test");
  }
  return data;
}

Contents as_test_data(Contents bytes, const CheckRule& check) {
  return check.needs_raw_data() ? std::move(bytes) : clean_test_data(std::move(bytes));
}

}  // namespace grader
