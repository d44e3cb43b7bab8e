// A generator as a process: its command line, and its exchange with the grader.
//
// Run by hand, it draws from its seed and records nothing. The grader sets GRADER_DRAW and puts a
// request on stdin; the generator prints its input on stdout and, at exit, replies with the
// recorded tape on descriptor 3. Both are a Message of tape.hpp.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "source.hpp"

namespace draw {

inline constexpr const char* kProtocolVariable = "GRADER_DRAW";
inline constexpr int kTapeDescriptor = 3;

// Prints the message on stderr and exits with status 2, sending no tape.
[[noreturn]] inline void fail(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  std::_Exit(2);
}

namespace detail {

// strtoll alone would also take spaces, a plus sign and trailing text.
inline bool is_digits(const char* text) {
  const char* end = text;
  while (*end >= '0' && *end <= '9') ++end;
  return end != text && *end == '\0';
}

class Options {
 public:
  void add(const char* argument) {
    const std::string_view text = argument;
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos) {
      fail("draw: the argument \"" + std::string(text) + "\" is not of the form key=value");
    }
    const std::string_view key = text.substr(0, equals);
    for (const Option& option : given_) {
      if (option.key == key) fail("draw: the option \"" + std::string(key) + "\" is given twice");
    }
    given_.push_back({key, argument + equals + 1, false});
  }

  // Null when the option was not given.
  const char* find(std::string_view key) {
    const std::string listed = " " + std::string(key) + " ";
    if (asked_.find(listed) == std::string::npos) asked_.append(listed, 1);
    for (Option& option : given_) {
      if (option.key != key) continue;
      option.read = true;
      return option.value;
    }
    return nullptr;
  }

  void reject_unread() const {
    for (const Option& option : given_) {
      if (option.read) continue;
      fail("draw: unknown option \"" + std::string(option.key) + "\"; this run reads" +
           (asked_ == " " ? " none" : ":" + asked_.substr(0, asked_.size() - 1)));
    }
  }

 private:
  struct Option {
    std::string_view key;
    const char* value;
    bool read;
  };

  std::vector<Option> given_;
  std::string asked_ = " ";  // Each key between spaces.
};

struct Process {
  Options options;
  Source source;
  bool replies;
  bool replays;
};

// Never freed: it must outlive every exit handler and static destructor.
inline Process* current_process = nullptr;

inline Process& process() {
  if (current_process == nullptr) fail("draw: call draw::init(argc, argv) first");
  return *current_process;
}

inline Message read_request() {
  std::string bytes;
  char buffer[4096];
  while (const ssize_t count = ::read(STDIN_FILENO, buffer, sizeof buffer)) {
    if (count > 0) {
      bytes.append(buffer, count);
    } else if (errno != EINTR) {
      fail("draw: cannot read the grader's request from stdin");
    }
  }
  std::optional<Message> request = decode(bytes);
  if (!request) {
    fail("draw: GRADER_DRAW is set, but stdin is no request for this version of draw.hpp");
  }
  return std::move(*request);
}

inline void write_reply(Source& source) {
  const std::string bytes = encode({source.scale(), source.take_tape()});
  for (std::size_t sent = 0; sent < bytes.size();) {
    const ssize_t count = ::write(kTapeDescriptor, bytes.data() + sent, bytes.size() - sent);
    if (count >= 0) {
      sent += count;
    } else if (errno != EINTR) {
      fail("draw: cannot write the tape to descriptor 3");
    }
  }
}

// Only at exit is it known which options the generator reads.
inline void finish() {
  Process& self = process();
  // A replay skips the designs, and with them any options that they read.
  if (!self.replays) self.options.reject_unread();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail("draw: cannot write to stdout");
  if (self.replies) write_reply(self.source);
}

}  // namespace detail

// Call once, before any other free function, with the arguments `SEED [key=value ...]`.
inline void init(int argc, const char* const* argv) {
  if (detail::current_process != nullptr) fail("draw: draw::init is called twice");
  errno = 0;
  const std::uint64_t seed = argc < 2 ? 0 : std::strtoull(argv[1], nullptr, 10);
  if (argc < 2 || !detail::is_digits(argv[1]) || errno != 0) {
    fail("draw: the arguments must be SEED [key=value ...], with SEED from 0 to 2^64 - 1");
  }
  detail::Options options;
  for (int i = 2; i < argc; ++i) options.add(argv[i]);

  const bool replies = std::getenv(kProtocolVariable) != nullptr;
  Message request = replies ? detail::read_request() : Message{};
  const bool replays = request.tape.has_value();
  detail::current_process = new detail::Process{std::move(options),
                                                Source(seed, request.scale, std::move(request.tape),
                                                       replies ? Recording::on : Recording::off),
                                                replies, replays};
  std::atexit(detail::finish);
}

// The integer given as `key=N`, which must be in low..high, or else `fallback`.
inline Int option(std::string_view key, Int fallback, Int low = INT64_MIN, Int high = INT64_MAX) {
  const char* text = detail::process().options.find(key);
  if (text == nullptr) return fallback;
  errno = 0;
  const Int value = std::strtoll(text, nullptr, 10);
  if (!detail::is_digits(*text == '-' ? text + 1 : text) || errno != 0 || value < low ||
      value > high) {
    fail("draw: " + std::string(key) + "=" + text + " must be an integer from " +
         std::to_string(low) + " to " + std::to_string(high));
  }
  return value;
}

// The text given as `key=TEXT`, or else `fallback`.
inline std::string text_option(std::string_view key, std::string_view fallback) {
  const char* text = detail::process().options.find(key);
  return std::string(text == nullptr ? fallback : text);
}

// The word given as `key=WORD`, which must be one of `words`, or else the first of them.
inline std::string word_option(std::string_view key, const std::vector<std::string_view>& words) {
  if (words.empty()) fail("draw::word_option: the list of words is empty");
  std::string word = text_option(key, words.front());
  std::string known;
  for (const std::string_view candidate : words) {
    if (candidate == word) return word;
    known.append(" ").append(candidate);
  }
  fail("draw: " + std::string(key) + "=" + word + " must be one of:" + known);
}

}  // namespace draw
