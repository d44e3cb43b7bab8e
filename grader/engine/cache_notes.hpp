// Notes in the cache, by which a later command knows what became of a shortcut.
#pragma once

#include <ctime>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "engine/cache.hpp"

namespace grader::engine {

// A note is an entry without files. False if it cannot be stored, which is no reason to stop.
inline bool try_to_note(Cache& cache, const std::string& key) {
  try {
    cache.store(key, {});
    return true;
  } catch (const JudgeError&) {
    return false;
  }
}

// For the note that something failed. It holds for the day, since the cause may pass.
inline std::string failed_attempt_key(const std::string& key) {
  constexpr std::time_t kDay = std::time_t{24} * 3600;
  return Key("setback").add(key).add(std::to_string(std::time(nullptr) / kDay)).digest();
}

}  // namespace grader::engine
