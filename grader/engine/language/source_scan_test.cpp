#include "engine/language/source_scan.hpp"

#include "base/testing.hpp"

namespace grader::engine {
namespace {

Strings included_by(std::string_view source) {
  Strings names;
  for (const auto& include : includes_in(source))
    names.push_back((include.quoted ? "" : "<") + include.name);
  return names;
}

TEST(Scanning, IncludesAreFoundHoweverTheyAreSpaced) {
  EXPECT_THAT(
      included_by("#include<a>\n\t#  include \"b c.h\" // \"x\"\n/* x */ #/**/include/**/\"d\""),
      ElementsAre("<a", "b c.h", "d"));
}

TEST(Scanning, WhatOnlyLooksLikeAnIncludeIsNone) {
  EXPECT_THAT(included_by("// #include <a>\n/* #include <a> */\nputs(\"#include <a>\");\n"
                          "/*\n#include <a>\n*/ R\"(\n#include <a>\n)\"\n"
                          "#include NAME\n#include \"\"\n#include \"open\n#include\n#"),
              IsEmpty());
}

TEST(Scanning, ActiveCodeLeavesOutCommentsAndConditionalBlocks) {
  EXPECT_EQ(active_code("a\n#ifndef ONLINE_JUDGE\n#if 1\nb\n#endif\nc\n#endif\n/*\n#if\n*/\n  d"),
            "a\n#ifndef ONLINE_JUDGE\nd\n");
}

TEST(Scanning, PythonImportsNameModulesAndNotWhatIsTakenFromThem) {
  EXPECT_THAT(
      python_imports(
          "import a, b.x as y  # x, z\n  from c import solve, w\nimport d;e, f\nimports = 1"),
      ElementsAre("a", "b", "c", "d"));
  EXPECT_THAT(python_imports("import a; import b\ntry: import c, \\\n d\n'''\nimport x\n'''\n"
                             "raise E from y\nfrom e import (f,\n g)"),
              ElementsAre("a", "b", "c", "d", "e"));
}

TEST(Scanning, AJavaFileGivesItsPackagePublicTypeAndMainClasses) {
  const auto outline = outline_java(R"(package a . b;
      class First { public class Inner {} Object o = First.class; }
      public @SuppressWarnings({"x"}) final class 성곽<T> implements Runnable {
        static int[] table = {1, 2};
        enum Kind { A { }; static public void main(String... a) {} }
        public static void main(final java.lang.String a[]) throws Exception {}
      })");
  EXPECT_EQ(outline.package, "a.b");
  EXPECT_EQ(outline.public_type, "성곽");
  EXPECT_THAT(outline.main_classes, ElementsAre("성곽$Kind", "성곽"));
}

TEST(Scanning, AMethodThatIsOnlyCalledMainStartsNothing) {
  for (const std::string member :
       {"void main(String[] a) {}", "static void main() {}", "static void main(int[] a) {}",
        "static void main(String a) {}", "static void main(String[] a, int n) {}",
        "static void f() {} void main(String[] a) {}",
        "void f() { class L { static void main(String[] a) {} } }"}) {
    EXPECT_THAT(outline_java("class A { " + member + " }").main_classes, IsEmpty()) << member;
  }
}

TEST(Scanning, AHugeClassNameIsNotRepeatedForEachMain) {
  const auto source =
      "class " + std::string(10'000, 'A') + "{" + repeated("static void main(String[] a);", 99);
  EXPECT_THAT(outline_java(source).main_classes, IsEmpty());
}

TEST(Scanning, CommentsAndLiteralsChangeNoJavaOutline) {
  EXPECT_TRUE(rc::check([] {
    const Strings noise = {" ", "/* } public class X { \" */", "// ' { package y;\n", "/**/",
                           "/*/ } */"};
    const Strings literals = {R"("}")", R"("\"{")", R"("\\")", "'\"'",
                              "'\\''",  "'}'",      R"("/*")", "\"\"\"\n\" } \\\"\"\" \"\"\""};
    std::string source;
    for (const auto& word : split_words("package p ; public class A { Object o = @ ; static void "
                                        "main ( String [ ] a ) { f ( @ ) ; } }")) {
      source +=
          (word == "@" ? literals[pick_below(literals.size())] : word) + " " + pick_text(noise, 1);
    }
    const auto outline = outline_java(source);
    RC_ASSERT(outline.package + " " + outline.public_type + " " + join(outline.main_classes, ",") ==
              "p A A");
  }));
}

TEST(Scanning, EveryIncludeIsFoundAmongAnyOtherLines) {
  EXPECT_TRUE(rc::check([] {
    const Strings pieces = {"\n", "\"", "'", "<", "#", "*/ ", "// ", "if", " "};
    RC_ASSERT(included_by(pick_text(pieces) + "\n#include \"a.h\"\n" + pick_text(pieces)) ==
              Strings{"a.h"});
  }));
}

}  // namespace
}  // namespace grader::engine
