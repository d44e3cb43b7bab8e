// Finds the isolation that works on this host, by setting it up and running a program inside.
#pragma once

#include <memory>
#include <string>

#include "engine/sandbox/sandbox.hpp"

namespace grader::engine {

enum class Isolation { Auto, Namespaces, Landlock, None };

Isolation parse_isolation(const std::string& text);  // throws InputError

struct VerifiedSandbox {
  protocol::Setup setup;             // for further sandboxes; `walls` has the Landlock ABI in use
  std::unique_ptr<Sandbox> sandbox;  // the one that passed the trial, still warm
};

// Works in `folder`. Throws JudgeError, with the cause and the remedy, when the isolation asked for
// cannot be had. GRADER_LANDLOCK_ABI in the environment caps the Landlock version.
VerifiedSandbox verify_sandbox(Isolation isolation, const fs::path& folder);

std::string describe(const protocol::Setup& setup);  // "namespaces, Landlock ABI 6, seccomp"

}  // namespace grader::engine
