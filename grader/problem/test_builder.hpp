// Makes the inputs and answers that a problem does not store, and keeps them in the cache.
#pragma once

#include "engine/job.hpp"
#include "problem/spec.hpp"

namespace grader::problem {

enum class Checksums { Verify, Rewrite };

// From sha256sum's format: test name to hash. Empty without the file. Throws InputError.
std::map<std::string, std::string> read_checksums(const fs::path& file);

// In the result every test has an input file and an answer file, which is empty where a checker or
// an interactor does without. Compiles nothing when all of them are cached. Throws JudgeError when
// a generator, the validator or the reference fails, or a generated input differs from its
// checksum.
ProblemSpec with_built_tests(engine::Job& job, ProblemSpec problem,
                             Checksums checksums = Checksums::Verify);

// Throws JudgeError if one of the test's files has been edited or removed since it was built.
void require_unchanged(const ProblemSpec& problem, const Test& test);

}  // namespace grader::problem
