#include "base/junk.hpp"

#include "base/text.hpp"

namespace grader {

bool is_system_junk(const std::string& name) {
  const auto text = lower(name);
  return text.starts_with('.') || text.starts_with("~$") || text.ends_with('~') ||
         text.ends_with("zone.identifier") ||
         contains({"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}, text);
}

bool is_junk(const std::string& name, bool is_folder) {
  // Moodle names a folder after a student, whose name may start with a dot.
  if (!name.starts_with("._") && name.starts_with('.'))
    return !contains(name, "_assignsubmission_");
  if (is_system_junk(name)) return true;
  const auto text = lower(name);
  if (is_folder) {
    // Not "bin", "build" or "out": students are called so, and keep sources there.
    return contains(
               {"cmakefiles", "node_modules", "site-packages", "venv", "x64", "ipch", "nbproject"},
               text) ||
           text.starts_with("cmake-build-") || text.ends_with(".dsym") ||
           text.ends_with(".xcodeproj") || text.ends_with(".tlog");
  }
  return contains({"cmakeccompilerid.c", "cmakecxxcompilerid.cpp", "module-info.java",
                   "package-info.java"},
                  text) ||
         text.starts_with("tempcoderunnerfile.");
}

bool is_build_product(const std::string& name) {
  const auto dot = name.rfind('.');
  return dot != std::string::npos && contains({".o", ".obj", ".a", ".so", ".dll", ".exe", ".gch",
                                               ".pch", ".pdb", ".ilk", ".class", ".jar", ".pyc"},
                                              lower(name.substr(dot)));
}

}  // namespace grader
