#include "judge/check/check.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <sys/mman.h>

#include <algorithm>
#include <sstream>

#include "base/text.hpp"

namespace grader::judge {
namespace {

using namespace std::string_literals;

constexpr problem::CheckKind kKinds[] = {problem::CheckKind::Exact, problem::CheckKind::Tokens,
                                         problem::CheckKind::Bytes, problem::CheckKind::Float};

bool passes(std::string_view output, std::string_view answer, problem::CheckKind kind) {
  return !check_output(output, answer, {.kind = kind});
}

TEST(Check, ExactIgnoresBlanksAtLineEndsAndEmptyLinesAtTheEnd) {
  EXPECT_TRUE(passes("1 2 \t\r\n3\n\n \n", "1 2\n3", problem::CheckKind::Exact));
  EXPECT_TRUE(passes("1 2\n3", "1 2 \r\n3\r\n\r\n", problem::CheckKind::Exact));
  EXPECT_TRUE(passes("", "\n", problem::CheckKind::Exact));
}

TEST(Check, ExactMindsAllOtherSpacing) {
  for (const auto* output :
       {" 1 2\n3", "1  2\n3", "1\t2\n3", "1 2 3", "\n1 2\n3", "1 2\n\n3", "1 2\r3", "1 2\n3\f"}) {
    EXPECT_FALSE(passes(output, "1 2\n3", problem::CheckKind::Exact)) << output;
  }
}

TEST(Check, TokensComparesWholeWordsAsText) {
  EXPECT_TRUE(passes("\n 1\t2\r\n\n3", "1 2 3\n", problem::CheckKind::Tokens));
  for (const auto* output : {"1 23", "1 2 30", "1 2", "1 2 3 4", "1 2 03", "1 2 3.0"}) {
    EXPECT_FALSE(passes(output, "1 2 3\n", problem::CheckKind::Tokens)) << output;
  }
}

TEST(Check, NulIsNeitherASpaceNorTheEnd) {
  for (const auto kind : kKinds) {
    EXPECT_FALSE(passes("1\0"s, "1", kind));
    EXPECT_FALSE(passes("a\0b"s, "a\0c"s, kind));
  }
}

TEST(Check, AByteOrderMarkInTheAnswerCountsOnlyUnderBytes) {
  const auto marked = "\xef\xbb\xbf"s + "1\n";
  for (const auto kind : kKinds) {
    EXPECT_EQ(passes("1\n", marked, kind), kind != problem::CheckKind::Bytes);
    EXPECT_TRUE(passes(marked, marked, kind));
    EXPECT_FALSE(passes(marked, "1\n", kind));
  }
  EXPECT_EQ(check_output("2\n", marked, {}).value().answer_offset, 3);
}

TEST(Check, OffsetsPointAtTheDifferingWordsOrTheEnd) {
  const auto wrong = check_output("1  \n2 345\n", "1\n2 346\n", {}).value();
  EXPECT_EQ(wrong.output_offset, 6);
  EXPECT_EQ(wrong.answer_offset, 4);
  const auto early = check_output("1\n\n", "1\n2\n", {}).value();
  EXPECT_EQ(early.output_offset, 3);
  EXPECT_EQ(early.answer_offset, 2);
}

TEST(Check, OneChangedByteIsFoundAnywhereInALongText) {
  std::string answer;
  while (answer.size() < 1600) answer += "123 45\n";
  for (const auto kind : kKinds) {
    for (std::size_t at = 0; at < answer.size(); ++at) {
      auto output = answer;
      output[at] = '9';
      ASSERT_FALSE(passes(output, answer, kind)) << at;
    }
  }
}

TEST(Check, TheRestOfAHugeWrongOutputIsNotRead) {
  constexpr std::size_t kSize = 60 << 20;
  constexpr std::size_t kReadable = 64 << 10;
  void* memory = mmap(nullptr, kSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(memory, MAP_FAILED);
  ASSERT_EQ(mprotect(memory, kReadable, PROT_READ | PROT_WRITE), 0);
  std::fill_n(static_cast<char*>(memory), kReadable, 'x');
  for (const auto kind : kKinds) {
    EXPECT_FALSE(passes({static_cast<char*>(memory), kSize}, "1\n", kind));
  }
  munmap(memory, kSize);
}

Strings model_lines(const std::string& text) {
  Strings lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

Strings model_words(const std::string& text) {
  Strings words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

// Unrelated texts almost never pass, so the output is the answer after a few edits.
std::pair<std::string, std::string> pick_similar_texts(const std::string& alphabet) {
  const auto letter = rc::gen::elementOf(alphabet);
  const auto answer = *rc::gen::scale(0.2, rc::gen::container<std::string>(letter));
  auto output = answer;
  for (int edits = *rc::gen::inRange(0, 5); edits > 0; --edits) {
    const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, output.size() + 1));
    output.replace(at, *rc::gen::element(0, 1), *rc::gen::element(0, 1, 1), *letter);
  }
  return {output, answer};
}

TEST(Check, TheTextChecksAgreeWithASimpleModel) {
  EXPECT_TRUE(rc::check([] {
    for (int round = 0; round < 30; ++round) {
      const auto texts = pick_similar_texts("aAb  \t\r\n\n\f");
      const auto& [output, answer] = texts;
      const bool same_words = model_words(output) == model_words(answer);
      RC_ASSERT(passes(output, answer, problem::CheckKind::Bytes) == (output == answer));
      RC_ASSERT(passes(output, answer, problem::CheckKind::Tokens) == same_words);
      RC_ASSERT(passes(output, answer, problem::CheckKind::Float) == same_words);
      RC_ASSERT(passes(output, answer, problem::CheckKind::Exact) ==
                (model_lines(output) == model_lines(answer)));
    }
  }));
}

TEST(Check, AnyBytesGetAShortPrintableMessage) {
  EXPECT_TRUE(rc::check([] {
    for (int round = 0; round < 30; ++round) {
      const auto texts = pick_similar_texts("019.e-,:aA  \r\n\n\x1b\xff\xea\xb0\x80\0"s);
      const auto& [output, answer] = texts;
      for (const auto kind : kKinds) {
        const auto mismatch = check_output(output, answer, {.kind = kind});
        if (!mismatch) continue;
        RC_ASSERT(mismatch->message.starts_with("line "));
        RC_ASSERT(mismatch->message.size() < 600U);
        RC_ASSERT(printable(mismatch->message) == mismatch->message);
        RC_ASSERT(printable(mismatch->hint) == mismatch->hint);
        RC_ASSERT(mismatch->output_offset <= output.size());
        RC_ASSERT(mismatch->answer_offset <= answer.size());
      }
    }
  }));
}

}  // namespace
}  // namespace grader::judge
