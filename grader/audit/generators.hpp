// The check `generators`: they run, give the same bytes twice, and match their checksums. What the
// stress generators print is valid too.
#pragma once

#include "audit/inputs.hpp"

namespace grader::audit {

class GeneratorCheck {
 public:
  // Runs each generator, never from the cache, and drops the tests whose generator fails.
  GeneratorCheck(Auditor& auditor, const problem::InputValidator& validators);

  // Runs each again. Call it late: it waits, if it must, until the clock shows another second,
  // since that is what a generator is most often seeded with by mistake.
  void repeat();

 private:
  struct Call {
    problem::GeneratorCall generator;
    std::string test{};  // empty for a stress generator's
    std::uint64_t seed = 0;
    int scale = 0;
    std::string hash{}, failure{}, rejection{};

    std::string description() const;
  };

  Contents run(const Call& call, engine::Sandbox& sandbox) const;  // throws JudgeError
  void report_failures();
  void compare_checksums();
  void report_ignored_seeds();

  Auditor& auditor_;
  std::vector<Call> calls_;
  Clock::time_point first_ended_;
};

}  // namespace grader::audit
