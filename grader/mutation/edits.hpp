// The small changes that make mutants of a C or C++ source.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::mutation {

enum class Kind { Comparison, Bound, Constant, Table, ArraySize, Operator, Index, Statement, Type };

std::string_view name_of(Kind kind);

// How readily an edit is chosen: less so where its like often changes nothing.
inline constexpr double kUsual = 1, kDoubtful = 0.3, kRare = 0.1;

struct Edit {
  Kind kind = Kind::Comparison;
  std::size_t offset = 0, length = 0;
  std::string replacement{};
  double weight = kUsual;

  std::string applied_to(std::string_view source) const;
};

// Each lies within one line, and changes no comment, string or character, though a statement that
// is dropped takes its own with it. Not all will compile.
std::vector<Edit> edits_of(std::string_view source);

}  // namespace grader::mutation
