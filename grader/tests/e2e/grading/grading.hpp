// A scene with a folder of tests for "add two numbers", and a class that hands in C programs.
#pragma once

#include "tests/e2e/judging.hpp"

namespace grader::e2e {

class Grading : public testing::Test, protected Scene {
 protected:
  Grading() {
    add_test("sample", "1 2\n", "3\n");
    add_test("t1", "5 6\n", "11\n");
    add_test("t2", "70123 9\n", "70132\n");
    add_test("t3", "80456 7\n", "80463\n");
  }

  // Prints the sum, unless `before` does something else.
  static std::string adder(const std::string& before = "") {
    return "#include <stdio.h>\n#include <unistd.h>\nint main() {\n  long a, b;\n"
           "  scanf(\"%ld %ld\", &a, &b);\n  " +
           before + "\n  printf(\"%ld\\n\", a + b);\n}\n";
  }
  static std::string wrong_when_large() { return adder("if (a > 999) a += 1000;"); }

  static Strings grade_command(const Strings& flags = {}) {
    Strings words{"grade", "tests", "class", "--out", "marks", "--json"};
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
  }
  Outcome grade(const Strings& flags = {}, const Launch& launch = {}) const {
    return grader(grade_command(flags), launch);
  }

  static Json submission_of(const Outcome& outcome, const std::string& student) {
    const auto document = outcome.json();
    for (const auto& each : document.at("submissions")) {
      if (each["student"] == student) return each;
    }
    return Json::object();
  }
  static std::map<std::string, Json> scores_in(const Outcome& outcome) {
    const auto document = outcome.json();
    std::map<std::string, Json> scores;
    for (const auto& each : document.at("students")) scores[each["student"]] = each["score"];
    return scores;
  }
  using Scores = std::map<std::string, Json>;

  std::string feedback_of(const std::string& student) const {
    return read("marks/feedback/" + student + ".html");
  }
};

}  // namespace grader::e2e
