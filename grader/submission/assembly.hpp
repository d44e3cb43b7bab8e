// Which of one person's files make up a program. Every command asks here.
//
// We choose only what the toolchain cannot: the sources to link. So that a miss in our scan costs
// nothing, the person's other files come along too, and the compiler or the program may find them.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "engine/language/outline.hpp"
#include "engine/language/source_scan.hpp"
#include "submission/load.hpp"

namespace grader::submission {

// One of a person's files.
struct Piece {
  std::string name{};  // its path among them
  fs::path origin{};
  const engine::Language* language = nullptr;  // null for data
  engine::FileKind kind = engine::FileKind::Data;
  std::string text{};  // of data, empty if `origin` has it
  engine::Outline outline{};
  mutable std::optional<std::vector<engine::Include>> known_includes{};

  // As C reads it, even if it is data, such as the table "ops.def".
  const std::vector<engine::Include>& includes() const;
};
using Pieces = std::vector<const Piece*>;

// A source or a header of `language`. If it is none, its outline has the fault.
Piece read_piece(std::string name, fs::path origin, const engine::Language& language,
                 engine::FileKind kind, const std::string& encoding = {});

struct Assembly {
  Pieces pieces{};                    // those that it is seen to use, the main one first
  std::size_t starts = 1;             // how many of them it was assembled from
  std::set<const Piece*> compiled{};  // those to name to the compiler, which finds the others
  Pieces named{};                     // others whose names are in its strings
  Pieces spare{};                     // C: unused sources, in case the linker misses something
  // Headers that an IDE finds by its search path or in another letter case, by the path at which
  // the compiler will look for them.
  std::map<std::string, const Piece*> detours{};

  const Piece& main() const { return *pieces.front(); }
};

// `starts` with what they need of `pool`, directly or not.
Assembly assemble(const Pieces& starts, const Pieces& pool);

enum class Owner {
  Several,  // the pool is shared with others, so a program gets only the files that it names
  One,      // it gets all but other programs, documents and tests
  Setter,   // it gets those too
};
FileList files_of(const Assembly& program, const Pieces& pool, Owner owner);

// Whether a program may have this file of data. Not a test, even its author's own: many programs
// read "input.txt" if it is there, and the standard input if not.
bool is_program_data(const std::string& name);
// Whether its name says that it is an old version of `other`: "add - Copy.c" or "old/add.c".
bool is_copy_of(const Piece& piece, const Piece& other);
bool is_called_main(const std::string& name);
// Whether `word` is in `text`, and not only as a part of a longer word.
bool mentions(std::string_view text, std::string_view word);

bool overlap(const std::set<std::string>& some, const std::set<std::string>& others);
// Whether the last parts of `path` are `end`, in any letter case: "src/Box.h" ends in "box.h".
bool path_ends_in(const std::string& path, const std::string& end);
// With its final slash; empty at the top.
std::string folder_part(const std::string& path);
// The length of the folders that both paths start with.
std::size_t shared_folders(std::string_view a, std::string_view b);

}  // namespace grader::submission
