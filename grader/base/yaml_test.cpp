#include "base/yaml.hpp"

#include "base/testing.hpp"

namespace grader {
namespace {

Yaml yaml(const std::string& text) { return Yaml::parse(text, "a.yaml"); }

std::string yaml_refusal(const std::string& text) {
  return refusal_of([&] { yaml(text); });
}

TEST(Yaml, ValuesAreKeptAsWritten) {
  const auto root = yaml("a: 010\nb: no\nc: [1e-4, 'x y']\nd: &d {e: 2.5}\nf: *d\n");
  EXPECT_EQ(root.at("a").text(), "010");
  EXPECT_FALSE(root.at("b").flag());
  EXPECT_THAT(root.at("b").texts(), ElementsAre("no"));
  EXPECT_THAT(root.at("c").texts(), ElementsAre("1e-4", "x y"));
  EXPECT_EQ(root.at("f").at("e").number(), 2.5);
}

TEST(Yaml, AKeyWithoutAValueIsAbsent) {
  EXPECT_EQ(yaml("a:\nb: 1").text_or("a", "none"), "none");
  EXPECT_THAT(yaml("# nothing\n").entries(), IsEmpty());
}

TEST(Yaml, FilesFromWindowsOrAWebPageReadAlike) {
  for (const char* text : {"\ufeffa:\r\n  b: 1\r\n", "a:\n\u00a0\u00a0b:\u00a01",
                           "---\na: {b: 1}\n...\n", "a:\r  b: 1\r", "a: {b: 1}\n---\n"}) {
    EXPECT_EQ(yaml(text).at("a").at("b").text(), "1") << text;
  }
}

TEST(Yaml, ABlockOfTextAtTheEndIsKeptAsItIs) {
  EXPECT_EQ(yaml("a: |\n  x\n  # y\n").at("a").text(), "x\n# y\n");
}

TEST(Yaml, AValueOfTheWrongKindIsRefusedAtItsLine) {
  const auto root = yaml("\nword: soon\nlist:\n  - 1\n  - [2]\n");
  EXPECT_THAT(refusal_of([&] { root.at("word").number(); }),
              StartsWith("a.yaml:2: \"word\" must be a number"));
  EXPECT_THAT(refusal_of([&] { root.at("word").flag(); }), HasSubstr("true or false"));
  EXPECT_THAT(refusal_of([&] { root.at("word").at("x"); }), HasSubstr("key: value"));
  EXPECT_THAT(refusal_of([&] { root.at("list").texts(); }), StartsWith("a.yaml:5: "));
  EXPECT_THAT(refusal_of([&] { root.at("other"); }), HasSubstr("\"other\" is missing"));
  EXPECT_EQ(refusal_of([&] {
              root.allow_keys({"word", "lists"});
            }),
            "a.yaml:3: unknown key \"list\"; did you mean \"lists\"?");
}

TEST(Yaml, BrokenYamlIsRefusedAtItsLine) {
  EXPECT_THAT(yaml_refusal("a: 1\nb: c: d\n"), StartsWith("a.yaml:2: this is not valid YAML"));
  EXPECT_THAT(yaml_refusal("a: 1\nb: [c\n"), StartsWith("a.yaml:2: this is not valid YAML"));
  EXPECT_THAT(yaml_refusal("a: 1\nb: 2\na: 3\n"),
              StartsWith("a.yaml:3: the key \"a\" stands twice"));
  EXPECT_THAT(yaml_refusal("a: 1\n---\nb: 2\n"), StartsWith("a.yaml:3: a second document"));
  EXPECT_THAT(yaml_refusal("a: &a [*a]\n"), StartsWith("a.yaml:1: an alias"));
  EXPECT_THAT(yaml_refusal("a: {{b}}\n"), StartsWith("a.yaml:1: a key must be"));
  EXPECT_THAT(yaml_refusal("? \n"), StartsWith("a.yaml:1: "));
  EXPECT_THAT(yaml_refusal(","), StartsWith("a.yaml:1: "));
  EXPECT_THAT(yaml_refusal(std::string(9, '\0')), HasSubstr("not a text file"));
}

TEST(Yaml, AnOpenQuoteDoesNotSwallowTheKeysBelowIt) {
  for (const std::string mark : {"'", "\""}) {
    EXPECT_THAT(yaml_refusal("a: 1\ntitle: " + mark + "Sum\ntime_limit: 5\n"),
                AllOf(StartsWith("a.yaml:2: "), HasSubstr("never closed")));
  }
}

TEST(Yaml, NestingIsLimited) {
  const auto nested = [](std::size_t depth) {
    return repeated("[", depth) + "x" + repeated("]", depth);
  };
  EXPECT_EQ(yaml(nested(Yaml::kMaxDepth)).items().size(), 1);
  for (const auto& text : {nested(Yaml::kMaxDepth + 1), nested(100'000), repeated("- ", 1000)}) {
    EXPECT_THAT(yaml_refusal(text), HasSubstr("32 levels"));
  }
}

TEST(Yaml, AliasesCountAsWhatTheyExpandTo) {
  std::string bomb = "- &0 x\n";
  for (int i = 0; i < 60; ++i) {
    bomb +=
        "- &" + std::to_string(i + 1) + " [" + repeated("*" + std::to_string(i) + " ,", 2) + "]\n";
  }
  EXPECT_THAT(yaml_refusal(bomb), StartsWith("a.yaml:17: with its aliases expanded"));
  EXPECT_THAT(yaml_refusal("- &a " + std::string(10'000, 'x') + repeated("\n- *a", 2000)),
              HasSubstr("16 MiB of text"));
}

using YamlFile = InFolder;

TEST_F(YamlFile, OneOverTheSizeLimitIsNotRead) {
  const auto file = write("a.yaml", "");
  fs::resize_file(file, Yaml::kMaxSize.count + 1);
  EXPECT_THAT(refusal_of([&] { Yaml::load(file); }),
              HasSubstr("a.yaml: the configuration file is over the limit of 2 MiB"));
}

TEST(Yaml, AnyTextIsReadOrRefusedAtOneOfItsLines) {
  EXPECT_TRUE(rc::check([] {
    const auto text = pick_text({"a",  "b: ", "- ", "\n", "  ", "[", "]",     "{",  "}", ",", "'",
                                 "\"", "&x ", "*x", "? ", "|",  "#", "---\n", "\t", "!", "%"});
    const auto refusal = yaml_refusal(text);
    if (refusal == "(not refused)") return;
    RC_ASSERT(refusal.starts_with("a.yaml:"));
    const auto line = std::stoul(refusal.substr(refusal.find(':') + 1));
    RC_ASSERT((line >= 1 && line <= split_lines(text).size()));
  }));
}

}  // namespace
}  // namespace grader
