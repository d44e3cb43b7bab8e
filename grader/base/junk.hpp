// The one list of files that are nobody's work.
#pragma once

#include <string>

namespace grader {

// Hidden, or left by an editor or an operating system: ".git", "a.c~", "__MACOSX".
bool is_system_junk(const std::string& name);
// The same, or made by an IDE or a build tool: "CMakeFiles", "node_modules", "module-info.java".
// A folder of tests may have such a name, so this is only for folders of sources.
bool is_junk(const std::string& name, bool is_folder);
// What a compiler made: "Main.class", "a.exe". It shows that a person handed something in, but a
// stale one must never take the place of its source.
bool is_build_product(const std::string& name);

}  // namespace grader
