// A git repository with a problem, 1000, that asks for the sum of two numbers.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/e2e/scene.hpp"

namespace grader::e2e {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

// Right on "2 2" alone.
inline constexpr const char* kProductInC =
    "#include <stdio.h>\n"
    "int main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a * b); }\n";

class Repository : public testing::Test, protected Scene {
 protected:
  void SetUp() override {
    if (shell("command -v git").status != 0) GTEST_SKIP() << "git is not installed";
    add_problem("1000");
  }

  void add_problem(const std::string& id) const {
    write("tests/" + id + "/1.in", "2 2\n");
    write("tests/" + id + "/1.out", "4\n");
    write("tests/" + id + "/2.in", "1 2\n");
    write("tests/" + id + "/2.out", "3\n");
  }

  Launch launch() const {
    return {.environment = {"GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1",
                            "GITHUB_ACTIONS=", "GIT_AUTHOR_NAME=a", "GIT_COMMITTER_NAME=a",
                            "GIT_AUTHOR_EMAIL=a@example.org", "GIT_COMMITTER_EMAIL=a@example.org"},
            .folder = path()};
  }
  Outcome shell(const std::string& script) const {
    return Running({"/bin/sh", "-ec", script}, launch()).wait();
  }
  void run(const std::string& script) const {
    const auto outcome = shell(script);
    ASSERT_EQ(outcome.status, 0) << outcome;
  }
  void commit() const { run("git add -A; git commit -qm change"); }
  // Commits all as the branch `base`, and starts another.
  void branch() const {
    run("git init -q -b base; git add -A; git commit -qm base; git checkout -qb work");
  }

  Outcome ci(Strings arguments = {}) const {
    arguments.insert(arguments.begin(), {"ci", "--json"});
    return grader(arguments, launch());
  }
  Outcome since() const { return ci({"--since", "base"}); }
};

// Of each entry in one of the document's lists: the fields, with blanks between.
inline Strings rows(const Outcome& outcome, const char* list, const Strings& fields) {
  Strings found;
  const auto document = outcome.json();
  if (!document.contains(list)) return {outcome.err};
  for (const auto& entry : document.at(list)) {
    Strings values;
    values.reserve(fields.size());
    for (const auto& field : fields) values.push_back(entry.value(field, "-"));
    found.push_back(join(values, " "));
  }
  return found;
}

inline Strings judged(const Outcome& outcome) {
  return rows(outcome, "submissions", {"file", "verdict", "outcome"});
}
inline Strings notices(const Outcome& outcome) {
  return rows(outcome, "notices", {"level", "title", "file"});
}

}  // namespace grader::e2e
