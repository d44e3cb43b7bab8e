#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "course/cluster/record.hpp"
#include "course/cluster/sbatch_options.hpp"
#include "course/finding.hpp"
#include "course/hosts.hpp"

namespace grader::course {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(SbatchOptions, AreSplitAsAShellWould) {
  EXPECT_THAT(sbatch_words({"--partition=x", "--time 10", " -p a  --mem=4G --exclusive"}),
              ElementsAre("--partition=x", "--time", "10", "-p", "a", "--mem=4G", "--exclusive"));
  EXPECT_THAT(sbatch_words({"--comment=week 3", "--comment='a -b' -J \"c -d\"", "-c4"}),
              ElementsAre("--comment=week 3", "--comment=a -b", "-J", "c -d", "-c4"));
}

TEST(SbatchOptions, ThatWouldLoseTheJobAreRefused) {
  for (const char* value : {"", "short", "--", "--array=1-2", "-a1", "-p x --chdir /", "--wait"}) {
    EXPECT_THROW(sbatch_words({value}), InputError) << value;
  }
  EXPECT_THAT(sbatch_words({"--wait-all-nodes=1"}), ElementsAre("--wait-all-nodes=1"));
}

TEST(SbatchOptions, NameTheClusterInAnySpelling) {
  for (const char* value : {"-M far", "-Mfar", "--clusters=far", "-p x --clusters far"}) {
    EXPECT_EQ(clusters_in(sbatch_words({value})), "far") << value;
  }
  EXPECT_EQ(clusters_in({"--mem=1G"}), "");
}

TEST(ArrayIndices, JoinNeighbours) { EXPECT_EQ(array_indices({1, 2, 3, 5, 7, 8}), "1-3,5,7-8"); }

TEST(Record, KeepsEveryByteAndDigitAndNoticesATruncation) {
  const PlacedMark placed{7,
                          1,
                          {.result = {.score = 100.0 / 3, .tests = {{.share = 0.1}}},
                           .late = false,
                           .sources = {{"a.c", std::string("\xff\0z", 3)}}}};
  const auto bytes = encode_record(placed);
  const auto back = decode_record<PlacedMark>(bytes);
  ASSERT_TRUE(back);
  EXPECT_EQ(back->student, 7U);
  EXPECT_EQ(back->mark.result.score, 100.0 / 3);
  EXPECT_EQ(back->mark.result.tests.at(0).share, 0.1);
  EXPECT_EQ(back->mark.late, std::optional(false));
  EXPECT_EQ(back->mark.sources.at(0).text, placed.mark.sources[0].text);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(decode_record<PlacedMark>(bytes.substr(0, size)));
  }
}

TEST(Record, AFindingThatTheFirstReleaseStoredByNameIsRead) {
  std::string bytes;
  nlohmann::json::to_cbor(nlohmann::json::parse(R"({"answer": "3", "text": "why", "input": {
      "input": "1 2", "verdict": 1, "message": "m", "explanation": "e", "detail": {
        "hints": ["h"], "has_answer": false, "is_dialogue": true, "output": {
          "lines": [{"number": 7, "text": "4", "mark": null}], "size": {"count": 2}, "continues": true}}}})"),
                          bytes);
  const auto old = decode_record<ProgramFinding>(bytes).value();
  for (const auto& finding : {old, decode_record<ProgramFinding>(encode_record(old)).value()}) {
    const auto& failing = finding.input.value();
    EXPECT_THAT(
        (Strings{finding.answer, finding.text, failing.input, failing.message, failing.explanation,
                 failing.detail.hints.at(0), failing.detail.output.lines.at(0).text}),
        ElementsAre("3", "why", "1 2", "m", "e", "h", "4"));
    EXPECT_EQ(failing.verdict, Verdict{1});
    EXPECT_EQ(failing.detail.output.size, Bytes{2});
    EXPECT_TRUE(failing.detail.is_dialogue && !failing.detail.has_answer);
  }
}

Strings warnings_for(const std::vector<Mark>& marks) {
  ClassResults results{.students = {{.marks = marks}}};
  warn_of_unlike_hosts(results);
  return results.warnings;
}

TEST(Hosts, AreWarnedOfOnlyIfUnlike) {
  const auto on = [](const Host& host, const char* language, const char* compiler) {
    return Mark{.result = {.language = language}, .hosts = {host}, .compiler = compiler};
  };
  const Host n1{"n1", "x86_64", "Fast"}, n2{"n2", "x86_64", "Fast"};
  const auto usual = on(n1, "c", "gcc-12");
  EXPECT_THAT(warnings_for({usual, on(n2, "c", "gcc-12"), on(n2, "python", "python3")}),
              ElementsAre());
  EXPECT_THAT(warnings_for({usual, on({"n3", "x86_64", "Slow"}, "c", "gcc-12")}),
              ElementsAre(AllOf(HasSubstr("timing"), HasSubstr("Slow (x86_64) on n3"))));
  EXPECT_THAT(warnings_for({usual, on({"n1", "aarch64", "Fast"}, "c", "gcc-12")}),
              ElementsAre(HasSubstr("aarch64")));
  EXPECT_THAT(warnings_for({usual, on(n2, "c", "gcc-13")}),
              ElementsAre(HasSubstr("gcc-12 on n1; gcc-13 on n2")));
}

}  // namespace
}  // namespace grader::course
