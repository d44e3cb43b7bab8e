// Where the programs among one person's files start, and which of them cannot be the one meant.
#pragma once

#include <functional>

#include "submission/assembly.hpp"

namespace grader::submission {

// One for each of `files` that starts a program, or that none uses. What they need comes from
// `pool`, which includes `files`. A file that another program uses is no program itself, unless
// the two `stand_apart`.
std::vector<Assembly> find_programs(
    const Pieces& files, const Pieces& pool,
    const std::function<bool(const Piece&, const Piece&)>& stand_apart = {});

struct ProgramChoice {
  std::vector<const Assembly*> left{};                         // more than one is an ambiguity
  std::vector<std::pair<const Assembly*, std::string>> out{};  // with the reason

  // Rules out those that `loses`, unless that is all of them.
  void eliminate(const std::function<bool(const Assembly&)>& loses, const std::string& reason = "");
  // Rules out helpers and copies.
  void narrow();
  // All that are left as one program, for a driver to call.
  Assembly joined(const Pieces& pool) const;
};

}  // namespace grader::submission
