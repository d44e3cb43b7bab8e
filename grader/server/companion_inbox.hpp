// Receives problems from Competitive Companion, and makes a folder of each.
#pragma once

#include <array>
#include "problem/formats/companion.hpp"
#include "server/http.hpp"

namespace grader::server {

// The extension posts to each of these. cph's own, 27121, is left to it.
inline constexpr std::array<std::uint16_t, 6> kCompanionPorts = {10043, 1327, 10042,
                                                                 10045, 6174, 4244};

struct Arrival {
  problem::PracticeSettings settings{};
  std::size_t samples = 0;
  fs::path folder{}, source{};  // the second only with a template
  bool is_new = true;
};

struct Inbox {
  fs::path folder;
  fs::path source_template{};

  // Writes only below `folder`, through no link, and over no file. A problem that came before gets
  // only the samples that it lacks. Throws InputError.
  Arrival store(const problem::CompanionProblem& problem) const;

  // They refuse whatever a web page can send. This must outlive them. No two calls back run at
  // once.
  Routes routes(std::function<void(const Arrival&)> on_arrival,
                std::function<void(const std::string& why)> on_refusal) const;
};

}  // namespace grader::server
