#include "stress/fork_server.hpp"

#include <sys/wait.h>

#include <fmt/format.h>

#include <array>

#include <algorithm>
#include <bit>
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "fork_stub.hpp"
#include "problem/tools.hpp"
#include "problem/validators.hpp"

namespace grader::stress {
namespace {

constexpr Duration kCancelPoll = std::chrono::milliseconds(20);
constexpr std::size_t kRequestSize = 32;
constexpr std::string_view kSeedMark = "{seed}";

bool is_same_output(const ForkServer::Output& a, const ForkServer::Output& b) {
  return a.printed.view() == b.printed.view() && a.side.view() == b.side.view();
}

bool marks_seed(const std::string& argument) { return contains(argument, kSeedMark); }

}  // namespace

// Its children share its descriptors, so the same three files serve every run.
class ForkServer::Server {
 public:
  Server(ForkServer& tool, engine::Sandbox& sandbox) : tool_(tool), sandbox_(sandbox) {}
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server() { stop(); }

  // The child's wait status; empty if the server died.
  std::optional<int> run(std::string_view input, const std::string& seed,
                         const Cancelled& cancelled) {
    const auto turn = sandbox_.wait_for_turn(tool_.setting_.limits);
    if (!requests_) start(seed);
    empty_folder(process_.scratch);
    rewrite(in_, input);
    rewrite(out_, "");
    if (wrote_side_) rewrite(side_, "");
    std::array<char, kRequestSize> request{};
    if (!seed.empty())
      tool_.arguments(seed)[tool_.seed_place_].copy(request.data(), request.size() - 1);
    int status = 0;
    if (::write(requests_.get(), request.data(), request.size()) > 0) {
      await_reply(seed, cancelled);
      if (::read(replies_.get(), &status, sizeof status) == sizeof status) return status;
    }
    stop();
    return std::nullopt;
  }

  Output output() {
    // Copies, since the next run overwrites the files.
    const auto copy_of = [](const Fd& file) {
      return Contents(std::string(Contents(file).view()));
    };
    Output copy{copy_of(out_), copy_of(side_)};
    wrote_side_ = !copy.side.view().empty();
    return copy;
  }

 private:
  void start(const std::string& seed) {
    log::debug("{} runs in a fork server", tool_.program_.name());
    in_ = memory_file();
    out_ = memory_file();
    side_ = memory_file();
    auto requests = make_pipe();
    auto replies = make_pipe();
    auto command = tool_.command(seed);
    if (is_python(tool_.program_.language())) {
      auto& words = command.arguments;
      words.insert(words.end() - std::ssize(tool_.arguments(seed)) - 1, {"-c", kPythonForkStub});
    }
    command.forking = engine::Forking::Free;
    command.environment.insert(command.environment.begin(),
                               fmt::format("GRADER_FORK_SERVER={}", tool_.seed_place_ + 1));
    process_ = sandbox_.start_server(command, std::array{in_.get(), out_.get(), side_.get(),
                                                         requests.read.get(), replies.write.get()});
    requests_ = std::move(requests.write);
    replies_ = std::move(replies.read);
  }

  void stop() {
    if (requests_) sandbox_.stop_server(process_.id);
    requests_.reset();
  }

  // The launcher holds the server to its memory and output limits; time is for us to watch.
  void await_reply(const std::string& seed, const Cancelled& cancelled) {
    const auto start = Clock::now();
    const engine::Limits& limits = tool_.setting_.limits;
    while (!wait_readable(replies_.get(), kCancelPoll)) {
      const bool unwanted = sandbox_.user.stop.stop_requested() || (cancelled && cancelled());
      if (!unwanted && since(start) < limits.cpu) continue;
      stop();
      if (sandbox_.user.stop.stop_requested()) throw engine::JobCancelled();
      if (unwanted) throw Abandoned();
      throw JudgeError(fmt::format("the {} {}{} failed: it was still running after {}",
                                   tool_.setting_.role, tool_.program_.name(),
                                   seed.empty() ? "" : " " + seed, to_string(limits.cpu)));
    }
  }

  ForkServer& tool_;
  engine::Sandbox& sandbox_;
  engine::Sandbox::ServerProcess process_;
  Fd in_, out_, side_, requests_, replies_;
  bool wrote_side_ = true;
};

engine::Variant fork_server_variant(const engine::Language& language) {
  if (!language.fork_server) return {};
  const auto name = "grader_fork_stub" + language.file_extension;
  return {.extra_files = {{name, name, kForkStub, true}}};
}

bool is_python(const engine::Language& language) {
  return language.layout == engine::Layout::Python && !language.run.empty() &&
         language.run.back() == "{folder}/{main}";
}

ForkServer::ForkServer(engine::Program program, bool serves, Setting setting)
    : program_(std::move(program)), serves_(serves), setting_(std::move(setting)) {
  const auto& given = setting_.arguments;
  const auto marked = std::ranges::find_if(given, marks_seed);
  if (marked == given.end()) return;
  seed_place_ = marked - given.begin();
  // A request changes one argument, whose number is one digit.
  constexpr std::size_t kLastPlace = 8;
  if (std::ranges::count_if(given, marks_seed) > 1 || seed_place_ > kLastPlace ||
      arguments(std::to_string(UINT32_MAX))[seed_place_].size() >= kRequestSize)
    serves_ = false;
}

ForkServer::~ForkServer() = default;

Strings ForkServer::arguments(const std::string& seed) const {
  Strings words = setting_.arguments;
  if (!seed.empty() && std::ranges::none_of(words, marks_seed)) words.insert(words.begin(), seed);
  for (auto& word : words) word = replace_all(word, kSeedMark, seed);
  return words;
}

engine::Command ForkServer::command(const std::string& seed) const {
  auto command = program_.command(setting_.limits, arguments(seed));
  command.environment.insert(command.environment.end(), setting_.environment.begin(),
                             setting_.environment.end());
  return command;
}

ForkServer::Server* ForkServer::server_for(engine::Sandbox& sandbox) {
  if (!serves_) return nullptr;
  const std::lock_guard lock(mutex_);
  auto& server = servers_[&sandbox];
  if (!server) server = std::make_unique<Server>(*this, sandbox);
  return server.get();
}

// The first few, and then ever fewer, since a tool may take another path on larger inputs.
bool ForkServer::is_due_for_comparison() {
  constexpr std::size_t kFirstFew = 4;
  const std::size_t number = ++served_;
  return comparisons_ < kFirstFew || std::has_single_bit(number);
}

void ForkServer::note_comparison(bool agrees) {
  ++comparisons_;
  if (!agrees && serves_.exchange(false))
    log::debug("{} differs in a fork server, so it starts afresh for each case", program_.name());
}

// A generator that draws from the system's randomness may be served, if its children do so too.
bool ForkServer::varies_in_both(engine::Sandbox& sandbox, const std::string& seed,
                                const Output& served, const Output& plain,
                                const Cancelled& cancelled) {
  constexpr int kTries = 4;
  Server* server = server_for(sandbox);
  if (seed.empty() || server == nullptr || !plain.side.view().empty()) return false;
  bool afresh = false, forked = false;
  for (int i = 0; i < kTries; ++i) {
    afresh = afresh || !is_same_output(run_afresh(sandbox, "", seed, cancelled), plain);
    forked = forked ||
             (server->run("", seed, cancelled) == 0 && !is_same_output(server->output(), served));
  }
  return varies_ = afresh && forked;
}

ForkServer::Output ForkServer::run(engine::Sandbox& sandbox, std::string_view input,
                                   const std::string& seed, const Cancelled& cancelled) {
  Server* server = server_for(sandbox);
  if (server == nullptr) return run_afresh(sandbox, input, seed, cancelled);
  const bool succeeded = server->run(input, seed, cancelled) == 0;
  auto served = server->output();
  if (succeeded && !is_due_for_comparison()) return served;
  auto plain = run_afresh(sandbox, input, seed, cancelled);
  note_comparison(succeeded && (varies_ || is_same_output(served, plain) ||
                                varies_in_both(sandbox, seed, served, plain, cancelled)));
  return plain;
}

ForkServer::Output ForkServer::run_afresh(engine::Sandbox& sandbox, std::string_view input,
                                          const std::string& seed,
                                          const Cancelled& cancelled) const {
  const Fd side = memory_file();
  auto run = sandbox.run(command(seed), input, {.cancelled = cancelled, .side_output = &side});
  if (run.stats.stop == engine::Stop::Cancelled) throw Abandoned();
  if (!run.stats.succeeded()) {
    problem::fail_tool(program_, setting_.role, arguments(seed), run.stats, setting_.limits,
                       sandbox);
  }
  return {std::move(run.output), Contents(side)};
}

bool ForkServer::accepts(engine::Sandbox& sandbox, std::string_view input,
                         const std::function<bool()>& accepts_afresh) {
  Server* server = server_for(sandbox);
  const auto status = server != nullptr ? server->run(input, "", {}) : std::nullopt;
  const bool served = status && WIFEXITED(*status) && problem::means_valid(WEXITSTATUS(*status));
  if (status && !is_due_for_comparison()) return served;
  const bool plain = accepts_afresh();
  if (status) note_comparison(served == plain);
  return plain;
}

}  // namespace grader::stress
