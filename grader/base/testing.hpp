// What the unit tests of every library share.
#pragma once

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <functional>
#include <string>

#include <mutex>
#include "base/error.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/warning.hpp"

namespace grader {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

// A fixture with a folder of its own.
class InFolder : public testing::Test {
 protected:
  const fs::path& path() const { return folder_.path(); }
  fs::path write(const fs::path& name, std::string_view bytes, bool executable = false) const {
    write_file(path() / name, bytes, executable);
    return path() / name;
  }

 private:
  TempFolder folder_;
};

inline std::string text_of(const fs::path& file) {
  return std::string(read_own_file(file).value().view());
}

// The message of the InputError that `action` throws.
inline std::string refusal_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(not refused)";
}

// One to a line.
inline std::string warnings_of(const std::function<void()>& action) {
  std::mutex mutex;
  std::string warnings;
  const WarningSink collect = [&](const Warning& warning) {
    const std::lock_guard lock(mutex);
    warnings += warning.text() + "\n";
  };
  const WarningScope scope(collect);
  EXPECT_EQ(refusal_of(action), "(not refused)");
  return warnings;
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

// Inside rc::check: a number below `count`, evenly at every size.
inline std::size_t pick_below(std::size_t count) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, count));
}

// Inside rc::check: a text made of such pieces, which reaches deeper than arbitrary bytes do.
inline std::string pick_text(const Strings& pieces, std::size_t most = 24) {
  std::string text;
  for (auto count = pick_below(most + 1); count > 0; --count) {
    text += pieces[pick_below(pieces.size())];
  }
  return text;
}

}  // namespace grader
