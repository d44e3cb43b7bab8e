// What a test gives a program besides its input, and asks of it besides its output: from a problem
// file's keys, or from the files NAME.args, NAME.exit, NAME.stderr_contains and NAME.files/.
#pragma once

#include "base/yaml.hpp"
#include "problem/spec.hpp"

namespace grader::problem {

// An empty file, for a test that has no input or no answer.
const fs::path& empty_test_file();

bool is_setup_file(const fs::path& path, bool is_folder);

// `stem` is the path without those extensions. The `keys` outrank the files. Empty if neither says
// anything.
std::optional<TestSetup> read_setup(const fs::path& stem, const Yaml* keys = nullptr);

// A test that needs an answer, has none, and asks for an exit code or a message may print anything.
void give_setup(Test& test, TestSetup setup, bool needs_answer);

// The files that read_setup would take it from, by what follows the stem.
std::map<std::string, std::string> setup_files(const TestSetup& setup);

std::string command_line(const Strings& arguments);

// Words with blanks between them, where quotes hold words together. Throws InputError.
Strings parse_arguments(const std::string& text);

}  // namespace grader::problem
