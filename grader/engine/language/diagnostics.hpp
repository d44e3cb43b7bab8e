// A compiler's message as a list of diagnostics, in the form that GCC, Clang and javac share:
// "FILE:LINE: error: TEXT".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <optional>
#include "base/text.hpp"

namespace grader::engine {

struct Diagnostic {
  enum class Kind { Error, Warning, Note, Other };  // a linker's lines are Other

  Kind kind = Kind::Other;
  std::string file{};
  Strings context{};  // the lines that lead up to it: "In file included from…"
  std::string headline{};
  Strings details{};  // the lines that follow it, such as the source that it quotes
};

std::vector<Diagnostic> diagnostics_in(std::string_view message);

std::optional<Diagnostic> first_error_in(std::string_view message);

// The same lines, with the warnings and their notes moved to the end.
std::string errors_first(std::string_view message);

// For a reader who may not see `files`. It still says what is wrong in them, but with none of their
// lines, numbers or strings.
std::string without_quotes_of(const Strings& files, std::string_view message);

// Whether it says that a header, a library or a package was not found.
bool lacks_library(std::string_view message);

}  // namespace grader::engine
