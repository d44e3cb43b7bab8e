// SHA-256, for cache keys and checksums.
#pragma once

#include <string>
#include <string_view>

#include "base/fd.hpp"

namespace grader {

std::string sha256(std::string_view bytes);  // 64 hexadecimal digits
std::string sha256_in_base64(std::string_view bytes);
// Of the rest of a file, read in blocks. Empty if it cannot be read.
std::string sha256(const Fd& file);

// A cache key made of any number of parts; no two lists of parts give the same key.
class Key {
 public:
  explicit Key(std::string_view kind) { add(kind); }
  Key& add(std::string_view part);
  template <typename Parts>
  Key& add_each(const Parts& parts) {
    add(std::to_string(parts.size()));
    for (const auto& part : parts) add(std::string_view(part.c_str()));
    return *this;
  }
  std::string digest() const { return sha256(parts_).substr(0, 32); }

 private:
  std::string parts_;
};

}  // namespace grader
