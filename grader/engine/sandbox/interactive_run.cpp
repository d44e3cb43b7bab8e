#include "engine/sandbox/interactive_run.hpp"

#include <fcntl.h>
#include <poll.h>

#include <array>

#include "base/interrupt.hpp"

namespace grader::engine {
namespace {

// The last lines of both sides, each after the name of its speaker.
class Transcript {
 public:
  void add(std::string_view speaker, std::string_view words) {
    if (words.size() > kKept) {
      words.remove_prefix(words.size() - kKept);
      text_ = std::string(speaker) + "…";
    } else if (speaker != speaker_ && !text_.empty() && !text_.ends_with('\n')) {
      text_ += '\n';
    }
    speaker_ = speaker;
    for (const char c : words) {
      if (text_.empty() || text_.ends_with('\n')) text_ += speaker;
      text_ += c;
    }
    if (text_.size() < 32 * kKept) return;
    const auto line = text_.find('\n', text_.size() - 16 * kKept);
    text_ = line == std::string::npos ? std::string(speaker) + "…" : text_.substr(line + 1);
  }
  std::string take() { return std::move(text_); }

 private:
  static constexpr std::size_t kKept = 1024;
  std::string text_;
  std::string_view speaker_;
};

// One of the two children. We keep the reading ends of its pipes open, so it never gets SIGPIPE.
struct InteractiveSide {
  explicit InteractiveSide(std::string_view name) : label(name) {
    for (const Fd* ours : {&input.write, &output.read}) ::fcntl(ours->get(), F_SETFL, O_NONBLOCK);
  }
  std::size_t undelivered() const { return said.size() - delivered; }

  std::string_view label;
  Pipe input = make_pipe(), output = make_pipe();
  std::uint32_t id = 0;
  std::string said;
  std::size_t delivered = 0;
  std::optional<RunStats> end;
  bool is_stopping = false;
};

class Relay {
 public:
  Relay(Launcher& launcher, const Limits& limits, const RunHooks& hooks)
      : launcher_(launcher), limits_(limits), hooks_(hooks) {}
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay() {
    for (const InteractiveSide* party : {&program_, &partner_}) {
      if (party->id != 0 && !party->end) launcher_.kill(party->id);
    }
  }

  Run run(protocol::Start program, protocol::Start partner) {
    InteractiveRun dialogue{.folder = partner.policy.scratch};
    partner.policy.shielded = true;
    partner.policy.converses = program.policy.converses = true;
    start(partner_, std::move(partner));
    partner_.output.write.reset();
    start(program_, std::move(program));
    while (!program_.end || !partner_.end) turn();

    RunStats& seen = *program_.end;
    seen.output_size = seen.output_size + Bytes{program_.said.size()};
    if (seen.stop == Stop::Cancelled) seen = as_unfinished(std::move(seen));
    if (seen.stop == Stop::None && was_held_too_long()) seen.stop = Stop::Wall;
    if (seen.stop == Stop::None && seen.output_size > limits_.output) seen.stop = Stop::Output;
    if (is_cancelled_) seen.stop = Stop::Cancelled;
    dialogue.partner_was_kept_busy = partner_was_kept_busy();
    dialogue.partner = std::move(*partner_.end);
    dialogue.partner_ended_first = partner_ended_first_;
    dialogue.transcript = transcript_.take();
    program_.said.resize(std::min<std::size_t>(program_.said.size(), limits_.output.count));
    return {std::move(seen), Contents(std::move(program_.said)), std::move(dialogue)};
  }

 private:
  static constexpr std::size_t kBlock = 64 << 10;

  // If the interactor hangs, or spends all its time on one step, the fault is its own.
  bool partner_was_kept_busy() const {
    constexpr std::size_t kManySteps = 8;
    const RunStats& seen = *partner_.end;
    return (seen.stop == Stop::Cpu || seen.stop == Stop::Wall) && partner_steps_ >= kManySteps &&
           since(last_partner_step_) < seen.wall / 2;
  }

  void note_partner_step() {
    ++partner_steps_;
    last_partner_step_ = Clock::now();
  }

  // When we killed it ourselves, that must not be reported as a crash.
  static RunStats as_unfinished(RunStats seen) {
    seen.stop = Stop::None;
    seen.signal = 0;
    return seen;
  }

  void start(InteractiveSide& party, protocol::Start request) {
    party.id = launcher_.start(std::move(request),
                               std::array{party.input.read.get(), party.output.write.get()});
  }

  void stop(InteractiveSide& party) {
    if (!party.end && !std::exchange(party.is_stopping, true)) launcher_.kill(party.id);
  }

  bool overflows() const { return program_.said.size() > limits_.output.count; }

  // Then it waits, as it would at a full pipe, but for no longer than its wall limit in all.
  bool is_far_ahead() const {
    return hooks_.partner->reads_without_limit &&
           program_.undelivered() >= limits_.output.count / 2;
  }
  bool was_held_too_long() const { return held_ > limits_.wall(); }

  void forget_delivered() {
    if (!hooks_.partner->reads_without_limit || partner_.end || program_.delivered < 4 * kBlock)
      return;
    program_.said.erase(0, program_.delivered - kBlock);
    program_.delivered = kBlock;
  }

  void turn() {
    const auto watch = [](const Fd& pipe, short event, bool wanted) {
      return pollfd{wanted ? pipe.get() : -1, event, 0};
    };
    std::array watched{watch(program_.output.read, POLLIN, !overflows() && !is_far_ahead()),
                       watch(partner_.output.read, POLLIN,
                             !partner_fell_silent_ && partner_.undelivered() < kBlock),
                       pollfd{launcher_.descriptor(), POLLIN, 0},
                       watch(partner_.input.write, POLLOUT, program_.undelivered() > 0),
                       watch(program_.input.write, POLLOUT, partner_.undelivered() > 0)};
    constexpr int kPatienceMs = 20;
    const auto start = Clock::now();
    ::poll(watched.data(), watched.size(), kPatienceMs);
    if (is_far_ahead() && !program_.end) held_ += since(start);
    throw_if_interrupted();
    if (watched[0].revents != 0) hear(program_);
    if (watched[1].revents != 0 && hear(partner_)) note_partner_step();
    // If the pipe was full and now has room, the interactor has read more.
    if (watched[3].revents != 0 && program_.delivered >= kBlock && !partner_.end)
      note_partner_step();
    if (watched[2].revents != 0) note_exit();
    deliver(program_, partner_);
    deliver(partner_, program_);
    forget_delivered();
    if (partner_.undelivered() == 0) {
      partner_.said.clear();
      partner_.delivered = 0;
    }
    is_cancelled_ = is_cancelled_ || (hooks_.cancelled && hooks_.cancelled());
    if (is_cancelled_) stop(partner_);
    if (is_cancelled_ || overflows() || was_held_too_long()) stop(program_);
    pass_on_ends();
  }

  bool hear(InteractiveSide& party) {
    if (&party == &program_ && overflows()) return false;
    const auto size = ::read(party.output.read.get(), block_.data(), block_.size());
    if (size == 0 && !partner_fell_silent_) partner_fell_silent_ = Clock::now();
    if (size <= 0) return false;
    const std::string_view words(block_.data(), size);
    party.said += words;
    transcript_.add(party.label, words);
    return true;
  }

  static void deliver(InteractiveSide& from, const InteractiveSide& to) {
    if (to.end || !to.input.write) from.delivered = from.said.size();
    if (from.undelivered() == 0) return;
    const auto size = ::write(to.input.write.get(), &from.said[from.delivered], from.undelivered());
    if (size > 0) from.delivered += size;
  }

  void note_exit() {
    std::optional<protocol::Exited> exited;
    try {
      exited = launcher_.next_exit();
    } catch (const StartError& error) {
      if (error.id == program_.id || error.id == partner_.id) throw;
    }
    if (!exited || (exited->id != program_.id && exited->id != partner_.id)) return;  // a server
    InteractiveSide& party = exited->id == program_.id ? program_ : partner_;
    party.end = std::move(exited->stats);
    // Bounded, because without confinement a writer can outlive the child.
    for (int reads = 0; reads < 32 && hear(party); ++reads) {
    }
    if (&party == &program_) {
      program_ended_ = Clock::now();
      return;
    }
    partner_ended_first_ = !program_.end;
    if (hooks_.partner->is_final(*partner_.end)) stop(program_);
  }

  void pass_on_ends() {
    // An interactor's stdout closes when it exits too, and then its verdict must come first.
    constexpr Duration kTimeToExit = std::chrono::milliseconds(50);
    const bool has_said_all =
        partner_.end || (partner_fell_silent_ && since(*partner_fell_silent_) > kTimeToExit);
    if (has_said_all && partner_.undelivered() == 0 && !program_.is_stopping) {
      program_.input.write.reset();
    }
    if (!program_.end || partner_.end) return;
    const RunStats& seen = *program_.end;
    const bool ended_well = seen.succeeded() && !overflows() && seen.cpu <= limits_.cpu &&
                            seen.peak_memory <= limits_.memory;
    // The program has already failed, and may have left more questions than the interactor can ever
    // answer.
    if (!ended_well && since(program_ended_) > limits_.wall()) stop(partner_);
    if (program_.undelivered() > 0) return;
    if (ended_well) {
      partner_.input.write.reset();
    } else if (!std::exchange(partner_is_dismissed_, true)) {
      // The interactor may still reject what the program said before it failed. It must not reject
      // the missing output after that.
      launcher_.kill_once_waiting(partner_.id);
    }
  }

  Launcher& launcher_;
  Limits limits_;
  const RunHooks& hooks_;
  InteractiveSide program_{"program:    "}, partner_{"interactor: "};
  Transcript transcript_;
  Duration held_{0};
  std::size_t partner_steps_ = 0;
  Clock::time_point last_partner_step_, program_ended_;
  std::optional<Clock::time_point> partner_fell_silent_;  // when its stdout was closed
  std::string block_ = std::string(kBlock, '\0');
  bool is_cancelled_ = false, partner_ended_first_ = false, partner_is_dismissed_ = false;
};

}  // namespace

Run run_interactive(Launcher& launcher, protocol::Start program, protocol::Start partner,
                    const RunHooks& hooks) {
  Relay relay(launcher, program.limits, hooks);
  return relay.run(std::move(program), std::move(partner));
}

}  // namespace grader::engine
