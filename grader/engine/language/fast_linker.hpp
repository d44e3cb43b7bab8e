// gold in place of GNU ld. It lays variables and code out as that does, so that a program which
// strays outside an array or lacks a `return` meets the same neighbours. lld is quicker still, but
// does not. Safe to share between workers.
#pragma once

#include <map>
#include <mutex>

#include "engine/cache.hpp"
#include "engine/language/compilation.hpp"

namespace grader::engine {

class FastLinker {
 public:
  explicit FastLinker(Cache& cache) : cache_(cache) {}

  // The flags that choose it, if it is installed and has linked a working program in this language.
  // Empty too for a dynamic link, where there is little to gain.
  Strings flags_for(const Language& language, const Toolchain& tools, Sandbox& sandbox);

 private:
  Strings choose(const Language& language, const Toolchain& tools, Sandbox& sandbox);

  Cache& cache_;
  std::mutex mutex_;
  std::map<std::string, Strings> chosen_;  // by language
};

}  // namespace grader::engine
