// A scene for a course, with the examples of the teachers' guide at hand.
#pragma once

#include "tests/e2e/grading/grading.hpp"

namespace grader::e2e {

class Coursework : public Grading {
 protected:
  static std::string example(const std::string& name) {
    return source_folder() / "examples/course" / name;
  }

  // Every file below the folder, one after the other.
  std::string all_text_in(const std::string& folder) const {
    std::string text;
    for (const auto& entry : fs::recursive_directory_iterator(path() / folder)) {
      if (entry.is_regular_file()) text += entry.path().filename().string() + read(entry.path());
    }
    return text;
  }

  static Strings verdicts_in(const Outcome& outcome) {
    const auto document = outcome.json();
    Strings verdicts;
    for (const auto& test : document.at("submissions").at(0).at("tests"))
      verdicts.push_back(test["verdict"]);
    return verdicts;
  }
};

}  // namespace grader::e2e
