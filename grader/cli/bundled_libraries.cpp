#include "cli/bundled_libraries.hpp"

#include <iconv.h>

#include <cstdlib>

#include "base/host.hpp"

namespace grader::cli {

void use_bundled_converters() {
  // The kernel ran the carried loader, so that is what it calls the executable.
  const auto loader = real_path("/proc/self/exe");
  if (loader.filename() != "grader-loader") return;
  const char* found = std::getenv("GCONV_PATH");
  const std::string before = found != nullptr ? found : "";
  // The variable is read once, and must not reach the host's own programs.
  ::setenv("GCONV_PATH", (executable_folder().parent_path() / "lib/grader/gconv").c_str(), 1);
  iconv_t converter = ::iconv_open("UTF-8", "UTF-16");
  if (converter != reinterpret_cast<iconv_t>(-1)) ::iconv_close(converter);
  if (before.empty()) {
    ::unsetenv("GCONV_PATH");
  } else {
    ::setenv("GCONV_PATH", before.c_str(), 1);
  }
}

}  // namespace grader::cli
