// What a worker and its launcher say to each other, over a SOCK_SEQPACKET socket.
//
//   worker                                 launcher
//     Setup   ──────────────────────────▶    builds the walls, loads the filter
//             ◀──────────────────────────  Ready, or Failed and exits
//     Start + descriptors ──────────────▶    starts a child; several may be alive
//     Kill    ──────────────────────────▶    ends a child early
//             ◀──────────────────────────  Exited, in the order of the exits; or Failed
//     (closes) ─────────────────────────▶    kills every child and exits
//
// The launcher keeps a child's descriptors open until it has sent Exited, so of two children
// joined by pipes neither sees the other's end before that end is on record. Only an
// interactor's stdout is closed at once, since its own closing of that must be seen.
//
// Both sides come from one build, so structs travel as their bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "engine/limits.hpp"
#include "engine/run_stats.hpp"

namespace grader::engine::protocol {

constexpr std::size_t kMaxMessage = 160 << 10;
constexpr std::size_t kMaxDescriptors = 6;
// A placeholder for the child's own process id, in a filter that the child adds.
constexpr std::uint32_t kOwnPid = 0x7ead5e1f;

enum class Type : std::uint32_t { Setup, Ready, Start, Kill, Exited, Failed };

struct IsolationLayers {
  bool namespaces = false;
  int landlock = 0;  // the newest ABI to use; 0 for no Landlock

  bool any() const { return namespaces || landlock > 0; }
};

// Which calls the filter refers to the launcher.
enum class NotifyLevel : std::uint8_t {
  None,
  Decisions,  // those whose answer depends on the caller, and denied ones that are worth naming
  Metadata,   // those, and the ones that describe a file without opening it
};

// BPF programs. With none, system calls are not filtered.
struct Filters {
  std::uint64_t password = 0;                // lets the launcher's own calls through `inherited`
  NotifyLevel referral = NotifyLevel::None;  // of `inherited`
  std::string inherited{};
  // Where the kernel cannot refer calls, each child adds one of these.
  std::string for_single{}, for_tree{};

  bool asks() const { return referral != NotifyLevel::None; }
  void fields(auto& visit) { visit(password, referral, inherited, for_single, for_tree); }
};

struct Setup {
  IsolationLayers layers{};
  Filters filters{};
  Bytes total_memory{};

  // Whether this isolation lets a program learn the size of a file that it cannot read.
  bool shows_file_sizes() const {
    return layers.any() && !layers.namespaces && filters.referral != NotifyLevel::Metadata;
  }

  void fields(auto& visit) {
    visit(layers, total_memory);
    filters.fields(visit);
  }
};

struct Ready {
  IsolationLayers layers{};  // with the ABI in use

  void fields(auto& visit) { visit(layers); }
};

struct Policy {
  std::vector<std::string> readable{};  // absolute files and folders; missing ones are skipped
  std::string scratch{};                // the working folder, and the only writable one
  std::vector<std::string> environment{};
  Forking forking = Forking::None;
  Permits permits{};
  // Hides one of the problem's programs from a submission that runs beside it.
  bool shielded = false;
  // For a server: no limit on time.
  bool long_lived = false;
  // One of the two sides of an interactive run; the interactor is the shielded one. Waiting for the
  // other side's work does not count towards the wall limit.
  bool converses = false;
  bool output_counts_errors = false;
};

// Its descriptors become the child's 0, 1, 3, 4 and so on. The launcher reads 2.
struct Start {
  std::uint32_t id = 0;
  std::string executable{};
  std::vector<std::string> arguments{};  // from argv[0]
  Policy policy{};
  Limits limits{};
  Bytes stack{};
  int processor = -1;  // the one that the launcher and its child must run on; -1 for any
  // The last descriptor is not the child's, but a file that gets its stderr, up to the output
  // limit.
  bool copies_errors = false;

  void fields(auto& visit) {
    visit(id, executable, arguments, policy.readable, policy.scratch, policy.environment,
          policy.forking, policy.permits, policy.shielded, policy.long_lived, policy.converses,
          policy.output_counts_errors, limits, stack, processor, copies_errors);
  }
};

struct Kill {
  std::uint32_t id = 0;
  bool once_waiting = false;  // wait until it is blocked on its input

  void fields(auto& visit) { visit(id, once_waiting); }
};

struct Exited {
  std::uint32_t id = 0;
  RunStats stats{};
  int refused_call = -1;  // its number
  bool scratch_is_empty = false;

  void fields(auto& visit) {
    visit(id, refused_call, scratch_is_empty, stats.stop, stats.exit_code, stats.signal, stats.cpu,
          stats.wall, stats.idle, stats.peak_memory, stats.output_size, stats.refused_memory,
          stats.errors);
  }
};

struct Failed {
  static constexpr const char* kLoadFilter = "load the seccomp filter";

  std::uint32_t id = 0;
  int code = 0;  // errno
  std::string step{};

  void fields(auto& visit) { visit(id, code, step); }
};

class Writer {
 public:
  void operator()(const auto&... values) { (put(values), ...); }
  std::string bytes;

 private:
  void put(const auto& value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); }
  void put(const std::string& text);
  void put(const std::vector<std::string>& list);
};

// Past the end of its bytes it reads zeros.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}
  void operator()(auto&... values) { (get(values), ...); }

 private:
  std::string_view take(std::size_t size);
  void get(auto& value) { take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value); }
  void get(std::string& text);
  void get(std::vector<std::string>& list);

  std::string_view bytes_;
};

struct Message {
  Type type = Type::Failed;
  std::string body{};
  std::vector<Fd> descriptors{};

  template <typename Body>
  Body as() const {
    Body result;
    Reader reader(body);
    result.fields(reader);
    return result;
  }
};

class Channel {
 public:
  explicit Channel(Fd socket) : socket_(std::move(socket)) {}

  int descriptor() const { return socket_.get(); }
  void close() { socket_.reset(); }
  // Needed by a side that is under the filter.
  void set_password(std::uint64_t password) { password_ = password; }

  // False when the other side is gone, or with errno E2BIG when the message is too large.
  bool send(Type type, auto body, std::span<const int> descriptors = {}) const {
    Writer writer;
    writer(type);
    body.fields(writer);
    return send_bytes(writer.bytes, descriptors);
  }
  // Blocks. Empty when the other side is gone.
  std::optional<Message> receive() const;

 private:
  bool send_bytes(std::string& bytes, std::span<const int> descriptors) const;

  Fd socket_;
  std::uint64_t password_ = 0;
};

}  // namespace grader::engine::protocol
