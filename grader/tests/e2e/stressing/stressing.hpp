// A scene with a solution that is wrong when a row holds two equal numbers above 9.
#pragma once

#include "tests/e2e/judging.hpp"

namespace grader::e2e {

class Stress : public Judging {
 protected:
  Stress() {
    write("brute.c", reading_a_row("puts(\"ok\");"));
    write("my.c", reading_a_row("puts(twins ? \"no\" : \"ok\");"));
  }

  static std::string reading_a_row(const std::string& then) {
    return c_main(R"(int n, a[999], twins = 0; scanf("%d", &n);
        for (int i = 0; i < n; i++) {
          scanf("%d", &a[i]);
          for (int j = 0; j < i; j++) twins |= a[i] == a[j] && a[i] > 9;
        })" + then);
  }

  // With time enough to shrink on a busy machine.
  Outcome stress(Strings arguments) const {
    arguments.insert(arguments.begin(), {"stress", "--json", "--shrink-seconds", "300"});
    return grader(arguments);
  }
  // Of my.c against brute.c, on rows.
  Outcome on_rows(Strings flags = {}) const {
    flags.insert(flags.end(),
                 {"my.c", "--reference", "brute.c", "--input-format", "n:1..50; a[n]:1..99"});
    return stress(flags);
  }
  static std::string smallest(const Outcome& outcome, const char* verdict = "WA") {
    const auto example = outcome.json().value("counterexample", Json());
    EXPECT_EQ(outcome.status, 1) << outcome;
    if (example.is_null()) return "nothing";
    EXPECT_EQ(example["verdict"], verdict);
    return example["input"];
  }
  static std::string bundled(const std::string& path) {
    return source_folder() / "reference" / path;
  }
};

}  // namespace grader::e2e
