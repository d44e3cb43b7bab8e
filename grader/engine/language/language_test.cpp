#include "engine/language/language.hpp"

#include "base/testing.hpp"

namespace grader::engine {
namespace {

using namespace std::chrono_literals;

class LanguageFile : public InFolder {
 protected:
  Languages load(const std::string& own) const {
    return Languages(
        {GRADER_SOURCE_FOLDER "/config/languages.yaml", write("own.yaml", "languages:\n" + own)});
  }
  std::string refusal(const std::string& own) const {
    return refusal_of([&] { load(own); });
  }
};

TEST_F(LanguageFile, AnExtensionIsTriedInItsOwnLetterCaseFirst) {
  const Languages languages({GRADER_SOURCE_FOLDER "/config/languages.yaml"});
  Strings names;
  for (const char* file : {"a.c", "a.C", "a.CPP", "a.b.java", "a.PY", "a.h", "cpp"}) {
    const Language* language = languages.of_file(file);
    names.push_back(language != nullptr ? language->name : "none");
  }
  EXPECT_THAT(names, ElementsAre("c", "cpp", "cpp", "java", "python", "none", "none"));
  EXPECT_THAT(refusal_of([&] { languages.named("c++"); }), HasSubstr("did you mean \"cpp\"?"));
}

TEST_F(LanguageFile, AWorkspaceChangesSingleKeys) {
  const auto languages = load("  Python: {time: {factor: 1.5, extra: 100ms}}");
  const auto& python = languages.named("python");
  EXPECT_EQ(python.allowance.apply({.cpu = 1s}).cpu, 1600ms);
  EXPECT_EQ(python.allowance.extra_memory, mebibytes(32));
  EXPECT_EQ(languages.of_file("a.py"), &python);
}

TEST_F(LanguageFile, AVariantIsUsedOnlyOnRequestUnlessItClaimsAnExtension) {
  const auto languages = load("  fast: {extends: cpp}\n  mine: {extends: python, extensions: py}");
  EXPECT_EQ(languages.named("fast").compile, languages.named("cpp").compile);
  EXPECT_EQ(languages.of_file("a.cpp")->name, "cpp");
  EXPECT_EQ(languages.of_file("a.py")->name, "mine");
}

TEST_F(LanguageFile, NewerStandardsAreTriedUnlessSomebodyChoseOne) {
  const auto is_open = [&](const std::string& settings) {
    return !load("  cpp: {" + settings + "}").named("cpp").newer_standards.empty();
  };
  for (const char* settings :
       {"time: {factor: 2}", "compile: g++ -O0 a", "compile: /opt/clang++-15 a",
        "compile: g++ -std=c++11, newer_standards: {C++14: -std=c++14}"}) {
    EXPECT_TRUE(is_open(settings)) << settings;
  }
  for (const char* settings :
       {"compile: g++ -std=gnu++17", "compile: g++ --std c++11", "compile: g++ -ansi",
        "compile: sh build.sh", "newer_standards: {}"}) {
    EXPECT_FALSE(is_open(settings)) << settings;
  }
  const Languages languages({GRADER_SOURCE_FOLDER "/config/languages.yaml"});
  EXPECT_THAT(languages.named("cpp20").newer_standards, IsEmpty());
  EXPECT_THAT(languages.chosen("CPP").newer_standards, IsEmpty());
  EXPECT_EQ(languages.chosen("c").compile, languages.named("c").compile);
}

TEST_F(LanguageFile, ACommandOnOneLineIsSplitAtSpaces) {
  EXPECT_THAT(load("  perl:\n    run: perl -w {main}").named("perl").run,
              ElementsAre("perl", "-w", "{main}"));
}

TEST_F(LanguageFile, AMistakeIsGivenByFileAndLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"compiel: gcc", "\"compile\"?"},     {"run: x {mian}", "\"{main}\"?"},
      {"extends: pyton", "\"python\"?"},    {"layout: rust", "unknown layout"},
      {"time: {factor: 0}", "0.01 to 100"}, {"memory: {extra: lots}", "32MiB"},
      {"read: [lib]", "absolute path"},     {"crashes: ['(']", "regular expression"}};
  for (const auto& [line, words] : mistakes) {
    EXPECT_THAT(refusal("  c:\n    " + line), AllOf(HasSubstr("own.yaml:3: "), HasSubstr(words)));
  }
  EXPECT_THAT(refusal("  perl: {extensions: pl}"),
              HasSubstr("own.yaml:2: \"perl\" has no \"run\""));
}

}  // namespace
}  // namespace grader::engine
