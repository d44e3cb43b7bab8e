// Lists the small changes that make mutants of a C or C++ source.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::audit::mutation {

enum class Kind { Comparison, Bound, Constant, Table, ArraySize, Operator, Index, Statement, Type };

std::string_view name_of(Kind kind);

// How likely an edit is to be chosen. It is lower for edits that often change nothing.
inline constexpr double kUsual = 1, kDoubtful = 0.3, kRare = 0.1;

struct Edit {
  Kind kind = Kind::Comparison;
  std::size_t offset = 0, length = 0;
  std::string replacement{};
  double weight = kUsual;

  std::string applied_to(std::string_view source) const;
};

// Each edit lies within one line. None changes a comment, string or character, unless it drops the
// whole statement. Some of the results will not compile.
std::vector<Edit> edits_of(std::string_view source);

}  // namespace grader::audit::mutation
