// GCC's precompiled headers, of exactly what sources include first. Safe to share between workers
// and jobs. A list of headers is precompiled when four sources start with it, or when an earlier
// command wanted it too, as after an edit. A hurried tool's large header is precompiled at once.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "engine/cache.hpp"
#include "engine/language/compilation.hpp"

namespace grader::engine {

// Some headers, and how they are compiled.
struct HeaderRequest {
  std::string recipe;  // a key of the compiler and the flags
  Command command;
  Strings headers;
  std::string text{};  // if set, this is precompiled instead, and `headers` only names it
};

// Empty if no precompiled header can serve the main file.
std::optional<HeaderRequest> header_request(const Compilation& compilation, const Toolchain& tools);

using HeaderRequests = std::vector<std::optional<HeaderRequest>>;  // one for each source

// The sources' indices. Nothing waits for a header, so those that `building` will serve come last.
std::vector<std::size_t> compiling_order(const HeaderRequests& requests,
                                         const std::vector<HeaderRequest>& building);

class PrecompiledHeaders {
 public:
  explicit PrecompiledHeaders(Cache& cache) : cache_(cache) {}

  // What to precompile, given the requests of the sources that compile next. Earlier calls count
  // too.
  std::vector<HeaderRequest> plan(const HeaderRequests& requests, std::size_t workers);
  // Does nothing if it is built, or another worker is building it. A failure only means that
  // sources compile without it.
  void build(const HeaderRequest& request, Sandbox& sandbox);
  // The same for as many of its headers as are worth it, for a source that will be edited.
  void build_whole(HeaderRequest request, Sandbox& sandbox);
  // Makes the compilation use the longest start of its request that is built. False if none is.
  bool apply(const HeaderRequest& request, Compilation& compilation);

 private:
  std::optional<fs::path> find(const std::string& key);
  // How many of the request's headers to precompile; perhaps none.
  std::size_t choose(const HeaderRequest& request, std::size_t workers);
  bool was_wanted_before(const std::string& key);
  void make(const HeaderRequest& request, Sandbox& sandbox);

  Cache& cache_;
  std::mutex mutex_;
  std::map<std::string, std::size_t> users_;  // by the key of a start: the sources that have it
  std::size_t sources_ = 0;
  // The keys of the notes that this command left for the next, and of those that it acted on.
  std::set<std::string> noted_, guessed_;
  std::set<std::string> building_;
};

}  // namespace grader::engine
