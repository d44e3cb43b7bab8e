// --shard I/N.
#pragma once

#include "base/shard.hpp"
#include "cli/session.hpp"

namespace grader::cli {

inline Parameter shard_parameter() {
  return {Parameter::Option, "--shard", "I/N", "Do only part I of N, counting from 1"};
}

// Throws InputError.
inline std::optional<Shard> shard_in(const Arguments& arguments) {
  return arguments.parsed("--shard", [](const std::string& text) {
    constexpr std::uint64_t kMostShards = 10'000;
    const auto slash = text.find('/');
    if (slash == std::string::npos) throw InputError("give I/N, as 1/4, not " + quote(text));
    const auto count = parse_count(text.substr(slash + 1), 1, kMostShards);
    return Shard{parse_count(text.substr(0, slash), 1, count), count};
  });
}

}  // namespace grader::cli
