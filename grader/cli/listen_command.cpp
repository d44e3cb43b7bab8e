#include "cli/served.hpp"

namespace grader::cli {

Command listen_command() {
  using enum Parameter::Kind;
  return {"listen",
          "Receive problems from the browser extension Competitive Companion",
          "grader listen contest --template my.cpp",
          {{OptionalPositional, "DIR", "", "Where each problem gets its folder (default: here)"},
           {Option, "--port", "N", "Default: the first free one of those that the extension tries"},
           {Option, "--template", "FILE", "A source to start each problem with"}},
          run_listen};
}

}  // namespace grader::cli
