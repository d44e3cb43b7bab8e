// Mutants as programs.
#pragma once

#include "model/mutation_result.hpp"
#include "mutation/mutation.hpp"

namespace grader::mutation {

// A solution that passes the tests.
struct Original {
  Source source;  // without the problem's included files
  Program program;
  Limits limits;
  std::vector<Duration> times;  // on each test
};

struct Mutant {
  const Original* original;
  Source source;
  Program program;
  Survivor change;
};

// Those in C or C++ that pass, each once. Adds a note for every other.
std::vector<Original> originals_among(Pipeline& pipeline, Problem& problem,
                                      const std::vector<Source>& sources, Strings& notes);

// As many as asked for, or all there are. One whose executable equals an earlier one's, or an
// original's, is no mutant.
std::vector<Mutant> build_mutants(Pipeline& pipeline, const Problem& problem,
                                  const std::vector<Original>& originals,
                                  const MutationOptions& options);

}  // namespace grader::mutation
