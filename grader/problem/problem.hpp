// A problem as data. Loading one runs nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "model/results.hpp"

namespace grader {

struct Group {
  std::string name;
  double points = 0;
  bool is_public = false;
  bool per_test = false;  // each test earns its share, instead of all or nothing
bool implicit = false;  // the setter declared no groups
};

struct GeneratorCall {
  fs::path program;
  Strings arguments;
};

struct Test {
  std::string name{};
  std::size_t group = 0;
  fs::path input{};  // empty until generated
  std::optional<GeneratorCall> generator{};
  fs::path answer{};  // empty until the reference has given it
};

struct Problem {
  static constexpr std::size_t kMaxTests = 100'000;
  static constexpr Bytes kMaxTestSize = gibibytes(1);

  std::string name{}, title{};
  Strings aliases{};
  fs::path location{};  // its YAML file, or its folder of tests
  Limits limits{};
  CheckRule check{};
  Strings defaults{};  // the flags whose values were assumed
  fs::path statement{}, reference{}, validator{}, checksums{};
  std::vector<GeneratorCall> stress{};
  std::vector<Group> groups{};
  std::vector<Test> tests{};

  ProblemSummary summary() const;
// Whether students may see it: its group was declared public, or, where none was declared, it is
// called a sample or an example.
bool is_sample(const Test& test) const;
// Changes when anything does, but for the test itself and the program, that decides a verdict.
std::string rules_key() const;
};

// What the command line changes of a problem.
struct Overrides {
  std::optional<Duration> time{};
  std::optional<Bytes> memory{}, output{};
  std::optional<CheckKind> check{};
  std::optional<std::string> absolute_tolerance{}, relative_tolerance{};

  void apply(Problem& problem) const;  // throws InputError where they contradict each other
};

// Throws InputError unless it is a plain file within the limit on a test's size.
void require_test_file(const fs::path& file);
// An input or answer as programs and checks get it: cleaned, unless the check is `bytes`.
Contents read_test_file(const fs::path& file, const CheckRule& check);
Contents as_test_data(Contents bytes, const CheckRule& check);

}  // namespace grader
