#include "course/pages/failure_groups.hpp"

#include "course/pages/made_up_class.hpp"

namespace grader::course {
namespace {

std::vector<std::vector<std::size_t>> groups_of(const std::vector<Mark>& marks) {
  const auto groups = failure_groups(made_up_class(marks), 0);
  std::vector<std::vector<std::size_t>> sets;
  sets.reserve(groups.size());
  for (const auto& group : groups) sets.push_back(group.students);
  return sets;
}

TEST(Likeness, TheSameVerdictsOnTheSameTestsMakeAGroupAndTheLargestComesFirst) {
  EXPECT_THAT(
      groups_of({made_up_mark("AAWW"), made_up_mark("AATT", "2.1 s"), made_up_mark("AAWW"),
                 made_up_mark("AATT", "slept"), made_up_mark("AATT"), made_up_mark("AAWA")}),
      ElementsAre(ElementsAre(1, 3, 4), ElementsAre(0, 2)));
}

TEST(Likeness, WrongNumbersAreAlikeButAPromptIsAnotherMistake) {
  EXPECT_THAT(
      groups_of({made_up_mark("WWWW", "found \"-1294\""), made_up_mark("WWWW", "found \"7\""),
                 made_up_mark("WWWW", "found \"Enter\"")}),
      ElementsAre(ElementsAre(0, 1)));
}

TEST(Likeness, CompileErrorsAreAlikeWhateverTheFileAndLine) {
  EXPECT_THAT(groups_of({made_up_compile_error("a.c: In main\na.c:3:1: error: expected ';'\n x"),
                         made_up_compile_error("b.c:9:4: error: expected ';'"),
                         made_up_compile_error("b.c:9:4: error: 'n' undeclared")}),
              ElementsAre(ElementsAre(0, 1)));
}

TEST(Likeness, NoGroupHoldsTheAcceptedTheMissingOrOurOwnFailures) {
  EXPECT_THAT(groups_of({made_up_mark("AAAA"),
                         made_up_mark("AAAA"),
                         {},
                         {},
                         made_up_mark("WAJA"),
                         made_up_mark("WAJA")}),
              IsEmpty());
}

TEST(Likeness, AGroupsExampleHasTheShortestInput) {
  std::vector marks(3, made_up_mark("AAWW"));
  marks[1].example = {.detail = made_up_detail("1 2 3\n", "", "")};
  marks[2].example = {.detail = made_up_detail("1\n", "", "")};
  EXPECT_EQ(failure_groups(made_up_class(marks), 0).at(0).example, 2);
}

TEST(Likeness, SourcesAreIdenticalByTheirDigestAndNeverForLackOfOne) {
  std::vector marks(5, made_up_mark("AAAA"));
  marks[0].source_digest = marks[3].source_digest = "same";
  marks[1].source_digest = "other";
  EXPECT_THAT(identical_sources(made_up_class(marks), 0), ElementsAre(ElementsAre(0, 3)));
}

}  // namespace
}  // namespace grader::course
