// Runs one command under limits and returns what was measured. Each worker has a Sandbox.
#pragma once

#include <sched.h>

#include <array>
#include <functional>
#include <memory>
#include <string_view>

#include "base/files.hpp"
#include "base/text.hpp"
#include "engine/queue.hpp"
#include "engine/sandbox/launcher.hpp"

namespace grader::engine {

struct Command {
  std::string executable{};
  Strings arguments{};  // from argv[0]
  Strings readable{};
  Strings environment{};  // over PATH, HOME, TMPDIR and the locale; nothing else is inherited
  Limits limits{};
  Forking forking = Forking::None;
  Permits permits{};
  std::optional<Bytes> stack{};  // by default, more than the memory limit
  // Copied into its working folder before it starts: the name there, and the file.
  std::vector<std::pair<std::string, fs::path>> files{};
};

// An interactor: its stdout is the program's stdin, and the other way round.
struct Partner {
  Command command;
  std::function<void(const fs::path& folder)> prepare;  // fills its own working folder
  // Whether the partner's exit decides the run, so that the program is stopped.
  std::function<bool(const RunStats&)> is_final;
  bool reads_without_limit = false;  // what it has taken in does not count as the program's output
};

struct InteractiveRun {
  // If the program failed, the partner is stopped once it waits for more; it sees no end of input.
  RunStats partner{};
  bool partner_ended_first = false;
  // The partner ran out of time while it was still taking in and answering what the program said.
  bool partner_was_kept_busy = false;
  fs::path folder{};         // holds what the partner left, until the next dialogue
  std::string transcript{};  // its last part
};

struct Run {
  RunStats stats{};
  Contents output{};  // up to the limit
  std::optional<InteractiveRun> dialogue{};
  bool was_concurrent = false;  // with another run, which may have slowed it
  Contents errors{};            // with RunHooks::keeps_errors; `stats` has only their start and end
};

struct RunHooks {
  // Fills the scratch folder, which is empty; called again if the run has to be repeated.
  std::function<void(const fs::path& scratch)> prepare{};
  // Polled during a long run; true stops it.
  std::function<bool()> cancelled{};
  // An empty file for the program to write, as its descriptor 3.
  const Fd* side_output = nullptr;
  // Takes the place of the input.
  const Partner* partner = nullptr;
  bool output_counts_errors = false;  // stderr counts towards the output limit
  // Changes the command before it runs.
  std::function<void(Command&)> adjust{};
  // Neither of these applies with a partner. The first keeps stderr, up to the output limit.
  bool keeps_errors = false;
  // Called every now and then, with what the program has printed so far, up to 1 MiB of each.
  std::function<void(std::string_view output, std::string_view errors)> on_output{};
};

// What a dynamically linked program must be able to read. Not all of /usr, where tests may be.
Strings system_paths();

// The stack that a program gets under these limits.
Bytes stack_for(const Limits& limits);

// The job that is using a sandbox. Each of its runs first waits for a turn in the queue.
struct SandboxUser {
  Queue* queue = nullptr;  // without one, nothing waits
  Priority priority = Priority::Foreground;
  std::stop_token stop{};
  Queue::Share* share = nullptr;
  // What to reserve at most. Compilers and tools seldom come near their generous limits.
  Bytes usual_memory{~0ULL};
  bool is_alone = false;
};

class Sandbox {
 public:
  // `folder` is made, and is this sandbox's alone.
  Sandbox(protocol::Setup setup, fs::path folder);

  // A launcher that dies is replaced and the run repeated. Throws HostError if the command cannot
  // be started, and JobCancelled.
  Run run(const Command& command, std::string_view input, const RunHooks& hooks = {});

  SandboxUser user;
  // For work that does not go through `run`, such as a fork server's.
  std::optional<Queue::Turn> wait_for_turn(const Limits& limits) const;

  // While this lives, nothing else in the queue runs beside this sandbox's runs.
  class Alone {
   public:
    explicit Alone(Sandbox& sandbox) : user_(sandbox.user) { user_.is_alone = true; }
    Alone(const Alone&) = delete;
    Alone& operator=(const Alone&) = delete;
    ~Alone() { user_.is_alone = false; }

   private:
    SandboxUser& user_;
  };

  // Holds what the last run left, until the next starts.
  const fs::path& scratch() const { return scratch_; }

  // Starts a shielded child with no time limit and a scratch folder of its own. It lasts until
  // `stop_server`, or the launcher's end. If it cannot start, its descriptors are closed.
  struct ServerProcess {
    std::uint32_t id = 0;
    fs::path scratch{};
  };
  ServerProcess start_server(const Command& command, std::span<const int> descriptors);
  void stop_server(std::uint32_t id);

  // While this object lives, the calling thread and what it starts in the sandbox stay on one
  // processor. For very short runs, waking another processor at each step is much of the cost.
  class Pin {
   public:
    Pin(Sandbox& sandbox, int processor);
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;
    ~Pin();

   private:
    Sandbox& sandbox_;
    cpu_set_t before_{};
  };

  Launcher& launcher();  // started when first needed
  void dismiss();

 private:
  Run run_in_turn(const Command& command, std::string_view input, const RunHooks& hooks);
  Run attempt(const Command& command, std::string_view input, const RunHooks& hooks);
  fs::path new_scratch();

  protocol::Setup setup_;
  fs::path folder_, scratch_, partner_scratch_;
  std::size_t scratches_made_ = 0;
  bool scratch_is_empty_ = false;  // as the launcher saw after the last run
  Fd next_output_;                 // made while the last run was under way
  std::array<Fd, 2> spent_;        // closed while the next run is under way
  int processor_ = -1;
  std::unique_ptr<Launcher> launcher_;
};

}  // namespace grader::engine
