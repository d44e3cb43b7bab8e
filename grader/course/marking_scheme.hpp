// What an assignment's parts are worth.
#pragma once

#include <string>
#include <vector>

namespace grader::course {

struct ManualPart {
  std::string name{};
  double points = 0;
};

struct MarkingScheme {
  std::string title{};
  std::vector<double> points{};  // for each problem
  std::vector<ManualPart> manual{};

  double total() const {
    double sum = 0;
    for (const double each : points) sum += each;
    for (const auto& part : manual) sum += part.points;
    return sum;
  }
};

}  // namespace grader::course
