#include "submission/load.hpp"

#include "base/testing.hpp"

namespace grader::submission {
namespace {

using testing::UnorderedElementsAre;

class Loading : public InFolder {
 protected:
  engine::Source load(const fs::path& name) const {
    return load_source(path() / name, languages, options);
  }
  // Headers are in brackets.
  Strings files_of(const fs::path& name) const {
    Strings names;
    for (const auto& file : load(name).files)
      names.push_back(file.compiled ? file.name : "[" + file.name + "]");
    return names;
  }
  std::string refusal(const fs::path& name) const {
    return refusal_of([&] { load(name); });
  }
  static std::string including(const Strings& names) {
    return "#include \"" + join(names, "\"\n#include \"") + "\"\n";
  }
  static std::string java_class(const std::string& head) {
    return head + " { public static void main(String[] a) {} }\n";
  }

  engine::Languages languages{{GRADER_SOURCE_FOLDER "/config/languages.yaml"}};
  SourceOptions options;
};

TEST_F(Loading, ALoneFileGetsAFixedNameAndCleanText) {
  const auto file = load(write("-random.PY", "\ufeffprint(1)\r\n")).files.at(0);
  EXPECT_EQ(file.name, "Main.py");
  EXPECT_EQ(file.shown, "-random.PY");
  EXPECT_EQ(file.text, "print(1)\n");
}

TEST_F(Loading, PythonThatDeclaresItsEncodingKeepsItsBytes) {
  const std::string text = "#!/usr/bin/python3\n# coding: cp1251\nprint('\xe4\xe0')\n";
  EXPECT_EQ(load(write("a.py", text)).files.at(0).text, text);
  EXPECT_THAT(load(write("b.py", "# coding: utf-8\n'\xc1\xa4\xb4\xe4'")).files.at(0).text,
              HasSubstr("정답"));
}

TEST_F(Loading, LocalHeadersComeAlongOnceEach) {
  write("a.cpp", including({"lib/b.h", "missing.h", "./c.h"}) + "#include <d.h>\n");
  write("lib/b.h", including({"../c.h", "b.h"}));
  write("c.h", including({"lib/b.h"}));
  write("d.h", "");
  EXPECT_THAT(files_of("a.cpp"), ElementsAre("Main.cpp", "[lib/b.h]", "[c.h]"));
}

TEST_F(Loading, ASubmissionGetsNothingButHeadersFromItsOwnFolder) {
  const auto outside = write("outside.h", "");
  const auto answer = write("own/1.ans", "42");
  write("own/neighbour.cpp", "");
  fs::create_symlink(outside, path() / "own/link.h");
  fs::create_symlink(answer, path() / "own/answer.h");
  fs::create_directory_symlink(path(), path() / "own/up");
  fs::create_directory_symlink(path(), path() / "own/.include");
  write("own/a.cpp",
        including({"../outside.h", outside, "1.ans", "neighbour.cpp", "link.h", "answer.h",
                   "up/outside.h", ".include/outside.h", ".include/own/1.ans"}));
  EXPECT_THAT(files_of("own/a.cpp"), ElementsAre("Main.cpp"));
}

TEST_F(Loading, AProblemsOwnProgramMayIncludeAnythingAboveIt) {
  write("common/table.txt", "");
  write("own/a.cpp", including({"../common/table.txt"}));
  options.trusted = true;
  EXPECT_THAT(files_of("own/a.cpp"), ElementsAre("down/Main.cpp", "[common/table.txt]"));
}

TEST_F(Loading, HeadersFromTheSearchPathBringTheirOwnNeighbours) {
  write("shared/draw.hpp", including({"draw/a.hpp"}));
  write("shared/draw/a.hpp", including({"b.hpp"}));
  write("shared/draw/b.hpp", "");
  write("secret.hpp", "");
  write("own/a.cpp", "#include <draw.hpp>\n#include <../secret.hpp>\n");
  options.include_path = {path() / "shared"};
  EXPECT_THAT(files_of("own/a.cpp"), ElementsAre("Main.cpp", "[.include/draw.hpp]",
                                                 "[.include/draw/a.hpp]", "[.include/draw/b.hpp]"));
}

TEST_F(Loading, InAFolderAnIncludedSourceIsNotCompiledAgain) {
  write("own/main.cpp", including({"part.cpp"}));
  write("own/CMakeFiles/id.cpp", "int main() {}");
  for (const char* name :
       {"part.cpp", "lib/more.cc", "notes.txt", "build/CMakeCache.txt", "build/probe.c"}) {
    write(fs::path("own") / name, "x");
  }
  fs::create_symlink(write("outside.cpp", "x"), path() / "own/link.cpp");
  fs::create_directory_symlink(path(), path() / "own/up");
  EXPECT_THAT(files_of("own"), UnorderedElementsAre("lib/more.cc", "main.cpp", "[part.cpp]"));
  options.language = &languages.named("cpp20");
  EXPECT_EQ(files_of("own").size(), 3);
}

TEST_F(Loading, WhatAProgramMayNotNeedIsNoReasonToRefuseIt) {
  write("main.c", "int main() {}");
  write("report.pdf", "x");
  write("main.o", "x");
  fs::resize_file(write("large.bin", ""), engine::Source::kMaxFileSize.count + 1);
  EXPECT_THAT(files_of(""), ElementsAre("Main.c"));
  EXPECT_TRUE(load("").extras.empty());
  for (std::size_t i = 0; i < engine::Source::kMaxFiles; ++i)
    write("data/" + std::to_string(i), "x");
  write("main.c", "int main() { open(\"data/499\"); }");
  EXPECT_THAT(load("").extras,
              testing::Contains(testing::Field(&engine::SourceFile::name, "data/499")));
}

TEST_F(Loading, AFolderOfTwoLanguagesNeedsOneChosen) {
  write("a.c", "x");
  write("b.py", "x");
  EXPECT_THAT(refusal(""), HasSubstr("mixes c and python"));
  options.language = &languages.named("python");
  EXPECT_THAT(files_of(""), ElementsAre("Main.py"));
}

TEST_F(Loading, APythonFolderStartsAtTheFileThatNoneImports) {
  write("__init__.py", "");
  write("helpers.py", "def solve(): pass");
  write("solve.py", "from helpers import solve\nprint(solve())");
  EXPECT_EQ(files_of("").at(0), "solve.py");
  write("other.py", "print(1)");
  EXPECT_THAT(refusal(""), HasSubstr("unclear"));
  write("main.py", "print(1)");
  EXPECT_EQ(load("").files.at(0).shown, "main.py");
}

TEST_F(Loading, AJavaFileIsNamedAfterItsPublicClass) {
  const auto source =
      load(write("2234 (1).java", "package p;" + java_class("public class Castle")));
  EXPECT_EQ(source.files.at(0).name, "Castle.java");
  EXPECT_EQ(source.entry, "p.Castle");
}

TEST_F(Loading, JavaStartsAtTheClassThatItsAuthorWouldRun) {
  const auto entry = [&](const std::string& text) { return load(write("Own.java", text)).entry; };
  EXPECT_EQ(entry(java_class("class A") + java_class("class Main")), "Main");
  EXPECT_EQ(entry(java_class("class A") + java_class("public class B")), "B");
  EXPECT_EQ(entry(java_class("class A") + java_class("class Own")), "Own");
  EXPECT_EQ(entry("class Solver { void main() {} }" + java_class("class B")), "B");
  EXPECT_EQ(
      entry("class A {" + java_class("static class Test") + "static void main(String[] a) {} }"),
      "A");
  EXPECT_EQ(entry("public class Modern { void main() {} }"), "Modern");
}

TEST_F(Loading, AJavaFolderLeavesOutAnIdesModuleFileAndNeedsOneStart) {
  write("src/module-info.java", "module castle {}");
  write("src/A.java", java_class("public class A"));
  EXPECT_THAT(files_of(""), ElementsAre("A.java"));
  write("src/B.java", java_class("public class B"));
  EXPECT_THAT(refusal(""), HasSubstr("whether src/A.java or src/B.java starts"));
}

TEST_F(Loading, WhatIsNoSourceIsRefusedWithItsCause) {
  EXPECT_THAT(refusal(""), HasSubstr("holds no source"));
  EXPECT_THAT(refusal("none.c"), HasSubstr("none.c: cannot read"));
  EXPECT_THAT(refusal(write("empty.c", "\ufeff \r\n")), HasSubstr("empty.c: the source is empty"));
  EXPECT_THAT(refusal(write("a.out", std::string(99, '\0'))), HasSubstr("binary"));
  EXPECT_THAT(refusal(write("a.ccp", "x")),
              AllOf(HasSubstr("unknown language"), HasSubstr("did you mean")));
}

TEST_F(Loading, TheSizeNumberAndDepthOfFilesAreLimited) {
  fs::resize_file(write("large.c", ""), engine::Source::kMaxFileSize.count + 1);
  EXPECT_THAT(refusal("large.c"), HasSubstr("4 MiB"));
  for (std::size_t i = 0; i < engine::Source::kMaxFiles; ++i)
    write("many/" + std::to_string(i) + ".c", "int x" + std::to_string(i) + ";");
  EXPECT_EQ(files_of("many").size(), engine::Source::kMaxFiles);
  write("many/last.c", "x");
  EXPECT_THAT(refusal("many"), HasSubstr("500 files"));
  write(repeated("deep/", 30) + "a.c", "x");
  EXPECT_THAT(refusal("deep"), HasSubstr("24 levels"));
}

}  // namespace
}  // namespace grader::submission
