// Scanning a source, and naming its files for the compiler.
#include <algorithm>

#include "engine/language/source.hpp"
#include "engine/language/source_scan.hpp"
#include "tests/fuzz/target.hpp"

namespace grader::fuzz {
namespace {

void scan_source(std::string_view bytes) {
  const std::string text(bytes);
  const auto includes = engine::includes_in("#include \"first.h\"\n" + text);
  require(!includes.empty() && includes.front().name == "first.h",
          "no text hides an earlier include");
  for (const auto& include : includes) {
    require(!include.name.empty() && !contains(include.name, "\n"), "a header's name is one line");
  }
  require(engine::active_code(text).size() <= text.size() + 1, "active code is a part of the text");
  for (const auto& name : engine::python_imports(text)) {
    require(contains(text, name) && !contains(name, " "), "a module's name is a word of the text");
  }

  const auto outline = engine::outline_java(text);
  const auto commented = engine::outline_java("/* public class X { */ // \"\n" + text);
  require(outline.public_type == commented.public_type &&
              outline.main_classes == commented.main_classes,
          "a comment changes no outline");
  engine::Language java;
  java.layout = engine::Layout::Java;
  const auto source = engine::source_from_text(java, text);
  const auto& name = source.files.at(0).name;
  require(name.size() <= 255 && !contains(name, "/") && !name.starts_with('-') &&
              !name.starts_with('.'),
          "a Java file's name is a plain one");
  const auto& mains = outline.main_classes;
  require(mains.empty() || std::any_of(mains.begin(), mains.end(),
                                       [&](auto& main) { return source.entry.ends_with(main); }),
          "Java starts at a main method if there is one");
}

const Target kSource(
    "source",
    {"#include <a>\n /* c */ # include \"b.h\"\n#if 0\n#endif\n", "import a, b\nfrom c import d\n",
     "package p; public class A { char c = '\\''; enum B { static void main(String[] a) "
     "{ f(\"}\", \"\"\"\n\"\"\"); } } }"},
    scan_source);

}  // namespace
}  // namespace grader::fuzz
