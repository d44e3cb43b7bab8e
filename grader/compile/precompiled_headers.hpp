// GCC's precompiled headers, of exactly what sources include first. Safe to share between workers.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "base/cache.hpp"
#include "compile/compilation.hpp"

namespace grader {

// Some headers, and how they are compiled.
struct HeaderWish {
  std::string recipe;  // a key of the compiler and the flags
  Command command;
  Strings headers;
};

// Empty if no precompiled header can serve the main file.
std::optional<HeaderWish> header_wish(const Compilation& compilation, const Toolchain& tools);

using HeaderWishes = std::vector<std::optional<HeaderWish>>;  // one for each source

// The sources' indices. Nothing waits for a header, so those that `building` will serve come last.
// Of the others the costliest come first, so that the workers end together.
std::vector<std::size_t> compiling_order(const HeaderWishes& wishes,
                                         const std::vector<HeaderWish>& building);

class PrecompiledHeaders {
 public:
  explicit PrecompiledHeaders(Cache& cache) : cache_(cache) {}

  // What to precompile, the costliest first, given the wishes of the sources that compile next.
  // Earlier calls count too. Call it between batches.
  std::vector<HeaderWish> plan(const HeaderWishes& wishes, std::size_t workers);
  // A failure only means that sources compile without it.
  void build(const HeaderWish& wish, Sandbox& sandbox);
  // Makes the compilation use the longest start of its wish that is built. False if none is.
  bool apply(const HeaderWish& wish, Compilation& compilation);

 private:
  std::optional<fs::path> find(const std::string& key);
  void make(const HeaderWish& wish, Sandbox& sandbox);

  Cache& cache_;
  std::map<std::string, std::map<Strings, int>> sources_;  // by recipe
  std::set<std::string> remembered_;                       // by this command
  std::mutex mutex_;
  std::set<std::string> current_;  // checked against the installed headers
};

}  // namespace grader
