// A scene with one test, "1 2" with the answer "3".
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/e2e/scene.hpp"

namespace grader::e2e {

using testing::HasSubstr;
using testing::Not;

class Judging : public testing::Test, protected Scene {
 protected:
  Judging() { add_test("1", "1 2\n", "3\n"); }

  // A C program with the usual headers, whose main function holds `body`.
  static std::string c_main(const std::string& body, const std::string& globals = "") {
    return "#include <assert.h>\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
           "#include <string.h>\n#include <time.h>\n#include <unistd.h>\n" +
           globals + "\nint main() {\n" + body + "\n}\n";
  }
  static std::string java_main(const std::string& body, const std::string& members = "") {
    return "public class Main {\n" + members +
           "\npublic static void main(String[] args) throws Exception {\n" + body + "\n}}\n";
  }
  static Json tests_of(const Outcome& outcome) { return outcome.json()["submissions"][0]["tests"]; }
};

// Checks the verdict and its exit code, and that the message holds `words`.
MATCHER_P2(Gets, verdict, words, "") {
  const std::string code = verdict;
  const int status = code == "AC" ? 0 : code == "JE" ? 3 : 1;
  return arg.status == status && arg.verdict() == code && contains(arg.message(), words);
}

// Checks for exit code 2 and each of the phrases on stderr.
inline auto is_refused_with(const Strings& phrases) {
  std::vector<testing::Matcher<std::string>> matchers;
  for (const auto& phrase : phrases) matchers.push_back(HasSubstr(phrase));
  return testing::AllOf(testing::Field("status", &Outcome::status, 2),
                        testing::Field("err", &Outcome::err, testing::AllOfArray(matchers)));
}

}  // namespace grader::e2e
