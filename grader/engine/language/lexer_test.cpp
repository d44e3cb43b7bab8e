#include "engine/language/lexer.hpp"

#include "base/testing.hpp"

namespace grader::engine {
namespace {

Strings tokens_of(std::string_view source, Layout layout = Layout::C) {
  Strings texts;
  for (Lexer lexer(source, layout); const auto token = lexer.next();)
    texts.emplace_back(token->text);
  return texts;
}

std::string code_with(Reach reach, std::string_view source) {
  std::string code;
  for (Lexer lexer(source, Layout::C); const auto token = lexer.next();) {
    if (token->kind == Token::Kind::Word && token->reach == reach) code += token->text;
  }
  return code;
}

TEST(Lexer, CLiteralsAreWhole) {
  const Strings tokens = {"1'000'000",        "1e-9", ".5f",   "0x1p+3",     R"('\'')",
                          R"(L"a\"//")",      "<<=",  "u8'a'", "\"a\\\nb\"", "성곽$",
                          "R\"x(\n)\" /*)x\""};
  EXPECT_EQ(tokens_of(join(tokens, " ")), tokens);
  EXPECT_THAT(tokens_of(R"("""a")"), ElementsAre(R"("")", R"("a")"));
  EXPECT_THAT(tokens_of("don't\nx"), ElementsAre("don", "'t", "x"));
}

TEST(Lexer, ASplicedLineGoesOnInCButNotInJavaOrAfterAPythonComment) {
  EXPECT_THAT(tokens_of("// a\\ \r\nb\n/* *\\\n/c"), ElementsAre("// a\\ \r\nb", "/* *\\\n/", "c"));
  EXPECT_THAT(tokens_of("// a\\\nb", Layout::Java), ElementsAre("// a\\", "b"));
  EXPECT_THAT(tokens_of("# a\\\nb \\\nc", Layout::Python), ElementsAre("# a\\", "b", "c"));
}

TEST(Lexer, TextBlocksSpanLinesAndPythonDividesWithTwoSlashes) {
  const std::string block = "\"\"\"\n\" \\\"\"\" }\"\"\"";
  EXPECT_THAT(tokens_of(block + ";", Layout::Java), ElementsAre(block, ";"));
  EXPECT_THAT(tokens_of("a//b '''\n'#'''", Layout::Python),
              ElementsAre("a", "/", "/", "b", "'''\n'#'''"));
}

TEST(Lexer, ADirectiveIsOneTokenUpToItsLastComment) {
  EXPECT_THAT(
      tokens_of("/**/ #define A /*\n*/ 1 \\\n + 2 // c\n#include <a//b>\nx # y"),
      ElementsAre("/**/", "#define A /*\n*/ 1 \\\n + 2", "// c", "#include <a//b>", "x", "#", "y"));
}

TEST(Lexer, ConditionsTellWhatIsReached) {
  const auto* source =
      "#if 0\na\n#if 1\nb\n#else\nc\n#endif\n#elif X > 1\nd\n#else\ne\n#endif\n"
      "#ifdef TESTING\nf\n#else\ng\n#endif\n#define TESTING\n#if defined(TESTING)\nh\n#endif\n"
      "#undef TESTING\n#ifndef TESTING\ni\n#endif\n#ifndef ONLINE_JUDGE\nj\n#endif\n"
      "#if 1\nk\n#elif 1\nl\n#else\nm\n#endif\n#ifdef _WIN32\nn\n#endif\n#endif\n#else\no";
  EXPECT_EQ(code_with(Reach::Sure, source), "ghiko");
  EXPECT_EQ(code_with(Reach::Unknown, source), "den");
  EXPECT_EQ(code_with(Reach::Unlikely, source), "fj");
  EXPECT_EQ(code_with(Reach::Never, source), "abclm");
}

TEST(Lexer, AnyTextIsCoveredInOrderButForBlanksAndSplices) {
  EXPECT_TRUE(rc::check([] {
    const auto text = pick_text({"\n", "\r", "\"", "'", "\\", "#",   "/",    "*",       "R", "(",
                                 ")",  "1",  ".",  "e", "+",  "if ", "else", "include", "<", " "});
    for (const auto layout : {Layout::C, Layout::Java, Layout::Python}) {
      const char* end = text.data();
      std::string between;
      for (Lexer lexer(text, layout); const auto token = lexer.next();) {
        RC_ASSERT(!token->text.empty());
        between.append(end, token->text.data());
        end = token->text.data() + token->text.size();
      }
      between.append(end, text.data() + text.size());
      RC_ASSERT(between.find_first_not_of(" \r\n\\") == between.npos);
    }
  }));
}

}  // namespace
}  // namespace grader::engine
