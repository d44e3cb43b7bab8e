// Writes a zip whose bytes depend only on its entries.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace grader {

// The file appears whole, at `finish`, or not at all. Throws JudgeError.
class ZipWriter {
 public:
  explicit ZipWriter(const fs::path& file);
  ~ZipWriter();

  void add(const std::string& name, std::string_view bytes);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace grader
