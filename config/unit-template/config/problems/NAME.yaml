# yaml-language-server: $schema=../problem.schema.json
format: 1
title: A stack of integers
time_limit: 1s
memory_limit: 256MiB

languages: [cpp]
flags: [-std=c++17]
submit: [Stack.h, Stack.cpp]

# In reference/NAME/. Your own solution tells a broken test from a student's mistake.
statement: statement.md
reference: Stack.cpp

# In generators/NAME/, beside starter/, which students get from `grader publish`.
unit_tests:
  framework: googletest
  public: [public_test.cpp]
  hidden: [hidden_test.cpp]

# Out of 100. The test cases share the rest equally.
quality:
  - {check: no_leaks, points: 10}
  - {check: no_warnings, points: 5}
  - {check: forbid, names: ["<stack>", "std::stack"], points: 5}
