// BAPCtools' generators/generators.yaml, which lists tests that need not be stored in the package.
#pragma once

#include "problem/package/package_files.hpp"

namespace grader::packaging {

// Throws InputError if the file lists a secret test or group that data/ lacks.
void require_generated_tests(const PackageFiles& files);

}  // namespace grader::packaging
