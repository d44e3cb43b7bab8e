// A scene in which somebody practises, with settings of their own and no tests yet.
#pragma once

#include "tests/e2e/judging.hpp"

namespace grader::e2e {

class Practice : public Judging {
 protected:
  Practice() { fs::remove_all(path() / "tests"); }

  Launch own(const std::string& folder = "", const std::string& input = "") const {
    return {.input = input,
            .environment = {"XDG_CONFIG_HOME=" + (path() / "settings").string()},
            .folder = path() / folder};
  }
  Outcome json(Strings arguments, const std::string& folder = "") const {
    arguments.emplace_back("--json");
    return grader(arguments, own(folder));
  }
  void pair(const std::string& stem, std::string_view input, std::string_view answer,
            const std::string& extension = ".out") const {
    write(stem + ".in", input);
    write(stem + extension, answer);
  }
  static Strings test_names(const Outcome& outcome) {
    Strings names;
    for (const auto& test : tests_of(outcome)) names.push_back(test["name"]);
    return names;
  }
  // Reads a and b, and prints `value`.
  static std::string printing(const std::string& value, const std::string& head = "") {
    return head +
           "\n#include <stdio.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); "
           "printf(\"%ld\\n\", (long)(" +
           value + ")); }\n";
  }
  // As Competitive Companion sends it.
  static Json payload(const std::string& name = "A. Sum") {
    return {{"name", name},
            {"group", "Codeforces - Round 1"},
            {"url", "https://codeforces.com/contest/1/problem/A"},
            {"interactive", false},
            {"memoryLimit", 64},
            {"timeLimit", 1500},
            {"tests",
             {{{"input", "1 2\n"}, {"output", "3\n"}}, {{"input", "5 5\n"}, {"output", "10\n"}}}},
            {"input", {{"type", "stdin"}}},
            {"output", {{"type", "stdout"}}},
            {"batch", {{"id", "b"}, {"size", 1}}}};
  }
};

}  // namespace grader::e2e
