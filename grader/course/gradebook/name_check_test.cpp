#include "course/gradebook/name_check.hpp"

#include "base/testing.hpp"

namespace grader::course {
namespace {

void expect_match(NameMatch match,
                  std::initializer_list<std::pair<const char*, const char*>> pairs) {
  for (const auto& [a, b] : pairs) {
    EXPECT_EQ(compare_names(a, b), match) << a << " and " << b;
    EXPECT_EQ(compare_names(b, a), match) << b << " and " << a;
  }
}

TEST(NameCheck, OrderAccentsMiddleNamesAndSpacesDoNotMatter) {
  expect_match(NameMatch::Same, {{"Ana Park", "PARK, Ana"},
                                 {"José Peña", "Pena Jose"},
                                 {"Ana Park", "Ana Maria Park"},
                                 {"Ben Cho", "Benjamin Cho"},
                                 {"parkana", "Park, Ana Maria"},
                                 {"parkanamaria", "Ana Park"},
                                 {"peajos", "Peña, José"},
                                 {"obrienmaryjo", "O'Brien, Mary-Jo"},
                                 {"김철수", "철수 김"},
                                 {"20251234 Ana Park", "Ana Park"}});
}

TEST(NameCheck, ANicknameCannotBeToldFromARelative) {
  expect_match(NameMatch::Partly,
               {{"Bob Cho", "Robert Cho"}, {"chobob", "Cho, Robert"}, {"Ana Park", "Ana Lee"}});
}

TEST(NameCheck, StrangersDifferAndOtherScriptsAreUnknown) {
  expect_match(NameMatch::Different, {{"Ana Park", "Zed Other"},
                                      {"parkana", "Other, Zed"},
                                      {"김철수", "영희 김"},
                                      {"김철수", "김철민"}});
  expect_match(NameMatch::Unknown,
               {{"김철수", "Chulsoo Kim"}, {"", "Ana Park"}, {"4711", "Ana Park"}});
}

}  // namespace
}  // namespace grader::course
