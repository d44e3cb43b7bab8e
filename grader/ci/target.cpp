#include "ci/target.hpp"

#include "ci/rules.hpp"

namespace grader::ci {

bool Target::has_problem() const {
  return listed != nullptr || (subject != nullptr && subject->has_tests());
}

std::string Target::name() const {
  if (subject != nullptr) return subject->name();
  if (listed != nullptr) return fs::path(listed->id).filename();
  return beside.empty() ? ""
                        : fs::path("./" + beside.front().input).parent_path().lexically_normal();
}

}  // namespace grader::ci
