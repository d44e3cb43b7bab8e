// Groups one student's source files into programs.
#pragma once

#include <map>
#include <vector>

#include "intake/claim.hpp"
#include "intake/outline.hpp"

namespace grader {

struct Piece {
  const Claim* claim = nullptr;
  const Language* language = nullptr;
  bool is_header = false;
  Outline outline{};

  const std::string& own() const { return claim->own; }
};
using Pieces = std::vector<const Piece*>;

struct Assembly {
  Pieces pieces{};  // the main one first
  // Headers that an IDE found by its search path or in another letter case, by the path at which
  // the compiler will look for them.
  std::map<std::string, const Piece*> detours{};

  const Piece& main() const { return *pieces.front(); }
};

// `main` with what it needs of `pool`, directly or not.
Assembly assemble(const Piece& main, const Pieces& pool);

}  // namespace grader
