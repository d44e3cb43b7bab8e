// One distinct program of a class. Those who handed in the same text share it, and so its results.
#pragma once

#include "classroom/store.hpp"
#include "intake/intake.hpp"
#include "problem/pipeline.hpp"

namespace grader {

struct ClassEntry {
  ResultStore::Id id = 0;
  std::vector<const Handin*> handins{};

  // Read anew for each use, so that a class's sources are never all in memory. Its files go by the
  // compiler's names for them, so that what is stored holds no student's.
  Source load(const Languages& languages) const;
};

Source load_handin(const Handin& handin, const Languages& languages);

// Equal for programs that share an entry, and the same on every host.
std::string portable_key(const Source& source);

// Covers how it is compiled and run. Throws JudgeError if the language's tools are missing.
std::string entry_key(Pipeline& pipeline, const Source& source);

// The source as a report shows it.
void show_source(const Source& source, Mark& mark);

// Puts the names that the author of `source` chose into the messages of an entry's results.
void use_own_names(const Source& source, Mark& mark);

}  // namespace grader
