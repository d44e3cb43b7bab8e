// A linker that is quicker than the compiler's own. Safe to share between workers.
#pragma once

#include <map>
#include <mutex>

#include "base/cache.hpp"
#include "compile/compilation.hpp"

namespace grader {

class FastLinker {
 public:
  explicit FastLinker(Cache& cache) : cache_(cache) {}

  // The flags that choose one which is installed, and has linked a working program in this
  // language. Empty if there is none, or little to gain.
  Strings flags_for(const Language& language, const Toolchain& tools, Sandbox& sandbox);

 private:
  Strings choose(const Language& language, const Toolchain& tools, Sandbox& sandbox);

  Cache& cache_;
  std::mutex mutex_;
  std::map<std::string, Strings> chosen_;  // by language
};

}  // namespace grader
