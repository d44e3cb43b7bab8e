// Reads BAPCtools' generators/generators.yaml, which may list tests that the package lacks.
#pragma once

#include "problem/formats/package_files.hpp"

namespace grader::problem::kattis {

// Throws InputError if the file lists a secret test or group that data/ lacks.
void require_generated_tests(const PackageFiles& files);

}  // namespace grader::problem::kattis
