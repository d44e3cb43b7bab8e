#include "course/similarity/similarity.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "course/similarity/made_up_programs.hpp"

namespace grader::course {
namespace {

TEST(Similarity, DisguisedCopiesRankAboveAllIndependentPairsInAClassOfThirty) {
  constexpr std::size_t kAuthors = 26, kCopies = 4;
  for (unsigned seed = 1; seed <= 3; ++seed) {
    std::mt19937 random(seed);
    Similarity similarity({});
    std::vector<Strings> programs;
    for (std::size_t i = 0; i < kAuthors; ++i)
      similarity.add({{"a.c", join(programs.emplace_back(made_up_functions(random, 4)), "")}});
    for (std::size_t i = 0; i < kCopies; ++i) {
      std::shuffle(programs[i].begin(), programs[i].end(), random);
      similarity.add({{"b.c", replace_all(replace_all(join(programs[i], "// mine\n"), "v_", "my"),
                                          " ", "\n ")}});
    }
    const auto pairs = similarity.pairs(kCopies);
    ASSERT_EQ(pairs.size(), kCopies);
    for (const auto& pair : pairs) {
      EXPECT_EQ(pair.b, pair.a + kAuthors);
      EXPECT_FALSE(similarity.is_too_short(pair.a));
    }
    EXPECT_GT(
        similarity
            .matching_lines({{"a.c", join(made_up_functions(random = std::mt19937(seed), 4), "")}},
                            kAuthors)[0]
            .size(),
        45);
  }
}

TEST(Similarity, AShortProgramIsTooShortToTell) {
  Similarity similarity({});
  for (int i = 0; i < 2; ++i) similarity.add({{"a.py", "print(sum(map(int, input().split())))\n"}});
  EXPECT_EQ(similarity.pairs(1).at(0).similarity, 1);
  EXPECT_TRUE(similarity.is_too_short(0));
}

}  // namespace
}  // namespace grader::course
