// Configuration files as a tree of values that know their file and line. Every accessor throws an
// InputError that points there.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader {

class Yaml {
 public:
  static constexpr Bytes kMaxSize = mebibytes(2);
  static constexpr std::size_t kMaxDepth = 32;
  // Both count what aliases expand to.
  static constexpr std::size_t kMaxValues = 200'000;
  static constexpr Bytes kMaxText = mebibytes(16);

  // Other judges' files may give a key twice, and those judges take the last.
  enum class RepeatedKeys { Refused, LastCounts };
  static Yaml load(const fs::path& file, RepeatedKeys repeated = RepeatedKeys::Refused);
  static Yaml parse(std::string_view bytes, const std::string& file_name,
                    RepeatedKeys repeated = RepeatedKeys::Refused);

  // Throws "file:line: message".
  [[noreturn]] void fail(const std::string& message) const;
  std::string place() const;  // "file:line"

  // Of a mapping. A key without a value counts as absent.
  void allow_keys(const Strings& known) const;
  std::optional<Yaml> find(std::string_view key) const;
  Yaml at(std::string_view key) const;
  std::vector<Yaml> entries() const;
  const std::string& key() const { return key_; }  // the one this value stands under
  // Refuses a `format` key that names a later version than `newest`.
  void require_format(int newest) const;

  // Of a list; any other value is a list of one.
  std::vector<Yaml> items() const;
  Strings texts() const;

  bool is_mapping() const;
  bool is_list() const;
  const std::string& text() const;
  std::string text_or(std::string_view key, const std::string& fallback) const;
  double number() const;
  bool flag() const;

  // Calls `convert` on the text, and adds this place to an InputError that it throws.
  template <typename Convert>
  auto as(Convert convert) const {
    const std::string& value = text();
    try {
      return convert(value);
    } catch (const std::runtime_error& error) {
      fail(error.what());
    }
  }

  struct Node;

 private:
  Yaml(std::shared_ptr<const Node> node, std::string file, std::string key, int line);
  std::string subject() const;

  std::shared_ptr<const Node> node_;
  std::string file_, key_;
  int line_;
};

}  // namespace grader
