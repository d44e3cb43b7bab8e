// Reads a problem file's `languages`, `flags`, `submit`, `unit_tests` and `quality`.
#pragma once

#include "base/yaml.hpp"
#include "problem/spec.hpp"

namespace grader::problem {

// With `unit_tests`, it also gives the problem its tests and groups.
void read_coursework(const Yaml& root, const fs::path& generators, ProblemSpec& problem);

constexpr std::array kFrameworkNames = {"googletest", "catch2", "doctest"};

}  // namespace grader::problem
