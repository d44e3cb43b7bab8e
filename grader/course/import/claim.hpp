// Whose a file is: what each layout makes of a name.
#pragma once

#include <optional>
#include <vector>

#include "course/import/inventory.hpp"

namespace grader::course {

struct Claim {
  const Item* item = nullptr;
  std::string key{}, name{}, id{};  // the student's; no key if it is nobody's
  std::string entry{};              // the top-level name that it came under
  std::string own{};                // its path as the student had it
  std::string context{};            // folders above that, which may name the problem
  std::string attempt{};            // a later one sorts after an earlier one
  std::optional<bool> late{};
  std::string refusal{};  // why the layout rules it out
  std::string note{};
};

using Items = std::vector<const Item*>;

inline constexpr const char* kSoleStudent = "submission";

inline std::vector<Claim> claim_for_sole_student(const std::vector<Item>& items) {
  std::vector<Claim> claims;
  claims.reserve(items.size());
  for (const auto& item : items) {
    claims.push_back({.item = &item,
                      .key = kSoleStudent,
                      .entry = item.path.empty() ? item.name : item.path.front(),
                      .own = join(item.path, "/")});
  }
  return claims;
}

// `first`, then the item's path below `depth`.
inline std::string path_below(const Item& item, std::size_t depth, std::string first) {
  for (auto i = depth + 1; i < item.path.size(); ++i) {
    first.append(first.empty() ? "" : "/").append(item.path[i]);
  }
  return first;
}

}  // namespace grader::course
