// Tells a unit-test program which case to run, and reads how it went.
#pragma once

#include "judge/decision.hpp"

namespace grader::judge {

class UnitReport {
 public:
  explicit UnitReport(const problem::UnitCase& unit);

  void prepare(const fs::path& scratch) const;
  Decision decision(const fs::path& scratch) const;  // after a clean run

 private:
  std::string word_, filter_;
};

}  // namespace grader::judge
