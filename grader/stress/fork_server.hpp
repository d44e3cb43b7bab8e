// A generator, validator or reference that is run thousands of times a second.
//
// In C or C++ it is built with fork_stub.c, and in Python it is started by fork_stub.py. It is then
// kept alive beside the submission as a fork server, one for each sandbox, which saves an exec or
// an interpreter's start for each run. That is only a fast path: a run that fails is repeated in
// the ordinary way, and so are the first few. If the two ever differ, the server is not used again.
// A submission never runs like this, since its start-up and its clock must be its own.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include <atomic>
#include "engine/language/compiler.hpp"

namespace grader::stress {

// The run was stopped because its result is no longer wanted.
struct Abandoned : std::exception {};

using Cancelled = std::function<bool()>;

inline Cancelled after(Duration patience) {
  return [patience, start = Clock::now()] { return since(start) > patience; };
}

// How to build a source for ForkServer.
engine::Variant fork_server_variant(const engine::Language& language);

// Whether fork_stub.py can start its programs.
bool is_python(const engine::Language& language);

class ForkServer {
 public:
  struct Setting {
    std::string role;  // "generator"
    engine::Limits limits;
    Strings arguments{};  // after the seed, if there is one and no {seed} marks its place
    Strings environment{};
  };
  struct Output {
    Contents printed;
    Contents side;  // what it wrote to descriptor 3
  };

  // `serves` says whether the program was built as fork_server_variant, or is_python.
  ForkServer(engine::Program program, bool serves, Setting setting);
  ~ForkServer();

  const engine::Program& program() const { return program_; }
  bool serves() const { return serves_; }

  // Safe on several workers at once. They throw Abandoned, and JudgeError if the tool fails.
  // Either every call has a seed, or none has.
  Output run(engine::Sandbox& sandbox, std::string_view input, const std::string& seed = "",
             const Cancelled& cancelled = {});
  // The same, never through a server.
  Output run_afresh(engine::Sandbox& sandbox, std::string_view input, const std::string& seed = "",
                    const Cancelled& cancelled = {}) const;
  // For a validator. `accepts_afresh` asks it in the ordinary way.
  bool accepts(engine::Sandbox& sandbox, std::string_view input,
               const std::function<bool()>& accepts_afresh);

 private:
  class Server;
  Strings arguments(const std::string& seed) const;
  engine::Command command(const std::string& seed) const;
  Server* server_for(engine::Sandbox& sandbox);
  bool is_due_for_comparison();
  void note_comparison(bool agrees);
  bool varies_in_both(engine::Sandbox& sandbox, const std::string& seed, const Output& served,
                      const Output& plain, const Cancelled& cancelled);

  engine::Program program_;
  std::atomic<bool> serves_;
  std::atomic<bool> varies_ = false;  // a generator that ignores its seed
  std::atomic<std::size_t> served_ = 0, comparisons_ = 0;
  Setting setting_;
  std::size_t seed_place_ = 0;  // among the arguments
  std::mutex mutex_;
  std::map<engine::Sandbox*, std::unique_ptr<Server>> servers_;
};

}  // namespace grader::stress
