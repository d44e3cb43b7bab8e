// Compiles mutants into programs.
#pragma once

#include "audit/mutation/mutation.hpp"
#include "audit/mutation/mutation_result.hpp"

namespace grader::audit::mutation {

// A solution that passes the tests.
struct Original {
  engine::Source source;  // without the problem's included files
  engine::Program program;
  engine::Limits limits;
  std::vector<Duration> times;  // on each test
};

struct Mutant {
  const Original* original;
  engine::Source source;
  engine::Program program;
  Survivor change;
};

// The C and C++ sources that pass, without duplicates. Adds a note for every other source.
std::vector<Original> originals_among(engine::Job& job, const judge::PreparedProblem& problem,
                                      const std::vector<engine::Source>& sources, Strings& notes);

// Builds as many as asked for, or all there are. A mutant is dropped if its executable equals an
// earlier mutant's or an original's.
std::vector<Mutant> build_mutants(engine::Job& job, const problem::ProblemSpec& problem,
                                  const std::vector<Original>& originals,
                                  const MutationOptions& options);

}  // namespace grader::audit::mutation
