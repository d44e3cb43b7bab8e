// An index that finds students or rows by any of their names and ids.
#pragma once

#include <map>
#include <set>

#include "base/text.hpp"

namespace grader::course {

using Positions = std::set<std::size_t>;

// An empty key finds nothing.
class KeyIndex {
 public:
  void add(const Strings& keys, std::size_t position) {
    for (const auto& key : keys) {
      if (!key.empty()) positions_[key].insert(position);
    }
  }
  Positions find(const Strings& keys) const {
    Positions found;
    for (const auto& key : keys) {
      const auto entry = positions_.find(key);
      if (entry != positions_.end()) found.insert(entry->second.begin(), entry->second.end());
    }
    return found;
  }

 private:
  std::map<std::string, Positions> positions_;
};

}  // namespace grader::course
