// The user's own settings: the nearest .grader.yaml, their config.yaml, and the collections that
// `problems --add` has remembered.
#pragma once

#include "base/files.hpp"
#include "submission/own_setup.hpp"

namespace grader::cli {

// Those that are there, each once; a missing one is a warning. Throws InputError.
std::vector<fs::path> configured_collections();

// Of config.yaml, and over that of the nearest .grader.yaml above the source, or else above the
// working folder. Throws InputError.
submission::OwnSetup configured_setup(const fs::path& source);
// The source that `listen` starts each problem with. Empty if config.yaml names none.
fs::path configured_template();

// `place` is a folder or a git URL. A URL is cloned, or brought up to date if it was before.
// Returns the folder. Throws InputError.
fs::path fetch_collection(const std::string& place);
void remember_collection(const fs::path& folder);

// By its folder, its folder's name or its URL. Deletes nothing, and returns the folder.
fs::path forget_collection(const std::string& place);

}  // namespace grader::cli
